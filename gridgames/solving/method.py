"""What the plainest way of reasoning that works will prove."""

from gridgames.rules.masks import cells_in
from gridgames.rules.recipe import Method
from gridgames.solving.knowledge import Deduction, Knowledge
from gridgames.solving.risk import Budget, TooHard, risk_of
from gridgames.solving.what_if import what_ifs


class Reasoner:
    """For one board. Its budget bounds the work, since anyone can draw a board."""

    def __init__(self, pothole_count: int, up_to: Method = Method.ALL_COUNTS) -> None:
        self._pothole_count = pothole_count
        self._methods = [method for method in Method if method <= up_to]
        self._budget = Budget(60_000)

    def next_round(self, known: Knowledge) -> tuple[Method, list[Deduction]] | None:
        """All that the plainest method finds, so that the order of finding does not matter."""
        for method in self._methods:
            if deductions := self._by(method, known):
                return method, deductions
        return None

    def _by(self, method: Method, known: Knowledge) -> list[Deduction]:
        match method:
            case Method.ONE_COUNT:
                return known.from_one_count()
            case Method.TWO_COUNTS:
                return known.from_two_counts()
            case Method.WHAT_IF:
                return [failed.deduction for failed in what_ifs(known)]
            case Method.ALL_COUNTS:
                return self._by_counting(known)

    def _by_counting(self, known: Knowledge) -> list[Deduction]:
        try:
            return [
                Deduction((), 1 << cell, 0)
                for cell in cells_in(known.frontier)
                if risk_of(cell, known, self._pothole_count, self._budget) == 0
            ]
        except TooHard:
            return []
