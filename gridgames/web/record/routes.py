"""The player's results."""

from zlib import crc32

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from gridgames.players.player import Player
from gridgames.players.record import Tally
from gridgames.rules.mode import RECIPES
from gridgames.web.core import clock
from gridgames.web.core.sessions import read_player, update_player
from gridgames.web.play.sentences.notes import NOTES, Note

blueprint = Blueprint("record", __name__)


@blueprint.get("/record")
def show() -> ResponseReturnValue:
    player = read_player()
    record = player.record
    return render_template(
        "record/record.html",
        record=record,
        modes={mode.value: mode for mode in RECIPES},
        no_games=Tally(),
        streak=record.calendar.streak(clock.today(player.zone)),
        unfinished=list(player.dailies_at_stake())[::-1],
        can_move=not (player.is_new or player.trouble),
        trouble=NOTES.get(player.trouble or ""),
        note=request.args.get("note"),
        is_new=player.is_new,
        has_devices=player.has_devices,
        shown=_fingerprint(player),
    )


@blueprint.post("/record")
def erase() -> ResponseReturnValue:
    return update_player(_erase)


def _erase(player: Player) -> ResponseReturnValue:
    if player.record.played:
        if request.form.get("shown") != _fingerprint(player):
            return redirect(url_for(".show", note=Note.STALE), 303)
        player.erase_record()
    return redirect(url_for(".show"), 303)


def _fingerprint(player: Player) -> str:
    """An old page must not erase results that it never showed, or on devices it never warned of."""
    record = player.record
    codes = [result.code for result in record.latest]
    return str(crc32(f"{record.played} {player.has_devices} {codes}".encode()))
