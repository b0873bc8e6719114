"""Both games as plain text, printed as the exercises ask."""

from collections.abc import Mapping

from gridgames.rules.drive import Drive
from gridgames.rules.grid import CELLS, DIRECTIONS, SIZE, Cell
from gridgames.rules.outcome import Outcome
from gridgames.rules.walk import Walk, letters_of

CAR_MARK, HOME_MARK, POTHOLE_MARK = "X", "^", "O"
_ENDINGS = {
    Outcome.WON: "You made it home.",
    Outcome.LOST: "You hit a pothole.",
    Outcome.QUIT: "You quit.",
}


def walk_transcript(walk: Walk) -> str:
    """The grid after each letter, with a blank line between grids."""
    return "\n".join(_grid(letters_of(walk[: last + 1]), ".") for last in range(len(walk)))


def drive_transcript(drive: Drive) -> str:
    """A finished drive: the grid before each move, and then the end, with its potholes."""
    view = drive.view()
    route = view.route()
    parts = []
    for car, move in zip(route, view.moves, strict=False):
        parts.append(_grid({view.home: HOME_MARK, car: CAR_MARK}, "_"))
        parts.append(f"Move {DIRECTIONS[move].name}\n")
    marks = {view.home: HOME_MARK, view.car: CAR_MARK}
    if view.outcome is Outcome.QUIT:
        parts += [_grid(marks, "_"), "Quit\n"]
    parts.append(_grid(dict.fromkeys(view.shown_potholes, POTHOLE_MARK) | marks, "_"))
    return "\n".join([*parts, _ENDINGS[view.outcome] + "\n"])


def _grid(marks: Mapping[Cell, str], filler: str) -> str:
    cells = "".join([marks.get(cell, filler) for cell in CELLS])
    return "".join(cells[first : first + SIZE] + "\n" for first in CELLS[::SIZE])
