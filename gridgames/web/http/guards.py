"""What a request goes through before any view sees it."""

from collections.abc import Iterable
from string import ascii_letters, digits
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, request
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge
from werkzeug.middleware.proxy_fix import ProxyFix

from gridgames.hosting.settings import current_settings

MAX_BODY = 16 * 1024
# WSGI gives a path as Latin-1, so this covers the bytes of any quote, ellipsis or emoji.
_STRAYS = "".join(set(map(chr, range(256))) - set(ascii_letters + digits))


def install(app: Flask) -> None:
    # One over, because werkzeug cuts a chunked body off at its limit without saying so.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY + 1
    app.before_request(_guard)
    wsgi_app = _forgiving_paths(app.wsgi_app)
    if proxies := app.config["SETTINGS"].proxies:
        wsgi_app = ProxyFix(wsgi_app, x_for=proxies, x_proto=1)
    app.wsgi_app = wsgi_app  # type: ignore[method-assign, assignment]


def _forgiving_paths(wsgi_app: WSGIApplication) -> WSGIApplication:
    """Chat apps and sentences change a link's case and stick punctuation to its end."""

    def tidied(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "").partition("&")[0].rstrip(_STRAYS)
        environ["PATH_INFO"] = path.encode("latin-1").lower().decode("latin-1") or "/"
        return wsgi_app(environ, start_response)

    return tidied


def _guard() -> None:
    length = request.content_length
    if (length or 0) > MAX_BODY:
        raise RequestEntityTooLarge
    if request.method == "POST":
        if _is_from_another_site():
            raise Forbidden
        if length is None and len(request.get_data()) > MAX_BODY:
            raise RequestEntityTooLarge


def _is_from_another_site() -> bool:
    """SameSite is not enough: another port sends the cookie, and a POST without it replaces it."""
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    # Browsers send only Origin to a plain-http host. A request with neither is not a browser's.
    origin = request.headers.get("Origin")
    ours = (f"http://{request.host}", f"https://{request.host}", current_settings().public_url)
    return bool(origin) and origin not in ours
