"""Why a room cannot be shown, or a change to it made."""

from flask import Blueprint, Response, abort, request

from gridgames.players.player import Player, Trouble
from gridgames.players.rooms.room import LIFE, Unreadable
from gridgames.web.display.jinja import render
from gridgames.web.display.sentences.notes import NOTES
from gridgames.web.http.errors import error_page
from gridgames.web.play.room_visit import Visit
from gridgames.web.room_store import Absence, NoRoom

blueprint = Blueprint("rooms", __name__)

_ABSENCES = {
    Absence.UNKNOWN: (404, "No such room", "No room has that code. Check it with the host."),
    Absence.EXPIRED: (
        410,
        "This room has expired",
        f"This room has expired, after {LIFE.days} days without use. Its results went with it.",
    ),
    Absence.DELETED: (410, "This room was deleted", "The host has deleted this room."),
}


def visit_as_host(code: str, player: Player) -> Visit:
    if not (visit := Visit.to(code, player)).is_host:
        problem = "Only the room's host can do that, from the browser in which they opened it."
        abort(error_page(403, "For the host only", problem))
    return visit


def require_writable(player: Player) -> None:
    if player.trouble is Trouble.NEWER:
        abort(error_page(409, "This site needs an upgrade", NOTES[Trouble.NEWER]))


@blueprint.errorhandler(NoRoom)
def _no_room(error: NoRoom) -> Response:
    status, heading, problem = _ABSENCES[error.absence]
    typed = (request.view_args or {})["room"] if error.absence is Absence.UNKNOWN else ""
    return render("rooms/missing.html", status, heading=heading, problem=problem, typed=typed)


@blueprint.errorhandler(Unreadable)
def _unreadable(_: Unreadable) -> Response:
    problem = "This room is damaged, or was saved by a newer version of Grid Games."
    return error_page(409, "This room cannot be read", problem)
