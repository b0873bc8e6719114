"""Small boards that each teach one idea, and cannot be won without it."""

from typing import NamedTuple

from gridgames.rules.board import Board
from gridgames.rules.grid import SIZE
from gridgames.rules.map_text import board_from
from gridgames.rules.mode import Mode


class Lesson(NamedTuple):
    title: str
    idea: str
    board: Board


def _corner(*rows: str) -> Board:
    """A map's top left corner. The rest is clear."""
    lines = [row.ljust(SIZE, ".") for row in (*rows, *[""] * (SIZE - len(rows)))]
    return board_from("\n".join(lines), shows_counts=True)._replace(mode=Mode.LESSON)


LESSONS = {
    1: Lesson(
        "What a count means",
        "A number counts the potholes in the eight cells around it. "
        "A 0 has none, so your headlights show all its neighbours.",
        _corner("X", "", "..O", "", "....O", "......^"),
    ),
    2: Lesson(
        "A 1 in a corner",
        "A 1 that touches only one fog cell has found its pothole. "
        "Any other 1 beside that pothole has no more, so its other fog is clear.",
        _corner("X...O", "", "..O", "O....^"),
    ),
    3: Lesson(
        "Bigger counts",
        "A 2 that touches only two fog cells has found both its potholes. "
        "Look for another 2 that touches the same two.",
        _corner("X..O", "...O", "O", "", "", "..O^"),
    ),
    4: Lesson(
        "The 1-1",
        "The 1 at the edge has its pothole in one of two cells. "
        "The next 1 touches both of those, so its third cell is clear.",
        _corner("X..O", "....O", "O", ".....^"),
    ),
    5: Lesson(
        "The 1-2",
        "The 2 shares two cells with the 1 at the edge, and they hold just one pothole. "
        "So its third cell has the other. Go on from there.",
        _corner("X...O", "", "O.O", "", "....^"),
    ),
    6: Lesson(
        "The 1-2-1",
        "Along a straight wall, 1-2-1 is two 1-2s back to back. "
        "The potholes face the 1s, and the cell that faces the 2 is clear.",
        _corner("X", "......O", "", "O.O.O", "...^"),
    ),
    7: Lesson(
        "Counting down",
        "Find one pothole first, and take it off the counts beside it. "
        "A 2 with one pothole known is a 1, and may make a 1-1.",
        _corner("X..O", "", "..O", "O.O", "....^"),
    ),
    8: Lesson(
        "What if",
        "When no count or pair settles anything, suppose that a cell is a pothole and follow "
        "the counts. If one breaks, that cell is clear.",
        _corner("X..OO", ".....^", "", "O...O", "..O.O"),
    ),
}
