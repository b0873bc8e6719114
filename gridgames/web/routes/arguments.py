"""Reading what an address names. A sentence may have added punctuation to its end."""

import re

from flask import abort, request

from gridgames.links.codes import Linked, decode
from gridgames.links.envelope import DamagedCode
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.grid import CELLS, Cell
from gridgames.web.http.slow_lane import slowly_once

# Characters, or about 250 moves. Reading a code drives all of its moves.
USUAL_CODE = 200
_decode_slowly = slowly_once(size=64)(decode)


def step_named(name: str, last: int) -> int:
    """0 when it is missing or unreadable, and at most the last."""
    number = re.fullmatch(r"\s*([0-9]+)\W*", request.args.get(name, ""))
    # Five digits are past any last step, and int() refuses thousands of them.
    return min(int(number[1].lstrip("0")[:5] or 0), last) if number else 0


def code_named(name: str) -> str:
    return re.split(r"[^0-9a-z]", request.args.get(name, "").strip().lower(), maxsplit=1)[0]


def cells_named(name: str) -> frozenset[Cell]:
    numbers = re.findall(r"\b[0-9]{1,2}\b", request.args.get(name, ""))
    return frozenset(CELLS[int(number)] for number in numbers)


def rival_code() -> str:
    return code_named("vs")


def rival_on(board: Board) -> Drive | None:
    """The rival, if it is a drive on this board. A game or a picture can do without."""
    try:
        rival = game_in(rival_code())
    except DamagedCode:
        return None
    return rival if isinstance(rival, Drive) and rival.board == board else None


def game_in(code: str) -> Linked:
    return _decode_slowly(code) if len(code) > USUAL_CODE else decode(code)


def board_in(code: str) -> Board:
    game = game_in(code)
    if not isinstance(game, Board | Drive):
        abort(404)
    return game.board if isinstance(game, Drive) else game
