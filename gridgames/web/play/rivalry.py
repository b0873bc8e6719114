"""Two drives of one board, compared."""

from __future__ import annotations

from typing import NamedTuple

from flask import url_for

from gridgames.links.codes import encode
from gridgames.rules.drive import Drive
from gridgames.solving.score import Score
from gridgames.web.core.share_link import ShareLink
from gridgames.web.play.sentences.results import why_better


class Rivalry(NamedTuple):
    names: tuple[str, str]
    ours: Score
    theirs: Score
    link: ShareLink

    @classmethod
    def of(cls, drive: Drive, rival: Drive, names: tuple[str, str]) -> Rivalry:
        link = ShareLink.to(url_for("replays.watch", code=encode(drive), vs=encode(rival)))
        return cls(names, Score.of(drive), Score.of(rival), link)

    @property
    def scores(self) -> tuple[Score, Score]:
        return self.ours, self.theirs

    @property
    def better(self) -> str:
        """The value of `data-better`."""
        if self.ours.beats(self.theirs):
            return "yours"
        return "theirs" if self.theirs.beats(self.ours) else "neither"

    @property
    def outcome(self) -> str:
        """Unlike the verdict, this gives nothing of a route away."""
        if self.better != "neither":
            return f"{self.names[self.better == 'theirs']} did better"
        if not (self.ours.is_home or self.theirs.is_home):
            return "Nobody got home"
        return "No contest" if self.ours.is_practice or self.theirs.is_practice else "A draw"

    @property
    def verdict(self) -> str:
        better, worse = sorted(self.scores, key=lambda score: score.rank)
        if better.beats(worse):
            return f"{self.outcome}, {why_better(better, worse)}."
        if not better.is_home:
            return f"{self.outcome}, so nobody wins."
        if better.is_practice or worse.is_practice:
            return f"{self.outcome}: one driver had seen the board."
        return f"{self.outcome}: the two drives are level."
