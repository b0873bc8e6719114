"""The two rules, the exact risks and the review, against brute force on small boards."""

from random import Random

import pytest

from gridgames.rules.board import Board
from gridgames.rules.grid import CELLS, NEIGHBOURS
from gridgames.rules.masks import cells_in, mask_of
from gridgames.rules.mode import Mode
from gridgames.solving import review as reviewer
from gridgames.solving.dealer import deal
from gridgames.solving.knowledge import Knowledge
from gridgames.solving.review import review
from tests.support import bots, brute_force, games

# A 4x5 corner, less the start and its neighbours. Brute force needs the rest known to be clear.
ROOM = [cell for cell in CELLS if cell.row < 4 and cell.column < 5 and cell not in (0, 1, 10, 11)]


@pytest.fixture
def small_drive(monkeypatch):
    outside = mask_of(set(CELLS) - set(ROOM))
    monkeypatch.setattr(Knowledge, "at_start", classmethod(lambda cls, home: cls(clear=outside)))
    monkeypatch.setattr(reviewer, "review", review.__wrapped__)

    def drive(seed):
        rng = Random(seed)
        board = Board(frozenset(rng.sample(ROOM, rng.randint(2, 5))), shows_counts=True)
        drive = bots.reckless(board, rng, moves=25, is_lucky=seed % 3 > 0)
        return drive if seed % 2 else games.without_headlights(drive).replayed()

    return drive


def test_the_two_rules_never_prove_what_some_board_contradicts(small_drive):
    proofs = 0
    for seed in range(100):
        view = small_drive(seed).view()
        known = Knowledge.of(view).concluded()
        risks = brute_force.risks(ROOM, view.pothole_count, view.counts)
        assert all(risks.get(cell, 0) == 0 for cell in cells_in(known.clear))
        assert all(risks[cell] == 1 for cell in cells_in(known.potholes))
        proofs += known.potholes.bit_count()
    assert proofs > 100


def test_a_review_gives_the_exact_risk_of_every_new_cell(small_drive):
    guesses = clever_moves = 0
    for seed in range(300):
        drive = small_drive(seed)
        steps = list(drive.replay())
        judgements = reviewer.review(drive).judgements
        new = [n for n in range(1, len(steps)) if steps[n].car not in steps[n - 1].seen]
        assert list(judgements) == new
        for number, judgement in judgements.items():
            view, cell = steps[number - 1].view(), steps[number].car
            if cell not in ROOM:
                assert judgement.risk == 0
                continue
            risks = brute_force.risks(ROOM, view.pothole_count, view.counts)
            assert judgement.risk == risks[cell]
            if judgement.is_guess:
                guesses += 1
                in_reach = {n for c in view.counts for n in NEIGHBOURS[c]} - view.counts.keys()
                assert judgement.instead in ({n for n in in_reach if not risks.get(n)} or {None})
            else:
                by_rules = Knowledge.of(view).concluded()
                clever_moves += not by_rules.clear >> cell & 1
    assert guesses > 100
    assert clever_moves > 0, "some moves must be proved only by counting whole boards"


def test_the_first_guess_beside_a_1_is_one_in_five():
    judgement = review(games.driven(games.PUZZLE, "SE SE", has_headlights=False)).judgements[2]
    assert judgement.risk == pytest.approx(1 / 5)
    assert judgement.instead in (1, 10)


def test_a_review_gives_up_at_its_bound(monkeypatch):
    drive = bots.reckless(deal(Mode.HARD, Random(1)), Random(1), moves=200, is_lucky=True)
    assert review.__wrapped__(drive).guesses > 5
    monkeypatch.setattr(reviewer, "STEP_LIMIT", 50)
    assert review.__wrapped__(drive) is None
