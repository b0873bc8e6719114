"""What a finished game offers: its link, its verdict, and what could have been known."""

from __future__ import annotations

from typing import NamedTuple

from flask import url_for

from gridgames.links.codes import encode
from gridgames.rules.drive import Drive
from gridgames.rules.outcome import Outcome
from gridgames.solving.review import Judgement, review
from gridgames.web.display.sentences.reviews import summary_of
from gridgames.web.display.share_link import ShareLink


class EndingCard(NamedTuple):
    replay: ShareLink
    # One line that gives nothing of the board away.
    summary: str
    fatal_move: Judgement | None

    @classmethod
    def of(cls, drive: Drive) -> EndingCard:
        judged = review(drive)
        is_crash = drive.outcome is Outcome.LOST
        return cls(
            replay=ShareLink.to(url_for("replays.watch", code=encode(drive))),
            summary=summary_of(drive, judged),
            fatal_move=judged.judgements[len(drive.moves)] if judged and is_crash else None,
        )
