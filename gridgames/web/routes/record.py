"""The player's results."""

from flask import Blueprint, Response, request

from gridgames.players.player import Player
from gridgames.players.record import Tally
from gridgames.web import clock
from gridgames.web.display.jinja import render
from gridgames.web.display.sentences.notes import NOTES
from gridgames.web.http.headers import see_other
from gridgames.web.play.place import LISTINGS
from gridgames.web.sessions import read_player, update_player

blueprint = Blueprint("records", __name__)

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
        listings={mode.name: listing for mode, listing in LISTINGS.items()},
        no_games=Tally(),
        streak=record.streak(clock.possible_todays()),
        note=NOTES.get(player.trouble) or _NOTES.get(request.args.get("note", "")),
    )


@blueprint.post("/record")
def erase() -> Response:
    return update_player(_erase)


def _erase(player: Player) -> Response:
    if not player.record.played:
        return see_other("/record")
    # An old page must not erase results that it never showed.
    if request.form.get("played") != str(player.record.played):
        return see_other("/record?note=stale")
    player.record = player.record.erased()
    return see_other("/record?note=erased")
