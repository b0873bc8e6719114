"""Reading a request's arguments. A link copied from a sentence may end in punctuation."""

import re

from flask import abort, request

from gridgames.links.codes import decode, drive_in
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.grid import CELLS, Cell


def step_named(name: str, last: int) -> int:
    """0 when it is missing or unreadable, and at most the last."""
    number = re.fullmatch(r"\s*([0-9]+)\W*", request.args.get(name, ""))
    # Five digits are past any last step, and int() refuses thousands of them.
    return min(int(number[1].lstrip("0")[:5] or 0), last) if number else 0


def code_named(name: str) -> str:
    return re.split(r"[^0-9a-z]", request.args.get(name, "").strip().lower(), maxsplit=1)[0]


def cells_named(name: str) -> frozenset[Cell]:
    numbers = re.findall(r"\b[0-9]{1,2}\b", request.form.get(name, ""))
    return frozenset(CELLS[int(number)] for number in numbers)


def rival_code() -> str:
    return code_named("vs")


def rival_on(board: Board) -> Drive | None:
    """The drive in `vs`, or None if it is missing, damaged or on another board."""
    rival = drive_in(rival_code())
    return rival if rival and rival.board == board else None


def board_in(code: str) -> Board:
    game = decode(code)
    if not isinstance(game, Board | Drive):
        abort(404)
    return game.board if isinstance(game, Drive) else game
