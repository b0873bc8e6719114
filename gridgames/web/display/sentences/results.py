"""How a finished drive did. Nothing here gives a cell away."""

from itertools import pairwise

from gridgames.rules.drive import Drive
from gridgames.rules.outcome import Outcome
from gridgames.solving.review import review
from gridgames.solving.score import Measure, Score
from gridgames.web.display.sentences import counted
from gridgames.web.display.sentences.names import NAMES

_ENDINGS = {Outcome.WON: "Home in", Outcome.LOST: "Pothole after", Outcome.QUIT: "Quit after"}
_OUTCOMES = {Outcome.WON: "Home", Outcome.LOST: "Hit a pothole", Outcome.QUIT: "Quit"}
_LAST_EMOJI = {Outcome.WON: "🏠", Outcome.LOST: "💥", Outcome.QUIT: "🏳️"}
_PROVED, _HINTED, _GUESSED = _EMOJI = ("🟩", "💡", "🎲")  # from the best to the worst
_MOST_EMOJI = 10


def headline(score: Score) -> str:
    if score.over_par is None:
        return _OUTCOMES[score.outcome]
    if score.over_par == 0:
        return "Home, on par"
    return f"Home, {abs(score.over_par)} {'over' if score.over_par > 0 else 'under'} par"


def particulars(score: Score) -> str:
    """Of a puzzle."""
    par = "" if score.par is None else f" (par {score.par})"
    parts = [f"{counted(score.fog_cells, 'fog cell')}{par}"]
    if score.guesses is not None:
        parts.append(counted(score.guesses, "guess"))
    return ", ".join([*parts, counted(score.hints, "hint")])


def in_moves(score: Score) -> str:
    return f"{_ENDINGS[score.outcome]} {counted(score.moves, 'move')}"


def clock_time(seconds: int | None) -> str:
    return "" if seconds is None else f"{seconds // 60}:{seconds % 60:02}"


def result_of(drive: Drive) -> str:
    """With no counts the number of moves would give the route away, so it is left out."""
    score = Score.of(drive)
    text = headline(score) + (f": {particulars(score)}" if drive.board.shows_counts else "")
    return text if drive.resumed_at is None else f"{text} (practice)"


def summary_of(drive: Drive) -> str:
    return f"{NAMES[drive.board.mode].title}. {result_of(drive)}"


def verdict_of(score: Score) -> str:
    """On a puzzle's last step."""
    if score.guesses is None:
        return f"{in_moves(score)}, {counted(score.hints, 'hint')}. It was too long to review."
    return f"{in_moves(score)}, {counted(score.guesses, 'guess')}, {counted(score.hints, 'hint')}."


def emoji_line(drive: Drive) -> str:
    """The fog cells in order, in at most ten stretches, each shown by its worst."""
    judged = review(drive)
    guesses = {move for move, it in judged.judgements.items() if it.is_guess} if judged else set()
    marks, hints = [], 0
    for before, after in pairwise(drive.replay()):
        if after.fog_cells > before.fog_cells:
            is_hinted, hints = len(before.hints) > hints, len(before.hints)
            is_guess = len(after.moves) in guesses
            marks.append(_GUESSED if is_guess else _HINTED if is_hinted else _PROVED)
    shown = min(len(marks), _MOST_EMOJI)
    stretches = (
        marks[n * len(marks) // shown : (n + 1) * len(marks) // shown] for n in range(shown)
    )
    line = "".join(max(stretch, key=_EMOJI.index) for stretch in stretches)
    return f"🚗{line}{_LAST_EMOJI[drive.outcome]}"


def why_better(better: Score, worse: Score) -> str:
    """Follows "did better, "."""
    match better.parted_from(worse):
        case Measure.HOME:
            return "by getting home"
        case Measure.GUESSES:
            return "with fewer guesses"
        case Measure.HINTS:
            return "with fewer hints"
        case Measure.FOG_CELLS:
            return f"with {better.fog_cells} fog cells to {worse.fog_cells}"
        case _:
            return "in less time" if worse.seconds is not None else "as the other was not timed"
