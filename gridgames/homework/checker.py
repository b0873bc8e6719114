"""A file in, a report out."""

import re

from gridgames.homework.finding import Finding, Rule, Unreadable
from gridgames.homework.judging import drives, walk_notes, walks
from gridgames.homework.judging.bias import bias_of
from gridgames.homework.reading.decoding import text_of
from gridgames.homework.reading.files import File
from gridgames.homework.reading.finder import grids_in
from gridgames.homework.reading.grid import EMPTY, Grid
from gridgames.homework.reading.no_grid import refuse_lost_blanks, refuse_source_file, why_no_grid
from gridgames.homework.reading.terminal import lines_of
from gridgames.homework.report import Exercise, Report
from gridgames.rules.transcripts import CAR_MARK, HOME_MARK

_EMPTY_ROW = re.compile(r"([._*#0-])([ ,|']{0,5})(?:\1\2){6}")


def check(file: File) -> Report:
    try:
        lines = lines_in(file)
        refuse_source_file(file.name, lines)
        grids = grids_in(lines)
        if not any(grid.cells.strip(EMPTY) for grid in grids):
            raise why_no_grid(lines)
        refuse_lost_blanks(grids, lines)
    except Unreadable as error:
        return Report(file.name, refusal=error.finding)

    kinds = [_exercise_in(grid) for grid in grids]
    if kinds.count(Exercise.DRIVE) > kinds.count(Exercise.WALK):
        grids, aside = _set_aside(grids, Exercise.WALK, mark="B")
        games = drives.games_in(grids)
        shortfalls = [*drives.shortfalls_of(games), *aside]
        return Report(file.name, Exercise.DRIVE, games, shortfalls, [drives.CANNOT_SHOW])

    grids, aside = _set_aside(grids, Exercise.DRIVE, mark=HOME_MARK)
    runs = walks.runs_in(grids)
    bias = bias_of(run.path for run in runs)
    shortfalls = [*walk_notes.shortfalls_of(runs, bias), *aside]
    remarks = [Finding(Rule.TOO_FEW_STEPS, bias.sentence)] if bias.verdict is None else []
    return Report(file.name, Exercise.WALK, runs, shortfalls, remarks, bias)


def lines_in(file: File) -> list[str]:
    if file.problem:
        raise Unreadable(Rule.UNREADABLE, file.problem)
    return lines_of(text_of(file.data))


def looks_like_grids(text: str) -> bool:
    """A quick guess that needs no line ends, as a one-line box drops them."""
    fillers = [row[1] for row in _EMPTY_ROW.finditer(text)]
    return len(fillers) >= 3 and max(map(text.count, set(fillers))) >= 60


def _exercise_in(grid: Grid) -> Exercise | None:
    cells = grid.cells
    if "A" in cells or sum(map(str.isalpha, set(cells))) > 4:
        return Exercise.WALK
    is_drive = CAR_MARK in cells or HOME_MARK in cells or cells[-1] != EMPTY
    return Exercise.DRIVE if is_drive else None


def _set_aside(grids: list[Grid], other: Exercise, mark: str) -> tuple[list[Grid], list[Finding]]:
    """Where one recording holds both exercises, the other's grids are not this one's faults."""
    theirs = [grid for grid in grids if mark in grid.cells and _exercise_in(grid) is other]
    if not theirs:
        return grids, []
    ours = [grid for grid in grids if _exercise_in(grid) is not other]
    message = "This grid and those like it are of the other exercise. Check them on their own."
    return ours, [Finding(Rule.OTHER_EXERCISE, message, theirs[0].lines[0])]
