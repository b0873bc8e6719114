"""What a request goes through before any view sees it."""

from collections.abc import Callable
from contextlib import suppress

from flask import Flask, current_app, request
from werkzeug.exceptions import Forbidden, HTTPException, RequestEntityTooLarge
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import RequestRedirect
from werkzeug.sansio.utils import get_host

from gridgames.web.current import current_settings
from gridgames.web.http.addresses import forgiven
from gridgames.web.http.headers import View

KB, MB = 1024, 1024 * 1024
_USUAL_BODY = 16 * KB


def install(app: Flask) -> None:
    app.before_request(_guard)
    if proxies := app.config["SETTINGS"].proxies:
        trusting = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1, x_prefix=1)
        app.wsgi_app = trusting  # type: ignore[method-assign]


def accepts_up_to(size: int) -> Callable[[View], View]:
    """Let a view take a body of this many bytes, in up to 1,000 parts, in the place of 16 KB."""

    def mark(view: View) -> View:
        vars(view)["largest_body"] = size
        return view

    return mark


def largest_body() -> int:
    """In bytes, for the route of this request."""
    return _limit_of(current_app, request.endpoint)


def is_too_large(app: Flask, path: str, size: int) -> bool:
    """For the server, which asks as soon as it has a request's headers."""
    if size <= _USUAL_BODY:
        return False
    for route in (path, path.removeprefix(app.config["SETTINGS"].script_name)):
        with suppress(HTTPException):
            endpoint, _ = app.url_map.bind("").match(forgiven(route, app.url_map), "POST")
            return size > _limit_of(app, endpoint)
    return True


def _limit_of(app: Flask, endpoint: str | None) -> int:
    return getattr(app.view_functions.get(endpoint or ""), "largest_body", _USUAL_BODY)


def _guard() -> None:
    if not request.host:
        request.host = _unusual_host()
        if isinstance(moved := request.routing_exception, RequestRedirect):
            moved.new_url = moved.new_url.replace("://", f"://{request.host}", 1)
    length, limit = request.content_length, largest_body()
    if (length or 0) > limit:
        raise RequestEntityTooLarge
    # One over, because werkzeug cuts a chunked body off at its limit without saying so.
    request.max_content_length = request.max_form_memory_size = limit + 1
    if request.method == "POST":
        if _is_from_another_site():
            raise Forbidden
        if length is None and len(request.get_data()) > limit:
            raise RequestEntityTooLarge


def _unusual_host() -> str:
    """werkzeug blanks a name like lab_pc, which browsers allow. Nonsense gives the server's."""
    header = request.headers.get("Host", "")
    if allowed := get_host(request.scheme, header.replace("_", "-")):
        return header[: len(allowed)]  # less a default port
    return get_host(request.scheme, None, request.server)


def _is_from_another_site() -> bool:
    """SameSite is not enough: another port sends the cookie, and a POST without it replaces it."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    # Browsers send only Origin to a plain-http host. A request with neither is not a browser's.
    origin = request.headers.get("Origin")
    ours = (f"http://{request.host}", f"https://{request.host}", current_settings().public_url)
    return bool(origin) and origin not in ours
