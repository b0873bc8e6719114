"""What a finished game offers: its result, its link, and the way that it went."""

from __future__ import annotations

from typing import NamedTuple

from flask import url_for

from gridgames.links.codes import encode
from gridgames.rules.drive import Drive
from gridgames.rules.grid import Cell
from gridgames.rules.outcome import Outcome
from gridgames.rules.view import Pencil
from gridgames.solving.score import Score
from gridgames.web.core.share_link import ShareLink
from gridgames.web.play.sentences.results import summary_of


class EndingCard(NamedTuple):
    code: str
    replay: ShareLink
    score: Score
    summary: str  # one line that gives nothing of the board away
    way: list[Cell]
    retry: dict[str, str] | None  # after a crash: the hidden fields of form#retry

    @classmethod
    def of(cls, drive: Drive) -> EndingCard:
        code, is_crash = encode(drive), drive.outcome is Outcome.LOST
        return cls(
            code=code,
            replay=ShareLink.to(url_for("replays.watch", code=code)),
            score=Score.of(drive),
            summary=summary_of(drive),
            retry=_retry_fields(drive) if is_crash else None,
            way=without_detours(drive.view().route()),
        )


def _retry_fields(drive: Drive) -> dict[str, str]:
    """A link holds no flags or pencil marks, so the form carries them."""
    cells = {mark.value: [cell for cell, it in drive.marks if it is mark] for mark in Pencil}
    return {
        name: " ".join(map(str, sorted(it))) for name, it in {"flags": drive.flags, **cells}.items()
    }


def without_detours(route: list[Cell]) -> list[Cell]:
    """A line that the eye can follow: wherever the route comes back to a cell, the loop is cut."""
    way: list[Cell] = []
    for cell in route:
        if cell in way:
            del way[way.index(cell) :]
        way.append(cell)
    return way
