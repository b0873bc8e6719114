"""A walk or a classic drive as text, for students to compare their program's output with."""

from flask import Blueprint, Response, abort, url_for

from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.mode import Mode
from gridgames.rules.transcripts import drive_transcript, walk_transcript
from gridgames.web.display.jinja import render
from gridgames.web.http.errors import error_page
from gridgames.web.http.headers import can_be_framed
from gridgames.web.http.slow_lane import slow_lane
from gridgames.web.routes.arguments import game_in

blueprint = Blueprint("transcripts", __name__)


@blueprint.get("/w/<code:code>/transcript.txt")
@can_be_framed
def of_walk(code: str) -> Response:
    return Response(_walk_text(code), mimetype="text/plain")


@blueprint.get("/r/<code:code>/transcript.txt")
@can_be_framed
def of_drive(code: str) -> Response:
    with slow_lane():
        return Response(_drive_text(code), mimetype="text/plain")


@blueprint.get("/w/<code:code>/transcript")
@can_be_framed
def walk_page(code: str) -> Response:
    return render(
        "replays/transcript.html",
        section="wander",
        about="The grid after each letter.",
        text=_walk_text(code),
        file=url_for(".of_walk", code=code),
        back=url_for("walks.watch", code=code),
    )


@blueprint.get("/r/<code:code>/transcript")
@can_be_framed
def drive_page(code: str) -> Response:
    with slow_lane():
        return render(
            "replays/transcript.html",
            section="classic",
            about="This drive, as a program for the exercise would print it.",
            text=_drive_text(code),
            file=url_for(".of_drive", code=code),
            back=url_for("replays.watch", code=code, step=0),
        )


def _walk_text(code: str) -> str:
    walk = game_in(code)
    if isinstance(walk, Board | Drive):
        abort(404)
    return walk_transcript(walk)


def _drive_text(code: str) -> str:
    drive = game_in(code)
    if not isinstance(drive, Drive) or drive.board.mode is not Mode.CLASSIC:
        abort(error_page(404, "No transcript", "Only a finished classic drive has a transcript."))
    return drive_transcript(drive)
