"""How much reasoning a board takes, for a driver who visits every cell that is proved clear."""

from collections import Counter
from typing import NamedTuple

from gridgames.rules.board import Board
from gridgames.rules.masks import AROUND, cells_in, mask_of
from gridgames.rules.recipe import Method
from gridgames.solving.knowledge import Deduction, Knowledge
from gridgames.solving.method import Reasoner


class Grade(NamedTuple):
    rounds: Counter[Method]  # how often each was the plainest that worked
    stuck: Knowledge | None  # all that was known when only a guess was left

    @property
    def needs_guess(self) -> bool:
        return self.stuck is not None


def grade(board: Board, up_to: Method = Method.ALL_COUNTS) -> Grade:
    """A cell proved clear touches a count, so the car can always drive there and read the next."""
    potholes = mask_of(board.potholes)
    reasoner = Reasoner(len(board.potholes), up_to)
    known = Knowledge.at_start(board.home)
    fresh = 1 << board.start
    deductions: list[Deduction] = []
    rounds: Counter[Method] = Counter()
    while not fresh & AROUND[board.home]:
        counts = {cell: (AROUND[cell] & potholes).bit_count() for cell in cells_in(fresh)}
        known = known.adding(deductions, counts)
        if not (found := reasoner.next_round(known)):
            return Grade(rounds, stuck=known)
        method, deductions = found
        rounds[method] += 1
        fresh = 0
        for deduction in deductions:
            fresh |= deduction.clear
    return Grade(rounds, stuck=None)
