"""A checked file, as its part of the checker's page shows it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from flask import url_for

from gridgames.homework.checker import check, lines_in
from gridgames.homework.finding import Finding
from gridgames.homework.judging.run import Run
from gridgames.homework.reading.files import File
from gridgames.homework.reading.grid import Grid
from gridgames.homework.report import Exercise, Report
from gridgames.homework.reporting.printable import printable
from gridgames.homework.reporting.summary import Requirement, requirements_of, summary_of
from gridgames.links.codes import encode
from gridgames.rules.grid import SIZE
from gridgames.rules.walk import last_letter, reached_z

_LARGEST_SIDE = 2 * SIZE  # of a grid that is drawn or quoted, however large it was printed
_LONGEST_QUOTE = 80  # characters of a line


class Spot(NamedTuple):
    x: int
    y: int
    text: str = ""


class Picture(NamedTuple):
    width: int
    height: int
    marks: list[Spot]
    path: list[Spot]
    faults: list[Spot]

    @classmethod
    def of(cls, run: Run) -> Self:
        grid = run.grid
        width, height = min(grid.width, _LARGEST_SIDE), min(len(grid.lines), _LARGEST_SIDE)
        marks = [
            Spot(place % grid.width, place // grid.width, printable(mark))
            for place, mark in grid.marks.items()
        ]
        path = [Spot(cell.column, cell.row) for cell in run.path[-SIZE * SIZE :]]
        faults = [Spot(place % SIZE, place // SIZE) for place in run.places]
        return cls(
            width, height, [it for it in marks if it.x < width and it.y < height], path, faults
        )


class DrawnRun(NamedTuple):
    run: Run
    ending: str
    picture: Picture
    quoted: dict[int, str]  # the lines that a fault came from, by number
    replay: str | None


class CheckedFile(NamedTuple):
    report: Report
    name: str
    summary: str
    requirements: list[Requirement]
    other_notes: list[Finding]
    other_remarks: list[Finding]
    faulty: list[DrawnRun]
    legal: list[DrawnRun]

    @classmethod
    def of(cls, file: File, most_drawn: int) -> Self:
        report = check(file)
        faulty = [run for run in report.runs if run.fault][:most_drawn]
        legal = [run for run in report.runs if not run.fault][: most_drawn - len(faulty)]
        lines = lines_in(file) if faulty else []
        requirements = requirements_of(report)
        listed = {finding for it in requirements[1:] for finding in it.findings}
        return cls(
            report,
            printable(file.name),
            summary_of(report),
            requirements,
            [note for note in report.shortfalls if note not in listed],
            [remark for remark in report.remarks if remark not in listed],
            [DrawnRun(run, "", Picture.of(run), _quote(run.grid, lines), None) for run in faulty],
            [_legal_run(run, report.exercise) for run in legal],
        )

    @property
    def undrawn(self) -> int:
        return len(self.report.runs) - len(self.faulty) - len(self.legal)


def _legal_run(run: Run, exercise: Exercise | None) -> DrawnRun:
    if exercise is Exercise.DRIVE:
        return DrawnRun(run, f"Last seen at {run.path[-1].name}", Picture.of(run), {}, None)
    ending = "Reached Z" if reached_z(run.path) else f"Trapped at {last_letter(run.path)}"
    return DrawnRun(run, ending, Picture.of(run), {}, url_for("walks.watch", code=encode(run.path)))


def _quote(grid: Grid, lines: Sequence[str]) -> dict[int, str]:
    return {
        number: printable(lines[number - 1][:_LONGEST_QUOTE].expandtabs(2))
        for number in grid.lines[:_LARGEST_SIDE]
    }
