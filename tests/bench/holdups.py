"""The longest that a move takes while 30 others open a page together, against its usual time."""

import asyncio
import time
from contextlib import AsyncExitStack
from random import Random
from statistics import median
from typing import NamedTuple

from gridgames.links.codes import encode
from gridgames.links.pasted import LONGEST_PASTE
from gridgames.rules.mode import Mode
from gridgames.rules.walk import wander
from gridgames.solving.dealer import deal
from tests.bench.driver import FORM, Driver
from tests.bench.editor import form_of, tangled
from tests.bench.measure import size
from tests.bench.replays import longest_code
from tests.bench.rooms import full_room
from tests.support.servers import Site

VISITORS, USUAL_MOVES = size((30, 200), smallest=(2, 3))
FULL_ROOM = "/room/FULL"  # stands for the address of one with 300 players


class Visit(NamedTuple):
    path: str
    status: int = 200
    body: bytes = b""  # which makes it a POST
    kind: str = FORM


# What visitor number n asks for. Every page that needs no session belongs here.
PAGES = {
    "the odds": lambda n: Visit("/wander/odds"),
    "one long replay": lambda n: Visit(f"/r/{longest_code(Mode.HARD, 0)}"),
    "30 long replays": lambda n: Visit(f"/r/{longest_code(Mode.HARD, n)}"),
    "their boards": lambda n: Visit(f"/r/{longest_code(Mode.HARD, n)}/drive"),
    "their boards' links": lambda n: Visit(f"/r/{longest_code(Mode.HARD, n)}/share"),
    "their links, pasted": lambda n: Visit(f"/open?link={longest_code(Mode.HARD, n)}", 302),
    "the longest paste": lambda n: Visit(f"/open?link={_near_codes(n)}", 400),
    "a short paste, all numbers": lambda n: Visit(f"/open?link={f'/{n % 10}' * 100}", 400),
    "walks": lambda n: Visit(f"/w/{encode(wander(Random(n)))}"),
    "long replays' pictures": lambda n: Visit(f"/r/{longest_code(Mode.HARD, n)}/preview.png"),
    "walks' pictures": lambda n: Visit(f"/r/{encode(wander(Random(n)))}/preview.png"),
    "tangled maps": lambda n: Visit("/edit", body=form_of(tangled(n))),
    "their games": lambda n: Visit(f"/r/{encode(tangled(n))}/drive"),
    "new hard boards": lambda n: Visit("/share/hard", 302),
    "new expert boards": lambda n: Visit("/share/expert", 302),
    "boards' QR codes": lambda n: Visit(f"/r/{encode(deal(Mode.HARD, Random(n)))}/share"),
    "the lessons": lambda n: Visit(f"/learn/{n % 3 + 1}"),
    "a room's results": lambda n: Visit(f"{FULL_ROOM}/results"),
    "the archive": lambda n: Visit("/daily/archive"),
    "the checker's example": lambda n: Visit("/check?example=class"),
}


def _near_codes(seed):
    """As much as may be pasted, of words that each have to be tried as a code."""
    rng = Random(seed)
    return "".join(f"/1{rng.randbytes(19).hex()}" for _ in range(LONGEST_PASTE // 40))


def run(folder):
    with Site(folder) as site:
        room = asyncio.run(full_room(site))
    # Each page has a fresh server, so that nothing is cached.
    for names in size([[name] for name in PAGES], smallest=[PAGES]):
        # With a public address, pages have QR codes.
        with Site(folder, GRIDGAMES_PUBLIC_URL="https://games.example.org") as site:
            for name in names:
                _report(site, name, room)


def _report(site, name, room):
    visits = [PAGES[name](number) for number in range(VISITORS)]
    visits = [it._replace(path=it.path.replace(FULL_ROOM, room)) for it in visits]
    usual, first, again = asyncio.run(_waits(site, visits))
    print(
        f"{name}: {first / usual:.0f} times {usual * 1000:.2f} ms, "
        f"and {again / usual:.0f} when they come again"
    )


async def _waits(site, visits):
    async with AsyncExitStack() as stack:
        player, *visitors = [
            await stack.enter_async_context(Driver(site)) for _ in range(VISITORS + 1)
        ]
        await player.start()

        async def move():
            start = time.monotonic()
            await player.shuttle()
            return time.monotonic() - start

        async def worst_beside_the_visits():
            crowd = asyncio.gather(*map(_visit, visitors, visits))
            await asyncio.sleep(0)  # they are sent first, so the move is last in the queue
            waits = [await move()]
            while not crowd.done():
                waits.append(await move())
                await asyncio.sleep(0.005)  # or the game could run out of moves
            await crowd
            return max(waits)

        usual = median([await move() for _ in range(USUAL_MOVES)])
        return usual, await worst_beside_the_visits(), await worst_beside_the_visits()


async def _visit(visitor, visit):
    method = "POST" if visit.body else "GET"
    status, _ = await visitor.send(method, visit.path, visit.body, visit.kind)
    assert status == visit.status, f"{visit.path[:40]} gave {status}"
