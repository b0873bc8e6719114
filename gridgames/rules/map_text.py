"""A board as ten lines of text, to read and to write."""

import unicodedata

from gridgames.rules.board import MOST_POTHOLES, Board
from gridgames.rules.grid import CELLS, SIZE

_START, _HOME, _POTHOLE, _CLEAR = _MARKS = ("X", "^", "O", ".")
_NAMES = {_START: "start", _HOME: "home"}
# The other spellings, and what keyboards and word processors put in their place.
_SPELLINGS = {
    _START: "x\N{MULTIPLICATION SIGN}\N{CYRILLIC CAPITAL LETTER HA}\N{CYRILLIC SMALL LETTER HA}",
    _HOME: "\N{MODIFIER LETTER CIRCUMFLEX ACCENT}",
    _POTHOLE: "o\N{CYRILLIC CAPITAL LETTER O}\N{CYRILLIC SMALL LETTER O}",
    _CLEAR: "_\N{MIDDLE DOT}\N{IDEOGRAPHIC FULL STOP}",
}
_TO_MARKS = {ord(other): mark for mark, others in _SPELLINGS.items() for other in others}


class BadMap(ValueError):
    """Its text says what is wrong, and on which line. `board` is there if it can still be shown."""

    def __init__(self, problem: str, board: Board | None = None) -> None:
        super().__init__(problem)
        self.board = board


def map_of(board: Board) -> str:
    marks = dict.fromkeys(board.potholes, _POTHOLE) | {board.start: _START, board.home: _HOME}
    rows = (CELLS[first : first + SIZE] for first in range(0, len(CELLS), SIZE))
    return "\n".join(" ".join(marks.get(cell, _CLEAR) for cell in row) for row in rows)


def board_from(text: str, shows_counts: bool) -> Board:
    lines = enumerate(map(_marks_in, text.splitlines()), start=1)
    rows = {number: row for number, row in lines if row}
    marks = ""
    for number, row in rows.items():
        marks += row
        if problem := _problem_with(row, so_far=marks):
            raise BadMap(f"Line {number} {problem}")
    if not rows:
        raise BadMap(f"The map is empty. It needs {SIZE} lines of {SIZE} cells.")
    if len(rows) < SIZE:
        raise BadMap(f"Line {max(rows) + 1} is missing: a map has {SIZE} lines of cells.")
    for mark, name in _NAMES.items():
        if mark not in marks:
            raise BadMap(f"The map has no {name}: mark one cell with {mark}.")

    potholes = [cell for cell in CELLS if marks[cell] == _POTHOLE]
    start, home = CELLS[marks.index(_START)], CELLS[marks.index(_HOME)]
    board = Board(frozenset(potholes), start, home, shows_counts)
    if too_many := potholes[MOST_POTHOLES:]:
        raise BadMap(
            f"There are {len(potholes)} potholes, and {MOST_POTHOLES} is the most. "
            f"Line {list(rows)[too_many[0].row]} goes over: take away any {len(too_many)}.",
            board,
        )
    return board


def _marks_in(line: str) -> str:
    """NFKC undoes an ellipsis and full-width letters. Cf is what has no width, such as a BOM."""
    letters = unicodedata.normalize("NFKC", line).translate(_TO_MARKS)
    return "".join(it for it in letters if not it.isspace() and unicodedata.category(it) != "Cf")


def _problem_with(row: str, so_far: str) -> str | None:
    if stray := next((it for it in row if it not in _MARKS), None):
        shown = f"“{stray}”" if stray.isprintable() else f"a hidden character, U+{ord(stray):04X}"
        return f"has {shown}. A cell is X, ^, a dot or the letter O."
    if len(row) != SIZE:
        return f"has {len(row)} cell{'s' * (len(row) > 1)}, and needs {SIZE}."
    if len(so_far) > len(CELLS):
        return f"is one too many: a map has {SIZE}."
    for mark, name in _NAMES.items():
        if so_far.count(mark) > 1:
            return f"has a second {name}, {mark}."
    return None
