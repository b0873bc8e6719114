"""Playing boards that no dealer would make."""

import pytest

from tests.support.games import drawn, replay_address
from tests.support.player import Player


@pytest.fixture
def play(make_app):
    return lambda board: Player(make_app()).open(replay_address(board))


@pytest.mark.parametrize(
    ("board", "warning"),
    [
        (drawn(1, 55), "may need a guess"),
        (drawn(55, shows_counts=False), "may need a guess"),
        (drawn(88, 89, 98), "no road home"),
    ],
)
def test_an_unfair_board_tells_its_player_from_first_to_last(play, board, warning):
    player = play(board)
    assert warning in player.text(".news")
    assert "Par" not in player.text(".dash")
    assert warning in player.drive("S").text("#game")
    assert warning in player.press("quit").text("#game")


def test_a_fair_one_is_won_by_hints_and_reviewed_like_any_other(play):
    player = play(drawn(95, 77, 69, start=99, home=64))
    assert "guess" not in player.text("#game")
    assert player.cells("[data-heading=NW]") == [99]
    while player.state == "playing":
        player.tap(*player.press("hint").press("hint").cells("[data-hint=safe]"))
    assert player.state == "won"
    assert player.page.select_one("#score").has_attr("data-par")
    player.open(f"{player.replay_link}?step=99")
    assert player.page.select_one("#verdict")["data-guesses"] == "0"


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (drawn(), "has no potholes"),
        (drawn(33, shows_counts=False), "past 1 hidden pothole. No counts"),
        (drawn(1, 10, home=11), "Home is next door"),
    ],
)
def test_the_welcome_is_true_of_the_board(play, board, words):
    assert words in play(board).text(".news")
