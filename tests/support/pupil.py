"""A solver that knows only the ideas that it is given. It imports nothing from gridgames."""

from itertools import permutations

from tests.support.brute_force import around


def wins(board, ideas):
    """Each idea takes the clues and yields (cell, is a pothole). Says whether they get it home."""
    return times_stuck(board, ideas, way_out=lambda _: ()) is not None


def times_stuck(board, ideas, way_out):
    """How often the ideas ran dry, or None if the way out did too."""
    stuck = 0
    known = {board.start: False, board.home: False}
    seen = {board.start}
    while not seen & around(board.home):
        clues = {}
        for cell in seen:
            if hidden := around(cell) - known.keys():
                count = len(around(cell) & board.potholes)
                found = sum(known.get(near, False) for near in around(cell))
                clues[cell] = Clue(count, count - found, hidden)
        if not (news := dict(pair for idea in ideas for pair in idea(clues))):
            stuck += 1
            if not (news := dict(way_out(clues))):
                return None
        assert all((cell in board.potholes) == is_pothole for cell, is_pothole in news.items())
        known |= news
        seen |= {cell for cell, is_pothole in news.items() if not is_pothole}
    return stuck


class Clue:
    def __init__(self, count, needs, hidden):
        self.count, self.needs, self.hidden = count, needs, hidden


def _singles(clues, highest):
    for clue in clues.values():
        if clue.count <= highest and clue.needs in (0, len(clue.hidden)):
            yield from ((cell, clue.needs > 0) for cell in clue.hidden)


def _pairs(clues, is_known):
    for one, other in permutations(clues.values(), 2):
        own, others = one.hidden - other.hidden, other.hidden - one.hidden
        is_tight = one.hidden & other.hidden and one.needs - len(own) == other.needs
        if is_tight and is_known(one, other):
            yield from ((cell, True) for cell in own)
            yield from ((cell, False) for cell in others)


def zeros(clues):
    return _singles(clues, 0)


def ones(clues):
    return _singles(clues, 1)


def any_count(clues):
    return _singles(clues, 8)


def one_one(clues):
    return _pairs(
        clues, lambda one, other: (one.count, other.count, one.needs, other.needs) == (1, 1, 1, 1)
    )


def one_two(clues):
    return _pairs(
        clues, lambda one, other: (one.count, other.count, one.needs, other.needs) == (2, 1, 2, 1)
    )


def one_two_one(clues):
    """Three counts in a line, each with three cells of fog on the one side."""
    for middle, two in clues.items():
        for stride in (1, 10):
            sides = [clues.get(middle - stride), clues.get(middle + stride)]
            if all(sides) and [
                (it.count, it.needs, len(it.hidden)) for it in (sides[0], two, sides[1])
            ] == [(1, 1, 3), (2, 2, 3), (1, 1, 3)]:
                fog = sorted(sides[0].hidden | two.hidden | sides[1].hidden)
                if fog == list(range(fog[0], fog[0] + 5 * stride, stride)):
                    yield from zip(fog, (False, True, False, True, False), strict=True)


def pairs_as_shown(clues):
    return _pairs(clues, lambda *both: all(clue.needs == clue.count for clue in both))


def any_pair(clues):
    return _pairs(clues, lambda *_: True)


def what_if(clues):
    for cell in set().union(*(clue.hidden for clue in clues.values())):
        for is_pothole in (True, False):
            if _breaks(clues.values(), {cell: is_pothole}):
                yield cell, not is_pothole


def _breaks(clues, supposed):
    size = 0
    while size < (size := len(supposed)):
        for clue in clues:
            hidden = clue.hidden - supposed.keys()
            needs = clue.needs - sum(supposed.get(cell, False) for cell in clue.hidden)
            if not 0 <= needs <= len(hidden):
                return True
            if needs in (0, len(hidden)):
                supposed |= dict.fromkeys(hidden, needs > 0)
    return False
