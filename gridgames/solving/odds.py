"""How walks end, from a sample of real ones."""

from collections import Counter
from itertools import pairwise
from math import sqrt
from random import Random
from typing import NamedTuple

from gridgames.rules.grid import Cell, Direction
from gridgames.rules.walk import Walk, last_letter, wander

EXACT_REACH_Z = 0.585347  # from enumerating every walk


class Odds(NamedTuple):
    endings: Counter[str]
    examples: dict[str, Walk]  # a walk for each last letter
    steps: Counter[Direction]

    @property
    def walks(self) -> int:
        return self.endings.total()

    @property
    def reach_z(self) -> float:
        return self.endings["Z"] / self.walks

    @property
    def margin(self) -> float:
        """Half the width of the 95% confidence interval around reach_z."""
        return 1.96 * sqrt(self.reach_z * (1 - self.reach_z) / self.walks)


def sample_odds(walks: int, rng: Random) -> Odds:
    odds = Odds(Counter(), {}, Counter())
    strides: Counter[tuple[Cell, Cell]] = Counter()
    for _ in range(walks):
        walk = wander(rng)
        odds.endings[last_letter(walk)] += 1
        odds.examples.setdefault(last_letter(walk), walk)
        strides.update(pairwise(walk))
    for (here, there), times in strides.items():
        odds.steps[here.direction_to(there)] += times
    return odds
