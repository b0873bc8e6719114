"""A replay's drive, carried on from one of its steps as practice."""

from contextlib import suppress
from dataclasses import dataclass
from zlib import crc32

from gridgames.rules.drive import Drive
from gridgames.rules.grid import Cell
from gridgames.rules.refusal import Refused
from gridgames.web.display.ending_card import retry_address
from gridgames.web.play.place import Place, Query


@dataclass(frozen=True)
class Retry(Place):
    template = "play/retry.html"

    code: str
    drive: Drive
    step: int
    flags: frozenset[Cell] = frozenset()

    @property
    def key(self) -> str:
        return f"retry:{crc32(self.code.encode()):08x}:{self.step}"

    def url(self, **query: Query) -> str:
        return retry_address(self.code, self.step, self.flags, **query)

    def deal(self) -> Drive:
        drive = self.drive.resumed(self.step)
        for cell in self.flags:
            with suppress(Refused):
                drive = drive.toggle_flag(cell)
        return drive
