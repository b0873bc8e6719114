"""A replay's drive, carried on from one of its steps as practice."""

from dataclasses import dataclass
from zlib import crc32

from flask import url_for

from gridgames.rules.drive import Drive
from gridgames.web.play.place import Place, Query


@dataclass(frozen=True)
class Retry(Place):
    template = "play/retry.html"

    code: str
    drive: Drive
    step: int

    @property
    def key(self) -> str:
        return f"retry:{crc32(self.code.encode()):08x}:{self.step}"

    def url(self, **query: Query) -> str:
        query["from"] = self.step
        return url_for("replays.drive", code=self.code, **query)

    def deal(self) -> Drive:
        return self.drive.resumed(self.step)
