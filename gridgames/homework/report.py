"""All that the checker found in one file."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from gridgames.homework.finding import Finding
from gridgames.homework.judging.bias import Bias
from gridgames.homework.judging.run import Run
from gridgames.rules.walk import reached_z


class Exercise(StrEnum):
    WALK = "walk"
    DRIVE = "drive"


class Report(NamedTuple):
    file: str
    exercise: Exercise | None = None
    runs: Sequence[Run] = ()
    shortfalls: Sequence[Finding] = ()  # no rule is broken, but the exercise asks for more
    remarks: Sequence[Finding] = ()  # what cannot be told from this transcript
    bias: Bias | None = None
    refusal: Finding | None = None  # why there was nothing to judge

    @property
    def faults(self) -> list[Finding]:
        return [self.refusal] if self.refusal else [run.fault for run in self.runs if run.fault]

    @property
    def notes(self) -> list[Finding]:
        return [*self.shortfalls, *self.remarks]

    @property
    def legal(self) -> int:
        return sum(not run.fault for run in self.runs)

    @property
    def reached_z(self) -> int:
        return sum(self._is_legal_walk(run) and reached_z(run.path) for run in self.runs)

    @property
    def trapped(self) -> int:
        return sum(self._is_legal_walk(run) and not reached_z(run.path) for run in self.runs)

    @property
    def biased(self) -> bool | None:
        return self.bias.verdict if self.bias else None

    def _is_legal_walk(self, run: Run) -> bool:
        return self.exercise is Exercise.WALK and not run.fault
