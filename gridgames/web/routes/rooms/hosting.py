"""Opening a room, and all that its host can do. Each change has a page that asks first."""

from collections.abc import Mapping
from random import Random
from secrets import token_hex

from flask import Response, request, url_for
from msgspec.structs import replace

from gridgames.links.envelope import NewerCode
from gridgames.links.pasted import find_code, plain_text
from gridgames.players.player import Player
from gridgames.players.rooms.keyring import MOST_ROOMS
from gridgames.players.rooms.room import LIFE, MOST_PLAYERS, Room
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.mode import Mode
from gridgames.solving.dealer import deal
from gridgames.solving.recipe import DEALT_ON_DEMAND, RECIPES
from gridgames.web import clock
from gridgames.web.display.jinja import render
from gridgames.web.http.headers import see_other
from gridgames.web.http.rate_limits import count_against_address
from gridgames.web.http.slow_lane import slow_lane
from gridgames.web.play.room_visit import Visit
from gridgames.web.room_store import StoredRoom
from gridgames.web.routes.rooms.refusals import blueprint, require_writable, visit_as_host
from gridgames.web.sessions import read_player, update_player

_ROOMS_PER_HOUR = 200
_SWITCHES = {
    "close": {"is_closed": True},
    "reopen": {"is_closed": False},
    "reveal": {"is_revealed": True},
    "hide": {"is_revealed": False},
}
_ACTION = f"/room/<room:room>/<any({', '.join(_SWITCHES)}, next, remove, delete):action>"


class _Fault(Exception):
    """What is wrong with the form, in words for the host."""


@blueprint.get("/rooms")
def index() -> Response:
    return _index(read_player())


@blueprint.post("/rooms")
def open_room() -> Response:
    require_writable(player := read_player())
    live = _still_there(player.keyring.hosted)
    try:
        if len(live) >= MOST_ROOMS:
            raise _Fault(f"You host {MOST_ROOMS} rooms, which is the most. Delete one first.")
        board = _chosen_board()
    except _Fault as fault:
        return _index(player, str(fault))
    count_against_address("new rooms", _ROOMS_PER_HOUR)
    key, gone = token_hex(8), player.keyring.hosted.keys() - live.keys()
    code = StoredRoom.create(Room.on(board, key, clock.now().date()))

    def hand_over(player: Player) -> Response:
        player.keyring = player.keyring.without_hosted(gone).hosting(code, key)
        return see_other(url_for(".results", room=code, note="opened" if player.is_new else None))

    return update_player(hand_over)


@blueprint.get(_ACTION)
def ask(room: str, action: str) -> Response:
    return _question(visit_as_host(room, read_player()), action)


@blueprint.post(_ACTION)
def act(room: str, action: str) -> Response:
    visit = visit_as_host(room, read_player())
    try:
        board = _chosen_board() if action == "next" else None
    except _Fault as fault:
        return _question(visit, action, str(fault))

    def change(player: Player) -> Response:
        stored = StoredRoom.read(room, key := request.form.get("seat", ""))
        player.renew()  # the host's session must outlive the room
        if action == "delete":
            stored.delete()
            player.keyring = player.keyring.without_hosted({room})
            return see_other(url_for(".index"))
        if action == "remove":
            if seat := stored.seat(key):
                stored.remove_seat(key, seat)
        # A form that is sent twice, or from an old tab, must not skip or give away a later round.
        elif request.form.get("round") == str(stored.room.round):
            now = stored.room
            stored.change_to(now.next_round(board) if board else replace(now, **_SWITCHES[action]))
        return see_other(url_for(".results", room=room))

    return update_player(change)


def _index(player: Player, fault: str = "") -> Response:
    keys = player.keyring
    with slow_lane(only_if=len(keys.hosted) + len(keys.seats) > 10):
        return render(
            "rooms/index.html",
            400 if fault else 200,
            hosted=list(_still_there(keys.hosted).values()),
            joined=[it for code, it in _still_there(keys.seats).items() if code not in keys.hosted],
            most_players=MOST_PLAYERS,
            life=LIFE,
            **_chooser(Mode.EASY, fault),
        )


def _question(visit: Visit, action: str, fault: str = "") -> Response:
    key = request.args.get("seat", "")
    seat = StoredRoom.read(visit.code, key).seat(key) if action == "remove" else None
    if action == "remove" and not seat:
        return see_other(url_for(".results", room=visit.code))
    return render(
        "rooms/ask.html",
        400 if fault else 200,
        visit=visit,
        action=action,
        seat=seat,
        seat_key=key,
        **_chooser(visit.room.board.mode, fault),
    )


def _chooser(usual: Mode, fault: str) -> dict[str, object]:
    choices = (request.form.get("mode"), usual, Mode.EASY)
    return {
        "recipes": {mode: RECIPES[mode] for mode in DEALT_ON_DEMAND},
        "chosen": next(mode for mode in choices if mode in DEALT_ON_DEMAND),
        "typed": request.form.get("link", ""),
        "fault": fault,
    }


def _chosen_board() -> Board:
    """A link wins, as a browser always sends a mode too."""
    if pasted := request.form.get("link", "").strip():
        return _board_linked_in(pasted)
    if (mode := request.form.get("mode", "").strip().lower()) not in DEALT_ON_DEMAND:
        raise _Fault("Choose a kind of board, or paste a board's link.")
    return deal(Mode(mode), Random())


def _board_linked_in(pasted: str) -> Board:
    try:
        with slow_lane():
            linked = find_code(plain_text(pasted))
    except NewerCode as newer:
        raise _Fault(f"That link cannot be used, because {newer}.") from None
    if linked is None:
        raise _Fault("That link holds no board. Paste all of the link to a board or a replay.")
    if not isinstance(linked.game, Board | Drive):
        raise _Fault("That link is a walk, which has no board to drive.")
    return linked.game.board if isinstance(linked.game, Drive) else linked.game


def _still_there(keys: Mapping[str, str]) -> dict[str, StoredRoom]:
    """The newest first."""
    return {code: stored for code in reversed(list(keys)) if (stored := StoredRoom.find(code))}
