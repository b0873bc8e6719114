"""Where a transcript of the Wandering Player falls short, though no walk in it need be illegal."""

from collections.abc import Iterator
from itertools import pairwise

from gridgames.homework.finding import Finding, Rule
from gridgames.homework.judging.bias import Bias
from gridgames.homework.judging.run import Run
from gridgames.homework.reading.rows import BLANK
from gridgames.rules.walk import STEPS, Walk, reached_z

_FILLER_NAMES = {BLANK: "blank", "\0": "a NUL byte, which a terminal does not show"}
_MANY = 8  # a sound program reaches Z so many times running about once in 70
# Two honest walks are sometimes alike if they are short: letters, next to each other and anywhere.
_LONG_FOR_NEIGHBOURS, _LONG = 6, 18


def shortfalls_of(runs: list[Run], bias: Bias) -> Iterator[Finding]:
    yield from _printing(runs)
    yield from _chance(runs)
    yield from _coverage(runs)
    if bias.verdict:
        yield Finding(Rule.BIASED, bias.sentence)


def _printing(runs: list[Run]) -> Iterator[Finding]:
    if run := next((run for run in runs if run.grids_shown < len(run.path)), None):
        shown = "only its last grid" if run.grids_shown == 1 else f"{run.grids_shown} grids"
        message = (
            f"The grid is not printed after every letter, from A on: this run shows {shown} "
            f"for {len(run.path)} letters."
        )
        yield Finding(Rule.EVERY_LETTER, message, run.first_line, run.number)
    if run := next((run for run in runs if run.grid.filler != "."), None):
        filler = _FILLER_NAMES.get(run.grid.filler, f"“{run.grid.filler}”")
        message = f"An empty cell is {filler}, where the exercise asks for a dot."
        yield Finding(Rule.FILLER, message, run.first_line, run.number)


def _chance(runs: list[Run]) -> Iterator[Finding]:
    paths = {run.path for run in runs if run.path}
    if len(paths) >= 3 and len(starts := {path[0] for path in paths}) == 1:
        message = f"Every run starts at {starts.pop().name}, where A should be on a random cell."
        yield Finding(Rule.SAME_START, message)
    firsts: dict[Walk, int] = {}
    for before, run in pairwise([runs[0], *runs]):
        first = firsts.setdefault(run.path, run.number)
        long = _LONG_FOR_NEIGHBOURS if before.path == run.path else _LONG
        if first != run.number and len(run.path) >= long:
            message = (
                f"This is the same walk as run {first}. A program seeded from the clock repeats "
                "itself within a second, and one that is never seeded always does."
            )
            yield Finding(Rule.IDENTICAL_RUNS, message, run.first_line, run.number)
            return


def _coverage(runs: list[Run]) -> Iterator[Finding]:
    legal = {run.path for run in runs if not run.fault}
    trapped = sum(not reached_z(path) for path in legal)
    if trapped == len(legal):
        yield Finding(Rule.NO_Z, "No legal run reaches Z, and the exercise asks for one.")
    if trapped < 2:
        how_many = "Only one legal walk is" if trapped else "No legal run is"
        yield Finding(Rule.FEW_TRAPPED, f"{how_many} trapped. The exercise asks for two or more.")
    if not trapped and len(legal) >= _MANY and not any(run.fault for run in runs):
        message = (
            f"All {len(runs)} runs reach Z, though two walks in five get trapped. The program may "
            "hang when it is trapped: does it keep picking when no side is free?"
        )
        yield Finding(Rule.MAY_HANG, message)
    untaken = dict(STEPS)
    for run in runs:
        for here, there in pairwise(run.path):
            untaken.pop(here.direction_to(there), None)
        if not untaken:
            return
    *others, last = untaken.values()
    ways = f"{', '.join(others)} or {last}" if others else last
    yield Finding(Rule.DIRECTION, f"No legal step goes {ways}. The exercise asks for all four.")
