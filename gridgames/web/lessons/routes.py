"""The lessons."""

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from gridgames.solving.lessons import LESSONS
from gridgames.web.core.sessions import read_player
from gridgames.web.lessons.place import LessonPlace
from gridgames.web.play.answer import play_at

blueprint = Blueprint("lessons", __name__)


@blueprint.get("/learn")
def index() -> ResponseReturnValue:
    titles = {number: lesson.title for number, lesson in LESSONS.items()}
    return render_template("lessons/index.html", titles=titles, won=read_player().record.lessons)


@blueprint.route("/learn/<int:number>", methods=["GET", "POST"])
def play(number: int) -> ResponseReturnValue:
    if number not in LESSONS:
        abort(404)
    return play_at(LessonPlace(number))
