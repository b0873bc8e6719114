"""A board for each mode: scatter potholes at random until the recipe's promise holds."""

from datetime import date
from functools import cache, lru_cache
from random import Random

from gridgames.rules.board import Board
from gridgames.rules.grid import CELLS, Cell
from gridgames.rules.masks import AROUND, cells_in, mask_of
from gridgames.rules.mode import Mode
from gridgames.rules.walk import Walk, wander
from gridgames.solving.knowledge import Deduction, Knowledge
from gridgames.solving.recipe import RECIPES, Recipe

# Hard boards are the rarest, and this is hundreds of times what they take.
_ATTEMPTS = 20_000
_DIAGONAL = frozenset(cell for cell in CELLS if cell.row == cell.column)


class NoFairBoard(Exception):
    pass


def deal(mode: Mode, rng: Random) -> Board:
    recipe = RECIPES[mode]
    walk = _guide(rng) if recipe.has_wanderer else ()
    room = [cell for cell in CELLS if cell not in recipe.keeps_clear and cell not in walk]
    for _ in range(_ATTEMPTS):
        potholes = frozenset(_scatter(room, recipe.potholes, rng))
        board = Board(potholes, shows_counts=recipe.is_puzzle, walk=walk, mode=mode)
        if _is_fair(recipe, board):
            return board
    raise NoFairBoard(f"no fair {mode} board in {_ATTEMPTS} attempts")


@lru_cache(maxsize=64)
def deal_daily(day: date) -> Board:
    return deal(Mode.DAILY, Random(day.toordinal()))._replace(day=day)


@cache
def any_board(mode: Mode) -> Board:
    return deal(mode, Random(0))


def comparisons_to_win(board: Board) -> int | None:
    """How often single counts run dry on the way home, or None if it takes a guess.

    A cell proved clear touches a count, so the car can always drive there and read the next.
    Each time, everything that any two counts prove is taken, so order does not matter.
    """
    potholes = mask_of(board.potholes)
    known = Knowledge.at_start(board.home)
    fresh = 1 << board.start
    deductions: list[Deduction] = []
    comparisons = 0
    while not fresh & AROUND[board.home]:
        counts = {cell: (AROUND[cell] & potholes).bit_count() for cell in cells_in(fresh)}
        known = known.adding(deductions, counts)
        if not (deductions := known.from_one_count()):
            if not (deductions := known.from_two_counts()):
                return None
            comparisons += 1
        fresh = 0
        for deduction in deductions:
            fresh |= deduction.clear
    return comparisons


def _is_fair(recipe: Recipe, board: Board) -> bool:
    if recipe.comparisons is None:
        return board.has_road_home
    if board.potholes.isdisjoint(_DIAGONAL):
        return False
    comparisons = comparisons_to_win(board)
    return comparisons is not None and comparisons in recipe.comparisons


def _guide(rng: Random) -> Walk:
    while Board(frozenset(), walk=(walk := wander(rng))).flaw:
        pass
    return walk


def _scatter(room: list[Cell], count: int, rng: Random) -> list[Cell]:
    # Not rng.sample: only random() is promised to repeat on every Python, as the daily must.
    free = room.copy()
    return [free.pop(int(rng.random() * len(free))) for _ in range(count)]
