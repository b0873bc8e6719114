"""A hint in plain sentences."""

from gridgames.rules.grid import NEIGHBOURS, Cell
from gridgames.rules.view import Help, View
from gridgames.solving.hint import Hint, Reason
from gridgames.web.display.sentences import counted


def hint_text(hint: Hint, view: View) -> str:
    if hint.cell is None:
        return "Potholes wall off every way on. This board has no road home."
    if view.help is Help.NUDGE:
        return f"{_nudge(hint, view)} Press Hint again for the answer."
    if hint.reason is Reason.BEST_GUESS:
        return f"No cell could be proved clear. The best guess found is {hint.cell.name}."
    unflag = " Take its flag off first." if hint.cell in view.flags else ""
    return f"{_reason(hint, view)}, so {hint.cell.name} is clear.{unflag}"


def _nudge(hint: Hint, view: View) -> str:
    if hint.reason is Reason.HOME:
        return "One of your counts is right next to home."
    if not hint.counts:
        return "No count or pair of counts settles this. Weigh them all, and the potholes left."
    if hint.cell in view.marked_clear:
        return f"There are dotted cells still to visit. Look at the {_count(hint.counts[0], view)}."
    verb = "Look at" if hint.reason is Reason.ONE_COUNT else "Compare"
    counts = " with ".join(f"the {_count(cell, view)}" for cell in hint.counts)
    witnesses = " Counts in dashed rings locate potholes nearby." if hint.witnesses else ""
    return f"{verb} {counts}.{witnesses}"


def _reason(hint: Hint, view: View) -> str:
    if hint.reason is Reason.HOME:
        return "Home never has a pothole"
    if hint.reason is Reason.ALL_COUNTS:
        return "No board that fits all the counts has a pothole there"
    subject = f"The {_count(hint.counts[0], view)}"
    if hint.reason is Reason.TWO_COUNTS:
        second = hint.counts[1]
        left = view.counts[second] - len(NEIGHBOURS[second].intersection(hint.potholes))
        return (
            f"{subject} needs {counted(left, 'pothole')} in the striped cells. "
            f"The {_count(second, view)} touches them too and allows no more"
        )
    match hint.potholes:
        case []:
            return f"{subject} touches no pothole"
        case [only]:
            return f"{subject} already touches the pothole at {only.name}"
        case [one, other]:
            return f"{subject} already touches the potholes at {one.name} and {other.name}"
        case several:
            return f"{subject} already touches the {len(several)} potholes marked “!”"


def _count(cell: Cell, view: View) -> str:
    return f"{view.counts[cell]} at {cell.name}"
