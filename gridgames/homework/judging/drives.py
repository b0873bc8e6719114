"""Pothole Driving, judged by its grids."""

import re
from collections.abc import Iterator

from gridgames.homework.finding import Finding, Rule
from gridgames.homework.judging.run import Run, Slip, follows_a_command
from gridgames.homework.reading.grid import Grid
from gridgames.rules.grid import CELLS, HOME, NEIGHBOURS, START, Cell
from gridgames.rules.transcripts import CAR_MARK, HOME_MARK

CANNOT_SHOW = Finding(
    Rule.CANNOT_SHOW,
    "Grids cannot show that five potholes are hidden at random, that hitting one ends the game, "
    "that the car goes the way that was typed, or that bad input is refused. Play it to see those.",
)
_PLAY_AGAIN = re.compile(
    r"play(?:ing)? again|another (?:game|round)|(?:restart|replay|start over)\?|welcome to"
)
_NO = re.compile(r"(?m)(?:^|[?:)>] ?)no?$")
_POTHOLES = 5


def games_in(grids: list[Grid]) -> list[Run]:
    asked = [_plays_again(grid.text_before) for grid in grids]
    # Where a menu offers it at every turn, the words say nothing.
    is_menu = len(grids) > 2 and all(asked[1:])
    games: list[list[Grid]] = []
    for grid, was_asked in zip(grids, asked, strict=True):
        is_announced = follows_a_command(grid) or (was_asked and not is_menu)
        if not games or is_announced or _begins_game(games[-1][-1], grid):
            games.append([])
        games[-1].append(grid)
    return [
        Run.of(number, game, *_judge(game, is_again=number > 1 and not follows_a_command(game[0])))
        for number, game in enumerate(games, start=1)
    ]


def shortfalls_of(games: list[Run]) -> Iterator[Finding]:
    if len(games) == 1:
        yield Finding(Rule.ONE_GAME, "Only one game is played, so no reset is shown. Play again.")


def _plays_again(text: str) -> bool:
    text = text.lower()
    return bool(_PLAY_AGAIN.search(text)) and not _NO.search(text)


def _begins_game(before: Grid, grid: Grid) -> bool:
    """Many programs print no grid for a crash, so the car just turns up at the start again."""
    if before.misprint or grid.misprint:
        return False
    was, now = _cars(before), _cars(grid)
    if was == [HOME]:
        return now != [HOME] and 0 < len(now) < _POTHOLES
    if now != [START]:
        return False
    has_cleared = len(before.marks) - len(grid.marks) >= _POTHOLES - 1
    return has_cleared or len(was) != 1 or not _is_one_move(was[0], START)


def _judge(grids: list[Grid], is_again: bool) -> tuple[list[Cell], Slip | None]:
    route: list[Cell] = []
    ending = _ending(grids)
    for count, grid in enumerate(grids):
        if grid.misprint:
            return route, Slip(grid.misprint, grid)
        is_over = count >= ending
        cars = _cars(grid)
        if is_over and (not cars or len(cars) >= _POTHOLES):
            continue  # a crash or home is drawn over the car, or the potholes are X too
        slip = (
            _one_car(grid, cars, is_again)
            or (_one_move(grid, route[-1], cars[0]) if route else _start(grid, cars[0], is_again))
            or _home(grid, cars[0])
            or (None if is_over else _hidden_potholes(grid, route))
        )
        if slip:
            return route, slip
        if route[-1:] != cars:
            route += cars
    return route, None


def _ending(grids: list[Grid]) -> int:
    """From which grid on the game is over, and may show all: those where the car last stood."""
    first = len(grids) - 1
    while first and grids[first - 1].cells == grids[-1].cells:
        first -= 1
    if first and len(_cars(grids[first])) != 1:
        first -= 1  # a map of the potholes may follow the last move's grid
    stop = _cars(grids[first])
    while first and stop and _cars(grids[first - 1]) == stop:
        first -= 1
    return max(first, 1)


def _cars(grid: Grid) -> list[Cell]:
    return [CELLS[found.start()] for found in re.finditer(CAR_MARK, grid.cells)]


def _is_one_move(here: Cell, there: Cell) -> bool:
    return here == there or there in NEIGHBOURS[here]


def _one_car(grid: Grid, cars: list[Cell], is_again: bool) -> Slip | None:
    if not cars:
        message = "There is no X on the grid: is the car drawn as X after every move?"
        return Slip.at(grid, Rule.ONE_CAR, message)
    if len(cars) == 1:
        return None
    cause = "is the cell that the car leaves cleared?"
    if is_again and START in cars:
        cause = "are the grid and the car's position both reset on playing again?"
    return Slip.at(grid, Rule.ONE_CAR, f"There are {len(cars)} cars: {cause}", *cars[::-1])


def _start(grid: Grid, car: Cell, is_again: bool) -> Slip | None:
    if car == START:
        return None
    if is_again:
        cause = "is the car put back at the top left on playing again?"
        return Slip.at(grid, Rule.NO_RESET, f"The next game starts at {car.name}: {cause}", car)
    message = f"The car starts at {car.name}: is it put at the top left, and printed before a move?"
    return Slip.at(grid, Rule.START, message, car)


def _one_move(grid: Grid, here: Cell, there: Cell) -> Slip | None:
    if _is_one_move(here, there):
        return None
    cause = "does the program refuse every number but -1, 0 and 1, and stop the car at the edge?"
    message = f"The car moves {here.distance_to(there)[0]} cells at once: {cause}"
    return Slip.at(grid, Rule.LONG_MOVE, message, there, here)


def _home(grid: Grid, car: Cell) -> Slip | None:
    if strays := [at for at, mark in grid.marks.items() if mark == HOME_MARK and at != HOME]:
        message = f"Home is at {CELLS[strays[0]].name}: is ^ put at row 9, column 9 alone?"
        return Slip.at(grid, Rule.HOME, message, *strays)
    if car != HOME and grid.cells[HOME] != HOME_MARK:
        message = "There is no ^ at the bottom right: is home drawn, and kept clear of potholes?"
        return Slip.at(grid, Rule.HOME, message, HOME)
    return None


def _hidden_potholes(grid: Grid, route: list[Cell]) -> Slip | None:
    """A mark where the car has been is its trail."""
    marks = grid.marks
    shown = [at for at in marks if marks[at] not in (CAR_MARK, HOME_MARK) and at not in route]
    if not shown:
        return None
    cause = "is a pothole printed as an empty cell until the game is over?"
    message = f"A pothole, “{marks[shown[0]]}”, is in view during play: {cause}"
    return Slip.at(grid, Rule.POTHOLE_SHOWN, message, *shown)
