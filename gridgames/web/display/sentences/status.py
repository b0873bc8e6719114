"""The status line of a game in play. It is also what a screen reader hears after each turn."""

from gridgames.rules.drive import MOVE_LIMIT
from gridgames.rules.grid import Cell
from gridgames.rules.outcome import Outcome
from gridgames.rules.view import View
from gridgames.solving.hint import Hint
from gridgames.solving.review import Judgement
from gridgames.web.display.sentences import counted
from gridgames.web.display.sentences.hints import hint_text
from gridgames.web.display.sentences.notes import NOTES, Note
from gridgames.web.display.sentences.reviews import judgement_text, latest_letter


def status_of(
    view: View, note: str, latest: str | Cell, hint: Hint | None, fatal_move: Judgement | None
) -> str:
    if view.is_over:
        news = "Goodbye! Thanks for playing." if note == Note.GOODBYE else _end(view, fatal_move)
        return f"{news} {NOTES.get(note, '')}".strip()
    if note in NOTES:
        return f"{NOTES[note]} {_position(view)}"
    if isinstance(latest, Cell):
        return f"{'Flagged' if latest in view.flags else 'Took the flag off'} {latest.name}."
    if hint and latest == "hint":
        return hint_text(hint, view)
    if not view.moves:
        return _welcome(view)
    return f"{_position(view)} {_surroundings(view)}"


def _welcome(view: View) -> str:
    if view.shows_counts:
        return (
            f"Get home past {view.pothole_count} hidden potholes, with no guessing. "
            "A number counts the potholes around its cell."
        )
    if view.has_wanderer:
        return (
            f"Get home past {view.pothole_count} hidden potholes. "
            "The wanderer comes out of the fog after your first move."
        )
    return "Welcome to Pothole Driving! Get home while avoiding potholes!"


def _position(view: View) -> str:
    return f"The car is at {view.car.name}."


def _surroundings(view: View) -> str:
    if view.shows_counts:
        count = view.counts[view.car]
        return f"It touches {counted(count, 'pothole')}." if count else "All around it is clear."
    if not view.has_wanderer:
        return "No pothole here."
    if view.met_on_move == len(view.moves):
        return "You meet the wanderer, who points out every pothole!"
    if view.wanderer is None:
        return "The wanderer has gone into the fog. Its letters are still safe."
    return latest_letter(view.trail)


def _end(view: View, fatal_move: Judgement | None) -> str:
    if view.outcome is Outcome.WON:
        return f"You made it home in {counted(len(view.moves), 'move')}. You win!"
    if view.outcome is Outcome.LOST:
        crash = f"OH NO! POTHOLE! You hit one at {view.car.name}"
        return f"{crash}: {judgement_text(fatal_move)}" if fatal_move else f"{crash}."
    if len(view.moves) == MOVE_LIMIT:
        return f"Out of fuel: a game ends at {MOVE_LIMIT:,} moves, and counts as quit."
    return f"You quit at {view.car.name}, after {counted(len(view.moves), 'move')}."
