"""The player's results."""

from flask import Blueprint, Response, request, url_for

from gridgames.players.player import Player
from gridgames.players.record import Tally
from gridgames.solving.recipe import RECIPES
from gridgames.web import clock
from gridgames.web.display.jinja import render
from gridgames.web.display.sentences.notes import NOTES
from gridgames.web.http.headers import see_other
from gridgames.web.sessions import read_player, update_player

blueprint = Blueprint("record", __name__)

_NOTES = {
    "erased": "Your record has been erased.",
    "stale": "Your record had changed since that page was drawn, so it was not erased.",
}


@blueprint.get("/record")
def show() -> Response:
    player = read_player()
    record = player.record
    return render(
        "record/record.html",
        record=record,
        modes=RECIPES,
        no_games=Tally(),
        streak=record.streak(clock.possible_todays()),
        note=NOTES.get(player.trouble or "") or _NOTES.get(request.args.get("note", "")),
    )


@blueprint.post("/record")
def erase() -> Response:
    return update_player(_erase)


def _erase(player: Player) -> Response:
    if not player.record.played:
        return see_other(url_for(".show"))
    # An old page must not erase results that it never showed.
    if request.form.get("played") != str(player.record.played):
        return see_other(url_for(".show", note="stale"))
    player.record = player.record.erased()
    return see_other(url_for(".show", note="erased"))
