"""The heart of the site, in the two engines that are not Chromium."""

from io import BytesIO

import pytest
from PIL import Image
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.pages import ALLEY_GAME, ROAD_GAME
from tests.support import engines
from tests.support.servers import Site


class Window:
    def __init__(self, browser):
        self.browser = browser
        browser.set_window_size(1280, 900)

    def open(self, url):
        self.browser.get(url)

    def find(self, selector):
        wait = WebDriverWait(self.browser, 30, poll_frequency=0.03)
        return wait.until(lambda it: it.find_element("css selector", selector), selector)

    def cell(self, number, state=""):
        row, column = divmod(number, 10)
        return self.find(f"tbody tr:nth-child({row + 1}) td:nth-of-type({column + 1}){state}")


# Selenium's WebKitGTK driver calls a part of Selenium that Selenium has deprecated.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
@pytest.mark.parametrize("engine", [engines.firefox, engines.webkit])
def test_a_classic_game_a_puzzle_a_replay_and_a_shared_link(engine, tmp_path):
    with Site(tmp_path) as site:
        with engine() as browser:
            window = Window(browser)
            window.open(site.url + ROAD_GAME)
            fog_has_grid_lines(window)
            link = classic_game_is_won_and_shared(window)
            window.open(site.url + ALLEY_GAME)
            puzzle_takes_a_flag_and_gives_a_hint(window)
        with engine() as fresh_browser:
            window = Window(fresh_browser)
            window.open(link)
            replay_plays_to_its_end(window)


def fog_has_grid_lines(window):
    script = "return arguments[0].getBoundingClientRect().toJSON()"
    box = window.browser.execute_script(script, window.find("#board tbody tr:nth-child(5)"))
    with Image.open(BytesIO(window.browser.get_screenshot_as_png())) as picture:
        pixels, y = picture.convert("RGB"), int(box["y"] + box["height"] / 2)
    across = range(int(box["x"] + box["width"] / 10), int(box["x"] + box["width"]))
    greys = [sum(pixels.getpixel((x, y))) for x in across]
    fog = max(set(greys), key=greys.count)
    lines = "".join("|" if abs(grey - fog) > 60 else " " for grey in greys).split()
    assert len(lines) >= 8


def classic_game_is_won_and_shared(window):
    for step in range(1, 10):
        window.find("#compass [value=SE]").click()
        window.cell(11 * step, "[data-cell=car]")
    window.find("#status[data-state=won]")
    window.browser.execute_script("navigator.share = async (data) => { window.offered = data; }")
    window.find("[data-quick]").click()
    return window.browser.execute_script("return offered.url")


def puzzle_takes_a_flag_and_gives_a_hint(window):
    window.find("a[href*=today]")  # the script has started
    ActionChains(window.browser).send_keys("c").perform()
    window.cell(13, "[data-count='2']")
    window.find("#flagging").click()
    window.cell(22).click()
    window.cell(22, "[data-flag]")
    window.find("#flagging").click()
    for role in ("count", "safe"):
        window.find("#hint button").click()
        window.find(f"[data-hint={role}]")
    script = "return getComputedStyle(arguments[0], '::before').content"
    assert "✓" in window.browser.execute_script(script, window.cell(23))
    window.cell(23).click()
    window.cell(23, "[data-cell=car]")


def replay_plays_to_its_end(window):
    window.find("#next").click()
    window.cell(11, "[data-cell=car]")
    window.find("#speed option[value='16']").click()
    window.find("#play").click()
    window.find("#status[data-state=won]")
    window.cell(27, "[data-cell=pothole]")
