from collections import Counter
from functools import reduce
from itertools import combinations
from operator import or_
from random import Random

import pytest

from gridgames.rules.drive import Drive
from gridgames.rules.grid import NEIGHBOURS
from gridgames.rules.mode import LEVELS, Mode
from gridgames.rules.outcome import Outcome
from gridgames.rules.steering import drive_to
from gridgames.solving.crash import crash_of
from gridgames.solving.dealer import deal
from gridgames.solving.hint import Reason, hint_for
from gridgames.solving.lessons import LESSONS
from gridgames.solving.par import par_of
from gridgames.solving.proof import Rule
from tests.support import bots, brute_force
from tests.support.brute_force import around
from tests.support.games import board, driven, without_headlights

FAR_AWAY = (60, 61, 62, 70, 71, 72, 80, 81, 82, 90, 91)


def assert_rings_suffice(steps, view, cell, as_pothole=False):
    for pair in (step for step in steps if step.rule is Rule.PAIR):
        assert view.counts[pair.counts[0]] > pair.potholes.bit_count(), "it must force something"
    rings = {count: view.counts[count] for step in steps for count in step.counts}
    assert brute_force.is_settled_by(rings, {*view.counts, view.home}, cell, as_pothole)


@pytest.mark.parametrize("mode", LEVELS)
def test_on_500_boards_every_hints_rings_prove_it_and_hints_alone_make_par(mode):
    rng, rules = Random(mode.value), set()
    for _ in range(500):
        drive = Drive.on(deal(mode, rng))
        while not drive.is_over:
            view = drive.view()
            hint = hint_for(view)
            if hint.reason is not Reason.HOME:
                assert_rings_suffice(hint.steps, view, hint.cell)
                rules |= {step.rule for step in hint.steps}
            drive = drive_to(drive, hint.cell)
        assert (drive.outcome, drive.fog_cells) == (Outcome.WON, par_of(drive.board))
    assert (Rule.SUPPOSE in rules) == (mode is Mode.EXPERT)


def test_the_judge_refuses_a_proof_that_lacks_its_first_step():
    view = driven(LESSONS[2].board, "SE").view()
    hint = hint_for(view)
    with pytest.raises(AssertionError):
        assert_rings_suffice(hint.steps[1:], view, hint.cell)


@pytest.mark.parametrize("has_headlights", [True, False])
def test_after_lucky_guesses_a_hint_is_still_a_whole_proof(has_headlights):
    rng = Random(1)
    for _ in range(30):
        drive = bots.reckless(deal(Mode.HARD, rng), rng, moves=40, is_lucky=True)
        steps = (drive if has_headlights else without_headlights(drive)).replay()
        for view in (then.view() for then in steps):
            if not (view.is_over or view.is_home_in_reach):
                hint = hint_for(view)
                assert_rings_suffice(hint.steps, view, hint.cell)


def test_no_proof_is_longer_than_two_counts_where_two_would_do():
    rng, short = Random(2), 0
    for _ in range(4):
        for then in bots.by_hints(deal(Mode.HARD, rng)).replay():
            view = then.view()
            if view.is_home_in_reach:
                continue
            hint, clear = hint_for(view), {*view.counts, view.home}
            if any(
                brute_force.is_settled_by({at: view.counts[at] for at in pair}, clear, hint.cell)
                for pair in combinations((at for at in view.counts if around(at) - clear), 2)
                if hint.cell in around(pair[0]) | around(pair[1])
            ):
                short += 1
                assert len({at for step in hint.steps for at in step.counts}) <= 2
    assert short > 50


@pytest.mark.parametrize("mode", LEVELS)
def test_every_step_of_a_proof_finds_something_that_no_other_does_and_that_is_used(mode):
    rng = Random(4)
    for _ in range(25):
        drive = Drive.on(deal(mode, rng))
        while not drive.is_over:
            hint = hint_for(drive.view())
            found_before = 0
            for number, step in enumerate(hint.steps, start=1):
                used = reduce(or_, (later.given for later in hint.steps[number:]), 1 << hint.cell)
                assert (step.clear | step.potholes) & used & ~found_before
                found_before |= 0 if step.is_supposed else step.clear | step.potholes
            drive = drive_to(drive, hint.cell)


def test_a_crash_has_the_proof_of_its_pothole_or_of_a_safe_cell():
    rng, kinds = Random(3), Counter()
    for _ in range(200):
        careful = bots.by_par(deal(rng.choice(LEVELS), rng))
        drive = careful.resumed(rng.randrange(1, len(careful.moves)))
        view = drive.view()
        in_reach = [cell for cell in sorted(drive.board.potholes) if NEIGHBOURS[cell] & drive.seen]
        if view.is_home_in_reach or not in_reach:
            continue
        crash = crash_of(drive_to(drive, rng.choice(in_reach)))
        kinds[bool(crash.shown_by)] += 1
        if crash.shown_by:
            assert_rings_suffice(crash.shown_by, view, crash.cell, as_pothole=True)
        else:
            assert_rings_suffice(crash.instead.steps, view, crash.instead.safe_cell)
    assert min(kinds[True], kinds[False]) > 20


def test_flags_change_no_hint():
    drive = driven(LESSONS[2].board, "SE")
    hint = hint_for(drive.view())
    assert hint_for(drive.toggle_flag(hint.cell).view()) == hint


def test_a_handmade_board_that_needs_a_guess_gets_an_honest_hint():
    hint = hint_for(driven(board(Mode.EASY, 2, 20, *FAR_AWAY[:9], 22), "E S W").view())
    assert (hint.reason, hint.safe_cell) == (Reason.BEST_GUESS, None)


def test_a_handmade_board_with_no_road_says_so():
    walled_in = board(Mode.EASY, 2, 12, 22, 21, 20, *FAR_AWAY[:7])
    assert hint_for(driven(walled_in, "E S W").view()).reason is Reason.NO_ROAD
