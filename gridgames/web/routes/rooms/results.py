"""A room's results: the page, which many screens watch at once, and the host's CSV."""

from functools import lru_cache

from flask import Response, abort, request, url_for

from gridgames.homework.reporting.spreadsheet import csv_of, download_of
from gridgames.web.display.jinja import render
from gridgames.web.display.room_results import Results
from gridgames.web.display.share_link import ShareLink
from gridgames.web.http.slow_lane import slow_lane
from gridgames.web.play.room_visit import Visit
from gridgames.web.room_store import StoredRoom
from gridgames.web.routes.arguments import step_named
from gridgames.web.routes.rooms.refusals import blueprint, visit_as_host
from gridgames.web.sessions import read_player


@blueprint.get("/room/<room:room>/results")
def results(room: str) -> Response:
    player = read_player()
    visit = Visit.to(room, player)
    if request.headers.get("X-Seen") == visit.stored.stamp:
        return Response()  # not a 204, after which waitress closes the connection
    with slow_lane():
        visit, shown = _results_for(visit)
        return render(
            "rooms/results.html",
            visit=visit,
            results=shown,
            link=ShareLink.to(url_for(".play", room=room)),
            is_forgotten=player.is_new and request.args.get("note") == "opened",
        )


@blueprint.get("/room/<room:room>/results.csv")
def results_csv(room: str) -> Response:
    visit = visit_as_host(room, read_player())
    with slow_lane():
        _, shown = _results_for(visit)
        table = download_of(csv_of(shown.spreadsheet()))
    response = Response(table, content_type="text/csv; charset=utf-8")
    name = f"room-{room}-round-{shown.round}.csv"
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


def _results_for(visit: Visit) -> tuple[Visit, Results]:
    """The whole room may be newer than the visit, so who may see what is decided again."""
    whole = _whole(visit.code, visit.stored.stamp)
    visit = visit._replace(stored=whole, seat=whole.seat(visit.seat_key))
    number = step_named("round", last=whole.room.round) or whole.room.round
    if number not in whole.room.kept_rounds:
        abort(404)
    return visit, _results(whole, number, visit.may_see_board)


# Every screen asks for the same thing after a change, so the first does the work for all.
@lru_cache(maxsize=8)
def _whole(code: str, _stamp: str) -> StoredRoom:
    return StoredRoom.read_whole(code)


@lru_cache(maxsize=16)
def _results(whole: StoredRoom, number: int, may_see_board: bool) -> Results:
    return Results.of(whole.room, whole.seats(), number, may_see_board)
