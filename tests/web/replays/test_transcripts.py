import pytest

from tests.support.games import PUZZLE, TRAP, driven, replay_address


def test_a_classic_replay_has_a_transcript_that_shows_potholes_only_at_the_end(watcher):
    response = watcher.open(replay_address(driven(TRAP, "SE SE SE")) + "/transcript.txt").response
    *playing, last, ending = response.text.split("\n\n")
    assert response.mimetype == "text/plain"
    assert [grid.replace("\n", "").index("X") for grid in playing[::2]] == [0, 11, 22]
    assert playing[0] == "X_________\n" + "__________\n" * 8 + "_________^"
    assert playing[1::2] == ["Move SE"] * 3
    assert "O" not in "".join(playing)
    marks = {place: mark for place, mark in enumerate(last.replace("\n", "")) if mark != "_"}
    assert marks == {5: "O", 33: "X", 48: "O", 61: "O", 97: "O", 99: "^"}
    assert ending == "You hit a pothole.\n"


@pytest.mark.parametrize("game", [TRAP, driven(PUZZLE, "SE SE")], ids=["unplayed", "puzzle"])
def test_nothing_else_has_one(watcher, game):
    assert watcher.open(replay_address(game) + "/transcript.txt").response.status_code == 404
