"""Dealing, taps, hints and reviews at each level, beside a plain move through the app."""

import gc
import re
import time
from random import Random
from statistics import median

from gridgames.rules.mode import LEVELS
from gridgames.solving.dealer import deal
from gridgames.solving.hint import hint_for
from gridgames.solving.par import par_of
from gridgames.solving.review import review
from gridgames.web import create_app
from tests.bench.measure import milliseconds, size
from tests.support import bots, games

BOARDS, DRIVEN, PLAIN_MOVES = size((1000, 200, 500), smallest=(2, 1, 2))


def run(folder):
    move = _plain_move(folder)
    print(f"a plain move, through Flask's test client: {move * 1000:.2f} ms")

    def report(name, seconds):
        print(f"  {name}: {milliseconds(seconds)}; p50 is {median(seconds) / move:.1f} moves")

    for mode in LEVELS:
        print(mode.name)
        rng = Random(mode.value)
        seconds, boards = _timed(lambda mode, rng=rng: deal(mode, rng), [mode] * BOARDS)
        report("deal", seconds)
        taps = [len(list(bots.taps_by_par(board))) for board in boards[:DRIVEN]]
        print(
            f"  par: median {median(map(par_of, boards))}; taps to get home: median {median(taps)}"
        )
        styles = {
            "careful": [bots.by_hints(board) for board in boards[:DRIVEN]],
            "reckless": [bots.reckless(board, rng) for board in boards[:DRIVEN]],
            "lucky": [bots.reckless(board, rng, 300, is_lucky=True) for board in boards[:DRIVEN]],
        }
        some = [drive for drives in styles.values() for drive in drives[:40]]
        views = [then.view() for drive in some for then in drive.replay() if not then.is_over]
        # Once home is in reach, a hint takes no thought.
        views = [view for view in views if not view.is_home_in_reach]
        report("hint", _timed(hint_for, views)[0])
        for style, drives in styles.items():
            seconds, reviews = _timed(review.__wrapped__, drives)
            report(f"review, {style}, {reviews.count(None)} past the bound", seconds)


def _timed(function, arguments):
    # Or the worst time would be that of collecting what the benchmark itself holds.
    gc.freeze()
    seconds, results = [], []
    for argument in arguments:
        start = time.process_time()
        results.append(function(argument))
        seconds.append(time.process_time() - start)
    return seconds, results


def _plain_move(folder):
    client = create_app({"GRIDGAMES_DATA_DIR": folder, "GRIDGAMES_REDIS_URL": ""}).test_client()
    address = games.replay_address(games.OPEN_ROAD) + "/drive"
    form = {"game": "new", "turn": "0"}

    def move(direction):
        data = form | {"direction": direction}
        page = client.post(address, data=data, headers={"X-Fragment": "game"}).text
        form.update(re.findall(r'name="(game|turn)" value="(\w+)"', page))

    return median(_timed(move, "EW" * (PLAIN_MOVES // 2))[0])
