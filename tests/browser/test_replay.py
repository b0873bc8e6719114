import re

import pytest
from playwright.sync_api import expect

from gridgames.links.codes import encode
from gridgames.rules.grid import Direction
from tests.browser.pages import TRAP_GAME, expect_car, expect_state, press, requests_of
from tests.support.chromium import CLASSROOM_HOST
from tests.support.games import BOXED_IN_AT_Z, ESCORT, OPEN_ROAD, PUZZLE, driven, replay_address

WIN = replay_address(driven(OPEN_ROAD, "SE " * 9))
SHOWN = """[...document.querySelectorAll("td, polyline, #status, #verdict, #position, #steps li")]
  .map((it) => [it.textContent, it.ariaLabel, it.ariaCurrent, it.getAttribute("points"),
    it.matches("li") || Object.entries(it.dataset).sort()])"""


def test_every_control_steps_with_no_request_and_no_history(visit):
    page = visit(WIN)
    page.wait_for_load_state("networkidle")
    history = page.evaluate("history.length")
    made = requests_of(page)
    for act, step in [
        (lambda: page.click("#next"), 1),
        (lambda: press(page, "ArrowRight ArrowRight ArrowLeft"), 2),
        (lambda: page.click("#steps li >> nth=6"), 6),
        (lambda: page.click("#back"), 5),
        (lambda: page.fill("#slider", "3"), 3),
        (lambda: page.click("#last"), 9),
        (lambda: page.click("#first"), 0),
    ]:
        act()
        expect_car(page, step * 11)
        expect(page).to_have_url(re.compile(rf"\?step={step}$"))
    assert made == []
    assert page.evaluate("history.length") == history


def test_play_runs_to_the_end_and_pause_stops_it(visit):
    page = visit(WIN)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.click("#play")
    page.clock.run_for(1000)
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(5000)
    expect_car(page, 33)
    page.select_option("#speed", "4")
    page.click("#play")
    page.clock.run_for(1000)
    expect_state(page, "won")
    expect(page.locator("#play")).to_have_text("Play")


@pytest.mark.parametrize(
    "address",
    [
        replay_address(driven(PUZZLE, "E S").ask_hint().move(Direction.SE)),
        replay_address(driven(ESCORT, "E E E S").quit()),
        f"/w/{encode(BOXED_IN_AT_Z)}",
    ],
    ids=["puzzle", "guided", "walk"],
)
def test_script_shows_each_step_just_as_the_server_draws_it(visit, address):
    page, drawn = visit(f"{address}?step=1"), visit(address)
    last = page.locator("#steps li").count() - 1
    for step in (last, 0, 2, last - 1):
        page.fill("#slider", str(step))
        drawn.goto(f"{address}?step={step}")
        assert page.evaluate(SHOWN) == drawn.evaluate(SHOWN)


def finished(page):
    press(page, "c c c")
    expect_state(page, "lost")
    return page.inner_text("#replay-link")


def test_one_tap_copies_the_link(visit):
    page = visit(TRAP_GAME, permissions=["clipboard-read", "clipboard-write"])
    link = finished(page)
    page.click("[data-quick]")
    expect(page.locator("[data-quick]")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == link


def test_on_plain_http_the_link_is_selected_and_nothing_claims_a_copy(visit, site):
    page = visit(f"http://{CLASSROOM_HOST}:{site.port}{TRAP_GAME}")
    link = finished(page)
    page.click("[data-copy]")
    assert page.evaluate("getSelection().toString().trim()") == link
    assert "copied" not in page.inner_text("body").lower()


@pytest.mark.parametrize("failure", ["AbortError", "NotAllowedError"])
def test_copy_is_still_there_when_the_share_sheet_comes_to_nothing(visit, failure):
    sheet = f"""navigator.share = async (data) => {{
        window.offered = data; throw new DOMException("", "{failure}"); }}"""
    page = visit(TRAP_GAME, script=sheet, permissions=["clipboard-read", "clipboard-write"])
    link = finished(page)
    page.click("[data-sheet]")
    assert page.evaluate("offered.url") == link
    page.click("[data-copy]")
    expect(page.locator(".outcome")).to_have_text("Copied.")
