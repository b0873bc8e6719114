"""Drivers that play through the rules, with no site."""

from collections import deque

from gridgames.rules.drive import Drive
from gridgames.rules.grid import HOME, NEIGHBOURS, START, Direction
from gridgames.rules.steering import drive_to
from gridgames.solving.hint import hint_for


def by_hints(board):
    drive = Drive.on(board)
    while not drive.is_over:
        drive = drive_to(drive.ask_hint(), hint_for(drive.view()).cell)
    return drive


def straight(board):
    drive = Drive.on(board)
    while not drive.is_over:
        drive = drive.move(Direction.SE)
    return drive


def reckless(board, rng, moves=2000, is_lucky=False):
    """Prefers new cells, far from those it has seen. A lucky one never hits a pothole."""
    drive = Drive.on(board)
    while not drive.is_over and len(drive.moves) < moves:
        open_cells = sorted(
            NEIGHBOURS[drive.car] - (board.potholes | {board.home} if is_lucky else set())
        )
        new = [cell for cell in open_cells if cell not in drive.visited]
        crowding = {cell: len(NEIGHBOURS[cell] & drive.visited) + rng.random() * 2 for cell in new}
        cell = min(new, key=crowding.get) if new else rng.choice(open_cells)
        drive = drive.move(drive.car.direction_to(cell))
    return drive if drive.is_over else drive.quit()


def with_the_wanderer(board):
    drive = Drive.on(board)
    while not drive.is_over:
        drive = drive.move(drive.car.direction_to(_guided_choice(drive.view())))
    return drive


def _guided_choice(view):
    """Chase the wanderer when it is at most two blind cells away, else wait; then go home."""
    safe = view.visited | set(view.trail) | NEIGHBOURS[START] | {HOME}
    if view.met_on_move:
        return _safest_way(view.car, HOME, set(), view.shown_potholes)[1]
    if view.moves and view.wanderer is None:
        return _safest_way(view.car, HOME, safe, set())[1]
    if view.moves:
        blind, cell = _safest_way(view.car, view.wanderer, safe, {HOME})
        if blind <= 2:
            return cell
    return max(NEIGHBOURS[view.car] & safe)


def _safest_way(car, goal, safe, avoid):
    """The fewest blind cells on a way to the goal, and that way's first cell."""
    queue, seen = deque([(goal, 0)]), {goal, *avoid}
    while True:
        cell, blind = queue.popleft()
        if cell in NEIGHBOURS[car]:
            return blind, cell
        for near in sorted(NEIGHBOURS[cell] - seen, key=car.distance_to, reverse=True):
            seen.add(near)
            if near in safe:
                queue.appendleft((near, blind))
            else:
                queue.append((near, blind + 1))
