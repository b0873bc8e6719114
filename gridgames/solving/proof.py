"""The shortest chain of deductions that settles a cell, in steps that a player can check."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from gridgames.rules.grid import Cell
from gridgames.rules.masks import AROUND, Mask, cells_in
from gridgames.rules.view import View
from gridgames.solving.knowledge import Deduction, Knowledge
from gridgames.solving.what_if import WhatIf, what_ifs


class Rule(Enum):
    FULL = auto()  # a count has no cell to spare
    SATISFIED = auto()  # a count has all its potholes
    PAIR = auto()  # the first count forces into shared cells all that the second has left
    # A "what if" is SUPPOSE, then single counts, then one of the last two.
    SUPPOSE = auto()
    TOO_MANY = auto()
    TOO_FEW = auto()


class Step(NamedTuple):
    rule: Rule
    counts: tuple[Cell, ...]
    # What it takes from earlier steps, and what it finds.
    given_clear: Mask = 0
    given_potholes: Mask = 0
    clear: Mask = 0
    potholes: Mask = 0
    shared: Mask = 0
    is_supposed: bool = False  # what it finds holds only inside a "what if"

    @property
    def given(self) -> Mask:
        return self.given_clear | self.given_potholes


# One deduction, or one whole "what if".
_Lemma = tuple[Step, ...]
# The lemmas that a cell rests on, in order. A dict is an ordered set.
_Chain = dict[_Lemma, None]
_TRIED = 4


def shortest_proof(view: View, goal: Cell) -> tuple[Step, ...]:
    """That the cell is clear, or a pothole. Empty if the counts do not settle it.

    As in Dijkstra's search, the cheapest findings are settled first and then built on.
    """
    known = Knowledge.of(view)
    fog = ~known.clear
    chains: dict[Cell, list[_Chain]] = {}
    offers: dict[_Lemma, _Chain] = {}
    while True:
        # Keep earlier candidates: a later round may reach the same cell only by a longer proof.
        hidden = ~(known.clear | known.potholes)
        offers = {lemma: chain for lemma, chain in offers.items() if _finds(lemma) & hidden}
        for lemma in _next_lemmas(known, view.counts, fog):
            if lemma not in offers:
                offers[lemma] = _resting_on(lemma, chains)
        if not offers:
            return ()
        least = min(map(_length, offers.values()))
        cheapest = [lemma for lemma, chain in offers.items() if _length(chain) == least]
        for lemma in cheapest:
            for cell in cells_in(_finds(lemma) & hidden):
                chains.setdefault(cell, []).append(offers[lemma])
        known = known.adding(Deduction((), last.clear, last.potholes) for *_, last in cheapest)
        if goal in chains:
            shortest = min((_pruned(list(chain), goal) for chain in chains[goal]), key=_length)
            return tuple(step for lemma in shortest for step in lemma)


def _pruned(lemmas: list[_Lemma], goal: Cell) -> list[_Lemma]:
    """Without a lemma whose findings are not used, or are found by the others too."""
    for lemma in lemmas[::-1]:
        others = [other for other in lemmas if other is not lemma]
        if _proves(others, goal):
            lemmas = others
    return lemmas


def _proves(lemmas: list[_Lemma], goal: Cell) -> bool:
    found = 0
    for lemma in lemmas:
        within = found
        for step in lemma:
            if step.given & ~within:
                return False
            within |= step.clear | step.potholes
        found |= _finds(lemma)
    return bool(found >> goal & 1)


def _finds(lemma: _Lemma) -> Mask:
    return lemma[-1].clear | lemma[-1].potholes


def _next_lemmas(known: Knowledge, counts: Mapping[Cell, int], fog: Mask) -> Iterator[_Lemma]:
    deductions = known.from_one_count() + known.from_two_counts()
    for deduction in deductions:
        step = _step(deduction, known.clear, known.potholes, fog)
        # A pair that forces nothing into its shared cells is only two single counts.
        if step.rule is not Rule.PAIR or counts[step.counts[0]] > step.potholes.bit_count():
            yield (step,)
    if not deductions:
        # Which count breaks first depends on the order, and either may be the shorter way.
        backwards = known._replace(clues=known.clues[::-1])
        for failed in what_ifs(known) + what_ifs(backwards):
            yield _without_asides(list(_trial(failed, known, fog)))


def _step(deduction: Deduction, clear: Mask, potholes: Mask, fog: Mask) -> Step:
    """In terms of the counts as shown, with only the earlier findings that it cannot do without."""
    counts = deduction.because
    if len(counts) == 2:
        first, second = (AROUND[count] & fog for count in counts)
        rule, filled, emptied = Rule.PAIR, first & ~second, second & ~first
    elif deduction.potholes:
        rule, filled, emptied = Rule.FULL, AROUND[counts[0]] & fog, 0
    else:
        rule, filled, emptied = Rule.SATISFIED, 0, AROUND[counts[0]] & fog
    return Step(
        rule,
        counts,
        given_clear=filled & clear,
        given_potholes=emptied & potholes,
        clear=emptied & ~potholes,
        potholes=filled & ~clear,
        shared=AROUND[counts[0]] & fog & ~(filled | emptied),
    )


def _trial(failed: WhatIf, known: Knowledge, fog: Mask) -> Iterator[Step]:
    _, clear, potholes = failed.supposed
    yield Step(Rule.SUPPOSE, (), clear=clear, potholes=potholes, is_supposed=True)
    clear, potholes = clear | known.clear, potholes | known.potholes
    for found in failed.chain:
        yield _step(found, clear, potholes, fog)._replace(is_supposed=True)
        clear, potholes = clear | found.clear, potholes | found.potholes
    around = AROUND[failed.broken] & fog
    yield Step(
        Rule.TOO_MANY if failed.has_too_many else Rule.TOO_FEW,
        (failed.broken,),
        given_clear=0 if failed.has_too_many else around & clear,
        given_potholes=around & potholes if failed.has_too_many else 0,
        clear=failed.supposed.potholes,
        potholes=failed.supposed.clear,
    )


def _without_asides(trial: list[Step]) -> _Lemma:
    """Only the steps of a "what if" that lead to its broken count."""
    kept, needed = [trial[-1]], trial[-1].given
    for step in trial[-2:0:-1]:
        if (step.clear | step.potholes) & needed:
            kept.append(step)
            needed |= step.given
    return (trial[0], *kept[::-1])


def _resting_on(lemma: _Lemma, chains: dict[Cell, list[_Chain]]) -> _Chain:
    """A cell may have several proofs, and the best is one that serves other cells too."""
    best: list[_Chain] = [{}]
    for step in lemma:
        for cell in cells_in(step.given):
            if cell in chains:  # a supposed cell is not
                joined = (chain | proof for chain in best for proof in chains[cell][:_TRIED])
                best = sorted(joined, key=_length)[:_TRIED]
    return best[0] | {lemma: None}


def _length(chain: Iterable[_Lemma]) -> int:
    """A pair is harder to follow than two single counts, but easier than three."""
    return sum(5 if step.rule is Rule.PAIR else 2 for lemma in chain for step in lemma)
