"""What a finished game offers: its result, its link, and the way that it went."""

from __future__ import annotations

from typing import Any, NamedTuple

from flask import url_for

from gridgames.links.codes import encode
from gridgames.rules.drive import Drive
from gridgames.rules.grid import Cell
from gridgames.rules.outcome import Outcome
from gridgames.solving.score import Score
from gridgames.web.display.sentences.results import summary_of
from gridgames.web.display.share_link import ShareLink


class EndingCard(NamedTuple):
    code: str
    replay: ShareLink
    score: Score
    summary: str  # one line that gives nothing of the board away
    way: list[Cell]
    retry: str  # the address of practice from just before a crash

    @classmethod
    def of(cls, drive: Drive) -> EndingCard:
        code, is_crash = encode(drive), drive.outcome is Outcome.LOST
        return cls(
            code=code,
            replay=ShareLink.to(url_for("replays.watch", code=code)),
            score=Score.of(drive),
            summary=summary_of(drive),
            retry=retry_address(code, len(drive.moves) - 1, drive.flags) if is_crash else "",
            way=without_detours(drive.view().route()),
        )


def retry_address(code: str, step: int, flags: frozenset[Cell], **query: Any) -> str:
    """A link holds no flags, so the address carries them."""
    query |= {"from": step, "flags": "-".join(map(str, sorted(flags))) or None}
    return url_for("replays.drive", code=code, **query)


def without_detours(route: list[Cell]) -> list[Cell]:
    """A line that the eye can follow: wherever the route comes back to a cell, the loop is cut."""
    way: list[Cell] = []
    for cell in route:
        if cell in way:
            del way[way.index(cell) :]
        way.append(cell)
    return way
