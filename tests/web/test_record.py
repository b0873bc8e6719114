import pytest

from tests.support.games import OPEN_ROAD, PUZZLE

pytestmark = pytest.mark.one_store


def test_the_record_counts_each_mode_and_links_the_latest_games(player, rig):
    player.open("/puzzle/hard").press("quit")
    rig(OPEN_ROAD)
    link = player.open("/").press("quit").press("again", again="yes").drive("SE " * 9).replay_link
    player.open("/record")
    assert "Classic 2 1 Easy puzzle 0 0 Medium puzzle 0 0 Hard puzzle 1 0" in player.text(
        "#tallies"
    )
    assert player.text("#latest li") == "Classic Home 9 moves"
    assert f"{link}?step=0".endswith(player.page.select_one("#latest a")["href"])


def test_only_the_ten_latest_games_are_listed(player):
    player.open("/")
    for _ in range(12):
        player.press("quit").press("again", again="yes")
    assert len(player.open("/record").page.select("#latest li")) == 10
    assert "Classic 12 0" in player.text("#tallies")


def test_erasing_clears_the_results_and_keeps_games_in_play(player):
    player.open("/puzzle/easy").drive("SE").open("/").press("quit")
    erase = player.open("/record").form("erase")
    assert "Your record is empty" in player.submit(erase).text("main")
    assert "Classic 0 0" in player.submit(erase).text("#tallies")
    assert player.open("/puzzle/easy").car == 11


def test_an_old_page_erases_no_newer_results(player):
    erase = player.open("/").press("quit").open("/record").form("erase")
    player.open("/guided").press("quit").submit(erase)
    assert len(player.page.select("#latest li")) == 2


def test_the_record_keeps_each_levels_best_against_par(player, rig):
    rig(PUZZLE)
    player.open("/puzzle/easy")
    for hints in (1, 0, 1):
        player.drive("E").press("hint") if hints else player.drive("E")
        player.tap(99).press("again", again="yes")
    best = player.open("/record").text("#best")
    assert best == "Easy puzzle Home, on par 0 fog cells (par 0), 0 guesses, 0 hints"
    assert player.text("#latest").count("1 hint") == 2
