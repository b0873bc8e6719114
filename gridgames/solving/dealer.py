"""A board for each mode: scatter potholes at random until the recipe's promise holds."""

from functools import cache
from random import Random

from gridgames.rules.board import Board
from gridgames.rules.grid import CELLS
from gridgames.rules.mode import RECIPES, Mode
from gridgames.rules.walk import Walk, wander
from gridgames.solving.expert_bank import draw_from_bank
from gridgames.solving.promise import meets

# Hard boards are the rarest, and this is hundreds of times what they take.
_ATTEMPTS = 20_000


class NoFairBoard(Exception):
    pass


def deal(mode: Mode, rng: Random) -> Board:
    recipe = RECIPES[mode]
    if recipe.is_banked:
        return draw_from_bank(rng)
    walk = _guide(rng) if recipe.has_wanderer else ()
    for _ in range(_ATTEMPTS):
        if meets(board := scattered(mode, rng, walk), recipe):
            return board
    raise NoFairBoard(f"no fair {mode} board in {_ATTEMPTS} attempts")


def scattered(mode: Mode, rng: Random, walk: Walk = ()) -> Board:
    """The mode's potholes at random, with no promise kept."""
    recipe = RECIPES[mode]
    free = [cell for cell in CELLS if cell not in recipe.keeps_clear and cell not in walk]
    # Not rng.sample: only random() is promised to repeat on every Python, as the daily must.
    potholes = frozenset(free.pop(int(rng.random() * len(free))) for _ in range(recipe.potholes))
    return Board(potholes, shows_counts=recipe.is_puzzle, walk=walk, mode=mode)


@cache
def any_board(mode: Mode) -> Board:
    return deal(mode, Random(0))


def _guide(rng: Random) -> Walk:
    while Board(frozenset(), walk=(walk := wander(rng))).flaw:
        pass
    return walk
