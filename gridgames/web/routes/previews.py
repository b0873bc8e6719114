"""The picture of each kind of link. A page names its own in the `picture` block of base.html."""

from datetime import date

from flask import Blueprint, Response, abort

from gridgames.players.rooms.code import is_code
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.mode import FIRST_DAILY
from gridgames.web import clock
from gridgames.web.display.previews.preview import Preview
from gridgames.web.display.rivalry import Rivalry
from gridgames.web.http.pictures import send_picture
from gridgames.web.http.slow_lane import slow_lane
from gridgames.web.routes.arguments import game_in, rival_on

blueprint = Blueprint("previews", __name__)


@blueprint.get("/preview.png")
def site() -> Response:
    return send_picture(Preview.of_site())


@blueprint.get("/daily/<date:day>/preview.png")
def daily(day: date) -> Response:
    if day < FIRST_DAILY or not clock.has_begun(day):
        abort(404)
    return send_picture(Preview.of_daily(day))


@blueprint.get("/room/<room:room>/preview.png")
def room_code(room: str) -> Response:
    """The store is not asked, so this cannot tell a guesser which codes are in use."""
    if not is_code(room):
        abort(404)
    return send_picture(Preview.of_room(room))


@blueprint.get("/r/<code:code>/preview.png")
def game(code: str) -> Response:
    with slow_lane():
        return send_picture(_preview_of(code))


def _preview_of(code: str) -> Preview:
    game = game_in(code)
    if isinstance(game, Board):
        return Preview.of_board(game)
    if not isinstance(game, Drive):
        return Preview.of_walk(game)
    if rival := rival_on(game.board):
        return Preview.of_race(game.board, Rivalry.of(game, rival, names=("Yellow", "Blue")))
    return Preview.of_drive(game)
