"""The server CPU of a move when many players move flat out, against one who is alone."""

import asyncio
from contextlib import AsyncExitStack
from statistics import median

from tests.bench.driver import Driver
from tests.bench.measure import cpu_seconds, ratio, size
from tests.support.servers import Site

CROWDS = size((1, 2, 4, 8, 16, 300), smallest=(1, 2))
ROUNDS, MOVES, LEAST_EACH = size((5, 320, 8), smallest=(1, 4, 2))


def run(folder):
    with Site(folder) as site:
        costs = asyncio.run(_costs(site))
    print(f"1 client: {median(costs[1]) * 1e6:.0f} µs")
    for crowd in CROWDS[1:]:
        print(f"{crowd} clients / 1: {ratio(costs[crowd], costs[1])}")


async def _costs(server):
    await _cost(server, 1)  # to warm up
    costs = {crowd: [] for crowd in CROWDS}
    for _ in range(ROUNDS):
        for crowd in CROWDS:
            costs[crowd].append(await _cost(server, crowd))
    return costs


async def _cost(server, crowd):
    moves_each = max(MOVES // crowd, LEAST_EACH)

    async def play(driver):
        for _ in range(moves_each):
            await driver.shuttle()

    async with AsyncExitStack() as stack:
        drivers = []
        for _ in range(crowd):
            drivers.append(await stack.enter_async_context(Driver(server)))
            await drivers[-1].start()
        before = cpu_seconds(server)
        await asyncio.gather(*map(play, drivers))
        return (cpu_seconds(server) - before) / (moves_each * crowd)
