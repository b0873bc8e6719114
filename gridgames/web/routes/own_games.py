"""The player's own game in each mode."""

from functools import partial

from flask import Blueprint, Response

from gridgames.rules.mode import EASY
from gridgames.web.http.headers import see_other
from gridgames.web.play.answer import play
from gridgames.web.play.place import LISTINGS, own_slot

blueprint = Blueprint("drives", __name__)

for mode, listing in LISTINGS.items():
    if not mode.is_dated:
        view = partial(play, own_slot(mode))
        blueprint.add_url_rule(listing.address, mode.name, view, methods=["GET", "POST"])


@blueprint.get("/puzzle")
def first_level() -> Response:
    return see_other(LISTINGS[EASY].address)
