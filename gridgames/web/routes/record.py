"""The player's results."""

from flask import Blueprint, Response, request, url_for

from gridgames.players.player import Player
from gridgames.players.record import Tally
from gridgames.solving.recipe import RECIPES
from gridgames.web import clock
from gridgames.web.display.jinja import render
from gridgames.web.display.sentences.notes import NOTES, Note
from gridgames.web.http.headers import see_other
from gridgames.web.sessions import read_player, update_player

blueprint = Blueprint("record", __name__)


@blueprint.get("/record")
def show() -> Response:
    player = read_player()
    record = player.record
    return render(
        "record/record.html",
        record=record,
        modes=RECIPES,
        no_games=Tally(),
        streak=record.calendar.streak(clock.possible_todays()),
        unfinished=list(player.dailies_at_stake())[::-1],
        can_move=not (player.is_new or player.trouble),
        trouble=NOTES.get(player.trouble or ""),
        was_stale=request.args.get("note") == Note.STALE,
    )


@blueprint.post("/record")
def erase() -> Response:
    return update_player(_erase)


def _erase(player: Player) -> Response:
    if played := player.record.played:
        # An old page must not erase results that it never showed.
        if request.form.get("played") != str(played):
            return see_other(url_for(".show", note=Note.STALE))
        player.erase_record()
    return see_other(url_for(".show"))
