import re
from random import Random

import pytest

from gridgames.rules.mode import Mode
from gridgames.solving import review as reviewer
from gridgames.solving.dealer import deal
from tests.support.games import PUZZLE, driven, replay_address


@pytest.fixture
def puzzler(player, rig):
    rig(PUZZLE)
    return player.open("/puzzle/easy")


def counts(player):
    return {cell: int(player.board[cell]["data-count"]) for cell in player.cells("[data-count]")}


@pytest.mark.parametrize(("level", "potholes"), [("easy", 12), ("medium", 17), ("hard", 22)])
def test_each_level_says_how_many_potholes_it_has(player, level, potholes):
    player.open(f"/puzzle/{level}")
    assert f"{potholes} potholes" in player.text("#game")
    assert (counts(player), player.cells("[data-clear]")) == ({0: 0}, [1, 10, 11])
    assert "always clear" in player.text("#rules")
    assert len(player.press("quit").potholes) == potholes


def test_visited_cells_show_counts_and_zeros_mark_their_neighbours(puzzler):
    puzzler.drive("E S")
    assert counts(puzzler) == {0: 0, 1: 0, 11: 1}
    assert puzzler.cells("[data-clear]") == [2, 10, 12]
    assert puzzler.status == "The car is at row 1, column 1. It touches 1 pothole."


def test_a_tap_drives_far_in_one_turn_and_replays_as_single_moves(puzzler):
    puzzler.drive("E E E").tap(10)
    assert (puzzler.car, puzzler.turn) == (10, 4)
    assert len(puzzler.open(puzzler.press("quit").replay_link).page.select("#steps li")) == 7


def test_an_unmarked_cell_is_entered_only_from_next_door(puzzler):
    assert "only from next door" in puzzler.tap(22).status
    assert puzzler.tap(11).tap(22).state == "lost"


@pytest.mark.parametrize(("row", "column"), [("10", "1"), ("-1", "1"), ("", ""), ("1", "²")])
def test_a_cell_off_the_board_is_explained(puzzler, row, column):
    assert "0 to 9" in puzzler.press("cell", row=row, column=column, do="drive").status


def test_the_car_refuses_a_flagged_cell_until_the_flag_comes_off(puzzler):
    puzzler.drive("SE").tap(22, "flag")
    assert (puzzler.cells("[data-flag]"), puzzler.status) == ([22], "Flagged row 2, column 2.")
    assert "is flagged" in puzzler.drive("SE").status
    assert "is flagged" in puzzler.tap(22).status
    assert "takes no flag" in puzzler.tap(0, "flag").status
    assert puzzler.tap(22, "flag").drive("SE").state == "lost"


def test_a_hint_points_then_explains_and_counts_once(puzzler):
    puzzler.drive("E E S W W S E")
    puzzler.tap(3).tap(4).tap(13).tap(14).tap(24).tap(23)
    puzzler.press("hint")
    (count,) = puzzler.cells("[data-hint=count]")
    assert f"at row {count // 10}, column {count % 10}" in puzzler.status
    assert not puzzler.cells("[data-hint=safe]")

    answer = puzzler.press("hint").status
    (safe,) = puzzler.cells("[data-hint=safe]")
    assert answer.endswith(f"so row {safe // 10}, column {safe % 10} is clear.")
    assert puzzler.press("hint").status == answer
    assert "1 hint" in puzzler.press("quit").page.select_one("#replay-share")["data-text"]
    puzzler.open(puzzler.replay_link).follow("Last")
    assert "Asked for a hint" in puzzler.status
    assert "1 hint" in puzzler.text("#verdict")


def test_a_hard_puzzle_is_won_by_doing_what_the_hints_say(watcher):
    watcher.open(replay_address(deal(Mode.HARD, Random(3))))
    said = ""
    while watcher.state == "playing":
        said += watcher.press("hint").press("hint").status
        row, column = re.search(r"row (\d), column (\d) is clear", watcher.status).groups()
        watcher.press("cell", row=row, column=column, do="drive")
    assert watcher.state == "won"
    assert "already touches the pothole at row" in said
    assert "in the striped cells" in said
    verdict = watcher.open(watcher.replay_link).follow("Last").page.select_one("#verdict")
    assert verdict["data-guesses"] == "0"


def test_a_loss_shows_at_once_what_could_have_been_known(puzzler):
    puzzler.drive("SE SE")
    assert "a guess, with a risk of 20%. Row 0, column 1 was known" in puzzler.status
    assert puzzler.cells("[data-hint=safe]") == [1]


def test_a_replay_marks_new_cells_and_gives_its_verdict_last(watcher):
    watcher.open(replay_address(driven(PUZZLE, "SE NW SE SE")))
    assert not watcher.page.select("#verdict")
    steps = [step.text for step in watcher.follow("Last").page.select("#steps li")]
    assert [("proved" in step, "guess" in step) for step in steps[1:]] == [
        (True, False),
        (False, False),
        (False, False),
        (False, True),
    ]
    assert watcher.text("#verdict") == "Pothole after 4 moves, 1 guess, 0 hints."


def test_past_the_bound_a_replay_opens_and_says_it_was_not_reviewed(watcher, monkeypatch):
    monkeypatch.setattr(reviewer, "STEP_LIMIT", 0)
    watcher.open(replay_address(driven(PUZZLE, "SE W E W E SE")))
    assert "not reviewed" in watcher.text("main")
    assert not watcher.follow("Last").page.select_one("#verdict").has_attr("data-guesses")


def test_the_classic_game_gives_no_hints(player):
    assert "for the puzzles" in player.open("/").press("compass", do="hint").status
