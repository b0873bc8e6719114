"""A drive's link: its replay, and its board to drive yourself."""

from flask import Blueprint, Response, abort, redirect, request
from werkzeug.wrappers import Response as Redirect

from gridgames.links.codes import decode
from gridgames.rules.drive import Board, Drive
from gridgames.solving.review import review
from gridgames.web.display.jinja import render
from gridgames.web.display.sentences.reviews import summary_of, verdict_of
from gridgames.web.display.share_link import link_to
from gridgames.web.display.timeline import drive_timeline
from gridgames.web.play.answer import play
from gridgames.web.play.place import LISTINGS, shared_slot
from gridgames.web.sessions import read_player

blueprint = Blueprint("replays", __name__)


@blueprint.get("/r/<code>")
def replay(code: str) -> Response | Redirect:
    drive = decode(code)
    if isinstance(drive, Board):
        return _ready_to_drive(code, drive)
    if not isinstance(drive, Drive):
        return redirect(f"/w/{code}")

    mode = drive.board.mode
    timeline, view = drive_timeline(drive), drive.view()
    judged = review(drive)
    return render(
        "replays/replay.html",
        mode=mode,
        listing=LISTINGS[mode],
        day=drive.board.day,
        link=link_to(request.path),
        timeline=timeline,
        step=timeline.requested_step(),
        tracks=view.route(len(view.moves)),
        trail=view.trail,
        summary=summary_of(drive, judged),
        verdict=verdict_of(drive, judged) if mode.is_puzzle else "",
        guesses=judged.guesses if judged else None,
    )


@blueprint.route("/r/<code>/drive", methods=["GET", "POST"])
@blueprint.route("/r/<code>/drive/after/<finished>", methods=["GET", "POST"])
def drive_yourself(code: str, finished: str = "") -> Response:
    if finished and not (finished.isascii() and finished.isalnum()):
        abort(404)
    return play(shared_slot(code, board_in(code))._replace(replaces=finished))


def board_in(code: str) -> Board:
    game = decode(code)
    if not isinstance(game, Board | Drive):
        abort(404)
    return game.board if isinstance(game, Drive) else game


def _ready_to_drive(code: str, board: Board) -> Redirect:
    slot = shared_slot(code, board)
    game = slot.game_of(read_player())
    return redirect(slot._replace(replaces=game.id if game and game.drive.is_over else "").url)
