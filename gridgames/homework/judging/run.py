"""One walk, or one game of Pothole Driving."""

import re
from typing import NamedTuple, Self

from gridgames.homework.finding import Finding, Rule
from gridgames.homework.reading.grid import Grid
from gridgames.rules.grid import Cell

_COMMAND = re.compile(
    r"[$%>#\u276f] ?(?:\.[/\\]\w|(?:python3?|py|java|node|ruby|go run|cargo run) )"
)


class Slip(NamedTuple):
    """A broken rule, and where to point."""

    finding: Finding
    grid: Grid
    places: tuple[int, ...] = ()

    @classmethod
    def at(cls, grid: Grid, rule: Rule, message: str, *places: int) -> Self:
        line = grid.line_of(places[0]) if places else grid.lines[0]
        return cls(Finding(rule, message, line), grid, places)


class Run(NamedTuple):
    number: int  # from 1
    first_line: int
    grid: Grid  # the one at fault, or else the last
    grids_shown: int  # different ones
    path: tuple[Cell, ...]  # as far as it keeps the rules
    fault: Finding | None = None
    places: tuple[int, ...] = ()  # the cells at fault

    @classmethod
    def of(cls, number: int, grids: list[Grid], path: list[Cell], slip: Slip | None) -> Self:
        shown = len({grid.cells for grid in grids})
        run = cls(number, grids[0].lines[0], grids[-1], shown, tuple(path))
        if not slip:
            return run
        fault = slip.finding._replace(run=number)
        return run._replace(grid=slip.grid, fault=fault, places=slip.places)


def follows_a_command(grid: Grid) -> bool:
    """Whether a shell's prompt shows that the program was started again."""
    return bool(_COMMAND.search(grid.text_before))
