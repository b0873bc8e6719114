"""The page of a game in play, and the answer to its forms. Every mode goes through here."""

from flask import Response, request

from gridgames.players.player import Player
from gridgames.players.saved_game import Game
from gridgames.rules.drive import Refusal
from gridgames.web.display.game_panel import scene_of
from gridgames.web.display.jinja import html, macro, render
from gridgames.web.http.headers import see_other
from gridgames.web.play.forms import take_turn
from gridgames.web.play.place import LISTINGS, Slot
from gridgames.web.sessions import read_player, update_player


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
    return see_other(slot.url + (f"?note={note}&turn={_turn(game)}" if note else ""))


def _note_in_address(player: Player, game: Game | None) -> str:
    """A note rides in the address because a GET must not write, as flash() would."""
    note = request.args.get("note", "")
    if note == "begun" and player.is_new:
        return "cookies"
    return note if request.args.get("turn") == str(_turn(game)) else ""


def _show(player: Player, slot: Slot, game: Game | None, note: str) -> Response:
    scene = scene_of(player, slot, game, note)
    if _wants_fragment():
        return html(macro("play/game_panel", "game")(scene))
    return render("play/page.html", scene=scene, listing=LISTINGS[slot.mode])


def _turn(game: Game | None) -> int:
    return game.turn if game else 0


def _wants_fragment() -> bool:
    return request.headers.get("X-Fragment") == "game"
