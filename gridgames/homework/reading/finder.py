"""Finding the grids among a transcript's lines."""

from collections.abc import Sequence
from functools import cache, lru_cache
from string import ascii_lowercase, ascii_uppercase

from gridgames.homework.finding import Finding, Rule
from gridgames.homework.reading.blocks import Block, Shape, rows_of_each_grid, width_of
from gridgames.homework.reading.grid import EMPTY, Grid
from gridgames.homework.reading.layout import Layout
from gridgames.homework.reading.rows import NARROWEST
from gridgames.rules.grid import SIZE

# str.upper would make two cells of one ß.
_CAPITALS = str.maketrans(ascii_lowercase, ascii_uppercase)


def grids_in(lines: list[str]) -> list[Grid]:
    if not (layout := Layout.of(dict.fromkeys(lines))):
        return []
    rows = _rows(lines, layout)
    blocks = list(rows_of_each_grid(rows)) if rows else []
    if all(len(block) < NARROWEST for block in blocks):
        return []

    heights = {len(block) for block in blocks[1:-1]}
    grids: list[Grid] = []
    for block in blocks:
        is_at_an_end = block is blocks[0] or block is blocks[-1]
        may_be_cut = is_at_an_end and len(block) not in heights - {SIZE}
        misprint = _cut_off(block, blocks) if may_be_cut else None
        since = grids[-1].lines[-1] - 1 if grids else 0
        text_before = "\n".join(lines[since : block[0][0]])
        grids.append(_grid(block, layout, text_before, misprint))
    return grids


def _rows(lines: list[str], layout: Layout) -> Block:
    shape = cache(Shape)

    # Most lines come again and again.
    @lru_cache(maxsize=4096)
    def rows_on(line: str) -> list[tuple[str, Shape]]:
        return [
            (
                row.cells,
                shape(len(row.cells), row.is_packed, row.has_words, layout.is_doubtful(row)),
            )
            for row in layout.rows_on(line)
        ]

    return [(number, *row) for number, line in enumerate(lines, start=1) for row in rows_on(line)]


def _grid(block: Block, layout: Layout, text_before: str, misprint: Finding | None) -> Grid:
    lines, rows, _ = zip(*block, strict=True)
    width = SIZE
    if len(rows) != SIZE or set(map(len, rows)) != {SIZE}:
        width = width_of(block)
        misprint = misprint or _wrong_size(lines, rows, width)
        rows = tuple(row[:width].ljust(width, EMPTY) for row in rows)
    cells = "".join(rows)
    filler = max(sorted(layout.fillers), key=cells.count)
    cells = cells.replace(filler, EMPTY).translate(_CAPITALS)
    return Grid(cells, width, filler, lines, text_before, misprint)


def _cut_off(block: Block, blocks: list[Block]) -> Finding | None:
    """A first or last grid that is short, where the program prints whole ones."""
    lines, rows, _ = zip(*block, strict=True)
    whole_rows = sum(len(row) == SIZE for row in rows)
    is_short = 0 < whole_rows < SIZE and all(len(row) == SIZE for row in rows[:-1])
    has_whole_grid = any(len(other) == SIZE for other in blocks if other is not block)
    if not is_short or not (has_whole_grid or len(blocks) == 1):
        return None
    if block is blocks[-1]:
        message = f"The last grid is cut off after {whole_rows} of its {SIZE} rows"
        return Finding(Rule.CUT_OFF, f"{message}: was the recording ended early?", lines[-1])
    if whole_rows == len(block):
        message = f"The first grid is cut off, with only {whole_rows} of its {SIZE} rows"
        return Finding(Rule.CUT_OFF, f"{message}: was all of it copied?", lines[0])
    return None


def _wrong_size(lines: Sequence[int], rows: Sequence[str], width: int) -> Finding:
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            message = f"This row has {len(row)} cells, where the rest have {width}"
            return Finding(Rule.SIZE, f"{message}: is each cell printed exactly once?", line)
    message = f"The grid is {len(rows)} high and {width} wide, and should be {SIZE} by {SIZE}"
    return Finding(Rule.SIZE, f"{message}: do both loops run from 0 to 9?", lines[0])
