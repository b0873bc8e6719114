"""The daily puzzle and its archive."""

from datetime import date
from itertools import groupby

from flask import Blueprint, Response, request

from gridgames.players.calendar import days_between
from gridgames.rules.mode import FIRST_DAILY
from gridgames.solving.dealer import deal_daily
from gridgames.web import clock
from gridgames.web.display.jinja import render
from gridgames.web.http.errors import error_page
from gridgames.web.http.headers import found
from gridgames.web.play.answer import play_at
from gridgames.web.play.daily import Daily
from gridgames.web.routes.arguments import rival_code, rival_on
from gridgames.web.sessions import read_player

blueprint = Blueprint("dailies", __name__)


@blueprint.get("/daily")
def todays() -> Response:
    # The zone tells script that this date is only UTC's, so that it can switch to the player's.
    zone = None if "today" in request.args else "utc"
    return found(Daily(clock.today()).url(zone=zone))


@blueprint.route("/daily/<date:day>", methods=["GET", "POST"])
def play(day: date) -> Response:
    if day < FIRST_DAILY:
        return error_page(404, "No puzzle for that date", f"The first daily was on {FIRST_DAILY}.")
    if not clock.has_begun(day):
        return error_page(404, "Not yet", f"{day} has not begun anywhere, so its puzzle is shut.")
    has_rival = "vs" in request.args and rival_on(deal_daily(day))
    return play_at(Daily(day, rival_code() if has_rival else ""))


@blueprint.get("/daily/archive")
def archive() -> Response:
    days = days_between(FIRST_DAILY, clock.today())
    months = [list(month) for _, month in groupby(days, key=lambda day: day.month)]
    return render(
        "dailies/archive.html", months=months[::-1], calendar=read_player().record.calendar
    )
