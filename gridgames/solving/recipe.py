"""What the dealer is asked for in each mode."""

from typing import NamedTuple

from gridgames.rules.board import Board
from gridgames.rules.grid import CELLS, HOME, NEIGHBOURS, START, Cell
from gridgames.rules.mode import Mode
from gridgames.solving.grade import grade
from gridgames.solving.method import Method
from gridgames.solving.par import par_of

_DIAGONAL = frozenset(cell for cell in CELLS if cell.row == cell.column)


class Recipe(NamedTuple):
    potholes: int
    keeps_clear: frozenset[Cell] = NEIGHBOURS[START] | {START, HOME}
    has_wanderer: bool = False
    # In a puzzle: the hardest method that the way home takes, and how often.
    method: Method | None = None
    times: range = range(1, 100)
    pars: range = range(5, 100)

    @property
    def is_puzzle(self) -> bool:
        return self.method is not None

    def is_met_by(self, board: Board) -> bool:
        if self.method is None:
            return board.has_road_home
        if board.potholes.isdisjoint(_DIAGONAL):
            return False
        graded = grade(board, up_to=self.method)
        if graded.needs_guess or graded.rounds[self.method] not in self.times:
            return False
        return par_of(board) in self.pars


RECIPES = {
    Mode.CLASSIC: Recipe(5, keeps_clear=frozenset({START, HOME})),
    Mode.EASY: Recipe(12, method=Method.ONE_COUNT, pars=range(5, 14)),
    Mode.MEDIUM: Recipe(17, method=Method.TWO_COUNTS, times=range(1, 3)),
    Mode.HARD: Recipe(22, method=Method.TWO_COUNTS, times=range(3, 100), pars=range(5, 40)),
    Mode.EXPERT: Recipe(25, method=Method.WHAT_IF, times=range(2, 100)),
    # Every date's board follows from this one, so it can never change.
    Mode.DAILY: Recipe(17, method=Method.TWO_COUNTS, times=range(1, 3), pars=range(100)),
    Mode.GUIDED: Recipe(10, has_wanderer=True),
}
LEVELS = (Mode.EASY, Mode.MEDIUM, Mode.HARD, Mode.EXPERT)
DEALT_ON_DEMAND = tuple(mode for mode in RECIPES if mode is not Mode.DAILY)


def is_dealt(board: Board) -> bool:
    """Whether its mode makes a promise. Anyone can write any other board into a link."""
    return board.mode in RECIPES
