"""The server CPU of a preview picture, in moves: one that must be drawn, and the same again."""

import asyncio
from random import Random

from gridgames.links.codes import encode
from gridgames.rules.mode import Mode
from gridgames.rules.walk import wander
from gridgames.solving.dealer import deal
from gridgames.web.replays.previews import preview_of_drive
from tests.bench.driver import Driver
from tests.bench.measure import cost_of, ratio, size
from tests.support import bots
from tests.support.servers import Site

ROUNDS, MOVES = size((15, 100), smallest=(2, 2))


def run(folder):
    rng = Random(1)
    drives = [bots.by_hints(deal(Mode.HARD, rng)) for _ in range(2 * ROUNDS)]
    # Drives with one result share a picture, which would be drawn only once.
    drives = list({preview_of_drive(drive): drive for drive in drives}.values())
    kinds = {"a hard drive": drives[:ROUNDS], "a walk": [wander(rng) for _ in range(ROUNDS)]}
    with Site(folder) as site:
        for name, games in kinds.items():
            (move, cold, _), *rounds = asyncio.run(_rounds(site, games))
            moves, firsts, agains = zip(*rounds, strict=True)
            print(f"{name}, a server's first / move: {cold / move:.0f}")
            print(f"{name}, drawn / move: {ratio(firsts, moves)}")
            print(f"{name}, again / move: {ratio(agains, moves)}")


async def _rounds(site, games):
    async with Driver(site) as driver:
        await driver.start()

        async def costs(code):
            async def fetch():
                status, _ = await driver.send("GET", f"/r/{code}/preview.png")
                assert status == 200

            move = await cost_of(driver.shuttle, site, MOVES)
            return move, await cost_of(fetch, site, 1), await cost_of(fetch, site, 5)

        return [await costs(encode(game)) for game in games]
