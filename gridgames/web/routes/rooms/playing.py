"""Joining a room, and driving in it."""

from hashlib import blake2b
from secrets import token_hex

from flask import Response, request, url_for

from gridgames.players.player import Player
from gridgames.players.rooms.code import as_meant, is_code
from gridgames.players.rooms.names import LONGEST_NAME, BadName, name_from
from gridgames.players.rooms.room import MOST_PLAYERS
from gridgames.web.display.jinja import render
from gridgames.web.display.sentences.notes import Note
from gridgames.web.http.headers import found, see_other
from gridgames.web.play.answer import play_at
from gridgames.web.play.room_place import NoGame, RoomPlace
from gridgames.web.play.room_visit import Visit
from gridgames.web.room_store import StoredRoom
from gridgames.web.routes.rooms.refusals import blueprint, require_writable
from gridgames.web.sessions import own_session_id, read_player, update_player


@blueprint.get("/room")
def by_code() -> Response:
    """For the box that takes a code. A room's whole link will do."""
    typed = request.args.get("code", "").strip()
    code = as_meant(typed.rpartition("/room/")[2].partition("/")[0])
    if is_code(code):
        return found(url_for(".play", room=code))
    if not typed:
        return found(url_for(".index"))
    problem = "No room has that code. A code is six letters and digits: check it with the host."
    return render("rooms/missing.html", 404, heading="No such room", problem=problem, typed=typed)


@blueprint.route("/room/<room:room>", methods=["GET", "POST"])
def play(room: str) -> Response:
    if "name" in request.form and request.method == "POST":
        return update_player(lambda player: _join(player, room))
    try:
        return play_at(RoomPlace(room))
    except NoGame as outside:
        return _door(outside.visit)


@blueprint.get("/room/<room:room>/stage")
def stage(room: str) -> Response:
    """A player's page asks every few seconds, to learn of a new round."""
    return Response(Visit.to(room, read_player()).stage, mimetype="text/plain")


def _join(player: Player, code: str) -> Response:
    require_writable(player)
    visit = Visit.to(code, player)
    if visit.seat:
        return see_other(url_for(".play", room=code))
    try:
        name = name_from(request.form["name"])
    except BadName as bad:
        return _door(visit, fault=str(bad))
    key = _seat_key(player, code, name)
    stored = StoredRoom.read(code, key)
    if not stored.seat(key):
        if stored.room.is_closed or stored.count_players() >= MOST_PLAYERS:
            return _door(visit._replace(stored=stored))
        # If the name is this player's own, their other request has just won the race.
        if stored.key_of_name(name) not in (None, key):
            return _door(visit, fault="That name is taken in this room. Choose another.")
        stored.add_seat(key, name)
    player.keyring = player.keyring.seated(code, key)
    return see_other(url_for(".play", room=code, note=Note.BEGUN if player.is_new else None))


def _seat_key(player: Player, code: str, name: str) -> str:
    """The same for a join that is sent again, which then finds the seat that it made.

    A newcomer has no session to be known by, so the form carries a ticket.
    """
    ticket = request.form.get("ticket") or token_hex(16)
    whose = f"{ticket} {name}" if player.is_new else own_session_id()
    return blake2b(f"{code} {whose}".encode(), digest_size=8).hexdigest()


def _door(visit: Visit, fault: str = "") -> Response:
    """The form to join, or why there is none."""
    is_post = request.method == "POST"
    expects_seat = "turn" in request.form or request.args.get("note") == Note.BEGUN
    return render(
        "rooms/door.html",
        400 if fault else 409 if is_post else 200,
        visit=visit,
        is_full=visit.stored.count_players() >= MOST_PLAYERS,
        is_forgotten=expects_seat and not visit.seat_key,
        most_players=MOST_PLAYERS,
        longest_name=LONGEST_NAME,
        ticket=request.form.get("ticket") or token_hex(16),
        typed=request.form.get("name", ""),
        fault=fault,
    )
