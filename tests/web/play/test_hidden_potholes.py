"""No template of a game in play is handed anything from which it could read the potholes."""

import gc
from types import FunctionType, ModuleType

import pytest
from flask import template_rendered

from gridgames.rules.board import Board
from gridgames.web.play.place import Place
from tests.support.games import ALLEY, driven, replay_address

pytestmark = pytest.mark.one_store

FLASKS_OWN = {"g", "request", "session"}


def leaks_in(values):
    waiting, seen = list(values), set()
    for value in waiting:
        if isinstance(value, Board | Place):
            yield type(value)
        elif id(value) not in seen and not isinstance(value, type | ModuleType | FunctionType):
            seen.add(id(value))
            waiting += gc.get_referents(value)


@pytest.mark.parametrize(
    "address",
    [
        *("/", "/guided", "/puzzle/hard", "/daily", "/learn/2", replay_address(ALLEY)),
        f"{replay_address(driven(ALLEY, 'E S SE'))}/drive?from=1",
    ],
)
def test_a_game_in_play_hands_over_no_board(app, player, address):
    handed = []

    def note(_, template, context):
        handed.extend(value for name, value in context.items() if name not in FLASKS_OWN)

    with template_rendered.connected_to(note, app):
        player.open(address).drive("N")
    assert handed
    assert list(leaks_in(handed)) == []


def test_the_search_finds_a_board_deep_inside():
    assert list(leaks_in([{"games": [driven(ALLEY, "E")]}])) == [Board]
