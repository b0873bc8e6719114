"""A drive's link: its replay, and its board to drive yourself."""

from flask import Blueprint, Response, abort, url_for

from gridgames.links.codes import decode
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.solving.review import review
from gridgames.web.display.jinja import render
from gridgames.web.display.sentences.reviews import summary_of, verdict_of
from gridgames.web.display.share_link import ShareLink
from gridgames.web.display.timeline import drive_timeline
from gridgames.web.http.headers import can_be_framed, found
from gridgames.web.play.answer import play_at
from gridgames.web.play.shared_board import SharedBoard

blueprint = Blueprint("replays", __name__)


@blueprint.get("/r/<code:code>")
@can_be_framed
def watch(code: str) -> Response:
    drive = decode(code)
    if isinstance(drive, Board):
        return found(url_for(".drive", code=code))
    if not isinstance(drive, Drive):
        return found(url_for("walks.watch", code=code))

    timeline, view = drive_timeline(drive), drive.view()
    judged = review(drive)
    return render(
        "replays/replay.html",
        code=code,
        mode=drive.board.mode,
        view=view,
        day=drive.board.day,
        link=ShareLink.to(url_for(".watch", code=code)),
        timeline=timeline,
        step=timeline.requested_step(),
        tracks=view.route(),
        trail=view.trail,
        summary=summary_of(drive, judged),
        verdict=verdict_of(drive, judged) if view.shows_counts else "",
        guesses=judged.guesses if judged else None,
    )


@blueprint.route("/r/<code:code>/drive", methods=["GET", "POST"])
def drive(code: str) -> Response:
    return play_at(SharedBoard(code, board_in(code)))


@blueprint.route("/r/<code:code>/drive/after/<code:finished>", methods=["GET", "POST"])
def drive_from_an_old_bookmark(code: str, finished: str) -> Response:
    return drive(code)


def board_in(code: str) -> Board:
    game = decode(code)
    if not isinstance(game, Board | Drive):
        abort(404)
    return game.board if isinstance(game, Drive) else game
