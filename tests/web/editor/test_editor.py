"""Drawing a board with script off."""

from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gridgames.links.codes import decode, encode
from gridgames.rules.map_text import map_of
from gridgames.rules.walk import wander
from tests.support.games import ESCORT, PUZZLE, TRAP, drawn, driven, replay_address
from tests.support.player import Player


@pytest.fixture
def teacher(make_app):
    return Player(make_app(GRIDGAMES_PUBLIC_URL="https://school.example")).open("/edit")


def draw(teacher, board):
    return teacher.press(
        "map", map=map_of(board), **({"counts": "on"} if board.shows_counts else {})
    )


def fairness(teacher):
    return teacher.page.select_one("#fairness")["data-fair"]


def linked_board(teacher):
    link = teacher.page.select_one("a#board-link")["href"]
    return decode(link.removeprefix("https://school.example/r/"))


def test_the_teachers_door_opens_on_a_fair_example(teacher):
    teacher.open(teacher.open("/teach").page.select_one(".doors [href$=edit]")["href"])
    assert fairness(teacher) == "yes"
    assert teacher.potholes == linked_board(teacher).potholes != set()
    assert teacher.follow("Clear").potholes == set()
    assert teacher.session_id is None


@pytest.mark.parametrize(
    ("board", "fair", "words"),
    [
        (drawn(4, 22, 30, home=35), "yes", "easy, par 2"),
        (drawn(*range(50, 60), start=44), "no-road", "No road home"),
        (drawn(1, 77), "guess", "question marks"),
        (drawn(33, shows_counts=False), "guess", "no counts"),
        (drawn(*range(60, 100), home=1, shows_counts=False), "yes", "next to the start"),
    ],
)
def test_any_legal_map_gets_a_verdict_a_link_and_a_qr_code(teacher, board, fair, words):
    draw(teacher, board)
    assert fairness(teacher) == fair
    assert words in teacher.text("#fairness")
    assert linked_board(teacher) == board
    assert teacher.page.select_one(".qr svg")
    assert teacher.page.select_one("[name=counts]").has_attr("checked") == board.shows_counts
    assert teacher.follow("Drive it").car == board.start


def test_the_board_shows_where_logic_sticks_and_what_a_wall_shuts_off(teacher):
    assert draw(teacher, drawn(1)).cells("[data-sticks]") == [1, 10, 11]
    assert teacher.cells("[data-count]") == [0]
    assert draw(teacher, drawn(*range(70, 80))).cells("[data-fog]") == list(range(80, 99))


@pytest.mark.parametrize(
    ("text", "problem", "shown"),
    [
        (map_of(TRAP).replace("O", "</textarea><b>", 1), "Line 1 has “<”", 0),
        (map_of(drawn(*range(10, 51))), "41 potholes, and 40 is the most. Line 6", 41),
        ("", "empty", 0),
    ],
)
def test_a_wrong_map_is_kept_and_has_no_link(teacher, text, problem, shown):
    teacher.press("map", map=text, counts="on")
    assert problem in teacher.text("#problem")
    assert teacher.page.select_one("textarea[name=map]").text == text
    assert len(teacher.potholes) == shown
    assert not teacher.page.select("#board-link, #fairness, .qr, #offers [href]")


def test_any_replays_board_opens_in_the_editor(teacher):
    for board in (TRAP, PUZZLE, ESCORT):
        teacher.open(replay_address(driven(board, "SE").quit()))
        teacher.follow("Open this board in the editor")
        assert linked_board(teacher) == drawn(*board.potholes, shows_counts=board.shows_counts)
        assert ("no wanderer" in teacher.text("main")) == bool(board.walk)


def test_a_walk_or_a_damaged_code_does_not(teacher):
    assert teacher.open(f"/edit?board={encode(wander(Random(1)))}").response.status_code == 404
    assert teacher.open(f"/edit?board={encode(TRAP)[:-1]}").response.status_code == 400


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.integers(0, 199), st.text("XO^.\n", max_size=2) | st.text(max_size=3))
def test_any_slip_in_a_map_gets_a_verdict_or_a_reason(teacher, place, slip):
    text = map_of(PUZZLE)
    answer = teacher.client.post("/edit", data={"map": text[:place] + slip + text[place + 1 :]})
    assert ('id="fairness"' in answer.text) != ('id="problem"' in answer.text)


@pytest.mark.parametrize("shows_counts", [True, False])
def test_clear_leaves_the_counts_as_they_were(teacher, shows_counts):
    teacher.open(f"/edit?board={encode(drawn(5, shows_counts=shows_counts))}").follow("Clear")
    assert teacher.text("#board-link").endswith(encode(drawn(shows_counts=shows_counts)))
