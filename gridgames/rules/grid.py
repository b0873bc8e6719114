"""The 10x10 grid: cells, directions and neighbours."""

from __future__ import annotations

from enum import IntEnum

SIZE = 10


class Direction(IntEnum):
    """The compass, clockwise. Links and sessions store these numbers."""

    N = 0
    NE = 1
    E = 2
    SE = 3
    S = 4
    SW = 5
    W = 6
    NW = 7


DIRECTIONS = tuple(Direction)


class Cell(int):
    """A cell, numbered row by row: 34 is row 3, column 4."""

    __slots__ = ()

    @property
    def row(self) -> int:
        return self // SIZE

    @property
    def column(self) -> int:
        return self % SIZE

    @property
    def name(self) -> str:
        return f"row {self.row}, column {self.column}"

    def toward(self, direction: Direction) -> Cell | None:
        """The next cell in that direction, or None past the edge."""
        return _EXITS[self].get(direction)

    def direction_to(self, neighbour: Cell) -> Direction:
        return _DIRECTION_OF[neighbour.row - self.row, neighbour.column - self.column]

    def bearing_of(self, other: Cell) -> Direction:
        """The first move of a shortest way there."""
        down, right = other.row - self.row, other.column - self.column
        return _DIRECTION_OF[(down > 0) - (down < 0), (right > 0) - (right < 0)]

    def distance_to(self, other: Cell) -> tuple[int, int]:
        """A sort key: the moves a car needs, then how crooked the way is."""
        rows, columns = abs(self.row - other.row), abs(self.column - other.column)
        return max(rows, columns), min(rows, columns)


_OFFSETS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_DIRECTION_OF = dict(zip(_OFFSETS, Direction, strict=True))
# What a move in each direction adds to a cell's number.
STRIDES = tuple(down * SIZE + right for down, right in _OFFSETS)

CELLS = tuple(map(Cell, range(SIZE * SIZE)))
# The start and home of a dealt board. A drawn one has its own.
START, HOME = CELLS[0], CELLS[-1]

_EXITS = tuple(
    {
        direction: CELLS[cell + STRIDES[direction]]
        for (down, right), direction in _DIRECTION_OF.items()
        if 0 <= cell.row + down < SIZE and 0 <= cell.column + right < SIZE
    }
    for cell in CELLS
)
NEIGHBOURS = tuple(frozenset(exits.values()) for exits in _EXITS)
