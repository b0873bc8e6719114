"""What a request goes through before any view sees it."""

from flask import Flask, request
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge
from werkzeug.middleware.proxy_fix import ProxyFix

from gridgames.web.current import current_settings

MAX_BODY = 16 * 1024


def install(app: Flask) -> None:
    # One over, because werkzeug cuts a chunked body off at its limit without saying so.
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY + 1
    app.before_request(_guard)
    if proxies := app.config["SETTINGS"].proxies:
        trusting = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1, x_prefix=1)
        app.wsgi_app = trusting  # type: ignore[method-assign]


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
