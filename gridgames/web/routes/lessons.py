"""The lessons."""

from flask import Blueprint, Response, abort

from gridgames.solving.lessons import LESSONS
from gridgames.web.display.jinja import render
from gridgames.web.play.answer import play_at
from gridgames.web.play.lesson_place import LessonPlace
from gridgames.web.sessions import read_player

blueprint = Blueprint("lessons", __name__)


@blueprint.get("/learn")
def index() -> Response:
    return render("lessons/index.html", lessons=LESSONS, won=read_player().record.lessons)


@blueprint.route("/learn/<int:number>", methods=["GET", "POST"])
def play(number: int) -> Response:
    if number not in LESSONS:
        abort(404)
    return play_at(LessonPlace(number))
