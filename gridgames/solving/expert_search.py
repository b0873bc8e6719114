"""Finding expert boards: move one pothole at a time, and keep each change that is no worse.

python -m gridgames.solving.expert_search 1000 > experts.txt
"""

from argparse import ArgumentParser
from random import Random

from gridgames.rules.grid import CELLS
from gridgames.rules.masks import Mask, mask_of
from gridgames.rules.mode import RECIPES, Mode
from gridgames.rules.recipe import Method
from gridgames.solving.expert_bank import expert_board, mirrored
from gridgames.solving.grade import grade
from gridgames.solving.promise import meets

_RECIPE = RECIPES[Mode.EXPERT]
_ROOM = [cell for cell in CELLS if cell not in _RECIPE.keeps_clear]
_CHANGES = 1500  # before it starts afresh


def find_expert(rng: Random) -> Mask:
    while True:
        cells, best = rng.sample(_ROOM, len(_ROOM)), (-1, -1)
        for _ in range(_CHANGES):
            # The first so many cells are the potholes, so a swap across that line moves one.
            changed = cells.copy()
            one, other = (
                rng.randrange(_RECIPE.potholes),
                rng.randrange(_RECIPE.potholes, len(cells)),
            )
            changed[one], changed[other] = cells[other], cells[one]
            potholes = mask_of(changed[: _RECIPE.potholes])
            if (progress := _progress(potholes)) >= best:
                cells, best = changed, progress
                if best[1] in _RECIPE.times and _is_expert(potholes):
                    return potholes


def _progress(potholes: Mask) -> tuple[int, int]:
    """First how far the driver gets with no guess, and then how often it takes "what if"."""
    graded = grade(expert_board(potholes), up_to=Method.WHAT_IF)
    if graded.stuck:
        return graded.stuck.clear.bit_count(), 0
    return len(CELLS), graded.rounds[Method.WHAT_IF]


def _is_expert(potholes: Mask) -> bool:
    board = expert_board(potholes)
    return meets(board, _RECIPE) and meets(mirrored(board), _RECIPE)


if __name__ == "__main__":
    parser = ArgumentParser(description="Print a bank of expert boards, for experts.txt.")
    parser.add_argument("count", type=int)
    for seed in range(parser.parse_args().count):
        print(f"{find_expert(Random(seed)):025x}", flush=True)
