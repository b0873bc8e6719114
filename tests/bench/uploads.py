"""The longest wait for a room's results and for the editor, while a 20 MB upload is checked."""

import asyncio
import gzip
import time
from io import BytesIO
from itertools import cycle

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.bench.driver import Driver
from tests.bench.editor import form_of, tangled
from tests.bench.measure import size
from tests.bench.rooms import full_room
from tests.homework.programs import every_grid, last_grids, walks
from tests.support.servers import Site

BYTES, WALKS = size((20_000_000, 2000), smallest=(10_000, 5))
MAPS = size(300, smallest=3)  # more than the cache of verdicts holds
KINDS = {
    "a grid after each letter": lambda: every_grid(walks(WALKS // 5)),
    "last grids only": lambda: last_grids(walks(WALKS)),
    "debug lines": lambda: "".join(f"step {number} tries north\n" for number in range(WALKS)),
}


def run(folder):
    maps = cycle([form_of(tangled(number)) for number in range(MAPS)])
    with Site(folder) as site:
        room = asyncio.run(full_room(site))
        pages = {
            "results": lambda visitor: visitor.send("GET", f"{room}/results"),
            "the editor": lambda visitor: visitor.send("POST", "/edit", next(maps)),
        }
        for kind, printed in KINDS.items():
            text = printed().encode()
            data = (text * (BYTES // len(text) + 1))[:BYTES]
            seconds, waits = asyncio.run(_waits_during_check(site, data, pages.values()))
            print(f"{kind}: checked in {seconds:.1f} s")
            for name, wait in zip(pages, waits, strict=True):
                print(f"  {name}: {wait:.2f} s at worst, {wait / seconds:.3f} of that")


async def _waits_during_check(site, data, pages):
    boundary, body = encode_multipart({"files": FileStorage(BytesIO(data), "tests.txt")})

    async def upload(teacher):
        kind = f"multipart/form-data; boundary={boundary}"
        status, page = await teacher.send("POST", "/check", body, kind)
        assert b"loop for ever" not in gzip.decompress(page), "a refusal is no check"
        return status, page

    async def longest_wait(page):
        waits = []
        async with Driver(site) as visitor:
            while not (waits and check.done()):
                waits.append(await _timed(page(visitor)))
                await asyncio.sleep(0.1)
        return max(waits)

    async with Driver(site) as teacher:
        check = asyncio.create_task(_timed(upload(teacher)))
        waits = await asyncio.gather(*map(longest_wait, pages))
        return await check, waits


async def _timed(request):
    start = time.monotonic()
    status, _ = await request
    assert status == 200
    return time.monotonic() - start
