"""The ways to drive. They share one set of rules and differ only in this data."""

from dataclasses import dataclass, replace

from gridgames.rules.grid import HOME, NEIGHBOURS, START, Cell

START_AREA = NEIGHBOURS[START] | {START, HOME}


@dataclass(frozen=True, eq=False)
class Mode:
    # Sessions store the name and links the number. Neither can change, nor can the potholes.
    name: str
    number: int
    potholes: int
    always_clear: frozenset[Cell] = START_AREA
    # In a puzzle: how often the way home needs two counts compared.
    comparisons: range | None = None
    has_wanderer: bool = False
    is_dated: bool = False

    @property
    def is_puzzle(self) -> bool:
        return self.comparisons is not None


CLASSIC = Mode("classic", 1, potholes=5, always_clear=frozenset({START, HOME}))
EASY = Mode("easy", 2, potholes=12, comparisons=range(1))
MEDIUM = Mode("medium", 3, potholes=17, comparisons=range(1, 3))
HARD = Mode("hard", 4, potholes=22, comparisons=range(3, 100))
DAILY = replace(MEDIUM, name="daily", number=5, is_dated=True)
GUIDED = Mode("guided", 6, potholes=10, has_wanderer=True)

MODES = {mode.name: mode for mode in (CLASSIC, EASY, MEDIUM, HARD, DAILY, GUIDED)}
