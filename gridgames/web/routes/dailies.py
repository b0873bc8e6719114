"""The daily puzzle and its archive."""

from datetime import date
from itertools import groupby

from flask import Blueprint, Response, abort, redirect, request
from werkzeug.wrappers import Response as Redirect

from gridgames.players.calendar import FIRST_DAY, days_between
from gridgames.rules.mode import DAILY
from gridgames.web import clock
from gridgames.web.display.jinja import render
from gridgames.web.http.errors import error_page
from gridgames.web.play.answer import play
from gridgames.web.play.place import own_slot
from gridgames.web.sessions import read_player

blueprint = Blueprint("dailies", __name__)


@blueprint.get("/daily")
def todays() -> Redirect:
    # The mark tells script that this date is only UTC's, so that it can switch to the player's.
    mark = "" if "today" in request.args else "?zone=utc"
    return redirect(own_slot(DAILY, clock.today()).address + mark)


@blueprint.route("/daily/<name>", methods=["GET", "POST"])
def dated(name: str) -> Response:
    try:
        day = date.fromisoformat(name)
    except ValueError:
        abort(404)
    if day < FIRST_DAY:
        return error_page(404, "No puzzle for that date", f"The first daily was on {FIRST_DAY}.")
    if not clock.has_begun(day):
        return error_page(404, "Not yet", f"{day} has not begun anywhere, so its puzzle is shut.")
    return play(own_slot(DAILY, day))


@blueprint.get("/daily/archive")
def archive() -> Response:
    days = days_between(FIRST_DAY, clock.today())
    months = [list(month) for _, month in groupby(days, key=lambda day: day.month)]
    return render(
        "dailies/archive.html", months=months[::-1], attempts=read_player().record.dailies
    )
