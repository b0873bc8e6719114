"""Small boards that each teach one idea, and cannot be won without it."""

from typing import NamedTuple

from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.grid import SIZE, Direction
from gridgames.rules.map_text import board_from
from gridgames.rules.mode import Mode


class Lesson(NamedTuple):
    title: str
    idea: str
    board: Board
    ringed: tuple[int, ...] = ()  # the cells that the idea speaks of

    @property
    def opening(self) -> Drive:
        """With the lights on if it has counts to point at, and the car beside them."""
        drive = Drive.on(self.board)
        return drive.move(Direction.E) if self.ringed else drive


# Far from any lesson. Without them, the number of potholes alone could give a small board away.
_DECOYS = ("........O.", "..O.....O.", ".....O....", "O.......O.")


def _corner(*rows: str) -> Board:
    """A map's top left corner."""
    lines = (*rows, *[""] * (SIZE - len(rows) - len(_DECOYS)), *_DECOYS)
    text = "\n".join(line.ljust(SIZE, ".") for line in lines)
    return board_from(text, shows_counts=True)._replace(mode=Mode.LESSON)


LESSONS = {
    1: Lesson(
        "What a count means",
        "A number counts the potholes in the eight cells around it. "
        "A 0 has none, so your headlights show all its neighbours.",
        _corner("X", "", "..O", "", "....O", "......^"),
    ),
    2: Lesson(
        "A 1 in a corner",
        "The ringed 1 touches only one fog cell, so that is its pothole. "
        "Any other 1 beside that pothole has no more, so its other fog is clear.",
        _corner("X...O", "", "..O", "O....^"),
        ringed=(11,),
    ),
    3: Lesson(
        "Bigger counts",
        "The top 2 touches only two fog cells, so both are potholes. "
        "The 2 below it touches the same two, so the rest of its fog is clear.",
        _corner("X..O", "...O", "O", "", "", "..O^"),
        ringed=(2, 12),
    ),
    4: Lesson(
        "The 1-1",
        "The ringed 1 at the edge has its pothole in one of two cells. "
        "The 1 below it touches both of those, so the rest of its fog is clear.",
        _corner("X..O", "....O", "O", ".....^"),
        ringed=(2, 12),
    ),
    5: Lesson(
        "The 1-2",
        "The ringed 1 lets just one pothole into the cells it shares with the 2, so the 2's "
        "third cell is a pothole. That is all the next 1 allows.",
        _corner("X...O", "", "O.O", "", "....^"),
        ringed=(10, 11),
    ),
    6: Lesson(
        "The 1-2-1",
        "Along a straight wall, 1-2-1 is two 1-2s back to back. "
        "The potholes face the 1s, and the cell that faces the 2 is clear.",
        _corner("X", "......O", "", "O.O.O", "...^"),
        ringed=(22, 23, 24),
    ),
    7: Lesson(
        "Counting down",
        "The 1 below the car finds a pothole. Take it off the ringed 2, which then needs "
        "only one more: a 1-1 with the ringed 1 above it.",
        _corner("X..O", "", "..O", "O.O", "....^"),
        ringed=(2, 12),
    ),
    8: Lesson(
        "What if",
        "When nothing else works, suppose. What if the ringed cell were a pothole? Follow "
        "the counts down and round: if one breaks, that cell is clear.",
        _corner("X..OO", ".....^", "", "O...O", "..O.O"),
        ringed=(14,),
    ),
}
