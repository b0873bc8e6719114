"""Driving to a tapped cell, as single moves."""

from gridgames.rules.drive import Drive, Refusal
from gridgames.rules.grid import HOME, NEIGHBOURS, Cell
from gridgames.rules.view import Help, View
from gridgames.solving.hint import hint_for


def drive_to(drive: Drive, target: Cell) -> Drive:
    for cell in _way_to(drive.view(), target):
        drive = drive.move(drive.car.direction_to(cell))
        if drive.is_over:
            break
    return drive


def _way_to(view: View, target: Cell) -> list[Cell]:
    """The shortest way over visited and marked cells. Any other cell must be next door."""
    if view.is_over:
        raise Refusal("over")
    if target == view.car:
        raise Refusal("here")
    if target in view.flags:
        raise Refusal("flagged")
    if target in NEIGHBOURS[view.car]:
        return [target]
    if not view.mode.is_puzzle:
        raise Refusal("not-next-door")

    ground = view.visited | view.marked_clear
    if target not in ground and not _is_hinted(view, target):
        raise Refusal("not-marked")

    # Rings spread from the target until one touches the car. Driving over home would end the game.
    unreached = ground - view.flags - {HOME, target}
    rings = [frozenset({target})]
    while rings[-1].isdisjoint(NEIGHBOURS[view.car]):
        rings.append(unreached & {near for cell in rings[-1] for near in NEIGHBOURS[cell]})
        unreached -= rings[-1]
        assert rings[-1], "every marked cell touches a visited one, and those are all joined"
    way = [view.car]
    for ring in reversed(rings):
        way.append(min(sorted(ring & NEIGHBOURS[way[-1]]), key=target.distance_to))
    return way[1:]


def _is_hinted(view: View, cell: Cell) -> bool:
    return view.help is Help.ANSWER and hint_for(view).safe_cell == cell
