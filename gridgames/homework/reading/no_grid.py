"""What a text is, when it is not a transcript."""

import re
from pathlib import PurePosixPath

from gridgames.homework.finding import Rule, Unreadable
from gridgames.homework.reading.grid import Grid
from gridgames.homework.reading.rows import BLANK, rows_in
from gridgames.rules.grid import SIZE

_SOURCE_SUFFIXES = {".c", ".cc", ".cpp", ".cs", ".go", ".h", ".java", ".js", ".py", ".rs"}
_CODE = re.compile(
    r"""\s*(?:\#\s*include\s*[<"] | import\ [\w.*]+(?:;|$|,|\ as\ ) | from\ [\w.]+\ import
      | def\ \w+\( | (?:public\ )?class\ \w+\s*(?:[:{(]|$) | (?:int|void|fn|func)\ main\s*\(
      | using\ \w+.*; | function\ \w+\( | for\ \w+\ in\ range\( | for\s*\(.*;.*;)""",
    re.VERBOSE,
)
_ERROR = re.compile(r"\berror:|^Traceback |^Exception in |Segmentation fault|command not found")
_LETTERS_ALONE = re.compile(r" +[A-Za-z^](?: +[A-Za-z^])* *$")
_LINES_SEARCHED = 2000


def refuse_source_file(name: str, lines: list[str]) -> None:
    """Its comments may quote a grid, which is no proof of what it prints."""
    if PurePosixPath(name).suffix.lower() in _SOURCE_SUFFIXES and _first(_CODE, lines):
        raise why_no_grid(lines)


def refuse_lost_blanks(grids: list[Grid], lines: list[str]) -> None:
    """Where rows of spaces were trimmed, the few that look whole are no fault of the program's."""
    is_lost = all(grid.misprint and grid.filler == BLANK for grid in grids)
    if is_lost and _first(_LETTERS_ALONE, lines):
        raise why_no_grid(lines)


def why_no_grid(lines: list[str]) -> Unreadable:
    if line := _first(_CODE, lines):
        message = "This is source code. Run the program, and hand in what it prints."
        return Unreadable(Rule.SOURCE_CODE, message, line)
    if not any(map(str.strip, lines)):
        return Unreadable(Rule.NO_GRID, "The file is empty. Was the recording ended with exit?")
    for number, text in enumerate(lines[:_LINES_SEARCHED], start=1):
        if cause := _cause_in(text):
            return Unreadable(Rule.NO_GRID, f"No grid was found. {cause}", number)
    message = f"No grid was found. A grid is {SIZE} lines of {SIZE} cells, such as . . A B . . ."
    return Unreadable(Rule.NO_GRID, message)


def _cause_in(line: str) -> str | None:
    if _ERROR.search(line):
        return "This line reports an error: did the program run?"
    if _LETTERS_ALONE.fullmatch(line):
        return "These letters stand on blanks that cannot be counted: print . for an empty cell."
    for row in rows_in(line):
        if len(row.cells) >= SIZE and len(set(row.cells)) * 3 <= len(row.cells):
            if len(row.cells) >= SIZE * SIZE:
                return "This line is as long as a whole grid: does each row end its line?"
            return "This line could be a row, but no whole grid with a letter in it follows."
    return None


def _first(pattern: re.Pattern[str], lines: list[str]) -> int | None:
    numbered = enumerate(lines[:_LINES_SEARCHED], start=1)
    return next((number for number, line in numbered if pattern.match(line)), None)
