"""A class of 300 in one room on each store, watched on 30 screens; and the CPU of a move there."""

import asyncio
import csv
import re
import time
from contextlib import AsyncExitStack
from random import Random

from gridgames.rules.grid import DIRECTIONS
from gridgames.rules.mode import Mode
from gridgames.solving.dealer import deal
from tests.bench.driver import Driver
from tests.bench.measure import cost_of, cpu_seconds, milliseconds, ratio
from tests.support import bots
from tests.support.games import OPEN_ROAD, replay_address
from tests.support.servers import RedisServer, Site

PLAYERS, SCREENS, MOST_MOVES = 300, 30, 14
JOINING = 5  # seconds over which the players arrive
SCREEN_POLL, PLAYER_POLL = 2, 4  # seconds, as in results.js and room.js
ROUNDS, MOVES = 9, 60
BOARD = deal(Mode.MEDIUM, Random(3))
RESULTS = {"won": "home", "lost": "pothole", "quit": "quit"}


def run(folder):
    with RedisServer(folder) as redis:
        for name, settings in (("SQLite", {}), ("Redis", {"GRIDGAMES_REDIS_URL": redis.url})):
            print(f"{name}:")
            with Site(folder, **settings) as site:
                asyncio.run(_class(site))
                asyncio.run(_costs(site))


async def full_room(site, board=OPEN_ROAD):
    """The address of a room in which 300 players have finished."""
    async with Driver(site) as driver:
        room = await _open(driver, board)
        for number in range(PLAYERS):
            driver.forget()
            await _join(driver, room, f"Player {number}")
            await driver.post(do="quit")
    return room


async def _open(host, board):
    await host.request("POST", "/rooms", {"link": replay_address(board)})
    _, page = await host.request("GET", "/rooms")
    return re.search(r"/room/\w+", page)[0]


async def _join(driver, room, name):
    async def fields_of_page():
        return dict(
            re.findall(r'name="(ticket|game|turn)" value="(\w+)"', await _get(driver, room))
        )

    await driver.request("POST", room, await fields_of_page() | {"name": name})
    driver.address, driver.form = room, await fields_of_page()
    if "game" not in driver.form:
        raise RuntimeError(f"{name} was not let in")


async def _get(driver, path, extra=""):
    status, page = await driver.request("GET", path, extra=extra)
    if status != 200:
        raise RuntimeError(f"{path} gave {status}")
    return page


async def _look(screen, room, stamp=""):
    page = await _get(screen, f"{room}/results", f"X-Seen: {stamp}\r\n")
    return re.search(r'data-stamp="(\w+)"', page)[1] if page else stamp


async def _class(site):
    drives = [
        bots.reckless(BOARD, Random(number), 5 + number % (MOST_MOVES - 4), is_lucky=number % 3)
        for number in range(PLAYERS)
    ]
    joins, waits, looks, is_over = [], [], [], asyncio.Event()

    async def play(number, driver):
        await asyncio.sleep(JOINING * number / PLAYERS)
        await _join(driver, room, f"Player {number}")
        joins.append(time.monotonic())
        drive, joined = drives[number], joins[-1]
        turns = [{"direction": DIRECTIONS[move].name} for move in drive.moves]
        for second, turn in enumerate(turns + [{"do": "quit"}] * (drive.outcome == "quit"), 1):
            await asyncio.sleep(joined + second - time.monotonic())
            await driver.post(**turn)
            waits.append(time.monotonic() - joined - second)
            if second % PLAYER_POLL == 0:
                await _get(driver, f"{room}/stage")

    async def watch(number, screen, stamp=""):
        await asyncio.sleep(SCREEN_POLL * number / SCREENS)
        while not is_over.is_set():
            asked = time.monotonic()
            stamp = await _look(screen, room, stamp)
            looks.append(time.monotonic() - asked)
            await asyncio.sleep(SCREEN_POLL)

    async with AsyncExitStack() as stack:
        everyone = [await stack.enter_async_context(Driver(site)) for _ in range(SCREENS + PLAYERS)]
        host, start, cpu = everyone[0], time.monotonic(), cpu_seconds(site)
        room = await _open(host, BOARD)
        watching = map(watch, range(SCREENS), everyone)
        screens = asyncio.gather(*watching, return_exceptions=True)
        playing = map(play, range(PLAYERS), everyone[SCREENS:])
        errors = await asyncio.gather(*playing, return_exceptions=True)
        busy = (cpu_seconds(site) - cpu) / (time.monotonic() - start)
        is_over.set()
        errors = list(filter(None, errors + await screens))
        table = csv.DictReader((await _get(host, f"{room}/results.csv")).splitlines())

    stored = [(row["name"], row["result"], row["moves"]) for row in table]
    made = [(f"Player {n}", RESULTS[it.outcome], str(len(it.moves))) for n, it in enumerate(drives)]
    print(f"  {len(joins)} joined in {max(joins) - start:.1f} s")
    print(
        f"  {len(waits)} turns, {len(errors)} errors, {len(set(made) - set(stored))} lost", end=""
    )
    print(f", {len(stored)} rows\n  a turn: {milliseconds(waits)}")
    print(f"  a screen's poll: {milliseconds(looks)}")
    print(f"  the server used {busy:.0%} of a core")


async def _costs(site):
    room = await full_room(site)
    async with Driver(site) as plain, Driver(site) as member, Driver(site) as other:
        await plain.start()
        await _join(member, room, "Member")
        await member.start()
        costs = {
            name: []
            for name in ("plain", "a move", "nothing new", "a new table", "that table again")
        }
        for number in range(ROUNDS):
            costs["plain"].append(await cost_of(plain.shuttle, site, MOVES))
            costs["a move"].append(await cost_of(member.shuttle, site, MOVES))
            other.forget()
            await _join(other, room, f"Late {number}")
            costs["a new table"].append(await cost_of(lambda: _look(other, room), site, 1))
            costs["that table again"].append(await cost_of(lambda: _look(other, room), site, 5))
            stamp = await _look(other, room)
            again = await cost_of(lambda stamp=stamp: _look(other, room, stamp), site, MOVES)
            costs["nothing new"].append(again)
    for name in list(costs)[1:]:
        print(f"  {name} / a plain move: {ratio(costs[name], costs['plain'])}")
