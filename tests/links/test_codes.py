import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridgames.links import envelope
from gridgames.links.codes import decode, encode
from gridgames.links.envelope import MAX_LENGTH, DamagedCode, NewerCode, Writer
from gridgames.rules.drive import Drive
from gridgames.rules.mode import FIRST_DAILY, LEVELS, Mode
from gridgames.rules.outcome import Outcome
from gridgames.solving.dealer import deal
from tests.support import bots, strategies
from tests.support.games import ESCORT, OPEN_ROAD, PUZZLE, TRAP, board, cells, driven

linked = strategies.walks | strategies.boards() | strategies.finished_drives
WIN = encode(driven(OPEN_ROAD, "SE " * 9))


@given(linked)
def test_a_code_gives_back_its_game_in_either_case(game):
    code = encode(game)
    assert re.fullmatch("[0-9a-z]+", code)
    assert decode(code) == decode(code.upper()) == game


@given(st.text())
def test_text_with_no_true_checksum_is_damage(text):
    with pytest.raises(DamagedCode):
        decode(text)


def test_a_forged_code_with_a_true_checksum_gives_a_legal_game_or_the_one_error():
    rng, opened = Random(1), 0
    games = [driven(TRAP, "SE SE SE"), driven(PUZZLE, "E S").ask_hint().quit(), ESCORT, ESCORT.walk]
    for _ in range(2000):
        body = list(encode(rng.choice(games))[: -envelope.CHECKSUM_LENGTH])
        body[rng.randrange(1, len(body))] = "".join(
            rng.choices("0123789abcxyz", k=rng.randrange(3))
        )
        code = "".join(body) + envelope._checksum("".join(body))
        with suppress(DamagedCode):
            game = decode(code)
            assert not isinstance(game, Drive) or (game.is_over and game.board.flaw is None)
            opened += 1
    assert 50 < opened < 1000, "both ways out must be tried"


def test_a_nine_move_win_fits_26_characters():
    assert len(WIN) <= 26


def test_every_cut_and_every_changed_character_is_damage():
    cuts = [WIN[:length] for length in range(len(WIN))]
    changes = [
        WIN[:at] + other + WIN[at + 1 :]
        for at in range(len(WIN))
        for other in "0123456789abcdefghijklmnopqrstuvwxyz"
        if other != WIN[at]
    ]
    for code in cuts + changes:
        with pytest.raises(DamagedCode):
            decode(code)


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(
            Drive.on(TRAP)._replace(outcome=Outcome.WON, moves=bytes([3] * 9)),
            id="through a pothole",
        ),
        pytest.param(
            Drive.on(TRAP)._replace(outcome=Outcome.QUIT, moves=bytes([0])), id="off the board"
        ),
        pytest.param(
            Drive.on(TRAP)._replace(outcome=Outcome.WON, moves=bytes([3])), id="won short of home"
        ),
        pytest.param(
            Drive.on(TRAP)._replace(outcome=Outcome.QUIT, moves=bytes([3] * 3)),
            id="a crash called a quit",
        ),
        pytest.param(
            Drive.on(TRAP)._replace(outcome=Outcome.QUIT, moves=bytes([2, 6] * 1001)),
            id="too many moves",
        ),
        pytest.param(
            Drive.on(PUZZLE)._replace(outcome=Outcome.QUIT, hints=(5,)), id="a hint after the end"
        ),
        pytest.param(Drive.on(TRAP).quit()._replace(resumed_at=1), id="resumed past its end"),
        pytest.param(board(Mode.CLASSIC, 0, 1, 2, 3, 4), id="a pothole on the start"),
        pytest.param(board(Mode.EASY, *range(11, 23)), id="a pothole that is always clear"),
        pytest.param(
            board(Mode.GUIDED, *range(20, 30), walk=ESCORT.walk), id="a pothole on the walk"
        ),
        pytest.param(cells(0, 1, 2), id="a walk that stops early"),
        pytest.param(cells(1, 0, 1, 0), id="a walk that doubles back"),
    ],
)
def test_what_the_rules_would_not_allow_is_refused(game):
    with pytest.raises(DamagedCode, match="rules"):
        decode(encode(game))


def test_a_code_from_a_newer_version_says_so():
    newer_mode = Writer()
    newer_mode.write(4, 15)
    for code in (Writer().seal(envelope.LATEST_FORMAT + 1), newer_mode.seal(1)):
        with pytest.raises(NewerCode, match="newer"):
            decode(code)


def test_the_longest_game_fits_and_a_longer_code_is_refused_unread():
    drive = bots.reckless(deal(Mode.HARD, Random(1)), Random(1), is_lucky=True)
    assert (
        len(encode(drive._replace(hints=tuple(range(100)), seconds=10**9, resumed_at=5)))
        <= MAX_LENGTH
    )
    with pytest.raises(DamagedCode, match="longer"):
        decode("1" * (MAX_LENGTH + 1))


@pytest.mark.parametrize("level", LEVELS)
def test_a_daily_of_any_level_opens_again(level):
    board = deal(level, Random(1))._replace(mode=Mode.DAILY, day=FIRST_DAILY)
    assert decode(encode(board)) == board


def test_a_board_that_no_link_can_hold_gets_no_code():
    with pytest.raises(ValueError, match="medium board with 22 potholes"):
        encode(deal(Mode.HARD, Random(1))._replace(mode=Mode.MEDIUM))
