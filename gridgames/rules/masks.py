"""Sets of cells as the bits of an int, for the searches that must be quick."""

from collections.abc import Iterable, Iterator

from gridgames.rules.grid import CELLS, NEIGHBOURS, Cell

Mask = int


def mask_of(cells: Iterable[Cell]) -> Mask:
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def cells_in(mask: Mask) -> Iterator[Cell]:
    while mask:
        lowest = mask & -mask
        yield CELLS[lowest.bit_length() - 1]
        mask ^= lowest


EVERYWHERE = mask_of(CELLS)
AROUND = tuple(map(mask_of, NEIGHBOURS))


def border(mask: Mask) -> Mask:
    """The cells that touch these and are not among them."""
    touched = 0
    for cell in cells_in(mask):
        touched |= AROUND[cell]
    return touched & ~mask
