"""The Wandering Player: a random walk that writes A to Z and never uses a cell twice."""

from collections.abc import Sequence
from random import Random
from string import ascii_uppercase as LETTERS

from gridgames.rules.grid import CELLS, SIZE, Cell, Direction

# The cells of A, B, C and so on.
Walk = tuple[Cell, ...]

STEPS = {Direction.N: "up", Direction.S: "down", Direction.W: "left", Direction.E: "right"}

_SIDES = tuple(
    tuple(side for step in STEPS if (side := cell.toward(step)) is not None) for cell in CELLS
)


def choices(walk: Sequence[Cell]) -> list[Cell]:
    """Where the next letter may go: nowhere after Z, or when the wanderer is trapped."""
    if reached_z(walk):
        return []
    return [side for side in _SIDES[walk[-1]] if side not in walk]


def wander(rng: Random) -> Walk:
    walk = [rng.choice(CELLS)]
    while free := choices(walk):
        walk.append(rng.choice(free))
    return tuple(walk)


def reached_z(walk: Sequence[Cell]) -> bool:
    return len(walk) == len(LETTERS)


def last_letter(walk: Walk) -> str:
    return LETTERS[len(walk) - 1]


def letters_of(walk: Walk) -> dict[Cell, str]:
    return dict(zip(walk, LETTERS, strict=False))


def transcript(walk: Walk) -> str:
    """The grid after each letter, with a blank line between grids."""
    matrix = [["."] * SIZE for _ in range(SIZE)]
    grids = []
    for cell, letter in letters_of(walk).items():
        matrix[cell.row][cell.column] = letter
        grids.append("".join("".join(row) + "\n" for row in matrix))
    return "\n".join(grids)
