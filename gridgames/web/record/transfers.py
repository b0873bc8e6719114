"""Carrying a player to another device, by a link that works once."""

from hashlib import sha256
from secrets import token_hex
from typing import NamedTuple

from flask import Blueprint, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from gridgames.players.player import Player
from gridgames.web.core.current import current_store
from gridgames.web.core.sessions import (
    own_session_id,
    player_with,
    read_player,
    switch_session,
    update_player,
)
from gridgames.web.core.share_link import ShareLink
from gridgames.web.play.sentences.notes import Note
from gridgames.web.record.holdings import holdings_of

blueprint = Blueprint("transfers", __name__)

_MINUTES = 10


class _Transfer(NamedTuple):
    session_id: str
    claim: str = ""  # the nonce of the form that used the link

    def packed(self) -> bytes:
        return " ".join(self).strip().encode()


@blueprint.post("/record/move")
def move_out() -> ResponseReturnValue:
    session_id = own_session_id()
    if session_id is None or read_player().trouble:
        return redirect(url_for("record.show"), 303)
    token = token_hex(16)
    current_store().swap(_key(token), None, _Transfer(session_id).packed(), _MINUTES * 60)

    def offer(player: Player) -> ResponseReturnValue:
        player.add_device()
        # The redirect is for Back and reload. Scripts are promised the link in the answer itself.
        return _link_page(token), 303, {"Location": url_for(".show", token=token)}

    return update_player(offer)


@blueprint.get("/record/move/<word:token>")
def show(token: str) -> ResponseReturnValue:
    """Chat apps and scanners open links by themselves, so opening this one changes nothing."""
    transfer = _transfer_for(token)
    arriving = transfer and player_with(transfer.session_id)
    if not (transfer and arriving) or transfer.claim:
        return _spent(transfer)
    if transfer.session_id == own_session_id():
        return _link_page(token)
    return render_template(
        "record/move_in.html",
        token=token,
        nonce=token_hex(16),
        arriving=holdings_of(arriving),
        replaced=holdings_of(read_player()),
        was_stale=request.args.get("note") == Note.STALE,
    )


@blueprint.post("/record/move/<word:token>")
def move_in(token: str) -> ResponseReturnValue:
    response = make_response(redirect(url_for("record.show"), 303))
    transfer = _transfer_for(token)
    if not (transfer and player_with(transfer.session_id)):
        return _spent(None)
    if transfer.session_id == own_session_id():
        return response
    # An old page must not replace games that it never showed.
    replaced = "; ".join(holdings_of(read_player()))
    if replaced and request.form.get("replaced", replaced) != replaced:
        return redirect(url_for(".show", token=token, note=Note.STALE), 303)
    if not _claim(token, transfer, request.form.get("nonce") or token_hex(16)):
        return _spent(None)
    switch_session(transfer.session_id, response)
    return response


def _link_page(token: str) -> str:
    link = ShareLink.to(url_for(".show", token=token))
    return render_template("record/move_out.html", link=link, minutes=_MINUTES)


def _claim(token: str, transfer: _Transfer, nonce: str) -> bool:
    """The same form may claim again: a second tap makes the browser drop the first answer."""
    claimed = transfer._replace(claim=_digest(nonce))
    unused = transfer._replace(claim="")
    current_store().swap(_key(token), unused.packed(), claimed.packed(), _MINUTES * 60)
    return _transfer_for(token) == claimed


def _transfer_for(token: str) -> _Transfer | None:
    stored = current_store().read(_key(token))
    return _Transfer(*stored.decode().split()) if stored else None


def _key(token: str) -> str:
    return f"gridgames:transfer:{_digest(token)}"


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def _spent(transfer: _Transfer | None) -> ResponseReturnValue:
    has_arrived = transfer is not None and transfer.session_id == own_session_id()
    return render_template("record/spent.html", has_arrived=has_arrived, minutes=_MINUTES), 410
