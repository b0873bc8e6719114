"""A player on one keep-alive connection, light enough that hundreds leave the CPU to the server."""

import asyncio
import gzip
import re
from urllib.parse import urlencode

FORM = "application/x-www-form-urlencoded"
_BROWSER = (
    "Host: 127.0.0.1\r\nAccept: */*\r\nAccept-Encoding: gzip, deflate, br\r\n"
    "Sec-Fetch-Site: same-origin\r\n"
)


class Driver:
    def __init__(self, server):
        self.port = server.port
        self.forget()

    def forget(self):
        """Become a newcomer."""
        self.cookie, self.address = "", "/"
        self.form = {"game": "new", "turn": "0"}
        self.moves = 0

    async def __aenter__(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_):
        self.writer.close()
        await self.writer.wait_closed()

    async def send(self, method, path, body=b"", kind=FORM, extra=""):
        """The answer's status, and its body as it came."""
        cookie = f"Cookie: {self.cookie}\r\n" if self.cookie else ""
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\n{_BROWSER}{cookie}{extra}"
            f"Content-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n".encode()
            + body
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        if issued := re.search(r"(?i)set-cookie: ([^;]+)", head):
            self.cookie = issued[1]
        length = int(re.search(r"(?i)content-length: (\d+)", head)[1])
        return int(head.split()[1]), await self.reader.readexactly(length)

    async def request(self, method, path, form=(), extra=""):
        status, data = await self.send(method, path, urlencode(form).encode(), extra=extra)
        is_packed = data.startswith(b"\x1f\x8b")
        return status, (gzip.decompress(data) if is_packed else data).decode()

    async def post(self, **fields):
        form = self.form | fields
        status, page = await self.request("POST", self.address, form, "X-Fragment: game\r\n")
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
