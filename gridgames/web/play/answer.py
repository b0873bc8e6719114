"""The page of a game in play, and the answer to its forms. Every place goes through here."""

from flask import Response, request

from gridgames.links.codes import decode, encode
from gridgames.players.player import Player
from gridgames.players.saved_game import SavedGame
from gridgames.rules.drive import Drive
from gridgames.rules.refusal import Refused
from gridgames.web.display.game_panel import GamePanel
from gridgames.web.display.jinja import render
from gridgames.web.display.rivalry import Rivalry
from gridgames.web.display.sentences.notes import Note
from gridgames.web.http.headers import see_other
from gridgames.web.play.forms import take_turn
from gridgames.web.play.place import Place
from gridgames.web.sessions import read_player, update_player


def play_at(place: Place) -> Response:
    if request.method == "POST":
        return update_player(lambda player: _answer(player, place))
    player = read_player()
    game = place.game_of(player)
    return _show(player, place, game, player.trouble or _note_in_address(player, game))


def _answer(player: Player, place: Place) -> Response:
    note: str
    now_at = place
    try:
        now_at, game = take_turn(player, place, request.form)
        note = Note.BEGUN if player.is_new and player.is_changed else ""
    except Refused as refused:
        player.undo()
        game, note = place.game_of(player), player.trouble or refused.reason
    if now_at is not place:
        note = Note.OWN_GAME
    if _wants_fragment():
        return _show(player, now_at, game, note)
    return see_other(_address(now_at, game, note))


def _address(place: Place, game: SavedGame | None, note: str) -> str:
    return place.url(note=note, turn=_turn(game)) if note else place.url()


def _note_in_address(player: Player, game: SavedGame | None) -> str:
    """A note rides in the address because a GET must not write, as flash() would."""
    note = request.args.get("note", "")
    if note == Note.BEGUN and player.is_new:
        return Note.NO_COOKIES
    return note if request.args.get("turn") == str(_turn(game)) else ""


def _show(player: Player, place: Place, game: SavedGame | None, note: str) -> Response:
    game = game or place.opening(player)
    return render(
        place.template,
        is_fragment=_wants_fragment(),
        place=place,
        address=place.url(),
        moved_to=note == Note.OWN_GAME and _address(place, game, note),
        game=GamePanel.of(game, note, place.rings(game)),
        rivalry=_rivalry(player, place, game),
        **place.facts(player, game),
    )


def _rivalry(player: Player, place: Place, game: SavedGame) -> Rivalry | None:
    code = place.rival or game.rival
    rival = decode(code) if code and game.drive.is_over else None
    if not isinstance(rival, Drive) or code == encode(entry := place.entry(player, game)):
        return None
    return Rivalry.of(entry, rival, names=("You", "They"))


def _turn(game: SavedGame | None) -> int:
    return game.turn if game else 0


def _wants_fragment() -> bool:
    return request.headers.get("X-Fragment") == "game"
