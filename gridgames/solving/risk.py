"""The exact chance of a pothole, from counting every board that fits what is known."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import comb

from gridgames.rules.grid import Cell
from gridgames.rules.masks import EVERYWHERE, Mask, cells_in
from gridgames.solving.knowledge import Clue, Knowledge

# A tally is a list of numbers packed in one int: entry k is the ways to have placed k potholes.
# Adding tallies is then +, and placing a pothole is a shift. No entry can pass 2**100.
_ENTRY_BITS = 100


class TooHard(Exception):
    """The counting ran past its budget."""


class Budget:
    """Bounds the work in steps, not seconds, so that every server gives the same answer."""

    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooHard


def risk_of(cell: Cell, known: Knowledge, total: int, budget: Budget) -> Fraction:
    """The share of boards with `total` potholes that have one at `cell`, which touches a count."""
    bit = 1 << cell
    if bit & (known.clear | known.potholes):
        return Fraction(bool(bit & known.potholes))

    untouched = EVERYWHERE & ~(known.clear | known.potholes | known.frontier)
    missing = total - known.potholes.bit_count()

    def boards(tally: int) -> int:
        """The remaining potholes may lie on any cells that no count touches."""
        return sum(
            (tally >> placed * _ENTRY_BITS)
            % (1 << _ENTRY_BITS)
            * comb(untouched.bit_count(), missing - placed)
            for placed in range(missing + 1)
        )

    tallies = _fill(known.clues, bit, budget)
    with_pothole, without = boards(tallies.get(bit, 0)), boards(tallies.get(0, 0))
    return Fraction(with_pothole, with_pothole + without)


def _fill(clues: Sequence[Clue], watched: Mask, budget: Budget) -> dict[Mask, int]:
    """Tally the ways to satisfy every clue, split by whether the watched cell is a pothole.

    Clues are filled one at a time. Fillings that agree on the cells which later clues touch
    have the same future, so they merge: that keeps a long border from costing 2**length.
    """
    waiting = list(clues)
    decided = 0
    tallies = {0: 1}
    while waiting:
        budget.spend(len(waiting))
        _, cells, count = clue = min(waiting, key=lambda clue: _openness(clue[1], decided))
        waiting.remove(clue)
        fresh = [1 << cell for cell in cells_in(cells & ~decided)]
        decided |= cells
        still_matters = watched
        for _, later, _ in waiting:
            still_matters |= later

        merged: dict[Mask, int] = defaultdict(int)
        for potholes, tally in tallies.items():
            needed = count - (potholes & cells).bit_count()
            ways = list(combinations(fresh, needed)) if needed >= 0 else []
            budget.spend(2 + 2 * len(ways))
            for placed in ways:
                merged[(potholes | sum(placed)) & still_matters] += tally << needed * _ENTRY_BITS
        tallies = merged
    return tallies


def _openness(cells: Mask, decided: Mask) -> tuple[bool, int]:
    """Carry on along the same stretch of border, and open as few new cells as possible."""
    return not cells & decided, (cells & ~decided).bit_count()
