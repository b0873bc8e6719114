"""A game looked back on: its steps, its guesses and its result."""

from fractions import Fraction

from gridgames.rules.drive import Drive
from gridgames.rules.outcome import Outcome
from gridgames.rules.view import View
from gridgames.rules.walk import STEPS, Walk, last_letter, reached_z
from gridgames.solving.review import Judgement, Review
from gridgames.web.display.sentences import counted
from gridgames.web.display.sentences.names import NAMES

_LAST_WORDS = {Outcome.WON: "Home!", Outcome.LOST: "OH NO! POTHOLE!", Outcome.QUIT: "Quit."}
_RESULTS = {Outcome.WON: "Home in", Outcome.LOST: "Pothole after", Outcome.QUIT: "Quit after"}


def drive_step(view: View, judgement: Judgement | None, asked_hint: bool) -> str:
    place = f"{view.heading.name} to" if view.moves else "Start at"
    sentences = [f"{place} {view.car.name}{f': {judgement_text(judgement)}' if judgement else '.'}"]
    if view.wanderer is not None and len(view.trail) == len(view.moves):
        sentences.append(latest_letter(view.trail))
    if view.met_on_move == len(view.moves):
        sentences.append("They meet, and it points out every pothole.")
    if asked_hint:
        sentences.append("Asked for a hint.")
    if view.is_over:
        sentences.append(_LAST_WORDS[view.outcome])
    return " ".join(sentences)


def latest_letter(trail: Walk) -> str:
    return f"The wanderer writes {last_letter(trail)} at {trail[-1].name}."


def judgement_text(judgement: Judgement) -> str:
    if not judgement.is_guess:
        return "proved."
    guess = f"a guess, with a risk of {_percent(judgement.risk)}."
    if judgement.instead is None:
        return f"{guess} No cell was proved clear."
    return f"{guess} {judgement.instead.name.capitalize()} was known to be clear."


def result_of(drive: Drive, judged: Review | None) -> str:
    parts = [f"{_RESULTS[drive.outcome]} {counted(len(drive.moves), 'move')}"]
    if judged:
        parts.append(counted(judged.guesses, "guess"))
    if drive.board.shows_counts:
        parts.append(counted(len(drive.hints), "hint"))
    return ", ".join(parts)


def summary_of(drive: Drive, judged: Review | None) -> str:
    return f"{NAMES[drive.board.mode].title}: {result_of(drive, judged)}"


def verdict_of(drive: Drive, judged: Review | None) -> str:
    unjudged = "" if judged else " This drive was not reviewed: it has too many boards to count."
    return f"{result_of(drive, judged)}.{unjudged}"


def walk_step(so_far: Walk) -> str:
    way = f"{STEPS[so_far[-2].direction_to(so_far[-1])]} to" if len(so_far) > 1 else "start at"
    return f"{last_letter(so_far)}: {way} {so_far[-1].name}"


def walk_ending(walk: Walk) -> str:
    return "Reached Z" if reached_z(walk) else f"Trapped at {last_letter(walk)}"


def _percent(risk: Fraction) -> str:
    """Rounding never makes a gamble read as a certainty."""
    return f"{100 if risk == 1 else min(max(round(risk * 100), 1), 99)}%"
