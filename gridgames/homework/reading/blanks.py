"""Labelled rows whose empty cells are spaces, which a copy from a terminal trims away.

No such line makes sense alone. But labels count the rows, and letters fall in columns.
"""

import re
from collections.abc import Iterator
from itertools import islice
from math import gcd
from string import ascii_uppercase as LETTERS

from gridgames.homework.reading.rows import BLANK
from gridgames.rules.grid import SIZE

_LABELLED = re.compile(r"( *(\d\d?|[A-Za-z])(?::| ?[|│])?)((?: [ A-Za-z^]*)?)")
_NUMBERS = [str(number) for number in range(SIZE + 1)]
_LABELS = (_NUMBERS[:-1], _NUMBERS[1:], list(LETTERS[:SIZE]))
_MARK = re.compile(r"\S")
_MOST_GRIDS = 10_000  # each is a copy, which takes memory


def with_blanks_shown(lines: list[str]) -> list[str]:
    """The same lines, with such rows spelt out."""
    tops = list(islice(_tops(lines), _MOST_GRIDS))
    rows = (line for top in tops for line in lines[top : top + SIZE])
    columns = {mark.start() for row in rows for mark in _MARK.finditer(_after_label(row))}
    if len(columns) < 2 or len(tops) == _MOST_GRIDS:
        return lines
    first, last = min(columns), max(columns)
    pitch = gcd(*(column - first for column in columns))
    # Column 0 is under its own label, or else as near the row's as the letters allow.
    start = max((first - 1) % pitch + 1, last - (SIZE - 1) * pitch)
    heading = lines[tops[0] - 1] if tops[0] else ""
    if heading.upper().split() in _LABELS:
        label_width = len(lines[tops[0]]) - len(_after_label(lines[tops[0]]))
        start = max(start, len(heading) - len(heading.lstrip()) - label_width)
    if start > first or (first - start) % pitch:
        return lines
    shown = lines.copy()
    for top in tops:
        for at in range(top, top + SIZE):
            cells = _after_label(lines[at])[start::pitch][:SIZE]
            shown[at] = " ".join(cells.ljust(SIZE).replace(" ", BLANK))
    return shown


def _after_label(row: str) -> str:
    return _LABELLED.sub(r"\3", row)


def _tops(lines: list[str]) -> Iterator[int]:
    labels = [row[2].upper() if row else "" for row in map(_LABELLED.fullmatch, lines)]
    for at, label in enumerate(labels):
        if label and labels[at : at + SIZE] in _LABELS:
            yield at
