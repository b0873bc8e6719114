"""The picture of a link to a board, a drive, two drives or a walk."""

from flask import Blueprint, Response

from gridgames.links.codes import decode
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.walk import Walk, last_letter, reached_z
from gridgames.solving.score import Score
from gridgames.web.core.arguments import rival_on
from gridgames.web.core.previews.preview import Preview
from gridgames.web.core.previews.routes import send_picture
from gridgames.web.core.previews.scenes import Scene
from gridgames.web.play.rivalry import Rivalry
from gridgames.web.play.sentences import counted
from gridgames.web.play.sentences.results import headline, particulars

blueprint = Blueprint("link_previews", __name__)


@blueprint.get("/r/<code:code>/preview.png")
def game(code: str) -> Response:
    return send_picture(_preview_of(code))


def preview_of_drive(drive: Drive) -> Preview:
    board, score = drive.board, Score.of(drive)
    return Preview(
        title=headline(score) + "!" * (score.is_home and not score.has_counts),
        # With no counts, the number of moves or fog cells would give the route away.
        line=particulars(score) if board.shows_counts else _hidden_potholes(board),
        label=_name_of(board) + ("" if drive.resumed_at is None else " (practice)"),
        button="Can you beat that?" if score.is_home else "Can you get home?",
        scene=_scene_of(score),
    )


def _scene_of(score: Score) -> Scene:
    if score.medal:
        return Scene[score.medal.name]
    return Scene.HOME if score.is_home else Scene.SETTING_OFF


def _preview_of(code: str) -> Preview:
    game = decode(code)
    if isinstance(game, Board):
        line = _hidden_potholes(game)
        return Preview("Can you get home?", line, _name_of(game), "Drive this board")
    if not isinstance(game, Drive):
        return _preview_of_walk(game)
    if rival := rival_on(game.board):
        return _preview_of_race(game.board, Rivalry.of(game, rival, names=("Yellow", "Blue")))
    return preview_of_drive(game)


def _preview_of_race(board: Board, rivalry: Rivalry) -> Preview:
    results = zip(rivalry.names, map(headline, rivalry.scores), strict=True)
    line = "\n".join(f"{name}: {result}" for name, result in results)
    return Preview(rivalry.outcome, line, _name_of(board), "Watch both drives", Scene.RACE)


def _preview_of_walk(walk: Walk) -> Preview:
    title = "All the way to Z!" if reached_z(walk) else f"Trapped at {last_letter(walk)}"
    line = "A random walk that never uses a cell twice."
    return Preview(title, line, "The Wandering Player", "Watch the walk", walk)


def _name_of(board: Board) -> str:
    if board.day:
        return f"Daily, {board.day.day} {board.day:%b %Y}"
    return board.mode.heading


def _hidden_potholes(board: Board) -> str:
    return f"{counted(len(board.potholes), 'pothole')}, hidden in the fog."
