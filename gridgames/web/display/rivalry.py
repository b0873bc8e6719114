"""Two drives of one board, compared."""

from __future__ import annotations

from typing import NamedTuple

from flask import url_for

from gridgames.links.codes import encode
from gridgames.rules.drive import Drive
from gridgames.solving.score import Score
from gridgames.web.display.sentences.results import why_better
from gridgames.web.display.share_link import ShareLink


class Rivalry(NamedTuple):
    names: tuple[str, str]
    scores: tuple[Score, Score]
    is_practice: tuple[bool, bool]
    link: ShareLink

    @classmethod
    def of(cls, drive: Drive, rival: Drive, names: tuple[str, str]) -> Rivalry:
        return cls(
            names=names,
            scores=(Score.of(drive), Score.of(rival)),
            is_practice=(drive.resumed_at is not None, rival.resumed_at is not None),
            link=ShareLink.to(url_for("replays.watch", code=encode(drive), vs=encode(rival))),
        )

    @property
    def outcome(self) -> str:
        """Who did better. Unlike the reason, this gives nothing of a route away."""
        if any(self.is_practice):
            return "No contest"
        one, other = (score.rank for score in self.scores)
        return "A dead heat" if one == other else f"{self.names[other < one]} did better"

    @property
    def verdict(self) -> str:
        if any(self.is_practice):
            return f"{self.outcome}: practice knows the board."
        better, worse = sorted(self.scores, key=lambda score: score.rank)
        reason = "" if better.rank == worse.rank else f", {why_better(better, worse)}"
        return f"{self.outcome}{reason}."
