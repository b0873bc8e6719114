"""One door to the teacher's tools."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

blueprint = Blueprint("teach", __name__)


@blueprint.get("/teach")
def index() -> ResponseReturnValue:
    return render_template("homework/teach.html")
