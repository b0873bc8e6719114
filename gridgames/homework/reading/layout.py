"""How this transcript prints a row, learnt from all its lines. That tells rows from the rest."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from string import ascii_uppercase as LETTERS
from typing import NamedTuple, Self

from gridgames.homework.reading.rows import BLANK, Row, has_word, row_in, rows_in
from gridgames.rules.grid import SIZE

# Anything but digits and what borders are drawn with.
_MARK = re.compile(rf"[^-=+|_*#~.<>/\\\d\u2500-\u259f{BLANK}]")
_LETTERS_TOGETHER = re.compile(r"[A-Za-z]{4,}")
# Side by side, a walk's letters are odd and even by turns, like the squares of a chessboard.
_NO_WALK = re.compile(rf"[A-Z][a-z]{{3}}|(?i:[{LETTERS[::2]}]{{2}}|[{LETTERS[1::2]}]{{2}})")
_VOTERS = 200


class Layout(NamedTuple):
    fillers: frozenset[str]  # one, unless the program was changed between runs
    printed_width: int  # in cells, with the margins
    left: int  # cells of labels and frame
    right: int
    line_length: int

    @classmethod
    def of(cls, lines: Iterable[str]) -> Self | None:
        """Each line that is plainly a row with something in it has a vote."""
        rows = ((line, row) for line in lines for row in rows_in(line) if _MARK.search(row.cells))
        voters = list(
            islice(((*it, filler) for it in rows if (filler := _filler_in(it[1]))), _VOTERS)
        )
        if not voters:
            return None
        votes = Counter((filler, len(row.cells)) for _, row, filler in voters)
        (filler, width), most = max(votes.items(), key=_weight)
        fillers = {it for (it, wide), count in votes.items() if wide == width and count * 4 > most}
        typical = [(line, row) for line, row, _ in voters if len(row.cells) == width]
        columns = ["".join(it) for it in zip(*(row.cells for _, row in typical), strict=True)]
        left = _margin(columns, filler)
        right = _margin(columns[left:][::-1], filler)
        # The shortest, as a prompt on the same line can only add to it.
        return cls(frozenset(fillers), width, left, right, min(len(line) for line, _ in typical))

    def rows_on(self, line: str) -> list[Row]:
        """Without their margins, and without borders, headings and sentences."""
        rows = rows_in(line)
        if not rows or len(rows[-1].cells) != self.printed_width:
            rows = self._stuck_to_words(line) or rows
        if self.left or self.right:
            rows = list(map(self._trimmed, rows))
        return list(filter(self._could_be_row, rows))

    def is_doubtful(self, row: Row) -> bool:
        """Whether it might as well be a word, or letters that label the columns."""
        return _spells_word(row, self.fillers) or row.cells.upper() == LETTERS[:SIZE]

    def _stuck_to_words(self, line: str) -> list[Row]:
        """A prompt with no line end runs into the first row, and the last runs into the next."""
        length = self.line_length
        for part, rest in ((line[-length:], line[:-length]), (line[:length], line[length:])):
            row = row_in(part) if has_word(rest) else None
            if row and len(row.cells) == self.printed_width and self._has_filler(row):
                return [row._replace(has_words=True)]
        return []

    def _trimmed(self, row: Row) -> Row:
        if len(row.cells) != self.printed_width:
            return row
        return row._replace(cells=row.cells[self.left : self.printed_width - self.right])

    def _could_be_row(self, row: Row) -> bool:
        if "1234" in row.cells:
            return False
        width = self.printed_width - self.left - self.right
        if len(row.cells) not in (SIZE, width):
            return len(row.cells) <= width + 2 and self._is_mostly_empty(row)
        if row.has_words and _spells_word(row, self.fillers):
            return self._is_mostly_empty(row)
        return self._has_filler(row) or bool(_MARK.search(row.cells))

    def _has_filler(self, row: Row) -> bool:
        return not self.fillers.isdisjoint(row.cells)

    def _is_mostly_empty(self, row: Row) -> bool:
        return 2 * sum(map(row.cells.count, self.fillers)) >= len(row.cells)


def _filler_in(row: Row) -> str | None:
    filler = max(row.cells, key=row.cells.count)
    is_clear = max(3, len(row.cells) / 4) <= row.cells.count(filler) < len(row.cells)
    if not is_clear and "." in row.cells and len(row.cells) == SIZE:
        filler, is_clear = ".", True
    return filler if is_clear and not _spells_word(row, filler) else None


def _weight(vote: tuple[tuple[str, int], int]) -> int:
    """A compiler's ~~~^~~~ or a banner should not outvote the few rows of a short transcript."""
    (_, width), count = vote
    return count * (5 if width == SIZE else 1)


def _margin(columns: list[str], filler: str) -> int:
    """How many of the first columns are labels or a frame."""
    for count, column in enumerate(columns):
        has_room = len(columns) - count > SIZE
        is_frame = not _MARK.search(column) and filler not in column
        is_numbered = column.isdecimal() and set(column) != {filler}
        if not (is_frame or is_numbered or (has_room and filler not in column)):
            return count
    return 0


def _spells_word(row: Row, fillers: Iterable[str]) -> bool:
    if not row.is_packed or not _NO_WALK.search(row.cells):
        return False
    cells = row.cells
    for filler in fillers:
        cells = cells.replace(filler, " ")
    return any(map(_NO_WALK.search, _LETTERS_TOGETHER.findall(cells)))
