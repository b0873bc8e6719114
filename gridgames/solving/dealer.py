"""A board for each mode: scatter potholes at random until the mode's promise holds."""

from datetime import date
from random import Random

from gridgames.rules.drive import Board, can_guide
from gridgames.rules.grid import CELLS, HOME, START, Cell
from gridgames.rules.masks import AROUND, Mask, border, cells_in, mask_of
from gridgames.rules.mode import DAILY, Mode
from gridgames.rules.walk import Walk, wander
from gridgames.solving.knowledge import Deduction, Knowledge

# Hard boards are the rarest, and this is hundreds of times what they take.
_ATTEMPTS = 20_000
_DIAGONAL = mask_of(cell for cell in CELLS if cell.row == cell.column)


class NoFairBoard(Exception):
    pass


def deal(mode: Mode, rng: Random) -> Board:
    walk = _guide(rng) if mode.has_wanderer else ()
    room = [cell for cell in CELLS if cell not in mode.always_clear and cell not in walk]
    for _ in range(_ATTEMPTS):
        potholes = _scatter(room, mode.potholes, rng)
        if _is_fair(mode, mask_of(potholes)):
            return Board(mode, frozenset(potholes), walk)
    raise NoFairBoard(f"no fair {mode.name} board in {_ATTEMPTS} attempts")


def deal_daily(day: date) -> Board:
    return deal(DAILY, Random(day.toordinal()))._replace(day=day)


def has_road_home(potholes: Mask) -> bool:
    reached = edge = 1 << START
    while edge := border(edge) & ~(reached | potholes):
        reached |= edge
    return bool(reached >> HOME & 1)


def comparisons_to_win(mode: Mode, potholes: Mask) -> int | None:
    """How often single counts run dry on the way home, or None if it takes a guess.

    A cell proved clear touches a count, so the car can always drive there and read the next.
    Each time, everything that any two counts prove is taken, so order does not matter.
    """
    known = Knowledge.at_start(mode)
    fresh = known.clear & ~(1 << HOME)
    deductions: list[Deduction] = []
    comparisons = 0
    while not fresh & AROUND[HOME]:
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


def _is_fair(mode: Mode, potholes: Mask) -> bool:
    if mode.comparisons is None:
        return has_road_home(potholes)
    if not potholes & _DIAGONAL:
        return False
    comparisons = comparisons_to_win(mode, potholes)
    return comparisons is not None and comparisons in mode.comparisons


def _guide(rng: Random) -> Walk:
    while not can_guide(walk := wander(rng)):
        pass
    return walk


def _scatter(room: list[Cell], count: int, rng: Random) -> list[Cell]:
    # Not rng.sample: only random() is promised to repeat on every Python, as the daily must.
    free = room.copy()
    return [free.pop(int(rng.random() * len(free))) for _ in range(count)]
