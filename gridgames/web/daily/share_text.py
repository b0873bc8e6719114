"""A first attempt as a few lines for a chat. Nothing in them gives a cell away."""

from datetime import date
from itertools import pairwise

from gridgames.rules.drive import Drive
from gridgames.rules.mode import FIRST_DAILY
from gridgames.rules.outcome import Outcome
from gridgames.rules.recipe import Method
from gridgames.solving.effort import methods_of
from gridgames.solving.review import review
from gridgames.solving.score import Medal, Score
from gridgames.web.play.sentences import counted
from gridgames.web.play.sentences.results import clock_time, headline

_MEDALS = {Medal.GOLD: "🥇 ", Medal.SILVER: "🥈 ", Medal.BRONZE: "🥉 ", None: ""}
_ENDINGS = {Outcome.WON: "🏠", Outcome.LOST: "💥", Outcome.QUIT: "🏳️"}
_PROVED = {Method.ONE_COUNT: "🟩", Method.TWO_COUNTS: "🟦", Method.WHAT_IF: "🟪"}
_HINTED, _GUESSED = "💡", "🎲"
_PRECEDENCE = (*_PROVED.values(), _HINTED, _GUESSED)
_MOST_SQUARES = 10


def share_text(day: date, drive: Drive, streak: int | None, url: str) -> str:
    score = Score.of(drive)
    figures = (
        _MEDALS[score.medal] + headline(score),
        counted(score.fog_cells, "fog cell"),
        clock_time(score.seconds),
        f"streak {streak}" if streak else "",
    )
    title = f"Grid Games daily #{(day - FIRST_DAILY).days + 1}, {drive.board.level.title()}"
    return "\n".join((title, " · ".join(filter(None, figures)), squares(drive), url))


def squares(drive: Drive) -> str:
    """The fog cells in order, in at most ten stretches, each shown by its hardest or worst."""
    judged, methods = review(drive), methods_of(drive)
    guesses = {move for move, it in judged.judgements.items() if it.is_guess} if judged else set()
    cells, hints = [], 0
    for before, after in pairwise(drive.replay()):
        if (move := len(after.moves)) in methods:
            is_hinted, hints = len(before.hints) > hints, len(before.hints)
            proved = _HINTED if is_hinted else _PROVED[methods[move]]
            cells.append(_GUESSED if move in guesses else proved)
    shown = min(len(cells), _MOST_SQUARES)
    stretches = (
        cells[n * len(cells) // shown : (n + 1) * len(cells) // shown] for n in range(shown)
    )
    line = "".join(max(stretch, key=_PRECEDENCE.index) for stretch in stretches)
    return f"🚗{line}{_ENDINGS[drive.outcome]}"
