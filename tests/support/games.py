"""Boards that tests can know by heart."""

from gridgames.links.codes import encode
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.grid import CELLS, Direction
from gridgames.rules.mode import RECIPES, Mode


def cells(*numbers):
    return tuple(CELLS[number] for number in numbers)


def board(mode, *potholes, walk=()):
    return Board(
        frozenset(cells(*potholes)),
        shows_counts=RECIPES[mode].is_puzzle,
        walk=cells(*walk),
        mode=mode,
    )


def drawn(*potholes, start=0, home=99, shows_counts=True):
    return Board(frozenset(cells(*potholes)), CELLS[start], CELLS[home], shows_counts)


def without_headlights(drive):
    """As version 1.0 began it."""
    return drive._replace(has_headlights=False, seconds=None)


def driven(board, directions, has_headlights=True):
    drive = Drive.on(board) if has_headlights else without_headlights(Drive.on(board))
    for name in directions.split():
        drive = drive.move(Direction[name])
    return drive


def replay_address(game):
    return f"/r/{encode(game)}"


# Nine moves SE win the first, and three lose the second.
OPEN_ROAD = board(Mode.CLASSIC, 9, 27, 50, 72, 86)
TRAP = board(Mode.CLASSIC, 33, 5, 48, 61, 97)

# Row 1, column 1 counts one pothole, at row 2, column 2. The rest lie far to the south-west,
# so the first move lights the way home.
PUZZLE = board(Mode.EASY, 22, 60, 61, 62, 70, 71, 72, 80, 81, 82, 90, 91)

# The lights stop at once. The 1 at row 1, column 1 shows the pothole at row 2, column 2, and
# then the 1 beside it clears row 2, column 3. Row 0, column 4 is a pothole by an even chance.
ALLEY = board(Mode.EASY, 4, 22, 30, 45, 53, 57, 61, 66, 74, 78, 87, 92)

# The wanderer starts at row 0, column 5, comes west to column 2, and winds away south.
WINDING = (5, 4, 3, 2, 12, 13, 14, 15, 16, 17, 18, 28, 27, 26, 25, 24, 23, 33, 34, 35, 36, 37, 38)
ESCORT = board(Mode.GUIDED, 55, 60, 61, 62, 70, 71, 72, 80, 81, 82, walk=(*WINDING, 48, 47, 46))

# Z falls in the corner, with both its neighbours used.
BOXED_IN_AT_Z = cells(*range(49, 40, -1), *range(31, 37), *range(26, 21, -1), 12, 2, 1, 11, 10, 0)
