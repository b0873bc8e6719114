"""How hard a driver had to think for each fog cell."""

from functools import lru_cache
from itertools import pairwise

from gridgames.rules.drive import Drive
from gridgames.rules.recipe import Method
from gridgames.solving.knowledge import Knowledge
from gridgames.solving.method import Reasoner


@lru_cache(maxsize=128)
def methods_of(drive: Drive) -> dict[int, Method]:
    """The method that each fog cell needed, by move. Anything harder counts as "what if"."""
    reasoner = Reasoner(len(drive.board.potholes), up_to=Method.WHAT_IF)
    known, methods = Knowledge.at_start(drive.board.home), {}
    read: set[int] = set()
    for before, after in pairwise(drive.replay()):
        if after.fog_cells == before.fog_cells:
            continue
        counts = before.view().counts
        known = known.seeing({cell: count for cell, count in counts.items() if cell not in read})
        read |= counts.keys()
        hardest = Method.ONE_COUNT
        while not known.clear >> after.car & 1 and (found := reasoner.next_round(known)):
            hardest, known = max(hardest, found[0]), known.adding(found[1])
        methods[len(after.moves)] = hardest if known.clear >> after.car & 1 else Method.WHAT_IF
    return methods
