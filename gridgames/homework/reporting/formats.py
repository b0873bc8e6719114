"""Reports written out. docs/checker.md gives each format."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from gridgames.homework.finding import Finding
from gridgames.homework.report import Report
from gridgames.homework.reporting.printable import printable
from gridgames.homework.reporting.spreadsheet import csv_of
from gridgames.homework.reporting.summary import requirements_of, summary_of

_COUNTS = ("file", "exercise", "runs", "legal", "reached_z", "trapped", "biased")
_MOST_LISTED = 20  # faults in a file, where a person reads them


def as_text(reports: Sequence[Report]) -> str:
    paragraphs = ["\n".join(map(printable, _paragraph(report))) for report in reports]
    if len(reports) > 1:
        paragraphs.append(tally_of(reports))
    return "\n\n".join(paragraphs) + "\n"


def as_json(reports: Sequence[Report]) -> str:
    objects = [
        dict(zip(_COUNTS, _counts(report), strict=True))
        | {"faults": _objects(report.faults), "notes": _objects(report.notes)}
        for report in reports
    ]
    return json.dumps(objects, indent=1) + "\n"


def as_csv(reports: Sequence[Report]) -> str:
    rows: list[Sequence[object]] = [(*_COUNTS, "faults", "first_fault", "notes")]
    for report in reports:
        *counts, biased = _counts(report)
        faults, notes = report.faults, " ".join(note.rule for note in report.shortfalls)
        verdict = None if biased is None else json.dumps(biased)
        rows.append((*counts, verdict, len(faults), str(faults[0]) if faults else None, notes))
    return csv_of(rows)


def as_gradescope(reports: Sequence[Report]) -> str:
    tests = [
        {
            "name": printable(f"{report.file}: {name}"),
            # Rounded down, so that one fault in a thousand runs is not full marks.
            "score": int(share_met * 100) / 100,
            "max_score": 1,
            "output": "\n".join(map(printable, _listed(findings))) or "Yes.",
        }
        for report in reports
        for name, share_met, findings, _ in requirements_of(report)
    ]
    return json.dumps({"output": as_text(reports), "tests": tests}, indent=1) + "\n"


FORMATS: dict[str, Callable[[Sequence[Report]], str]] = {
    "text": as_text,
    "json": as_json,
    "csv": as_csv,
    "gradescope": as_gradescope,
}


def tally_of(reports: Sequence[Report]) -> str:
    kinds = Counter("unread" if it.refusal else "faulty" if it.faults else "ok" for it in reports)
    return (
        f"{len(reports):,} files: {kinds['ok']:,} with no fault, {kinds['faulty']:,} with a fault, "
        f"{kinds['unread']:,} not checked"
    )


def _paragraph(report: Report) -> Iterator[str]:
    yield report.file
    yield f"  {summary_of(report)}"
    yield from (f"  FAULT  {fault}" for fault in _listed(report.faults))
    yield from (f"  note   {note}" for note in report.shortfalls)
    yield from (f"         {remark}" for remark in report.remarks)
    if report.bias and report.bias.verdict is False:
        yield f"         {report.bias.sentence}"


def _listed(findings: list[Finding]) -> Iterator[str]:
    yield from map(str, findings[:_MOST_LISTED])
    if len(findings) > _MOST_LISTED:
        yield f"And {len(findings) - _MOST_LISTED:,} more, which --format json lists."


def _counts(report: Report) -> tuple[object, ...]:
    runs = len(report.runs), report.legal, report.reached_z, report.trapped
    return report.file, report.exercise, *runs, report.biased


def _objects(findings: list[Finding]) -> list[dict[str, object]]:
    return [{key: value for key, value in it._asdict().items() if value} for it in findings]
