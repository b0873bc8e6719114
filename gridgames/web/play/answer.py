"""The page of a game in play, and the answer to its forms. Every place goes through here."""

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from gridgames.links.codes import drive_in, encode
from gridgames.players.player import Player
from gridgames.players.saved_game import SavedGame, board_key
from gridgames.rules.refusal import Refused
from gridgames.web.core.sessions import read_player, update_player
from gridgames.web.play.forms import take_turn
from gridgames.web.play.game_panel import GamePanel
from gridgames.web.play.place import Place, Query
from gridgames.web.play.rivalry import Rivalry
from gridgames.web.play.sentences.notes import LASTING, Note


def play_at(place: Place) -> ResponseReturnValue:
    if request.method == "POST":
        return update_player(lambda player: _answer(player, place))
    player = read_player()
    game = _game_to_show(player, place)
    return _show(player, place, game, player.trouble or _note_in_address(player, game))


def _game_to_show(player: Player, place: Place) -> SavedGame | None:
    """A link with `afresh` shows the start in the place of an ending. Its first turn restarts."""
    game = place.game_of(player)
    if game and game.drive.is_over and place.can_restart and "afresh" in request.values:
        return place.opening(player)._replace(id=game.id, turn=game.turn)
    return game


def _answer(player: Player, place: Place) -> ResponseReturnValue:
    note: str
    now_at, unspent = place, {}
    try:
        now_at, game = take_turn(player, place, request.form)
        note = Note.BEGUN if player.is_new and player.is_changed else ""
    except Refused as refused:
        player.undo()
        game, note = _game_to_show(player, place), player.trouble or refused.reason
        if note != Note.STALE:  # these take effect with the first turn, which is still to come
            unspent = {name: 1 for name in ("afresh", "watched") if name in request.form}
    if now_at is not place:
        note = Note.OWN_GAME
    if _wants_fragment():
        return _show(player, now_at, game, note)
    return redirect(_address(now_at, game, note, **unspent), 303)


def _address(place: Place, game: SavedGame | None, note: str, **query: Query) -> str:
    return place.url(note=note, turn=_turn(game), **query) if note else place.url()


def _note_in_address(player: Player, game: SavedGame | None) -> str:
    """Notes go in the query string, because flash() would make a GET write the session."""
    note = request.args.get("note", "")
    if note == Note.BEGUN and player.is_new:
        return Note.NO_COOKIES
    return note if request.args.get("turn") == str(_turn(game)) else ""


def _show(player: Player, place: Place, game: SavedGame | None, note: str) -> ResponseReturnValue:
    has_watched = place.has_replays and "watched" in request.values
    if game is None:
        game = place.opening(player).as_practice() if has_watched else place.opening(player)
    rivalry = _rivalry(player, place, game)
    is_beaten = rivalry is not None and rivalry.better == "theirs"
    # A room's game is not in the session, so the browser must remember that its board was seen.
    is_noted_as_seen = game.drive.is_over and not (game.on_record or place.has_replays)
    return render_template(
        place.template,
        is_fragment=_wants_fragment(),
        address=place.url(),
        reload_at=note in LASTING and _address(place, game, note),
        unveiled_at=game.drive.is_over and _address(place, game, Note.UNVEILED),
        has_watched=has_watched,
        is_afresh="afresh" in request.values and game.touched is None,
        board_key=place.has_replays and board_key(game.drive.board),
        seen_key=is_noted_as_seen and board_key(game.drive.board),
        moved_to=note == Note.OWN_GAME and _address(place, game, note),
        game=GamePanel.of(game, note, place.rings(game), is_beaten),
        rivalry=rivalry,
        **place.facts(player, game),
    )


def _rivalry(player: Player, place: Place, game: SavedGame) -> Rivalry | None:
    if not game.drive.is_over or not (place.rival or game.rival):
        return None
    entry = place.entry(player, game)
    # The player's own link, opened afterwards, brings no rival.
    rival = drive_in(game.rival if place.rival in ("", encode(entry)) else place.rival)
    if rival is None or rival.board != entry.board:
        return None
    return Rivalry.of(entry, rival, names=("You", "They"))


def _turn(game: SavedGame | None) -> int:
    return game.turn if game else 0


def _wants_fragment() -> bool:
    return request.headers.get("X-Fragment") == "game"
