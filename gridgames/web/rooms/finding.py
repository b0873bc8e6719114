"""From a code, however it was typed or pasted, to its room."""

import re

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from gridgames.links.pasted import plain_text
from gridgames.rooms.code import as_meant, is_code
from gridgames.web.core.previews.preview import Preview
from gridgames.web.core.previews.routes import send_picture
from gridgames.web.core.previews.scenes import Scene
from gridgames.web.rooms.routing import blueprint


@blueprint.get("/room")
def by_code() -> ResponseReturnValue:
    """For the box that takes a code. The link to any of a room's pages will do."""
    typed = request.args.get("code", "").strip()
    text = plain_text(typed)
    in_links = re.findall(r"(?=(?:^|/)rooms?/([0-9a-z]+))", text)
    for code in map(as_meant, [*in_links, re.split("[?#/]", text)[0]]):
        if is_code(code):
            return redirect(url_for(".play", room=code))
    if not typed:
        return redirect(url_for(".index"))
    problem = "No room has that code. A code is six letters and digits: check it with the host."
    return render_template(
        "rooms/missing.html", heading="No such room", problem=problem, typed=typed
    ), 404


@blueprint.get("/rooms/<room:room>")
def under_rooms(room: str) -> ResponseReturnValue:
    """The projector says to join at /rooms, so people type the code after that."""
    return redirect(url_for(".play", room=room))


@blueprint.get("/room/<room:room>/preview.png")
def preview(room: str) -> ResponseReturnValue:
    """The store is not asked, so this cannot tell a guesser which codes are in use."""
    if not is_code(room):
        abort(404)
    line = "One board for everyone. Who gets home best?"
    return send_picture(
        Preview(f"Room {room}", line, "You are invited", "Join the room", Scene.RACE)
    )
