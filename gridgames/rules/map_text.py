"""A board as ten lines of text, to read and to write."""

from gridgames.rules.board import Board
from gridgames.rules.grid import CELLS, SIZE

_START, _HOME, _POTHOLE, _CLEAR = "X", "^", "O", "."
_NAMES = {_START: "start", _HOME: "home"}


class BadMap(ValueError):
    """Its text says what is wrong, and on which line."""


def map_of(board: Board) -> str:
    marks = dict.fromkeys(board.potholes, _POTHOLE) | {board.start: _START, board.home: _HOME}
    rows = (CELLS[first : first + SIZE] for first in range(0, len(CELLS), SIZE))
    return "\n".join(" ".join(marks.get(cell, _CLEAR) for cell in row) for row in rows)


def board_from(text: str, shows_counts: bool) -> Board:
    lines = enumerate(text.upper().replace("_", _CLEAR).splitlines(), start=1)
    rows = [(number, "".join(line.split())) for number, line in lines if line.strip()]
    marks = ""
    for number, row in rows:
        marks += row
        if stray := next((it for it in row if it not in (_START, _HOME, _POTHOLE, _CLEAR)), None):
            raise BadMap(f"Line {number} has “{stray}”. A cell is X, ^, O or a dot.")
        if len(row) != SIZE:
            raise BadMap(f"Line {number} has {len(row)} cells, and needs {SIZE}.")
        if len(marks) > len(CELLS):
            raise BadMap(f"Line {number} is one too many: a map has {SIZE}.")
        for mark, name in _NAMES.items():
            if marks.count(mark) > 1:
                raise BadMap(f"Line {number} has a second {name}, {mark}.")
    if len(rows) < SIZE:
        raise BadMap(f"The map has {len(rows)} lines, and needs {SIZE}.")
    for mark, name in _NAMES.items():
        if mark not in marks:
            raise BadMap(f"The map has no {name}: mark one cell with {mark}.")

    potholes = frozenset(cell for cell in CELLS if marks[cell] == _POTHOLE)
    board = Board(potholes, CELLS[marks.index(_START)], CELLS[marks.index(_HOME)], shows_counts)
    if board.flaw:
        raise BadMap(f"This board cannot be played: {board.flaw}.")
    return board
