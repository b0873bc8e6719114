"""Slow, plain answers to check the solver against. It imports nothing from gridgames."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product


@cache
def around(cell):
    row, column = divmod(cell, 10)
    near = product(range(row - 1, row + 2), range(column - 1, column + 2))
    return frozenset(r * 10 + c for r, c in near if 0 <= r <= 9 and 0 <= c <= 9) - {cell}


def risks(room, total, counts):
    """For each cell of the room, the share of all fitting boards with a pothole there."""
    seen = [(around(cell), count) for cell, count in counts.items()]
    boards = [
        board
        for board in combinations(set(room) - set(counts), total)
        if all(len(cells.intersection(board)) == count for cells, count in seen)
    ]
    return {cell: Fraction(sum(cell in board for board in boards), len(boards)) for cell in room}


def comparisons_on_foot(potholes):
    """Drive over proved ground, trying every filling of one count's cells, or else of two."""
    known = {0: False, 1: False, 10: False, 11: False, 99: False}
    visited, comparisons = {0}, 0
    while True:
        while (
            new := {n for cell in visited for n in around(cell) if known.get(n) is False} - visited
        ):
            visited |= new
        if 99 in visited:
            return comparisons
        clues = [around(cell) for cell in visited if around(cell) - known.keys()]
        proved = _forced([(clue,) for clue in clues], known, potholes)
        if not proved:
            comparisons += 1
            pairs = [(a, b) for a, b in combinations(clues, 2) if a & b - known.keys()]
            proved = _forced(pairs, known, potholes)
        assert proved, "this board needs a guess"
        known |= proved


def _forced(groups, known, potholes):
    found = {cell for cell, is_pothole in known.items() if is_pothole}
    proved = {}
    for clues in groups:
        hidden = set().union(*clues) - known.keys()
        fillings = [
            set(filling)
            for size in range(len(hidden) + 1)
            for filling in combinations(hidden, size)
            if all(len(clue & found.union(filling)) == len(clue & potholes) for clue in clues)
        ]
        for cell in hidden:
            if len(answers := {cell in filling for filling in fillings}) == 1:
                proved[cell] = answers.pop()
    return proved


def is_settled_by(counts, clear, cell, as_pothole=False):
    """Whether these counts alone, with these cells clear, leave the cell only one way to be."""
    clues = [(around(at) - clear, count) for at, count in counts.items()]

    def can_fill(waiting, potholes, decided):
        if not waiting:
            return True
        cells, count = clue = min(waiting, key=lambda clue: len(clue[0] - decided))
        rest = [other for other in waiting if other is not clue]
        needed = count - len(cells & potholes)
        return needed >= 0 and any(
            can_fill(rest, potholes.union(more), decided | cells)
            for more in combinations(cells - decided, needed)
        )

    return not can_fill(clues, set() if as_pothole else {cell}, {cell})
