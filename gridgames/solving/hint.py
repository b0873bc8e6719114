"""A safe cell and the reason for it, from the player's view alone. Flags are never read."""

from enum import Enum, auto
from typing import NamedTuple

from gridgames.rules.grid import NEIGHBOURS, Cell
from gridgames.rules.masks import AROUND, Mask, border, cells_in, mask_of
from gridgames.rules.view import View
from gridgames.solving.knowledge import Deduction, Knowledge
from gridgames.solving.risk import Budget, TooHard, risk_of

_STEPS = 30_000


class Reason(Enum):
    HOME = auto()
    ONE_COUNT = auto()
    TWO_COUNTS = auto()
    # The rest come up only on a board that was made by hand, not dealt.
    ALL_COUNTS = auto()
    BEST_GUESS = auto()
    NO_ROAD = auto()


class Hint(NamedTuple):
    reason: Reason
    cell: Cell | None = None
    counts: tuple[Cell, ...] = ()
    # The proved potholes that those counts touch, and the other counts that proved them.
    potholes: tuple[Cell, ...] = ()
    witnesses: tuple[Cell, ...] = ()
    shared: tuple[Cell, ...] = ()

    @property
    def safe_cell(self) -> Cell | None:
        return None if self.reason is Reason.BEST_GUESS else self.cell


def hint_for(view: View) -> Hint:
    """Of the clear cells that the simplest reasoning finds, the one nearest home."""
    if view.visited & NEIGHBOURS[view.home]:
        return Hint(Reason.HOME, view.home)

    hints = [
        Hint(Reason.ONE_COUNT, cell, (zero,))
        for zero, count in view.counts.items()
        if count == 0
        for cell in NEIGHBOURS[zero] - view.visited
    ]
    known = Knowledge.of(view)
    known = known.adding([Deduction((), mask_of(view.marked_clear), 0)])
    proofs: list[Deduction] = []
    while deductions := known.from_one_count() or ([] if hints else known.from_two_counts()):
        hints += [_explain(found, known, proofs, view.home) for found in deductions if found.clear]
        # Only potholes are carried on, so no hint leans on a clear cell that it does not name.
        of_potholes = [found._replace(clear=0) for found in deductions if found.potholes]
        if not of_potholes:
            break
        proofs += of_potholes
        known = known.adding(of_potholes)
    return (
        min(hints, key=lambda hint: _promise(hint, view.home))
        if hints
        else _by_counting(view, known)
    )


def _promise(hint: Hint, home: Cell) -> tuple[tuple[int, int], int, Cell, tuple[Cell, ...]]:
    assert hint.cell is not None
    return hint.cell.distance_to(home), len(hint.counts + hint.potholes), hint.cell, hint.counts


def _explain(found: Deduction, known: Knowledge, proofs: list[Deduction], home: Cell) -> Hint:
    around = [AROUND[count] for count in found.because]
    potholes = (around[0] | around[-1]) & known.potholes
    is_pair = len(around) == 2
    shared = around[0] & around[1] & ~(known.clear | known.potholes) if is_pair else 0
    return Hint(
        reason=Reason.TWO_COUNTS if is_pair else Reason.ONE_COUNT,
        cell=min(cells_in(found.clear), key=home.distance_to),
        counts=found.because,
        potholes=tuple(cells_in(potholes)),
        witnesses=tuple(sorted(_witnesses(potholes, proofs) - set(found.because))),
        shared=tuple(cells_in(shared)),
    )


def _witnesses(potholes: Mask, proofs: list[Deduction]) -> set[Cell]:
    counts: set[Cell] = set()
    for proof in proofs:
        if proof.potholes & potholes:
            counts.update(proof.because)
            potholes &= ~proof.potholes
    return counts


def _by_counting(view: View, known: Knowledge) -> Hint:
    within_reach = border(mask_of(view.visited)) & ~known.potholes
    risks = {}
    budget = Budget(_STEPS)
    for cell in sorted(cells_in(within_reach), key=view.home.distance_to):
        try:
            risks[cell] = risk_of(cell, known, view.pothole_count, budget)
        except TooHard:
            return Hint(Reason.BEST_GUESS, min(risks, key=risks.__getitem__, default=cell))
        if risks[cell] == 0:
            return Hint(Reason.ALL_COUNTS, cell)
    if all(risk == 1 for risk in risks.values()):
        return Hint(Reason.NO_ROAD)
    return Hint(Reason.BEST_GUESS, min(risks, key=risks.__getitem__))
