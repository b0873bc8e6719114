import re

import pytest

from tests.support.games import ESCORT, driven, replay_address
from tests.support.player import Player

pytestmark = pytest.mark.one_store


def letters(player):
    return {cell: player.board[cell]["data-letter"] for cell in player.cells("[data-letter]")}


def test_the_wanderer_comes_out_after_the_first_move(player, rig):
    rig(ESCORT)
    assert "wanderer appears once you move" in player.open("/guided").status
    assert letters(player) == {}
    assert letters(player.drive("S S")) == {5: "A", 4: "B"}
    assert player.status.endswith("The wanderer writes B at row 0, column 4.")
    assert not player.cells("[data-count]")


def test_no_letter_reaches_the_browser_before_it_is_placed(app, rig):
    def page(board):
        rig(board)
        text = Player(app).open("/guided").drive("S S").response.text
        return re.sub('"game" value="\\w+"', "", text)

    assert page(ESCORT) == page(ESCORT._replace(walk=ESCORT.walk[:2] + ESCORT.walk[6:]))


def test_after_a_meeting_the_potholes_stay_in_sight(player, rig):
    rig(ESCORT)
    assert player.open("/guided").drive("E E").potholes == set()
    assert "You meet the wanderer" in player.drive("E").status
    assert (player.board[3].text, player.board[3]["data-letter"]) == ("X", "C")
    assert (player.drive("W W").state, player.potholes) == ("playing", ESCORT.potholes)

    player.open(player.press("quit").replay_link + "?step=2")
    assert (letters(player), player.potholes) == ({5: "A", 4: "B"}, set())
    assert "They meet" in player.follow("Next").status
    assert player.potholes == ESCORT.potholes
    assert "Guided drive 1 0" in player.open("/record").text("#tallies")


def test_the_wanderer_goes_off_and_its_letters_stay(watcher, rig):
    rig(ESCORT)
    watcher.open("/guided").drive("S N " * 13 + "S")
    assert "goes off into the fog" in watcher.status
    assert (len(letters(watcher)), watcher.cells("[data-wanderer]")) == (26, [])


def test_the_line_that_says_what_to_do_stays_until_the_meeting(player, rig):
    rig(ESCORT)
    for direction in ("E", "N", "E"):
        assert "Meet it" in player.open("/guided").drive(direction).text(".how")
    assert player.drive("E").text(".how") == ""


def test_a_replay_tells_the_meeting_in_order_marks_it_and_says_when_the_wanderer_leaves(watcher):
    watcher.open(replay_address(driven(ESCORT, "S NE E E " + "W E " * 12).quit()) + "?step=4")
    assert watcher.status == (
        "E to row 0, column 3. They meet, and it points out every pothole! "
        "The wanderer writes D at row 0, column 2."
    )
    assert watcher.follow("Next").cells("[data-meeting]") == [3]
    steps = watcher.follow("Last").page.select("#steps li")
    assert [n for n, step in enumerate(steps) if step.get("data-mark") == "meeting"] == [4]
    assert [n for n, step in enumerate(steps) if "goes off" in step.text] == [27]
