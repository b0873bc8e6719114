from hypothesis import assume, given

from gridgames.web.play.cell_look import drive_looks
from gridgames.web.replays.frames import drive_timeline
from tests.support import bots, strategies


@given(strategies.boards(), strategies.rngs)
def test_the_shortcuts_of_a_long_timeline_show_each_step_as_a_fresh_drawing_would(board, rng):
    def without_hints(looks):
        return [{name: it for name, it in look.data.items() if name != "hint"} for look in looks]

    assume(board.has_road_home and board.start.distance_to(board.home)[0] > 1)
    drive = bots.reckless(board, rng, moves=rng.choice([5, 70]), is_lucky=True)
    timeline = drive_timeline(drive)
    for number, then in list(enumerate(drive.replay()))[1::7]:
        assert without_hints(timeline.looks_at(number)) == without_hints(drive_looks(then.view()))
