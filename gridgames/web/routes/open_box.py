"""The "Open a replay" box: from whatever was pasted to the page that was meant."""

import re
from collections.abc import Iterator, Mapping
from urllib.parse import urlencode

from flask import Blueprint, Response, current_app, request, url_for

from gridgames.homework.checker import looks_like_grids
from gridgames.links.pasted import LONGEST_PASTE, Found, find_code, plain_text
from gridgames.players.rooms.code import as_meant, is_code
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.web.http.addresses import arguments_of, forgiven
from gridgames.web.http.errors import error_page
from gridgames.web.http.headers import found
from gridgames.web.http.slow_lane import slow_lane
from gridgames.web.routes.arguments import USUAL_CODE

blueprint = Blueprint("open_box", __name__)

_MOST_PATHS, _MOST_PARTS = 20, 6


@blueprint.get("/open")
def open_pasted() -> Response:
    pasted = request.args.get("link", "")[:LONGEST_PASTE]
    text = plain_text(pasted)
    if is_code(room := as_meant(text)):
        return found(url_for("rooms.play", room=room))
    with slow_lane(only_if=len(text) > USUAL_CODE):
        if code := find_code(text):
            return found(_address_of(code))
        # Before paths, as a recording's prompts are full of them.
        if looks_like_grids(pasted):
            return found(url_for("homework.check", pasted="grids"))
        address = _page_named_in(text)
    if address:
        return found(address)
    if not pasted.strip():
        return error_page(400, "Nothing to open", "Paste a replay's link or code.", pasted="")
    if not re.search("[0-9][0-9a-z]{6}|/", text):
        problem = "What you pasted has no link or code in it."
        return error_page(400, "Nothing to open", problem, pasted=pasted)
    problem = "No whole code was found in what you pasted. Check that all of it was copied."
    return error_page(400, "This link is damaged", problem, pasted=pasted)


def _address_of(code: Found) -> str:
    is_walk = not isinstance(code.game, Board | Drive)
    address = url_for("walks.watch" if is_walk else "replays.watch", code=code.code)
    subpage = re.match(r"(/[a-z.]+)?", code.after)
    path = address.removeprefix(request.script_root) + (subpage[0] if subpage else "")
    address = next((request.script_root + page for page, _ in _pages_in(path)), address)
    rest_of_link = re.split(r"\s", code.after, maxsplit=1)[0]
    query = re.findall(r"[?&;](step|from|vs)=([0-9][0-9a-z]*)", rest_of_link)
    return f"{address}?{urlencode(query)}" if query else address


def _page_named_in(text: str) -> str | None:
    """The site that it came from may have had a prefix, so any tail of a path will do."""
    tails = re.findall(r"(?=(/[0-9a-z][0-9a-z/.-]*))", text)
    pages = (page for tail in tails[:_MOST_PATHS] for page in _pages_in(tail))
    # A page with a code is one whose code was not whole, or it would have been found.
    return next((request.script_root + path for path, args in pages if "code" not in args), None)


def _pages_in(path: str) -> Iterator[tuple[str, Mapping[str, object]]]:
    """The pages that the path begins with, longest first: more words may have run on after it."""
    routes = current_app.url_map
    ends = [word.end() for word in re.finditer("[0-9a-z]+", path)][:_MOST_PARTS]
    for end in reversed(ends):
        page = forgiven(path[:end], routes)
        if (arguments := arguments_of(page, routes)) is not None:
            yield page, arguments
