"""Parting the devices that share a record."""

from secrets import token_hex

from flask import Blueprint, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from gridgames.web.core.sessions import leave_session, move_to_new_id, offer_new_id, read_player

blueprint = Blueprint("devices", __name__)


@blueprint.post("/record/forget")
def forget_this() -> ResponseReturnValue:
    # With no other device, leaving would lose the record. Only an old page asks for that.
    if not read_player().has_devices:
        return redirect(url_for("record.show"), 303)
    response = make_response(redirect(url_for("record.show", note="left"), 303))
    leave_session(response)
    return response


@blueprint.post("/record/forget-others")
def forget_others() -> ResponseReturnValue:
    if not read_player().has_devices or move_to_new_id(request.args.get("nonce", "")):
        return redirect(url_for("record.show", note="alone"), 303)
    nonce = token_hex(16)
    # 307 has the browser post again, now with the new cookie.
    response = make_response(redirect(url_for(".forget_others", nonce=nonce), 307))
    offer_new_id(nonce, response)
    return response
