from io import BytesIO
from itertools import combinations
from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageChops
from playwright.sync_api import expect

from gridgames.links.codes import encode
from gridgames.rules.mode import Mode
from gridgames.solving.dealer import deal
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
    settle,
)
from tests.support.games import BOXED_IN_AT_Z, ESCORT, PUZZLE, driven, replay_address

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# A kind of page, and the keys that bring it to the state to check.
PAGES = [
    ("/", ""),
    (PUZZLE_GAME, "c h h f c"),
    (replay_address(ESCORT), "d d d s"),
    ("/daily/2026-12-01", "c " * 9),
    (ROAD_GAME, "c " * 9),
    (replay_address(driven(PUZZLE, "SE SE")), "End"),
    (f"/w/{encode(BOXED_IN_AT_Z)}?step=9", ""),
    *((address, "") for address in ("/wander/odds", "/record", "/daily/archive", "/share/easy")),
    ("/r/damaged", ""),
]


@pytest.mark.parametrize(("scheme", "screen"), [("light", PHONE), ("dark", LAPTOP)])
def test_axe_finds_nothing_on_any_kind_of_page(visit, scheme, screen):
    page = visit("/", "status of 400", color_scheme=scheme, reduced_motion="reduce", **screen)
    axe, found = Axe(), []
    for address, keys in PAGES:
        page.goto(address)
        press(page, keys)
        settle(page)
        found += [
            (address, rule["id"], node["target"], node["failureSummary"])
            for rule in axe.run(page, options={"runOnly": WCAG}).response["violations"]
            for node in rule["nodes"]
        ]
    assert found == []


def test_the_same_wall_bumped_twice_is_announced_twice_and_focus_stays(visit):
    page = visit("/")
    page.evaluate("""() => {
        const region = document.querySelector("[aria-live]");
        window.heard = [];
        new MutationObserver(() => heard.push(region.isConnected && region.textContent))
            .observe(region, { childList: true });
    }""")
    compass(page, "N").focus()
    press(page, "Enter Enter")
    page.wait_for_function("() => heard.length == 2")
    wall = "You can't go north: that is off the edge of the board. The car is at row 0, column 0."
    assert page.evaluate("heard") == [wall, wall]
    expect(compass(page, "N")).to_be_focused()


def test_a_keyboard_alone_wins_and_plays_again(visit, site):
    page = visit(ROAD_GAME)
    for _ in range(20):
        if page.evaluate("document.activeElement.value") != "SE":
            press(page, "Tab")
    press(page, "Enter " * 9)
    expect(page.locator("[aria-live]")).to_contain_text("You made it home in 9 moves")
    press(page, "Tab Enter")
    expect(page).to_have_url(f"{site.url}/")


def test_the_board_reads_as_a_table_of_named_cells(visit):
    board = visit("/puzzle/easy").get_by_role("table", name="The board")
    expect(board.get_by_role("cell")).to_have_count(100)
    expect(board.get_by_role("rowheader")).to_have_count(10)
    for name in ("row 0, column 0: car, next to 0 potholes", "row 1, column 1: fog, marked clear"):
        expect(board.get_by_role("cell", name=name, exact=True)).to_be_visible()


@pytest.mark.parametrize(
    "options", [{}, {"color_scheme": "dark"}, {"forced_colors": "active"}], ids=str
)
def test_every_kind_of_cell_is_distinct_in_greyscale(visit, options):
    def grey(number):
        picture = Image.open(BytesIO(cell(page, number).screenshot()))
        return picture.convert("L").resize((32, 32))

    page = visit(PUZZLE_GAME, reduced_motion="reduce", **options)
    cell(page, 55).click(button="right")
    press(page, "d d d")
    expect_car(page, 3)
    kinds = {"visited": 0, "car": 3, "clear": 10, "flag": 55, "fog": 77, "home": 99}
    pictures = {kind: grey(number) for kind, number in kinds.items()}
    press(page, "s z")
    expect_state(page, "lost")
    pictures |= {"crash": grey(22), "pothole": grey(71)}
    for one, other in combinations(pictures, 2):
        differences = ImageChops.difference(pictures[one], pictures[other]).histogram()
        assert sum(differences[60:]) >= 15, (one, other)


@pytest.mark.parametrize(("motion", "is_animated"), [("reduce", False), ("no-preference", True)])
def test_motion_follows_the_system(visit, motion, is_animated):
    spy = "Element.prototype.animate = () => (window.hasMoved = true)"
    page = visit(PUZZLE_GAME, script=spy, reduced_motion=motion)
    press(page, "c c")
    expect_state(page, "lost")
    assert bool(page.evaluate("window.hasMoved")) == is_animated


FIT = """() => {
    const boxes = (selector) => [...document.querySelectorAll(selector)]
        .map((element) => element.getBoundingClientRect());
    const smallest = (selector) => Math.min(...boxes(selector).flatMap((b) => [b.width, b.height]));
    return {
        bottom: Math.max(...boxes("#status, #board, #compass, #hint, #again").map((b) => b.bottom)),
        width: document.documentElement.scrollWidth,
        button: smallest("#compass button"),
        cell: smallest("#board td"),
        compass: boxes("#compass")[0].top,
        exit: boxes("#quit, #again")[0].bottom,
        board: boxes("#board")[0].top,
    };
}"""


def assert_fits(page):
    fit = page.evaluate(FIT)
    assert fit["bottom"] <= 640
    assert fit["width"] <= 360
    assert fit["button"] >= 44
    assert fit["cell"] >= 28
    assert fit["exit"] <= fit["board"]
    return fit["compass"]


@pytest.mark.parametrize(
    "address",
    [
        "/",
        "/puzzle/easy",
        "/puzzle/medium",
        "/puzzle/hard",
        "/daily/2026-12-01",
        "/guided",
        replay_address(deal(Mode.HARD, Random(3))),
    ],
)
def test_every_mode_fits_a_phone_and_the_compass_never_shifts(visit, address):
    page = visit(address, **PHONE)
    place = assert_fits(page)
    for keys in ("q", "d s a h h", "c " * 12):
        press(page, keys)
        settle(page)
        assert assert_fits(page) == place


def test_on_a_laptop_the_board_is_large_with_the_controls_beside_it(visit):
    page = visit("/", **LAPTOP)
    for address, controls in (("/", "#compass"), ("/wander", "#steps")):
        page.goto(address)
        board, beside = (page.locator(it).bounding_box() for it in ("#board", controls))
        assert 600 <= board["height"] <= 800 - board["y"]
        assert beside["x"] >= board["x"] + board["width"]
