"""A walk, an unplayed board or a finished drive, to and from the code in its link.

The layout is in docs/links.md. Links last for ever, so it can grow but never change.
"""

from collections import deque
from datetime import timedelta
from itertools import pairwise

from gridgames.links.envelope import DamagedCode, Reader, Writer
from gridgames.players.calendar import FIRST_DAY
from gridgames.rules.drive import Board, Drive, Refusal
from gridgames.rules.grid import CELLS, DIRECTIONS, Cell
from gridgames.rules.mode import MODES, Mode
from gridgames.rules.view import Outcome
from gridgames.rules.walk import Walk, choices

Linked = Walk | Board | Drive

# Widths, in bits.
_KIND, _CELL, _STEP_COUNT, _STEP, _DAY = 4, 7, 5, 2, 20
_ENDING, _MOVE_COUNT, _MOVE, _HINT_COUNT = 2, 11, 3, 7

_WALK = 0
_MODE_NUMBERED = {mode.number: mode for mode in MODES.values()}
_ENDINGS = (None, Outcome.WON, Outcome.LOST, Outcome.QUIT)
_STEP_DIRECTIONS = DIRECTIONS[::2]  # N, E, S, W
_IMPOSSIBLE = "it holds a game that the rules do not allow"


def encode(game: Linked) -> str:
    out = Writer()
    if isinstance(game, Drive):
        _write_board(out, game.board)
        _write_drive(out, game)
    elif isinstance(game, Board):
        _write_board(out, game)
        out.write(_ENDING, _ENDINGS.index(None))
    else:
        out.write(_KIND, _WALK)
        _write_walk(out, game)
    return out.seal()


def decode(code: str) -> Linked:
    """The game that the code holds, in either case, or DamagedCode."""
    code = code.lower()
    source = Reader(code)
    kind = source.read(_KIND)
    game: Linked
    if kind == _WALK:
        game = _read_walk(source)
    elif kind in _MODE_NUMBERED:
        board = _read_board(source, _MODE_NUMBERED[kind])
        ending = _ENDINGS[source.read(_ENDING)]
        game = _read_drive(source, board, ending) if ending else board
    else:
        raise DamagedCode("it holds a kind of game that only a newer Grid Games could play")
    # One spelling for each game. This also catches a false ending, spare bits and stray hints.
    if encode(game) != code:
        raise DamagedCode(_IMPOSSIBLE)
    return game


def _write_walk(out: Writer, walk: Walk) -> None:
    out.write(_CELL, walk[0])
    out.write(_STEP_COUNT, len(walk) - 1)
    out.write(
        _STEP, *(_STEP_DIRECTIONS.index(here.direction_to(there)) for here, there in pairwise(walk))
    )


def _read_walk(source: Reader) -> Walk:
    walk = [_read_cell(source)]
    for side in source.read_many(_STEP, source.read(_STEP_COUNT)):
        cell = walk[-1].toward(_STEP_DIRECTIONS[side])
        if cell is None or cell not in choices(walk):
            raise DamagedCode(_IMPOSSIBLE)
        walk.append(cell)
    if choices(walk):
        raise DamagedCode(_IMPOSSIBLE)
    return tuple(walk)


def _write_board(out: Writer, board: Board) -> None:
    out.write(_KIND, board.mode.number)
    out.write(_CELL, *sorted(board.potholes))
    if board.walk:
        _write_walk(out, board.walk)
    if board.day:
        out.write(_DAY, (board.day - FIRST_DAY).days)


def _read_board(source: Reader, mode: Mode) -> Board:
    board = Board(
        mode,
        potholes=frozenset(_read_cell(source) for _ in range(mode.potholes)),
        walk=_read_walk(source) if mode.has_wanderer else (),
        day=FIRST_DAY + timedelta(source.read(_DAY)) if mode.is_dated else None,
    )
    if not board.is_legal:
        raise DamagedCode(_IMPOSSIBLE)
    return board


def _write_drive(out: Writer, drive: Drive) -> None:
    out.write(_ENDING, _ENDINGS.index(drive.outcome))
    out.write(_MOVE_COUNT, len(drive.moves))
    out.write(_MOVE, *drive.moves)
    if drive.board.mode.is_puzzle:
        out.write(_HINT_COUNT, len(drive.hints))
        out.write(_MOVE_COUNT, *drive.hints)


def _read_drive(source: Reader, board: Board, ending: Outcome) -> Drive:
    moves = bytes(source.read_many(_MOVE, source.read(_MOVE_COUNT)))
    hints = source.read_many(_MOVE_COUNT, source.read(_HINT_COUNT)) if board.mode.is_puzzle else []
    try:
        steps = Drive(board, ending, moves, hints=tuple(hints)).replay()
        (drive,) = deque(steps, maxlen=1)  # only the last is held in memory
    except Refusal:
        raise DamagedCode(_IMPOSSIBLE) from None
    if not drive.is_over:
        raise DamagedCode(_IMPOSSIBLE)
    return drive


def _read_cell(source: Reader) -> Cell:
    number = source.read(_CELL)
    if number >= len(CELLS):
        raise DamagedCode(_IMPOSSIBLE)
    return CELLS[number]
