"""What the dealer is asked for in each mode."""

from typing import NamedTuple

from gridgames.rules.grid import HOME, NEIGHBOURS, START, Cell
from gridgames.rules.mode import Mode


class Recipe(NamedTuple):
    potholes: int
    keeps_clear: frozenset[Cell] = NEIGHBOURS[START] | {START, HOME}
    # In a puzzle: how often the way home needs two counts compared.
    comparisons: range | None = None
    has_wanderer: bool = False

    @property
    def is_puzzle(self) -> bool:
        return self.comparisons is not None


RECIPES = {
    Mode.CLASSIC: Recipe(5, keeps_clear=frozenset({START, HOME})),
    Mode.EASY: Recipe(12, comparisons=range(1)),
    Mode.MEDIUM: Recipe(17, comparisons=range(1, 3)),
    Mode.HARD: Recipe(22, comparisons=range(3, 100)),
    # Every date's board follows from this one, so it can never change.
    Mode.DAILY: Recipe(17, comparisons=range(1, 3)),
    Mode.GUIDED: Recipe(10, has_wanderer=True),
}
DEALT_ON_DEMAND = tuple(mode for mode in RECIPES if mode is not Mode.DAILY)
