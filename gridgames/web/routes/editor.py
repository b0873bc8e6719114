"""Drawing a board. Nothing is stored: the map goes in, and its verdict and link come out."""

from flask import Blueprint, Response, request, url_for

from gridgames.links.codes import encode
from gridgames.rules.board import MOST_POTHOLES, Board
from gridgames.rules.map_text import BadMap, board_from, map_of
from gridgames.solving.verdict import verdict_on
from gridgames.web.display.draft import draft_looks
from gridgames.web.display.jinja import render
from gridgames.web.display.share_link import ShareLink
from gridgames.web.http.slow_lane import slow_lane
from gridgames.web.routes.arguments import board_in, code_named

blueprint = Blueprint("editor", __name__)

_BLANK = Board(frozenset(), shows_counts=True)
_EXAMPLE = """\
X . . . O . . . . .
. . . . . . . . O .
. . O . . . . . . .
O . . . . . . . . .
. . . . . O . . . .
. . . O . . . O . .
. O . . . . O . . .
. . . . O . . . O .
. . . . . . . O . .
. . O . . . . . . ^"""


@blueprint.route("/edit", methods=["GET", "POST"])
def edit() -> Response:
    # Read before joining the queue, which a slow upload must not hold up.
    text, shows_counts = request.form.get("map", ""), "counts" in request.form
    with slow_lane():
        if request.method == "POST":
            return _page(text, shows_counts)
        if code := code_named("board"):
            board = board_in(code)
            return _page(map_of(board), board.shows_counts, lost_wanderer=bool(board.walk))
        return _page(_EXAMPLE, shows_counts=True)


def _page(text: str, shows_counts: bool, **values: object) -> Response:
    verdict = None
    try:
        board = board_from(text, shows_counts)
    except BadMap as error:
        board = error.board or _BLANK._replace(shows_counts=False)
        values |= {"problem": str(error), "is_unreadable": error.board is None}
    else:
        verdict, code = verdict_on(board), encode(board)
        values |= {"code": code, "link": ShareLink.to(url_for("replays.watch", code=code))}
    return render(
        "editor/edit.html",
        text=text,
        shows_counts=shows_counts,
        verdict=verdict,
        looks=draft_looks(board, verdict),
        potholes=len(board.potholes),
        most_potholes=MOST_POTHOLES,
        blank=encode(_BLANK),
        **values,
    )
