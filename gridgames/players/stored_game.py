"""A game as it is stored. See docs/sessions.md."""

from datetime import date
from itertools import compress

from msgspec import Raw, Struct, ValidationError, json

from gridgames.players.saved_game import Latest, SavedGame
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.grid import CELLS, HOME, SIZE, START, Cell
from gridgames.rules.mode import Mode
from gridgames.rules.outcome import Outcome
from gridgames.rules.view import Help, Pencil

_FOG, _LIT, _VISITED, _POTHOLE = b".*+O"
# For each symbol, a table that turns it to 1 and every other byte to 0.
_ONLY = {it: bytes(byte == it for byte in range(256)) for it in (_LIT, _VISITED, _POTHOLE)}
_TO_DIGITS = bytes.maketrans(bytes(range(8)), b"01234567")
_FROM_DIGITS = bytes.maketrans(b"01234567", bytes(range(8)))


class _Stored(Struct, omit_defaults=True):
    id: str
    turn: int
    on_record: bool
    mode: Mode
    matrix: list[str]
    car: int
    moves: str
    outcome: Outcome
    latest: Latest | int = "move"
    start: int = int(START)
    home: int = int(HOME)
    counts: bool = False
    walk: tuple[int, ...] = ()
    day: date | None = None
    met_on_move: int | None = None
    fog_cells: int = 0
    par: int | None = None
    hints: tuple[int, ...] = ()
    help: Help = Help.NONE
    flags: tuple[int, ...] = ()
    resumed_at: int | None = None
    headlights: bool = True
    seconds: int | None = 0
    touched: int | None = None
    rival: str = ""
    marks: dict[int, Pencil] = {}
    marked: int | None = None
    gold: int | None = None


_DECODER = json.Decoder(_Stored)


def pack_game(game: SavedGame) -> Raw:
    drive, board = game.drive, game.drive.board
    stored = _Stored(
        id=game.id,
        turn=game.turn,
        on_record=game.on_record,
        mode=board.mode,
        matrix=_matrix(drive),
        car=int(drive.car),
        moves=drive.moves.translate(_TO_DIGITS).decode(),
        outcome=drive.outcome,
        latest=int(game.latest) if isinstance(game.latest, Cell) else game.latest,
        start=int(board.start),
        home=int(board.home),
        counts=board.shows_counts,
        walk=tuple(map(int, board.walk)),
        day=board.day,
        met_on_move=drive.met_on_move,
        fog_cells=drive.fog_cells,
        par=game.par,
        gold=game.gold,
        hints=drive.hints,
        help=drive.help,
        flags=tuple(sorted(map(int, drive.flags))),
        resumed_at=drive.resumed_at,
        headlights=drive.has_headlights,
        seconds=drive.seconds,
        touched=game.touched,
        rival=game.rival,
        marks={int(cell): mark for cell, mark in sorted(drive.marks)},
        marked=None if game.marked is None else int(game.marked),
    )
    return Raw(json.encode(stored))


def unpack_game(raw: Raw) -> SavedGame | None:
    """None for one that this version cannot play, such as one of an unknown mode."""
    try:
        stored = _DECODER.decode(raw)
    except ValidationError:
        return None
    matrix = "".join(stored.matrix).encode()
    visited = _cells_with(matrix, _VISITED)
    board = Board(
        potholes=_cells_with(matrix, _POTHOLE),
        start=CELLS[stored.start],
        home=CELLS[stored.home],
        shows_counts=stored.counts,
        walk=tuple(map(Cell, stored.walk)),
        mode=stored.mode,
        day=stored.day,
    )
    drive = Drive(
        board=board,
        car=CELLS[stored.car],
        visited=visited,
        seen=visited | _cells_with(matrix, _LIT),
        fog_cells=stored.fog_cells,
        met_on_move=stored.met_on_move,
        outcome=stored.outcome,
        moves=stored.moves.encode().translate(_FROM_DIGITS),
        hints=stored.hints,
        help=stored.help,
        flags=frozenset(map(Cell, stored.flags)),
        marks=frozenset((CELLS[cell], mark) for cell, mark in stored.marks.items()),
        resumed_at=stored.resumed_at,
        has_headlights=stored.headlights,
        seconds=stored.seconds,
    )
    return SavedGame(
        id=stored.id,
        turn=stored.turn,
        drive=drive,
        on_record=stored.on_record,
        par=stored.par,
        gold=stored.gold,
        latest=CELLS[stored.latest] if isinstance(stored.latest, int) else stored.latest,
        touched=stored.touched,
        rival=stored.rival,
        marked=None if stored.marked is None else CELLS[stored.marked],
    )


def _matrix(drive: Drive) -> list[str]:
    matrix = bytearray([_FOG] * len(CELLS))
    for cells, symbol in (
        (drive.seen, _LIT),
        (drive.visited, _VISITED),
        (drive.board.potholes, _POTHOLE),
    ):
        for cell in cells:
            matrix[cell] = symbol
    text = matrix.decode()
    return [text[start : start + SIZE] for start in range(0, len(text), SIZE)]


def _cells_with(matrix: bytes, symbol: int) -> frozenset[Cell]:
    return frozenset(compress(CELLS, matrix.translate(_ONLY[symbol])))
