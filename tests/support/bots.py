"""Drivers that play through the rules, with no site."""

from collections import deque

from gridgames.rules.drive import Drive
from gridgames.rules.grid import HOME, NEIGHBOURS, START, Direction
from gridgames.rules.masks import cells_in, mask_of
from gridgames.rules.steering import drive_to
from gridgames.solving.hint import hint_for
from gridgames.solving.knowledge import Knowledge
from gridgames.solving.method import Reasoner


def by_hints(board):
    drive = Drive.on(board)
    while not drive.is_over:
        drive = drive_to(drive.ask_hint(), hint_for(drive.view()).cell)
    return drive


def taps_by_par(board):
    """Each drive on the way of a driver who taps the proved cell nearest home, as par's does."""
    drive, reasoner = Drive.on(board).move(Direction.SE), Reasoner(len(board.potholes))
    yield drive
    while not drive.is_over:
        view, target = drive.view(), board.home
        if not view.is_home_in_reach:
            known, off_offer = Knowledge.of(view), mask_of([*view.counts, board.home])
            while not (proved := (known := known.by_single_counts()).clear & ~off_offer):
                known = known.adding(reasoner.next_round(known)[1])
            target = min(cells_in(proved), key=board.home.distance_to)
        yield (drive := drive_to(drive, target))


def by_par(board):
    return list(taps_by_par(board))[-1]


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
