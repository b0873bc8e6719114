"""The server CPU of a move when many players move flat out, against one who is alone."""

import asyncio
from contextlib import AsyncExitStack
from statistics import median

from tests.bench.driver import Driver
from tests.bench.measure import cpu_seconds, ratio
from tests.support.servers import Site

CROWDS = (1, 2, 4, 8, 16, 300)
ROUNDS, MOVES, LEAST_EACH = 5, 320, 8


def run(folder):
    with Site(folder) as site:
        costs = asyncio.run(costs_by_crowd(site, ROUNDS))
    print(f"1 client: {median(costs[1]) * 1e6:.0f} µs")
    for size in CROWDS[1:]:
        print(f"{size} clients / 1: {ratio(costs[size], costs[1])}")


async def costs_by_crowd(server, rounds):
    await _cost(server, 1)  # to warm up
    costs = {size: [] for size in CROWDS}
    for _ in range(rounds):
        for size in CROWDS:
            costs[size].append(await _cost(server, size))
    return costs


async def _cost(server, size):
    moves_each = max(MOVES // size, LEAST_EACH)

    async def play(driver):
        for _ in range(moves_each):
            await driver.shuttle()

    async with AsyncExitStack() as stack:
        drivers = []
        for _ in range(size):
            drivers.append(await stack.enter_async_context(Driver(server)))
            await drivers[-1].start()
        before = cpu_seconds(server)
        await asyncio.gather(*map(play, drivers))
        return (cpu_seconds(server) - before) / (moves_each * size)
