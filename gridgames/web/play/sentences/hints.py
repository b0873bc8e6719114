"""A hint or a crash in a sentence or two. The proof's own lines are in proofs.py."""

from fractions import Fraction

from markupsafe import Markup

from gridgames.rules.view import View
from gridgames.solving.crash import Crash
from gridgames.solving.hint import Hint, Reason
from gridgames.solving.proof import Rule
from gridgames.web.play.sentences import at


def nudge_text(hint: Hint, view: View) -> Markup:
    return Markup("{} Press Hint again for the answer.").format(_where_to_look(hint, view))


def answer_text(hint: Hint, view: View) -> Markup:
    if hint.cell is None:
        return Markup("Potholes wall off every way on. This board has no road home.")
    text = {
        Reason.HOME: "Home{} never has a pothole, and you can reach it. Tap it!",
        Reason.PROOF: "The ticked cell{} is clear. The proof is below.",
        Reason.ALL_COUNTS: "The ticked cell{} is clear on every board that fits all the counts.",
        Reason.BEST_GUESS: "No cell can be proved clear. The best on offer is the “?”{}: "
        + (f"{guess_text(hint.risk)}." if hint.risk else "a guess."),
    }[hint.reason]
    unflag = " Take its flag off first." if hint.cell in view.flags else ""
    return Markup(text + unflag).format(at(hint.cell))


def crash_text(crash: Crash) -> Markup:
    if crash.instead is None:
        rings = sorted({count for step in crash.shown_by for count in step.counts})
        return Markup("A mistake: the ringed count{}{} showed it.").format(
            "s" * (len(rings) > 1), at(*rings)
        )
    if crash.risk == 1:
        blame = "A mistake: all the counts together showed it."
    else:
        blame = f"That was {guess_text(crash.risk)}." if crash.risk else "That was a guess."
    if (safe := crash.instead.safe_cell) is None:
        return Markup("{} No cell could be proved clear.").format(blame)
    return Markup("{} The ticked cell{} was sure to be clear.").format(blame, at(safe))


def guess_text(risk: Fraction) -> str:
    """Rounding never makes a gamble read as a certainty."""
    return f"a guess, with a risk of {min(max(round(risk * 100), 1), 99)}%"


def _where_to_look(hint: Hint, view: View) -> str:
    if not hint.steps:
        return "No count or pair of counts settles this. Weigh them all, and the potholes left."
    first, last = hint.steps[0], hint.steps[-1]
    if supposed := next((step for step in hint.steps if step.rule is Rule.SUPPOSE), None):
        what = "a pothole" if supposed.potholes else "clear"
        rings = sorted({count for step in hint.steps for count in step.counts})
        text = "No count or pair settles this. What if a cell by the rings{} were {}?"
        return Markup(text).format(at(*rings), what)
    digits = [view.counts[cell] for cell in last.counts]
    look = f"look at the ringed {digits[0]}"
    if last.rule is Rule.PAIR:
        one, other = digits
        look = "compare the " + (
            f"two ringed {one}s" if one == other else f"ringed {one} and {other}"
        )
    dashed = [cell for cell in first.counts if cell not in last.counts]
    if not dashed:
        return Markup("{}{}.").format(look.capitalize(), at(*last.counts))
    start = Markup("Start at the dashed {}{}").format(view.counts[dashed[0]], at(dashed[0]))
    return Markup("{}, then {}{}.").format(start, look, at(*last.counts))
