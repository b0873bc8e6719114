"""A classic drive as plain text, for students to compare their program's output with."""

from flask import Blueprint, Response

from gridgames.links.codes import decode
from gridgames.rules.drive import Drive
from gridgames.rules.mode import Mode
from gridgames.rules.transcripts import drive_transcript
from gridgames.web.http.errors import error_page
from gridgames.web.http.headers import can_be_framed

blueprint = Blueprint("transcripts", __name__)


@blueprint.get("/r/<code:code>/transcript.txt")
@can_be_framed
def of_drive(code: str) -> Response:
    drive = decode(code)
    if not isinstance(drive, Drive) or drive.board.mode is not Mode.CLASSIC:
        return error_page(404, "No transcript", "Only a finished classic drive has a transcript.")
    return Response(drive_transcript(drive), mimetype="text/plain")
