"""Every failure as a page in the site's own look, and at most one entry in the log."""

import re
from concurrent.futures.process import BrokenProcessPool
from traceback import format_exception

from flask import Flask, Response, current_app, make_response, render_template, request, url_for
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from gridgames.links.envelope import INCOMPLETE, DamagedCode, NewerCode
from gridgames.solving.dealer import NoFairBoard
from gridgames.storage import StoreDown
from gridgames.web.core.guards import KB, MB, largest_body
from gridgames.web.core.rate_limits import TooMany

_EXPLANATIONS = {
    403: (
        "That form came from another site",
        "A form from another site was refused, and your game is as it was.",
    ),
    404: ("No road leads here", "There is no page at this address."),
    405: ("Wrong way", "This page does not take that kind of request."),
    503: ("Heavy traffic", "The site is too busy to make this page. Try again in a moment."),
}
_LIKE_A_SECRET = re.compile(r"[\w-]{22,}")  # 128 bits or more


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(RequestEntityTooLarge, _too_large)
    app.register_error_handler(TooMany, _too_many)
    app.register_error_handler(DamagedCode, _damaged_link)
    app.register_error_handler(StoreDown, _store_down)
    app.register_error_handler(NoFairBoard, _no_fair_board)
    app.register_error_handler(BrokenProcessPool, _worker_died)
    app.register_error_handler(Exception, _unexpected)


def error_page(status: int, heading: str, problem: str, **values: object) -> Response:
    """`problem` must stand by itself: a scripted move shows it with no heading."""
    page = render_template("error.html", heading=heading, problem=problem, **values)
    return make_response(page, status)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 400
    if status == 404 and _looks_like_a_link():
        return _damaged_link(DamagedCode(INCOMPLETE))
    fallback = (error.name, "The site could not make sense of that request.")
    response = error_page(status, *_EXPLANATIONS.get(status, fallback))
    response.headers.update(error.get_headers())
    return response


def _too_large(_: RequestEntityTooLarge) -> Response:
    limit = largest_body()
    size = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
    problem = f"This page takes {size} at most, so nothing was done with what was sent."
    if 0 < (request.content_length or 0) <= limit:  # then it was refused for its many parts
        problem = "That was too many files to send at once, so nothing was done with them."
    return error_page(413, "That was too large", problem)


def _too_many(error: TooMany) -> Response:
    problem = (
        f"There have been too many {error.things} from your network this hour. Try again later. "
        "Games already begun, replays and walks still work."
    )
    response = error_page(429, f"Too many {error.things}", problem)
    response.headers["Retry-After"] = str(error.wait)
    return response


def _looks_like_a_link() -> bool:
    starts = (
        url_for(page, code="0").removesuffix("0") for page in ("replays.watch", "walks.watch")
    )
    return f"{request.script_root}{request.path}/".startswith(tuple(starts))


def _current_address() -> str:
    return request.script_root + request.full_path.removesuffix("?")


def _damaged_link(error: DamagedCode) -> Response:
    is_newer = isinstance(error, NewerCode)
    heading = "This link is from a newer version" if is_newer else "This link is damaged"
    return error_page(400, heading, f"This link cannot be opened, because {error}.", pasted="")


def _store_down(error: StoreDown) -> Response:
    _log(f"the store is not answering: {error}")
    what = "Your move could not be confirmed" if request.method == "POST" else "Games cannot load"
    problem = f"{what}, because the store is not answering. Try again in a moment."
    response = error_page(503, "Roadworks", problem, retry=_current_address())
    response.headers["Retry-After"] = "2"
    return response


def _no_fair_board(error: NoFairBoard) -> Response:
    _log(str(error))
    problem = "No board that can be won without a guess was found, so none was dealt."
    return error_page(503, "No fair board", problem, retry=_current_address())


def _worker_died(_: BrokenProcessPool) -> Response:
    _log("a worker process died twice on one job")
    problem = "The work stopped before it was done. The server may be short of memory."
    return error_page(503, "Breakdown", problem)


def _unexpected(error: Exception) -> Response:
    if current_app.debug or current_app.testing:
        raise error
    _log(f"a fault of the site's own\n{_traceback(error)}")
    problem = "The site ran into a fault of its own. Your game is as it was."
    return error_page(500, "Breakdown", problem)


def _traceback(error: Exception) -> str:
    """With anything like a session id hidden, as an error's message may quote one."""
    return "".join(
        part if part.startswith('  File "') else _LIKE_A_SECRET.sub("[hidden]", part)
        for part in format_exception(error)
    ).rstrip()


def _log(fault: str) -> None:
    current_app.logger.error("%s %s: %s", request.method, request.url_rule, fault)
