"""Finding the grids among a transcript's lines."""

from string import ascii_lowercase, ascii_uppercase

from gridgames.homework.finding import Finding, Rule
from gridgames.homework.reading.blocks import Block, PlacedRow, rows_of_each_grid, width_of
from gridgames.homework.reading.grid import EMPTY, Grid
from gridgames.homework.reading.layout import Layout
from gridgames.homework.reading.rows import NARROWEST, rows_in
from gridgames.rules.grid import SIZE

# str.upper would make two cells of one ß.
_CAPITALS = str.maketrans(ascii_lowercase, ascii_uppercase)


def grids_in(lines: list[str]) -> list[Grid]:
    # Most lines come again and again, so each is read once.
    candidates = {line: rows_in(line) for line in dict.fromkeys(lines)}
    if not (layout := Layout.of(candidates)):
        return []
    accepted = {
        line: [(row, layout.is_doubtful(row)) for row in rows]
        for line in candidates
        if (rows := layout.rows_among(line, candidates[line]))
    }
    del candidates
    placed = [
        PlacedRow(number, row, is_doubtful)
        for number, line in enumerate(lines, start=1)
        for row, is_doubtful in accepted.get(line, ())
    ]
    blocks = list(rows_of_each_grid(placed)) if placed else []
    if all(len(block) < NARROWEST for block in blocks):
        return []

    heights = {len(block) for block in blocks[1:-1]}
    grids: list[Grid] = []
    for block in blocks:
        is_at_an_end = block is blocks[0] or block is blocks[-1]
        may_be_cut = is_at_an_end and len(block) not in heights - {SIZE}
        misprint = _cut_off(block, blocks) if may_be_cut else None
        since = grids[-1].lines[-1] - 1 if grids else 0
        text_before = "\n".join(lines[since : block[0].line])
        grids.append(_grid(block, layout, text_before, misprint))
    return grids


def _grid(block: Block, layout: Layout, text_before: str, misprint: Finding | None) -> Grid:
    rows = [placed.row.cells for placed in block]
    width = SIZE
    if len(rows) != SIZE or set(map(len, rows)) != {SIZE}:
        width = width_of(block)
        misprint = misprint or _wrong_size(block, width)
        rows = [row[:width].ljust(width, EMPTY) for row in rows]
    cells = "".join(rows)
    filler = max(sorted(layout.fillers), key=cells.count)
    cells = cells.replace(filler, EMPTY).translate(_CAPITALS)
    return Grid(cells, width, filler, tuple([it.line for it in block]), text_before, misprint)


def _cut_off(block: Block, blocks: list[Block]) -> Finding | None:
    """A first or last grid that is short, where the program prints whole ones."""
    whole_rows = sum(len(placed.row.cells) == SIZE for placed in block)
    is_short = len(block) - 1 <= whole_rows < SIZE and len(block[0].row.cells) == SIZE
    has_whole_grid = any(len(other) == SIZE for other in blocks if other is not block)
    if not is_short or not (has_whole_grid or len(blocks) == 1):
        return None
    if block is blocks[-1] and all(len(placed.row.cells) == SIZE for placed in block[:-1]):
        message = f"The last grid is cut off after {whole_rows} of its {SIZE} rows"
        return Finding(Rule.CUT_OFF, f"{message}: was the recording ended early?", block[-1].line)
    if whole_rows == len(block):
        message = f"The first grid is cut off, with only {whole_rows} of its {SIZE} rows"
        return Finding(Rule.CUT_OFF, f"{message}: was all of it copied?", block[0].line)
    return None


def _wrong_size(block: Block, width: int) -> Finding:
    for line, row, _ in block:
        if len(row.cells) != width:
            message = f"This row has {len(row.cells)} cells, where the rest have {width}"
            return Finding(Rule.SIZE, f"{message}: is each cell printed exactly once?", line)
    message = f"The grid is {len(block)} high and {width} wide, and should be {SIZE} by {SIZE}"
    return Finding(Rule.SIZE, f"{message}: do both loops run from 0 to 9?", block[0].line)
