"""A board for each mode: scatter potholes at random until the recipe's promise holds."""

from datetime import date
from functools import cache, lru_cache
from random import Random

from gridgames.rules.board import Board
from gridgames.rules.grid import CELLS, Cell
from gridgames.rules.mode import Mode
from gridgames.rules.walk import Walk, wander
from gridgames.solving.expert_bank import draw_from_bank
from gridgames.solving.recipe import RECIPES

# Hard boards are the rarest, and this is hundreds of times what they take.
_ATTEMPTS = 20_000


class NoFairBoard(Exception):
    pass


def deal(mode: Mode, rng: Random) -> Board:
    if mode is Mode.EXPERT:
        return draw_from_bank(rng)
    recipe = RECIPES[mode]
    walk = _guide(rng) if recipe.has_wanderer else ()
    room = [cell for cell in CELLS if cell not in recipe.keeps_clear and cell not in walk]
    for _ in range(_ATTEMPTS):
        potholes = frozenset(_scatter(room, recipe.potholes, rng))
        board = Board(potholes, shows_counts=recipe.is_puzzle, walk=walk, mode=mode)
        if recipe.is_met_by(board):
            return board
    raise NoFairBoard(f"no fair {mode} board in {_ATTEMPTS} attempts")


@lru_cache(maxsize=64)
def deal_daily(day: date) -> Board:
    return deal(Mode.DAILY, Random(day.toordinal()))._replace(day=day)


@cache
def any_board(mode: Mode) -> Board:
    return deal(mode, Random(0))


def _guide(rng: Random) -> Walk:
    while Board(frozenset(), walk=(walk := wander(rng))).flaw:
        pass
    return walk


def _scatter(room: list[Cell], count: int, rng: Random) -> list[Cell]:
    # Not rng.sample: only random() is promised to repeat on every Python, as the daily must.
    free = room.copy()
    return [free.pop(int(rng.random() * len(free))) for _ in range(count)]
