"""A drive's link: its replay, alone or beside another, and its board to drive yourself."""

from flask import Blueprint, Response, request, url_for

from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.solving.dealer import deal_daily
from gridgames.solving.recipe import is_dealt
from gridgames.solving.score import Score
from gridgames.web import clock
from gridgames.web.display.frames import drive_timeline, race_timeline
from gridgames.web.display.jinja import render
from gridgames.web.display.rivalry import Rivalry
from gridgames.web.display.sentences.results import summary_of
from gridgames.web.display.share_link import ShareLink
from gridgames.web.display.timeline import Timeline
from gridgames.web.http.errors import error_page
from gridgames.web.http.headers import can_be_framed, found
from gridgames.web.http.slow_lane import slow_lane, slowly_once
from gridgames.web.play.answer import play_at
from gridgames.web.play.daily import Daily
from gridgames.web.play.place import Place
from gridgames.web.play.retry import Retry
from gridgames.web.play.shared_board import SharedBoard
from gridgames.web.routes.arguments import (
    USUAL_CODE,
    board_in,
    cells_named,
    game_in,
    rival_code,
    step_named,
)

blueprint = Blueprint("replays", __name__)


@blueprint.get("/r/<code:code>")
@can_be_framed
def watch(code: str) -> Response:
    with slow_lane(only_if=_is_long(code)):
        game = game_in(code)
        if isinstance(game, Board):
            return found(url_for(".drive", code=code))
        if not isinstance(game, Drive):
            return found(url_for("walks.watch", code=code))
        return _race(code, game) if request.args.get("vs") else _replay(code, game)


@blueprint.route("/r/<code:code>/drive", methods=["GET", "POST"])
def drive(code: str) -> Response:
    # A long drive is played through, and a drawn board judged. Moves then find both cached.
    is_heavy = request.method != "POST" and (_is_long(code) or not is_dealt(board_in(code)))
    with slow_lane(only_if=is_heavy):
        return play_at(_place_of(code))


@blueprint.route("/r/<code:code>/drive/after/<word:finished>", methods=["GET", "POST"])
def drive_from_an_old_bookmark(code: str, finished: str) -> Response:
    return drive(code)


def _place_of(code: str) -> Place:
    game = game_in(code)
    if not isinstance(game, Drive):
        return SharedBoard(code, board_in(code))
    if "from" in request.args:
        return Retry(code, game, step_named("from", last=len(game.moves)), cells_named("flags"))
    return SharedBoard(code, game.board, rival=code)


def _is_long(code: str) -> bool:
    return len(code) + len(rival_code()) > USUAL_CODE


def _replay(code: str, drive: Drive) -> Response:
    timeline = _timeline(drive)
    return render(
        "replays/replay.html",
        **_about(code, drive, timeline),
        link=ShareLink.to(url_for(".watch", code=code)),
        score=Score.of(drive),
        summary=summary_of(drive),
        is_invitation="step" not in request.args,
    )


def _race(code: str, drive: Drive) -> Response:
    rival = game_in(rival_code())
    if not isinstance(rival, Drive) or rival.board != drive.board:
        problem = (
            "These two links are not drives of the same board, so they cannot be compared. "
            "Open one, and drive its board yourself to get a link with both."
        )
        return error_page(400, "Two different boards", problem, pasted="")
    about = _about(code, drive, _timeline(drive, rival))
    rivalry = Rivalry.of(drive, rival, names=("Yellow", "Blue"))
    return render(
        "replays/race.html",
        **about,
        link=rivalry.link,
        rivalry=rivalry,
        rival_code=rival_code(),
        query=f"vs={rival_code()}&",
    )


def _about(code: str, drive: Drive, timeline: Timeline) -> dict[str, object]:
    board = drive.board
    return {
        "code": code,
        "mode": board.mode,
        "day": board.day,
        "view": drive.view(),
        "resumed_at": drive.resumed_at,
        "challenge": _challenge(code, board),
        "timeline": timeline,
        "step": step_named("step", timeline.last),
    }


def _challenge(code: str, board: Board) -> str:
    """A daily's replay leads to the daily itself, where the reader's attempt counts."""
    if board.day and clock.has_begun(board.day) and board == deal_daily(board.day):
        return Daily(board.day, rival=code).url()
    return url_for(".drive", code=code)


# A class opens one link many times over, and stepping without script asks again for each step.
@slowly_once(size=32)
def _timeline(drive: Drive, rival: Drive | None = None) -> Timeline:
    for each in filter(None, (drive, rival)):
        Score.of(each)  # its review and par are cached too, and are best worked out here
    return race_timeline(drive, rival) if rival else drive_timeline(drive)
