"""Forms that arrive twice, late, or with no cookie."""

from tests.support.games import OPEN_ROAD, TRAP
from tests.support.player import Player


def test_one_form_sent_twice_is_one_move(player, rig):
    rig(OPEN_ROAD)
    player.open("/")
    for cell in (11, 22):
        form = player.form("compass", direction="SE")
        assert player.submit(form).submit(form).car == cell


def test_the_fatal_move_sent_twice_is_one_result(player, rig):
    rig(TRAP)
    form = player.open("/").drive("SE SE").form("compass", direction="SE")
    assert player.submit(form).submit(form).status.startswith("OH NO! POTHOLE!")
    assert len(player.open("/record").page.select("#latest li")) == 1


def test_a_tab_that_is_behind_moves_nothing_and_catches_up(player, rig):
    rig(OPEN_ROAD)
    behind = player.open("/").drive("E").another_tab()
    player.drive("E E")
    assert behind.drive("S").car == 3
    assert "out of date" in behind.status
    assert behind.drive("S").car == 13


def test_an_old_games_form_cannot_move_a_new_one_even_on_the_right_turn(player, rig):
    rig(OPEN_ROAD)
    action, old = player.open("/").drive("E").form("compass", direction="S")
    player.press("quit").press("again", again="yes")
    assert player.submit((action, old | {"turn": player.turn})).car == 0


def test_blocked_cookies_are_explained(app):
    player = Player(app, use_cookies=False).open("/").drive("SE")
    assert "cookies are off" in player.status


def test_a_real_game_with_no_session_is_explained(app, player):
    form = player.open("/puzzle/easy").drive("SE").form("compass", direction="N")
    stranger = Player(app).submit(form)
    assert "cookies are off or it has expired" in stranger.status
    assert stranger.session_id is None
