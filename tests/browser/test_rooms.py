import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.pages import LAPTOP, PHONE, expect_car, expect_state, press
from tests.browser.test_access import WCAG
from tests.support.games import PUZZLE
from tests.support.player import over_http
from tests.support.rooms import HOME, Host

POLL_NOW = "document.dispatchEvent(new Event('visibilitychange'))"


@pytest.fixture
def host(site):
    return Host(over_http(site))


def as_host(visit, site, host, **options):
    cookie = {"name": "gridgames", "value": host.session_id, "domain": site.host, "path": "/"}
    return visit(f"{host.room}/results", storage_state={"cookies": [cookie]}, **options)


def joined(page, name):
    page.fill("#name", name)
    page.press("#name", "Enter")
    page.wait_for_selector("#game")
    page.wait_for_load_state()
    return page


def test_the_table_follows_the_class_and_focus_follows_its_link(visit, site, host):
    host.joined_by("b")
    page = as_host(visit, site, host, allowed_error="status of 410")
    page.get_by_label("Remove b").focus()
    host.joined_by("z").drive(HOME)
    expect(page.locator("#results bdi")).to_have_text(["z", "b"])
    expect(page.get_by_label("Remove b")).to_be_focused()
    host.do("Delete")
    page.evaluate(POLL_NOW)
    expect(page.locator("#problem")).to_have_text("The host has deleted this room.")


def test_a_phone_is_taken_to_the_next_round_and_told_when_the_room_closes(visit, host):
    page = joined(visit(host.room, "status of 409", **PHONE), "a")
    press(page, "c c c")
    expect_state(page, "lost")
    host.start_round(PUZZLE)
    page.evaluate(POLL_NOW)
    expect(page.locator("#status")).to_contain_text("started round 2")
    page.wait_for_load_state()
    expect(page.locator("#compass")).to_be_in_viewport(ratio=1)
    press(page, "c")
    expect_car(page, 11)
    host.do("Close")
    press(page, "d")
    expect(page.locator("main")).to_contain_text("The host has closed this room")


def test_with_script_off_the_results_refresh_and_the_host_can_remove(visit, site, host):
    host.joined_by("a")
    page = as_host(visit, site, host, java_script_enabled=False)
    expect(page.locator("meta[http-equiv=refresh]")).to_have_count(1)
    page.get_by_label("Remove a").click()
    page.click("#remove button")
    expect(page.locator(".empty")).to_be_visible()


@pytest.mark.parametrize(("scheme", "screen"), [("light", PHONE), ("dark", LAPTOP)])
def test_every_page_fits_the_screen_and_axe_finds_nothing(visit, site, host, scheme, screen):
    host.start_round(PUZZLE).joined_by("W" * 24).drive("SE").tap(99)
    host.joined_by("b").drive("SE SE")
    host.joined_by("c").drive("E")
    host.do("Reveal board")
    page = as_host(visit, site, host, color_scheme=scheme, **screen)
    for address in ("/rooms", host.room, f"{host.room}/results"):
        page.goto(address)
        assert Axe().run(page, options={"runOnly": WCAG}).response["violations"] == []
        assert page.evaluate("document.documentElement.scrollWidth") == screen["viewport"]["width"]
