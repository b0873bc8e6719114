"""One door to the teacher's tools."""

from flask import Blueprint, Response

from gridgames.web.display.jinja import render

blueprint = Blueprint("teach", __name__)


@blueprint.get("/teach")
def index() -> Response:
    return render("teach.html")
