from random import Random

import pytest

from gridgames.rules.grid import CELLS, HOME, NEIGHBOURS
from gridgames.rules.mode import Mode
from gridgames.rules.outcome import Outcome
from gridgames.rules.refusal import Refused
from gridgames.rules.steering import drive_to
from gridgames.solving.dealer import deal
from tests.support import bots
from tests.support.games import OPEN_ROAD, PUZZLE, cells, driven


def test_a_tap_takes_the_shortest_way_over_safe_unflagged_ground():
    rng = Random(1)
    for _ in range(100):
        drive = rng.choice(list(bots.by_hints(deal(Mode.EASY, rng)).replay())[:-1])
        marked = sorted(drive.view().marked_clear - {HOME})
        for cell in rng.sample(marked, len(marked) // 8):
            drive = drive.toggle_flag(cell)
        ground = (drive.visited | set(marked)) - drive.flags
        in_reach = {near for cell in drive.seen for near in NEIGHBOURS[cell]}
        target = rng.choice(sorted(in_reach - drive.flags - {drive.car}))
        ground |= {target}

        reached, fewest = {drive.car}, 0
        while target not in reached and fewest < 100:
            reached |= {near for cell in reached for near in NEIGHBOURS[cell]} & ground
            fewest += 1
        if target not in reached:
            with pytest.raises(Refused, match="blocked"):
                drive_to(drive, target)
            continue
        after = drive_to(drive, target)
        assert (after.car, len(after.moves) - len(drive.moves)) == (target, fewest)
        assert after.visited <= ground


@pytest.mark.parametrize(
    ("board", "cell", "reason"),
    [(PUZZLE, 22, "not-marked"), (PUZZLE, 0, "here"), (OPEN_ROAD, 22, "not-next-door")],
)
def test_a_stray_tap_is_refused(board, cell, reason):
    with pytest.raises(Refused, match=reason):
        drive_to(driven(board, ""), CELLS[cell])


def test_a_long_way_stops_at_the_move_limit():
    drive = driven(PUZZLE, "E W " * 997 + "E E E E E")
    assert len(drive_to(drive, CELLS[0]).moves) == 2000


def test_one_tap_reaches_the_fog_beside_lit_ground_but_no_deeper():
    drive = driven(PUZZLE, "E")
    assert drive_to(drive, CELLS[60]).outcome is Outcome.LOST
    with pytest.raises(Refused, match="not-marked"):
        drive_to(drive, CELLS[70])


def test_flags_that_wall_the_way_off_are_named():
    drive = driven(PUZZLE, "E W")
    for cell in cells(2, 10, 11, 12):
        drive = drive.toggle_flag(cell)
    with pytest.raises(Refused, match="blocked"):
        drive_to(drive, CELLS[5])
