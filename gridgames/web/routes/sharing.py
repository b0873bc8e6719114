"""Making a link to a new board."""

from random import Random

from flask import Blueprint, Response, abort, url_for

from gridgames.links.codes import encode
from gridgames.rules.mode import Mode
from gridgames.solving.dealer import deal
from gridgames.solving.recipe import DEALT_ON_DEMAND
from gridgames.web.display.jinja import render
from gridgames.web.display.share_link import ShareLink
from gridgames.web.http.headers import found
from gridgames.web.routes.arguments import board_in

blueprint = Blueprint("sharing", __name__)


@blueprint.get("/share/<word:mode>")
def new_board(mode: str) -> Response:
    if mode not in DEALT_ON_DEMAND:
        abort(404)
    return found(url_for(".board_link", code=encode(deal(Mode(mode), Random()))))


@blueprint.get("/r/<code:code>/share")
def board_link(code: str) -> Response:
    board = board_in(code)
    return render(
        "sharing/board.html",
        link=ShareLink.to(url_for("replays.watch", code=encode(board))),
        code=encode(board),
        mode=board.mode,
        potholes=len(board.potholes),
        can_deal_another=board.mode in DEALT_ON_DEMAND,
    )
