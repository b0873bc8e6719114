"""What if: suppose one cell, follow single counts, and meet a count that cannot be met."""

from typing import NamedTuple

from gridgames.rules.grid import Cell
from gridgames.rules.masks import AROUND, Mask, cells_in
from gridgames.solving.knowledge import Deduction, Knowledge


class WhatIf(NamedTuple):
    """A supposition that failed, and so proves its opposite."""

    supposed: Deduction
    chain: list[Deduction]  # only what leads to the broken count
    broken: Cell
    has_too_many: bool

    @property
    def deduction(self) -> Deduction:
        return Deduction((self.broken,), self.supposed.potholes, self.supposed.clear)


def what_ifs(known: Knowledge) -> list[WhatIf]:
    tries = (
        _follow(known, supposed)
        for cell in cells_in(known.frontier)
        for supposed in (Deduction((), 0, 1 << cell), Deduction((), 1 << cell, 0))
    )
    return [failed for failed in tries if failed]


def _follow(known: Knowledge, supposed: Deduction) -> WhatIf | None:
    _, clear, potholes = supposed
    chain: list[Deduction] = []
    # Breadth first, so that the nearest broken count is the one that is found.
    findings = [supposed]
    for finding in findings:
        changed = finding.clear | finding.potholes
        for cell, cells, count in known.clues:
            if not cells & changed:
                continue
            hidden = cells & ~(clear | potholes)
            needs = count - (cells & potholes).bit_count()
            if not 0 <= needs <= hidden.bit_count():
                culprits = cells & (potholes if needs < 0 else clear)
                return WhatIf(supposed, _leading_to(culprits, chain, supposed), cell, needs < 0)
            if hidden and needs in (0, hidden.bit_count()):
                found = Deduction((cell,), 0, hidden) if needs else Deduction((cell,), hidden, 0)
                chain.append(found)
                findings.append(found)
                clear |= found.clear
                potholes |= found.potholes
    return None


def _leading_to(needed: Mask, chain: list[Deduction], supposed: Deduction) -> list[Deduction]:
    clear = supposed.clear | sum(found.clear for found in chain)
    potholes = supposed.potholes | sum(found.potholes for found in chain)
    kept = []
    for found in reversed(chain):
        if (found.clear | found.potholes) & needed:
            kept.append(found)
            needed |= AROUND[found.because[0]] & (potholes if found.clear else clear)
    return kept[::-1]
