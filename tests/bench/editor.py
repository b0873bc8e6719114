"""The work in a drawn board: dense random ones, and one that was searched for to be slow."""

import time
from itertools import combinations
from random import Random
from urllib.parse import urlencode

from gridgames.links.codes import decode
from gridgames.rules.grid import CELLS, NEIGHBOURS
from gridgames.rules.map_text import map_of
from gridgames.rules.masks import EVERYWHERE, cells_in
from gridgames.solving.hint import hint_for
from gridgames.solving.review import review
from gridgames.solving.verdict import verdict_on
from tests.bench.measure import milliseconds, size
from tests.support import bots
from tests.support.games import drawn

BOARDS, TANGLES = size((1000, 30), smallest=(2, 1))
# The slowest to judge that moving one pothole at a time came to.
TANGLED = decode("1f0bam0g641mf422j59gcm528y8k4z9aep00xr7568")


def tangled(number):
    """With two more potholes where the solver never gets, so that no cache has it."""
    verdict = verdict_on(TANGLED)
    unseen = set(cells_in(EVERYWHERE & ~(verdict.settled | verdict.sticks_at))) - TANGLED.potholes
    more = list(combinations(sorted(unseen), 2))[number]
    return TANGLED._replace(potholes=TANGLED.potholes.union(more))


def form_of(board):
    return urlencode({"map": map_of(board), "counts": "on"}).encode()


def run(folder):
    rng = Random(1)
    boards = [_dense(rng) for _ in range(BOARDS)]
    drives = [bots.reckless(board, rng, moves=300, is_lucky=True) for board in boards]
    views = ({step.seen: step for step in drive.replay() if not step.is_over} for drive in drives)
    hints = [_timed(hint_for, step.view()) for steps in views for step in steps.values()]
    print(f"verdict: {milliseconds([_timed(verdict_on, board) for board in boards])}")
    tangles = map(tangled, range(TANGLES))
    print(f"verdict, tangled: {milliseconds([_timed(verdict_on, board) for board in tangles])}")
    print(f"hint: {milliseconds(hints)}")
    print(f"review of a lucky drive: {milliseconds([_timed(review, it) for it in drives])}")


def _dense(rng):
    start, home = rng.sample(CELLS, 2)
    free = [cell for cell in CELLS if cell not in {start, home, *NEIGHBOURS[start]}]
    return drawn(*rng.sample(free, rng.randint(15, 40)), start=start, home=home)


def _timed(work, subject):
    before = time.process_time()
    work(subject)
    return time.process_time() - before
