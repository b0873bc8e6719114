"""Driving to a tapped cell, as single moves."""

from gridgames.rules.drive import Drive
from gridgames.rules.grid import NEIGHBOURS, Cell
from gridgames.rules.refusal import Refusal, Refused
from gridgames.rules.view import View


def drive_to(drive: Drive, target: Cell) -> Drive:
    for cell in _way_to(drive.view(), target):
        drive = drive.move(drive.car.direction_to(cell))
        if drive.is_over:
            break
    return drive


def _way_to(view: View, target: Cell) -> list[Cell]:
    """The shortest way over known ground, to any cell that touches a count."""
    if view.is_over:
        raise Refused(Refusal.OVER)
    if target == view.car:
        raise Refused(Refusal.ALREADY_THERE)
    if target in view.flags:
        raise Refused(Refusal.FLAGGED)
    if target in NEIGHBOURS[view.car]:
        return [target]
    if not view.shows_counts:
        raise Refused(Refusal.NOT_NEXT_DOOR)
    if NEIGHBOURS[target].isdisjoint(view.counts):
        raise Refused(Refusal.DEEP_IN_FOG)

    # Rings spread from the target until one touches the car. Driving over home would end the game.
    unreached = (view.visited | view.marked_clear) - view.flags - {view.home, target}
    rings = [frozenset({target})]
    while rings[-1].isdisjoint(NEIGHBOURS[view.car]):
        rings.append(unreached & {near for cell in rings[-1] for near in NEIGHBOURS[cell]})
        unreached -= rings[-1]
        if not rings[-1]:
            raise Refused(Refusal.WAY_BLOCKED)
    way = [view.car]
    for ring in reversed(rings):
        way.append(min(sorted(ring & NEIGHBOURS[way[-1]]), key=target.distance_to))
    return way[1:]
