"""Hypothesis strategies for games."""

from contextlib import suppress
from datetime import date
from random import Random

from hypothesis import strategies as st

from gridgames.players.calendar import FIRST_DAY
from gridgames.rules.drive import Drive, Refusal
from gridgames.rules.grid import DIRECTIONS
from gridgames.rules.mode import MODES
from gridgames.rules.walk import wander
from gridgames.solving.dealer import deal

rngs = st.integers(0, 10**6).map(Random)
walks = rngs.map(wander)


@st.composite
def boards(draw):
    mode = draw(st.sampled_from(list(MODES.values())))
    day = draw(st.dates(FIRST_DAY, date(4000, 1, 1))) if mode.is_dated else None
    return deal(mode, draw(rngs))._replace(day=day)


@st.composite
def drives(draw):
    drive = Drive(draw(boards()))
    for direction in draw(st.lists(st.sampled_from([*DIRECTIONS, None]), max_size=60)):
        with suppress(Refusal):
            drive = drive.ask_hint() if direction is None else drive.move(direction)
    return drive


finished_drives = drives().map(lambda drive: drive if drive.is_over else drive.quit())
