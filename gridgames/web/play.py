"""The page of a game in play, and the answer to its forms. Every mode goes through here."""

from flask import Response, request

from gridgames.drive import Board, Drive, Refusal
from gridgames.grid import Direction
from gridgames.hints import hint_for
from gridgames.view import Help
from gridgames.web.drawing import render
from gridgames.web.endings import ending_of
from gridgames.web.game import Game
from gridgames.web.looks import drive_looks, hint_roles
from gridgames.web.player import Player
from gridgames.web.responses import see_other
from gridgames.web.sessions import read_player, update_player
from gridgames.web.slots import LISTINGS, Slot
from gridgames.web.turns import NEW, take_turn
from gridgames.web.words.notes import COMPASS_WORDS, NOTES
from gridgames.web.words.status import status_of

# While the game is on, older tracks have faded: a late move then costs no more than an early one.
_FRESH_TRACKS = 30
_COMPASS = [
    (name, COMPASS_WORDS[Direction[name]]) for name in ("NW", "N", "NE", "W", "E", "SW", "S", "SE")
]


def play(slot: Slot) -> Response:
    if request.method == "POST":
        return update_player(lambda player: _answer(player, slot))
    player = read_player()
    game = slot.game_of(player)
    return _show(player, slot, game, player.trouble or _note_in_address(player, game))


def _answer(player: Player, slot: Slot) -> Response:
    try:
        slot, game = take_turn(player, slot, request.form)
        note = "begun" if player.is_new and player.is_changed else ""
    except Refusal as refusal:
        game, note = slot.game_of(player), player.trouble or refusal.reason
    if _wants_fragment():
        return _show(player, slot, game, note)
    return see_other(slot.address + (f"?note={note}&turn={_turn(game)}" if note else ""))


def _note_in_address(player: Player, game: Game | None) -> str:
    """A note rides in the address because a GET must not write, as flash() would."""
    note = request.args.get("note", "")
    if note == "begun" and player.is_new:
        return "cookies"
    return note if request.args.get("turn") == str(_turn(game)) else ""


def _show(player: Player, slot: Slot, game: Game | None, note: str) -> Response:
    # The opening position is the same on every board, so an empty one stands in until the deal.
    view = (game.drive if game else Drive(Board(slot.mode, frozenset()))).view()
    hint = hint_for(view) if view.help is not Help.NONE else None
    ending = ending_of(player, slot, game) if game and view.is_over else None
    roles = hint_roles(hint, view.help) if hint else ending.roles if ending else {}
    return render(
        "game.html" if _wants_fragment() else "drive.html",
        address=slot.address,
        listing=LISTINGS[slot.mode],
        day=slot.day,
        is_shared=slot.shared is not None,
        game_id=game.id if game else NEW,
        turn=_turn(game),
        view=view,
        looks=drive_looks(view, roles),
        tracks=view.route(len(view.moves) if view.is_over else _FRESH_TRACKS),
        status=status_of(view, note, game.latest if game else "move", hint, ending),
        is_practice=bool(slot.day and game and not game.on_record),
        ending=ending,
        is_opening=not (view.moves or view.flags or hint or note in NOTES),
        is_stale=note in ("stale", "cookies"),
        is_goodbye=note == "goodbye",
        compass=_COMPASS,
    )


def _turn(game: Game | None) -> int:
    return game.turn if game else 0


def _wants_fragment() -> bool:
    return request.headers.get("X-Fragment") == "game"
