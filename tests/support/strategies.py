"""Hypothesis strategies for games."""

from contextlib import suppress
from datetime import date
from random import Random

from hypothesis import strategies as st

from gridgames.daily.boards import deal_daily
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.grid import CELLS, DIRECTIONS
from gridgames.rules.mode import FIRST_DAILY, Mode
from gridgames.rules.refusal import Refused
from gridgames.rules.walk import wander
from gridgames.solving.dealer import deal
from tests.support.games import without_headlights

rngs = st.integers(0, 10**6).map(Random)
walks = rngs.map(wander)


@st.composite
def boards(draw):
    mode = draw(st.sampled_from(list(Mode)))
    if mode in (Mode.DRAWN, Mode.LESSON):
        start, home, *potholes = draw(rngs).sample(CELLS, draw(st.integers(2, 42)))
        return Board(frozenset(potholes), start, home, shows_counts=draw(st.booleans()), mode=mode)
    if mode is Mode.DAILY:
        return deal_daily(draw(st.dates(FIRST_DAILY, date(4000, 1, 1))))
    return deal(mode, draw(rngs))


@st.composite
def drives(draw):
    drive = Drive.on(draw(boards()))._replace(seconds=draw(st.integers(0, 10**6)))
    drive = draw(st.sampled_from([drive, drive.resumed(0), without_headlights(drive)]))
    for direction in draw(st.lists(st.sampled_from([*DIRECTIONS, None]), max_size=60)):
        with suppress(Refused):
            drive = drive.ask_hint() if direction is None else drive.move(direction)
    return drive


finished_drives = drives().map(lambda drive: drive if drive.is_over else drive.quit())
