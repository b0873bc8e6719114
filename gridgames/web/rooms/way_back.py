"""The address of a replay or a practice drive names the room that it came from, to lead back."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from flask import has_request_context, request

from gridgames.rooms.code import is_code
from gridgames.web.rooms.routing import blueprint

_PRACTICE_PAGES = ("replays.drive", "replays.retry")


class Origin(NamedTuple):
    code: str
    round: int  # the room's current one at the time; 0 for a league

    @property
    def query(self) -> str:
        return urlencode({"room": self.code, "round": self.round})


@blueprint.app_template_global()
def origin_of_page() -> Origin | None:
    code = request.args.get("room", "")
    return Origin(code, request.args.get("round", 0, type=int)) if is_code(code) else None


@blueprint.app_url_defaults
def _pass_origin_on(endpoint: str, values: dict[str, Any]) -> None:
    """Not to replays, as their addresses are shared."""
    if endpoint in _PRACTICE_PAGES and has_request_context() and (origin := origin_of_page()):
        values.update(room=origin.code, round=origin.round)
