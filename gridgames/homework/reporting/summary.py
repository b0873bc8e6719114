"""A report in a sentence, and as a list of what the exercise asks for."""

from typing import NamedTuple

from gridgames.homework.finding import Finding, Rule
from gridgames.homework.report import Exercise, Report

TITLES = {Exercise.WALK: "Wandering Player", Exercise.DRIVE: "Pothole Driving"}
_ASKED_OF_A_WALK = {
    Rule.NO_Z: "A run reaches Z",
    Rule.FEW_TRAPPED: "Two or more runs are trapped",
    Rule.DIRECTION: "All four directions are taken",
}


class Requirement(NamedTuple):
    name: str
    share_met: float
    findings: list[Finding]
    is_untold: bool = False  # and so given the benefit of the doubt


def summary_of(report: Report) -> str:
    if not report.exercise:
        return "Not checked"
    runs = len(report.runs)
    noun = "run" if report.exercise is Exercise.WALK else "game"
    counts = f"{report.legal:,} of {runs:,} {noun}{'' if runs == 1 else 's'} legal"
    if report.exercise is Exercise.WALK:
        counts += f", {report.reached_z:,} to Z, {report.trapped:,} trapped"
    return f"{TITLES[report.exercise]}: {counts}"


def requirements_of(report: Report) -> list[Requirement]:
    share_legal = report.legal / len(report.runs) if report.runs else 0
    requirements = [Requirement("Every run keeps the rules", share_legal, report.faults)]
    if report.exercise is Exercise.WALK:
        for rule, name in _ASKED_OF_A_WALK.items():
            findings = [note for note in report.shortfalls if note.rule is rule]
            requirements.append(Requirement(name, 0 if findings else 1, findings))
        findings = [note for note in report.notes if note.rule in (Rule.BIASED, Rule.TOO_FEW_STEPS)]
        is_untold = report.biased is None
        requirements.append(
            Requirement("Steps are even", 0 if report.biased else 1, findings, is_untold)
        )
    return requirements
