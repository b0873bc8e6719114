"""A class of 300 on each store, then as many moves as the server can take."""

import asyncio
import sqlite3
import time
from contextlib import AsyncExitStack, closing

from gridgames.storage.sqlite import FILE_NAME
from tests.bench.driver import Driver
from tests.bench.measure import milliseconds, peak_megabytes, size
from tests.support.servers import RedisServer, Site

PLAYERS, SECONDS = size((300, 20), smallest=(3, 1))
EAGER_PLAYERS, EAGER_SECONDS = size((16, 5), smallest=(2, 0.2))
IDLE, NEWCOMERS = size((400, 200), smallest=(2, 2))


def run(folder):
    with RedisServer(folder) as redis:
        for name, settings in (("SQLite", {}), ("Redis", {"GRIDGAMES_REDIS_URL": redis.url})):
            with Site(folder, **settings) as site:
                waits, errors, lost = asyncio.run(_class_of_players(site))
                print(f"{name}: {len(waits)} moves, {errors} errors, {lost} lost")
                print(f"  {milliseconds(waits)}")
                print(f"  flat out: {asyncio.run(_flat_out(site)):.0f} moves a second")
                print(f"  peak memory: {peak_megabytes(site):.0f} MB")
    with Site(folder) as site:
        for idle in (0, IDLE):
            waits = asyncio.run(_newcomers(site, idle))
            print(f"a newcomer's first page, {idle} idle connections: {milliseconds(waits)}")
        with closing(sqlite3.connect(folder / "data" / FILE_NAME)) as db:
            db.execute("BEGIN EXCLUSIVE")
            waits = asyncio.run(_refusals(site))
        print(f"SQLite locked, {PLAYERS} moves at once: {milliseconds(waits)}")


async def _refusals(site):
    async def refused():
        async with Driver(site) as driver:
            start = time.monotonic()
            status, _ = await driver.request("POST", "/", {"game": "new", "direction": "E"})
            assert status == 503
            return time.monotonic() - start

    return await asyncio.gather(*(refused() for _ in range(PLAYERS)))


async def _newcomers(site, idle):
    waits = []
    async with AsyncExitStack() as stack:
        for _ in range(idle):
            await stack.enter_async_context(Driver(site))
        for _ in range(NEWCOMERS):
            start = time.monotonic()
            async with Driver(site) as newcomer:
                await newcomer.request("GET", "/")
            waits.append(time.monotonic() - start)
    return waits


async def _class_of_players(site):
    waits, errors = [], []

    async def play(driver, first):
        for second in range(SECONDS):
            # Timed from when the move was due, so that a stall counts against every late move.
            due = first + second
            await asyncio.sleep(due - time.monotonic())
            try:
                await driver.shuttle()
            except (RuntimeError, OSError, EOFError) as error:
                errors.append(error)
            waits.append(time.monotonic() - due)

    async with AsyncExitStack() as stack:
        drivers = [await stack.enter_async_context(Driver(site)) for _ in range(PLAYERS)]
        start = time.monotonic()
        await asyncio.gather(*(play(d, start + at / PLAYERS) for at, d in enumerate(drivers)))
        lost = sum([abs(driver.moves - await driver.stored_moves()) for driver in drivers])
    return waits, len(errors), lost


async def _flat_out(site):
    end = time.monotonic() + EAGER_SECONDS

    async def play():
        moves = 0
        async with Driver(site) as driver:
            while time.monotonic() < end:
                await driver.shuttle()
                moves += 1
        return moves

    return sum(await asyncio.gather(*(play() for _ in range(EAGER_PLAYERS)))) / EAGER_SECONDS
