"""A player on one keep-alive connection, light enough that hundreds leave the CPU to the server."""

import asyncio
import gzip
import re
from urllib.parse import urlencode

_BROWSER = (
    "Host: 127.0.0.1\r\nAccept: */*\r\nAccept-Encoding: gzip, deflate, br\r\n"
    "Sec-Fetch-Site: same-origin\r\nContent-Type: application/x-www-form-urlencoded\r\n"
)


class Driver:
    def __init__(self, server):
        self.port = server.port
        self.cookie = ""
        self.form = {"game": "new", "turn": "0"}
        self.moves = 0

    async def __aenter__(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_):
        self.writer.close()
        await self.writer.wait_closed()

    async def request(self, method, path, form=(), extra=""):
        body = urlencode(form)
        cookie = f"Cookie: {self.cookie}\r\n" if self.cookie else ""
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\n{_BROWSER}{cookie}{extra}"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        data = await self.reader.readexactly(int(re.search(r"(?i)Content-Length: (\d+)", head)[1]))
        if issued := re.search(r"(?i)Set-Cookie: ([^;]+)", head):
            self.cookie = issued[1]
        page = (
            gzip.decompress(data) if "content-encoding: gzip" in head.lower() else data
        ).decode()
        return int(head.split()[1]), page

    async def post(self, **fields):
        status, page = await self.request("POST", "/", self.form | fields, "X-Fragment: game\r\n")
        if status != 200 or "data-halt" in page:
            raise RuntimeError(f"a turn was refused with status {status}")
        self.form = dict(re.findall(r'name="(game|turn)" value="(\w+)"', page)[:2])
        return page

    async def shuttle(self):
        """One classic move, east and west in turn, which only the first of can crash."""
        page = await self.post(direction="W" if self.moves % 2 else "E")
        self.moves += 1
        if 'data-state="playing"' not in page:
            await self.post(again="yes")
            self.moves = 0

    async def start(self):
        """Play until a first move is survived, after which every shuttle is one request."""
        while not self.moves:
            await self.shuttle()

    async def stored_moves(self):
        _, page = await self.request("GET", "/")
        return int(re.search(r"([\d,]+) moves?<", page)[1].replace(",", ""))
