"""CSV that is safe to open in a spreadsheet, whoever wrote what is in it."""

import csv
from collections.abc import Iterable
from io import StringIO

from gridgames.text.printable import printable


def csv_of(rows: Iterable[Iterable[object]]) -> str:
    out = StringIO()
    # Every cell is quoted, as in much of the world a spreadsheet also splits at semicolons.
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(map(safe_cell, row) for row in rows)
    return out.getvalue()


def download_of(table: str) -> bytes:
    """Excel takes a file for UTF-8 only by its mark, which ASCII can do without."""
    return table.encode("ascii" if table.isascii() else "utf-8-sig")


def safe_cell(value: object) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    text = "" if value is None else printable(str(value))
    is_formula = isinstance(value, str) and text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text
