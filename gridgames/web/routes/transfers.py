"""Carrying a player to another device, by a link that works once."""

from hashlib import sha256
from secrets import token_hex

from flask import Blueprint, Response, url_for

from gridgames.players.player import Player
from gridgames.web import clock
from gridgames.web.current import current_store
from gridgames.web.display.jinja import render
from gridgames.web.display.sentences.players import holdings_of
from gridgames.web.display.share_link import ShareLink
from gridgames.web.http.errors import error_page
from gridgames.web.http.headers import see_other
from gridgames.web.sessions import become, own_session_id, player_with, read_player, update_player

blueprint = Blueprint("transfers", __name__)

_MINUTES = 10


@blueprint.post("/record/move")
def move_out() -> Response:
    session_id = own_session_id()
    if session_id is None or read_player().trouble:
        return see_other(url_for("record.show"))
    token = token_hex(16)
    current_store().swap(_key(token), None, session_id.encode(), _MINUTES * 60)

    def offer(player: Player) -> Response:
        player.add_device()
        link = ShareLink.to(url_for(".preview", token=token))
        return render("record/move_out.html", link=link, minutes=_MINUTES)

    return update_player(offer)


@blueprint.get("/record/move/<word:token>")
def preview(token: str) -> Response:
    """Chat apps and scanners open links by themselves, so opening this one changes nothing."""
    session_id = (current_store().read(_key(token)) or b"").decode()
    if not (arriving := session_id and player_with(session_id)):
        return _spent()
    todays = clock.possible_todays()
    return render(
        "record/move_in.html",
        token=token,
        is_same_player=session_id == own_session_id(),
        arriving=holdings_of(arriving, todays),
        replaced=holdings_of(read_player(), todays),
    )


@blueprint.post("/record/move/<word:token>")
def move_in(token: str) -> Response:
    if (session_id := current_store().take(_key(token))) is None:
        return _spent()
    response = see_other(url_for("record.show"))
    become(session_id.decode(), response)
    return response


def _key(token: str) -> str:
    return f"gridgames:transfer:{sha256(token.encode()).hexdigest()}"


def _spent() -> Response:
    problem = (
        f"A link that moves a record works once, for {_MINUTES} minutes. Nothing has changed here. "
        "Make a new one from Record on the other device."
    )
    return error_page(410, "This link has been used, or has expired", problem)
