import pytest

from tests.support.player import Player


def link_from(player):
    return player.open("/record").press("move-out").text("#transfer-link")


def games_on(device):
    return len(device.open("/record").page.select("#latest li"))


@pytest.fixture
def borrowed(app, player):
    player.open("/").press("quit")
    return Player(app).open(link_from(player)).press("move-in")


def test_erasing_a_shared_record_warns_on_both_devices(player, borrowed):
    for device in (player, borrowed):
        assert "other devices too" in device.open("/record").text("#erase")
    borrowed.press("erase")
    assert games_on(player) == 0


def test_a_page_that_did_not_warn_erases_nothing(player):
    erase = player.open("/").press("quit").open("/record").form("erase")
    assert not player.page.select("#shared, #forget, #forget-others")
    link_from(player)
    assert "was not erased" in player.submit(erase).text(".notice")
    assert games_on(player) == 1


def test_a_forgotten_device_starts_afresh_and_the_other_keeps_everything(player, borrowed):
    form = borrowed.form("forget")
    assert "is forgotten" in borrowed.submit(form).text(".notice")
    assert (games_on(borrowed), games_on(player)) == (0, 1)
    borrowed.open("/guided").press("quit").submit(form)
    assert (games_on(borrowed), games_on(player)) == (1, 1), "an old form leaves a new record be"


def test_forgetting_the_others_shuts_out_their_cookies_and_unused_links(app, player, borrowed):
    waiting = Player(app).open(link_from(player))
    form = player.open("/record").form("forget-others")
    for _ in range(2):
        assert "this device alone" in player.submit(form).text(".notice")
    assert (games_on(player), games_on(borrowed)) == (1, 0)
    assert waiting.press("move-in").response.status_code == 410
    assert player.open("/puzzle/easy").drive("E").reload().car == 1


def test_a_lost_answer_never_shuts_out_the_device_that_asked(player, borrowed):
    action, _ = player.open("/record").form("forget-others")
    player.another_tab().client.post(action)
    assert games_on(player) == 1
    second_request = player.client.post(action).location
    player.another_tab().client.post(second_request)
    assert (games_on(player), games_on(borrowed)) == (1, 0)
