"""Slow lines, stalled ones and lost answers."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import (
    ALLEY_GAME,
    PHONE,
    ROAD_GAME,
    TRAP_GAME,
    cell,
    expect_car,
    press,
    requests_of,
    settle,
    stop_the_clock,
)

# Each request waits until the test lets it go.
HELD_LINE = """{
  const real = fetch, waiting = [];
  window.letGo = () => { window.isOpen = true; waiting.forEach((go) => go()); };
  window.fetch = async (...all) => {
    if (!window.isOpen) await new Promise((go) => waiting.push(go));
    return real(...all);
  };
}"""


def test_a_press_shows_at_once_and_a_wait_says_so(visit):
    page = visit(ROAD_GAME, script=HELD_LINE)
    stop_the_clock(page)
    marked = page.evaluate("""() => {
        for (const way of ["E", "S"]) document.querySelector(`#compass [value=${way}]`).click();
        return [...document.querySelectorAll(".pending")].map((it) => it.ariaLabel);
    }""")
    assert marked == ["row 0, column 1: fog", "row 1, column 1: fog"]
    page.clock.run_for(1100)
    expect(page.locator("#status")).to_contain_text("Waiting for the server")
    page.evaluate("letGo()")
    expect_car(page, 11, moves=2)
    expect(page.locator(".pending")).to_have_count(0)


def test_quick_taps_on_a_slow_line_go_in_order_and_stop_at_the_end(visit):
    page = visit(TRAP_GAME, script=HELD_LINE, **PHONE)
    made = requests_of(page)
    press(page, "d s c c c c")
    page.evaluate("letGo()")
    expect_car(page, 33, moves=4)
    settle(page)
    assert made.count("POST") == 4
    assert page.evaluate("getComputedStyle(document.documentElement).touchAction") == "manipulation"


@pytest.mark.parametrize("is_stored", [False, True], ids=["request lost", "answer lost"])
def test_after_a_dropped_network_the_move_is_made_once_or_not_at_all(visit, is_stored):
    page = visit(ROAD_GAME)
    press(page, "d")
    expect_car(page, 1)
    # The first message lasts only until the page tries again, so the test says when that is.
    stop_the_clock(page)
    page.evaluate(
        """(isStored) => {
            const real = fetch;
            window.fetch = async (...all) => {
                window.fetch = real;
                if (isStored) await real(...all);
                throw new TypeError("Failed to fetch");
            };
        }""",
        is_stored,
    )
    press(page, "d")
    expect(page.locator("#status")).to_contain_text("connection dropped")
    page.clock.run_for(2000)
    expect(page.locator("#status")).to_contain_text(f"move was {'' if is_stored else 'not '}made")
    expect_car(page, 1 + is_stored, moves=1 + is_stored)


def test_a_tab_that_is_behind_catches_up_and_drops_its_queued_taps(visit):
    page = visit(ROAD_GAME, script=HELD_LINE)
    other = page.context.new_page()
    other.goto(ROAD_GAME)
    other.evaluate("letGo()")
    press(other, "d d")
    expect_car(other, 2)
    press(page, "s s")
    page.evaluate("letGo()")
    expect(page.locator("#status")).to_contain_text("out of date")
    settle(page)
    expect_car(page, 2, moves=2)


def test_taps_queued_behind_a_flag_are_dropped(visit):
    page = visit(ALLEY_GAME, script=HELD_LINE)
    cell(page, 1).click(button="right")
    press(page, "d s")
    page.evaluate("letGo()")
    expect(page.locator("#status")).to_contain_text("is flagged")
    settle(page)
    expect_car(page, 0, moves=0)
