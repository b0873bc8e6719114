"""A session as stored: JSON with a version and a checksum. See docs/sessions.md.

Sessions must open in every later release. To change what is here, raise VERSION and convert
the older form in `load`.
"""

from datetime import date
from typing import Any
from zlib import crc32

from msgspec import DecodeError, json

from gridgames.players.calendar import ONE_DAY, days_between
from gridgames.players.record import Attempt, Record, Result, Tally
from gridgames.players.saved_game import SavedGame
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.grid import CELLS, HOME, SIZE, START, Cell
from gridgames.rules.mode import Mode
from gridgames.rules.outcome import Outcome
from gridgames.rules.view import Help

VERSION = 1
Json = dict[str, Any]

_UNKNOWN, _VISITED, _POTHOLE = ".", "+", "O"
_UNTRIED = "."
_TO_DIGITS = bytes.maketrans(bytes(range(8)), b"01234567")
_FROM_DIGITS = bytes.maketrans(b"01234567", bytes(range(8)))


class DamagedSession(Exception):
    pass


class NewerSession(Exception):
    pass


def dump(data: Json) -> bytes:
    return json.encode({"version": VERSION, "checksum": crc32(json.encode(data)), "player": data})


def load(stored: bytes) -> Json:
    """The checksum vouches for the data, so a move need not replay its game to trust it."""
    try:
        session = json.decode(stored, type=Json)
    except (DecodeError, UnicodeError, RecursionError):
        raise DamagedSession from None
    version, data = session.get("version"), session.get("player")
    if isinstance(version, int) and version > VERSION:
        raise NewerSession
    if version != VERSION or not isinstance(data, dict):
        raise DamagedSession
    if session.get("checksum") != crc32(json.encode(data)):
        raise DamagedSession
    return data


def pack_game(game: SavedGame) -> Json:
    drive, board = game.drive, game.drive.board
    optional = {
        "walk": list(map(int, board.walk)),
        "day": board.day and board.day.isoformat(),
        "met_on_move": drive.met_on_move,
        "hints": drive.hints,
        "help": int(drive.help),
        "flags": sorted(map(int, drive.flags)),
    }
    layout = {"start": int(board.start), "home": int(board.home), "counts": board.shows_counts}
    return {
        **(layout if board.mode is Mode.DRAWN else {}),
        "id": game.id,
        "turn": game.turn,
        "on_record": game.on_record,
        "latest": int(game.latest) if isinstance(game.latest, Cell) else game.latest,
        "mode": str(board.mode),
        "matrix": _matrix(drive),
        "car": int(drive.car),
        "moves": drive.moves.translate(_TO_DIGITS).decode(),
        "outcome": str(drive.outcome),
        **{name: value for name, value in optional.items() if value},
    }


def unpack_game(data: Json) -> SavedGame:
    marks = "".join(data["matrix"])
    mode = Mode(data["mode"])
    board = Board(
        mode=mode,
        start=CELLS[data.get("start", START)],
        home=CELLS[data.get("home", HOME)],
        shows_counts=data.get("counts", mode not in (Mode.CLASSIC, Mode.GUIDED)),
        potholes=_marked(marks, _POTHOLE),
        walk=tuple(map(Cell, data.get("walk", ()))),
        day=_day(data.get("day")),
    )
    drive = Drive(
        board=board,
        outcome=Outcome(data["outcome"]),
        moves=data["moves"].encode().translate(_FROM_DIGITS),
        car=CELLS[data["car"]],
        visited=_marked(marks, _VISITED),
        met_on_move=data.get("met_on_move"),
        hints=tuple(data.get("hints", ())),
        help=Help(data.get("help", 0)),
        flags=frozenset(map(Cell, data.get("flags", ()))),
    )
    latest = Cell(data["latest"]) if isinstance(data["latest"], int) else data["latest"]
    return SavedGame(data["id"], data["turn"], drive, data["on_record"], latest)


def pack_record(record: Record) -> Json:
    data: Json = {"tallies": record.tallies, "latest": record.latest}
    if record.dailies:
        days = days_between(min(record.dailies), max(record.dailies))
        attempts = "".join(record.dailies.get(day, _UNTRIED) for day in days)
        data["dailies"] = {"from": days[0], "attempts": attempts}
    # Through JSON and back, so that it can be unpacked before it has been stored.
    return json.decode(json.encode(data), type=Json)


def unpack_record(data: Json) -> Record:
    dailies = {}
    if "dailies" in data:
        first = date.fromisoformat(data["dailies"]["from"])
        for days, letter in enumerate(data["dailies"]["attempts"]):
            if letter != _UNTRIED:
                dailies[first + ONE_DAY * days] = Attempt(letter)
    return Record(
        tallies={mode: Tally(*tally) for mode, tally in data["tallies"].items()},
        latest=tuple(
            Result(mode, Outcome(outcome), moves, code, _day(day))
            for mode, outcome, moves, code, day in data["latest"]
        ),
        dailies=dailies,
    )


def _matrix(drive: Drive) -> list[str]:
    marks = [_UNKNOWN] * len(CELLS)
    for cell in drive.visited:
        marks[cell] = _VISITED
    for cell in drive.board.potholes:
        marks[cell] = _POTHOLE
    text = "".join(marks)
    return [text[start : start + SIZE] for start in range(0, len(text), SIZE)]


def _marked(marks: str, wanted: str) -> frozenset[Cell]:
    return frozenset([cell for cell in CELLS if marks[cell] == wanted])


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None
