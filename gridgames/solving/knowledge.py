"""What follows from the counts a player has seen, by the two rules that people use.

count      the number shown on a visited or lit cell: potholes among its eight neighbours
hidden     a cell not yet proved to be clear or a pothole
clue       a count, less what is already proved: so many potholes among these hidden cells
deduction  what one clue proves, or two together

The two rules find all that one or two clues can prove. So seeing more never proves less, and a
board that the dealer could win stays winnable whatever else the player has seen.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from gridgames.rules.grid import Cell
from gridgames.rules.masks import AROUND, Mask, mask_of
from gridgames.rules.view import View

# The count's cell, its hidden neighbours, and how many of those are potholes. This is a plain
# tuple because the dealer makes thousands for a board.
Clue = tuple[Cell, Mask, int]


class Deduction(NamedTuple):
    because: tuple[Cell, ...]
    clear: Mask
    potholes: Mask


class Knowledge(NamedTuple):
    clear: Mask
    potholes: Mask = 0
    clues: Sequence[Clue] = ()

    @classmethod
    def at_start(cls, home: Cell) -> Knowledge:
        """Only home is known to be clear before its count is seen."""
        return cls(clear=1 << home)

    @classmethod
    def of(cls, view: View) -> Knowledge:
        """In the cells' order, so that the same counts always give the same proof."""
        return cls.at_start(view.home).seeing(dict(sorted(view.counts.items())))

    @property
    def frontier(self) -> Mask:
        """The hidden cells that touch a count."""
        cells = 0
        for _, hidden, _ in self.clues:
            cells |= hidden
        return cells

    def seeing(self, counts: Mapping[Cell, int]) -> Knowledge:
        return self.adding((), counts)

    def adding(self, deductions: Iterable[Deduction], counts: Mapping[Cell, int] = {}) -> Knowledge:
        clear, potholes = self.clear | mask_of(counts), self.potholes
        for deduction in deductions:
            clear |= deduction.clear
            potholes |= deduction.potholes
        hidden = ~(clear | potholes)
        seen = [(cell, AROUND[cell], count) for cell, count in counts.items()]
        clues = [
            (cell, cells & hidden, count - (cells & potholes).bit_count())
            for cell, cells, count in (*self.clues, *seen)
            if cells & hidden
        ]
        return Knowledge(clear, potholes, clues)

    def from_one_count(self) -> list[Deduction]:
        """A count that has all its potholes clears the rest; one with no cell to spare fills it."""
        return [
            Deduction((cell,), 0, cells) if count else Deduction((cell,), cells, 0)
            for cell, cells, count in self.clues
            if count in (0, cells.bit_count())
        ]

    def from_two_counts(self) -> list[Deduction]:
        """One count may force so many potholes into shared cells that the other has no more.

        Then the first count's own cells are potholes, and the second's own are clear.
        """
        deductions = []
        for pair in combinations(self.clues, 2):
            if pair[0][1] & pair[1][1]:
                for (first, its, needs), (second, others, allows) in (pair, pair[::-1]):
                    if its != others and needs - (its & ~others).bit_count() == allows:
                        deductions.append(Deduction((first, second), others & ~its, its & ~others))
        return deductions

    def by_single_counts(self) -> Knowledge:
        known = self
        while deductions := known.from_one_count():
            known = known.adding(deductions)
        return known

    def concluded(self) -> Knowledge:
        """All that the two rules prove without another count being seen."""
        known = self
        while deductions := known.from_one_count() or known.from_two_counts():
            known = known.adding(deductions)
        return known
