from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    LAPTOP,
    PHONE,
    PUZZLE_GAME,
    ROAD_GAME,
    cell,
    compass,
    expect_car,
    expect_state,
    press,
    requests_of,
    settle,
)
from tests.support.chromium import CLASSROOM_HOST


def test_a_move_is_one_request_and_keeps_focus(visit):
    page = visit(ROAD_GAME)
    page.wait_for_load_state("networkidle")
    made = requests_of(page)
    compass(page, "SE").click()
    expect_car(page, 11)
    expect(compass(page, "SE")).to_be_focused()
    assert made == ["POST"]


def test_every_key_drives_the_way_it_lies(visit):
    page = visit(ROAD_GAME)
    press(page, "c c")
    keys = (
        "KeyQ KeyC KeyW KeyX KeyE KeyZ KeyA KeyD KeyW KeyS ArrowUp ArrowDown ArrowLeft ArrowRight"
    )
    keys += " Numpad7 Numpad3 Numpad8 Numpad2 Numpad9 Numpad1 Numpad4 Numpad6"
    # Each pair goes out from row 2, column 2 and comes back.
    outward = [11, 12, 13, 21, 12, 12, 21, 11, 12, 13, 21]
    for number, key in enumerate(keys.split()):
        press(page, key)
        expect_car(page, 22 if number % 2 else outward[number // 2], moves=number + 3)


def test_an_azerty_key_goes_by_its_place_not_its_letter(visit):
    page = visit(ROAD_GAME)
    press(page, "c")
    page.dispatch_event("body", "keydown", {"key": "a", "code": "KeyQ"})
    expect_car(page, 0, moves=2)


def test_held_keys_shortcuts_and_typing_make_no_extra_move(visit):
    page = visit(ROAD_GAME)
    compass(page, "S").focus()
    for key in ("d", "Enter"):
        for _ in range(8):
            page.keyboard.down(key)
        page.keyboard.up(key)
    press(page, "Control+c Alt+d Meta+x Escape Delete n r y")
    page.locator("#link").press_sequentially("cdsx")
    compass(page, "E").click()
    expect_car(page, 12, moves=3)


def test_keys_can_be_switched_off_for_good(visit):
    page = visit(ROAD_GAME)
    page.uncheck("#keys")
    page.reload()
    press(page, "d")
    compass(page, "S").click()
    expect_car(page, 10, moves=1)


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_keys_scroll_for_someone_who_is_reading_the_rules(visit, screen):
    page = visit(ROAD_GAME, **screen)
    made = requests_of(page)
    page.get_by_role("link", name="Rules").click()
    press(page, "ArrowDown")
    page.get_by_role("link", name="Back to the board").click()
    press(page, "ArrowRight")
    expect_car(page, 1, moves=1)
    assert made.count("POST") == 1


def test_keys_do_not_steer_a_car_that_has_been_scrolled_out_of_view(visit):
    page = visit(ROAD_GAME, **PHONE)
    page.evaluate("scrollTo(0, 450)")
    press(page, "s")
    page.evaluate("scrollTo(0, 0)")
    press(page, "d")
    expect_car(page, 1, moves=1)


def test_quitting_a_first_attempt_takes_two_presses(visit):
    page = visit("/daily/2026-12-01", **PHONE)
    expect(page.locator("#quit button")).to_be_hidden()
    page.tap("#quitting summary")
    page.tap("#quit button")
    expect_state(page, "quit")
    expect(page.locator("#earlier")).to_be_visible()


@pytest.mark.parametrize("screen", [PHONE, LAPTOP], ids=["phone", "laptop"])
@pytest.mark.parametrize("fatal", ["#compass [value=SE]", "#board tr:nth-child(3) td >> nth=2"])
def test_the_second_click_of_a_fatal_move_lands_on_nothing_new(visit, screen, fatal):
    page = visit(PUZZLE_GAME, **screen)
    press(page, "c")
    expect_car(page, 11)
    # The card's cover is an animation, held still here so that a busy machine changes nothing.
    animations = page.context.new_cdp_session(page)
    animations.send("Animation.enable")
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0})
    box = page.locator(fatal).bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect_state(page, "lost")
    press(page, "Enter Space")
    settle(page)
    expect(page.locator("#status")).to_contain_text("POTHOLE")
    assert page.url.endswith(PUZZLE_GAME)


def test_tapping_a_neighbour_moves_there(visit):
    page = visit(ROAD_GAME, **PHONE)
    cell(page, 55).tap()
    expect(page.locator("#status")).to_contain_text("too far")
    cell(page, 11).tap()
    expect_car(page, 11, moves=1)


def test_yes_on_a_shared_board_goes_to_the_players_own_page(visit, site):
    page = visit(PUZZLE_GAME)
    page.click("#quit button")
    page.click("#again [value=yes]")
    expect(page.locator("#status")).to_contain_text("This is your own game")
    assert page.url.startswith(f"{site.url}/puzzle/easy")


def test_a_whole_game_and_its_replay_work_with_script_off_on_plain_http(visit, site):
    page = visit(f"http://{CLASSROOM_HOST}:{site.port}{PUZZLE_GAME}", java_script_enabled=False)
    expect(page.locator("#flagging")).to_be_hidden()
    page.click("#hint button")
    page.click("#by-numbers summary")
    page.fill("[name=row]", "1")
    page.fill("[name=column]", "1")
    page.click("#cell [value=drive]")
    compass(page, "SE").click()
    expect_state(page, "lost")
    page.click("#replay-link")
    expect(page.locator("#play")).to_be_hidden()
    page.click("#next")
    expect_car(page, 11)


@pytest.mark.parametrize("zone", ["Pacific/Pago_Pago", "Pacific/Kiritimati"])
def test_a_bookmark_of_the_daily_switches_to_the_local_date(visit, site, zone):
    page = visit("/daily", timezone_id=zone)
    expect(page).to_have_url(f"{site.url}/daily/{datetime.now(ZoneInfo(zone)).date()}")


@pytest.mark.parametrize("day", ["2027-03-14", "2027-11-07"])
def test_new_yorks_date_moves_on_by_one_when_the_clocks_change(visit, day):
    midnight = datetime.fromisoformat(day).replace(tzinfo=ZoneInfo("America/New_York"))
    page = visit("/record", timezone_id="America/New_York")
    for hours in (-0.1, 0.1, 23.9, 24.1):
        moment = midnight + timedelta(hours=hours)
        page.clock.set_fixed_time(moment.astimezone(UTC))
        page.reload()
        link = page.get_by_role("link", name="Daily", exact=True)
        expect(link).to_have_js_property("search", f"?today={moment.date()}")
