"""The server CPU of a 2,000-move replay, in moves: the first time it is opened, and again."""

import asyncio
from functools import cache
from random import Random

from gridgames.links.codes import encode
from gridgames.rules.mode import Mode
from gridgames.solving.dealer import deal
from tests.bench.driver import Driver
from tests.bench.measure import cost_of, ratio, size
from tests.support import bots
from tests.support.servers import Site

MODES = (Mode.CLASSIC, Mode.GUIDED, Mode.HARD)
ROUNDS, MOVES, REPEATS = size((7, 100, 5), smallest=(1, 2, 1))


@cache
def longest_code(mode, seed):
    """Of a drive that roams for as long as a drive may."""
    rng = Random(seed)
    drives = (bots.reckless(deal(mode, rng), rng, is_lucky=True) for _ in range(100))
    return encode(next(drive for drive in drives if len(drive.moves) == 2000))


def run(folder):
    with Site(folder) as site:
        for mode in MODES:
            moves, firsts, agains = zip(*asyncio.run(_rounds(site, mode)), strict=True)
            print(f"{mode}, first time / move: {ratio(firsts, moves)}")
            print(f"{mode}, again / move: {ratio(agains, moves)}")


async def _rounds(site, mode):
    async with Driver(site) as driver:
        await driver.start()

        async def costs(code):
            async def watch():
                status, _ = await driver.send("GET", f"/r/{code}")
                assert status == 200

            return (
                await cost_of(driver.shuttle, site, MOVES),
                await cost_of(watch, site, 1),
                await cost_of(watch, site, REPEATS),
            )

        rounds = [await costs(longest_code(mode, seed)) for seed in range(ROUNDS + 1)]
    return rounds[1:]  # the first warms up
