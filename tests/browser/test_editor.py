import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from gridgames.links.codes import encode
from gridgames.rules.map_text import map_of
from tests.browser.pages import LAPTOP, PHONE, cell, intercept, press
from tests.browser.test_access import WCAG
from tests.support.games import drawn

BLANK = f"/edit?board={encode(drawn())}"


def expect_board(page, board):
    expect(page.locator("#text")).to_have_value(map_of(board))
    expect(page.locator("#board-link")).to_have_attribute("href", re.compile(f"/{encode(board)}$"))


def test_a_teacher_draws_by_touch_tries_the_board_and_comes_back(visit):
    page = visit(BLANK, **PHONE)
    for number in (22, 23, 23, 99, 35, 4):  # the fourth picks the house up
        cell(page, number).tap()
    page.tap("[data-tool=car]")
    cell(page, 10).tap()
    page.uncheck("[name=counts]")
    board = drawn(4, 22, start=10, home=35, shows_counts=False)
    expect_board(page, board)
    expect(page.locator("#fairness")).to_have_attribute("data-fair", "guess")

    page.tap("text=Drive it")
    expect(page.locator("#compass")).to_be_visible()
    page.go_back()
    expect_board(page, board)


def intercept_posts(page, handle):
    intercept(page, lambda it: handle(it) if it.request.method == "POST" else it.continue_())
    page.reload()


def test_clear_heeds_a_box_that_was_unticked_a_moment_ago(visit):
    page = visit("/edit")
    intercept_posts(page, lambda route: None)
    page.uncheck("[name=counts]")
    page.click("#clear")
    expect_board(page, drawn(shows_counts=False))


def test_drawing_by_keyboard_and_by_dragging(visit):
    page = visit(BLANK, **LAPTOP)
    cell(page, 0).focus()
    press(page, "ArrowDown Space ArrowRight o ArrowRight x ArrowUp h x")  # the last swaps them
    expect_board(page, drawn(10, 11, start=2, home=12))
    expect(cell(page, 2)).to_be_focused()

    for stroke in ((50, 51, 52), (12, 11, 21)):
        for number in stroke:
            cell(page, number).hover()
            if number == stroke[0]:
                page.mouse.down()
        page.mouse.up()
    expect_board(page, drawn(10, 11, 50, 51, 52, start=2, home=21))


def test_text_redraws_the_board_and_one_pothole_too_many_can_be_tapped_away(visit):
    page = visit(BLANK)
    page.fill("#text", "\nX..")
    expect(page.locator("#text-problem")).to_contain_text("Line 2 has 3 cells")
    page.fill("#text", map_of(drawn(*range(10, 51))))
    expect(page.locator("#tally")).to_have_text("41 of 40 potholes")
    expect(page.locator("#board-link")).to_have_count(0)
    cell(page, 10).click()
    expect_board(page, drawn(*range(11, 51)))


def test_a_changed_map_never_shows_the_old_link(visit):
    page = visit(BLANK, allowed_error="Failed to load resource")
    intercept_posts(page, lambda route: route.abort())
    cell(page, 55).click()
    expect(page.locator("#news")).to_contain_text("did not answer")
    expect(page.locator("#board-link")).to_be_hidden()
    expect(page.locator("#offers [href], #offers :enabled")).to_have_count(0)
    page.unroute_all()
    page.click("text=Try again")
    expect_board(page, drawn(55))
    expect(page.locator("#board-link")).to_be_visible()


@pytest.mark.parametrize(("scheme", "screen"), [("light", PHONE), ("dark", LAPTOP)])
def test_it_fits_the_screen_and_axe_finds_nothing(visit, scheme, screen):
    page = visit(f"/edit?board={encode(drawn(3, 13, 21, 22, 77))}", color_scheme=scheme, **screen)
    expect(page.locator("#offers")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == screen["viewport"]["width"]
    assert Axe().run(page, options={"runOnly": WCAG}).response["violations"] == []
