"""Expert boards are too rare to find while a player waits, so they come from a bank.

`experts.txt` has a board on each line, as a mask in hex. `expert_search.py` makes it.
"""

from functools import cache
from importlib.resources import files
from random import Random

from gridgames.rules.board import Board
from gridgames.rules.grid import CELLS, SIZE
from gridgames.rules.masks import Mask, cells_in
from gridgames.rules.mode import Mode


def draw_from_bank(rng: Random) -> Board:
    board = expert_board(rng.choice(bank()))
    return mirrored(board) if rng.random() < 0.5 else board


@cache
def bank() -> list[Mask]:
    lines = files(__package__).joinpath("experts.txt").read_text().split()
    return [int(line, 16) for line in lines]


def expert_board(potholes: Mask) -> Board:
    return Board(frozenset(cells_in(potholes)), shows_counts=True, mode=Mode.EXPERT)


def mirrored(board: Board) -> Board:
    """Along the diagonal, which keeps the start, home and all the reasoning."""
    potholes = frozenset(CELLS[cell.column * SIZE + cell.row] for cell in board.potholes)
    return board._replace(potholes=potholes)
