"""Par: the fog cells that a plain, careful driver enters. Players compare against it, so tests
pin it, and a change here changes the meaning of every result that was ever shared."""

from functools import lru_cache

from gridgames.rules.board import Board
from gridgames.rules.grid import NEIGHBOURS, Cell
from gridgames.rules.masks import cells_in, mask_of
from gridgames.solving.knowledge import Knowledge
from gridgames.solving.method import Reasoner


@lru_cache(maxsize=256)
def par_of(board: Board) -> int | None:
    """None if the board shows no counts, or needs a guess.

    The driver takes the proved cell nearest home, and tries a harder method only when the
    plainer ones have no cell to offer.
    """
    if not board.shows_counts:
        return None
    reasoner = Reasoner(len(board.potholes))
    known = Knowledge.at_start(board.home)
    seen: set[Cell] = set()
    car, fog_cells = board.start, 0
    while True:
        lit = board.lit_from([car]) - seen
        seen |= lit
        if not seen.isdisjoint(NEIGHBOURS[board.home]):
            return fog_cells
        known = known.seeing({cell: len(NEIGHBOURS[cell] & board.potholes) for cell in lit})
        off_offer = mask_of(seen) | 1 << board.home
        while not (proved := (known := known.by_single_counts()).clear & ~off_offer):
            if not (found := reasoner.next_round(known)):
                return None
            known = known.adding(found[1])
        car = min(cells_in(proved), key=board.home.distance_to)
        fog_cells += 1
