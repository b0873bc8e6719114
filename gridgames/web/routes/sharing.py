"""Making a link to a new board, and opening a pasted one."""

from random import Random

import segno
from flask import Blueprint, Response, abort, redirect, request
from markupsafe import Markup
from werkzeug.wrappers import Response as Redirect

from gridgames.links.codes import encode
from gridgames.links.pasted import LONGEST_PASTE, address_in
from gridgames.rules.mode import MODES
from gridgames.solving.dealer import deal
from gridgames.web.display.jinja import render
from gridgames.web.display.share_link import Link, link_to
from gridgames.web.http.errors import error_page
from gridgames.web.play.place import LISTINGS
from gridgames.web.routes.replays import board_in

blueprint = Blueprint("sharing", __name__)

_LONGEST_QR = 300  # characters; only a made-up Host header gives more


@blueprint.get("/share/<name>")
def new_board(name: str) -> Redirect:
    if name not in MODES or MODES[name].is_dated:
        abort(404)
    return redirect(f"/r/{encode(deal(MODES[name], Random()))}/share")


@blueprint.get("/r/<code>/share")
def board_link(code: str) -> Response:
    board = board_in(code)
    link = link_to(f"/r/{encode(board)}")
    return render(
        "sharing/board.html",
        link=link,
        qr=_qr_code(link),
        mode=board.mode,
        listing=LISTINGS[board.mode],
    )


@blueprint.get("/open")
def open_pasted() -> Response | Redirect:
    pasted = request.args.get("link", "")[:LONGEST_PASTE]
    if address := address_in(pasted):
        return redirect(address)
    if not pasted.strip():
        return error_page(400, "Nothing to open", "Paste a replay's link or code.", pasted="")
    problem = "No whole code was found in it. Check that all of it was copied."
    return error_page(400, "This link is damaged", problem, pasted=pasted)


def _qr_code(link: Link) -> Markup | None:
    """For a class to scan off the screen. It is dark on light in any theme, as scanners expect."""
    if link.is_local or len(link.url) > _LONGEST_QR:
        return None
    return Markup(segno.make_qr(link.url).svg_inline(omitsize=True, light="#fff"))
