"""Checks on a request before its view runs: its host, its size and the site that sent it."""

from collections.abc import Callable

from flask import Flask, current_app, request
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import RequestRedirect
from werkzeug.sansio.utils import get_host

from gridgames.web.core.current import current_settings
from gridgames.web.core.headers import ViewFunction

KB, MB = 1024, 1024 * 1024
_DEFAULT_BODY_LIMIT = 16 * KB


def install(app: Flask) -> None:
    app.before_request(_check_request)
    if proxies := app.config["SETTINGS"].proxies:
        trusting = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1, x_prefix=1)
        app.wsgi_app = trusting  # type: ignore[method-assign]


def accepts_up_to(size: int) -> Callable[[ViewFunction], ViewFunction]:
    """Let a view take a body of this many bytes, instead of 16 KB."""

    def mark(view: ViewFunction) -> ViewFunction:
        vars(view)["largest_body"] = size
        return view

    return mark


def largest_body() -> int:
    """In bytes, for the route of this request."""
    view = current_app.view_functions.get(request.endpoint or "")
    return getattr(view, "largest_body", _DEFAULT_BODY_LIMIT)


def _check_request() -> None:
    if not request.host:
        request.host = _fallback_host()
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


def _fallback_host() -> str:
    """werkzeug blanks a host like lab_pc, which browsers allow. An invalid one gives our own."""
    header = request.headers.get("Host", "")
    if allowed := get_host(request.scheme, header.replace("_", "-")):
        return header[: len(allowed)]  # without a default port
    return get_host(request.scheme, None, request.server)


def _is_from_another_site() -> bool:
    """SameSite is not enough, for two reasons.

    A page on another port still sends the cookie, and a POST without it would get a new one.
    """
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    # Browsers send only Origin to a plain-http host. A request with neither is not a browser's.
    origin = request.headers.get("Origin")
    ours = (f"http://{request.host}", f"https://{request.host}", current_settings().public_url)
    return bool(origin) and origin not in ours
