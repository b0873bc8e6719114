"""What every response gets on its way out: security headers and compression."""

import gzip
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from flask import Flask, Response, current_app, request
from werkzeug.http import parse_accept_header

_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'"
_POLICY_UNFRAMED = f"{_POLICY}; frame-ancestors 'none'"
_HEADERS = [
    ("X-Content-Type-Options", "nosniff"),
    # Not no-referrer: that blanks the Origin header, which guards.py reads.
    ("Referrer-Policy", "same-origin"),
    ("Vary", "Accept-Encoding"),
]
_SHORTEST_COMPRESSED = 200  # bytes
_LONGEST_ACCEPT = 200  # characters; a browser sends about 25, and parsing is slow

ViewFunction = TypeVar("ViewFunction", bound=Callable[..., object])


def install(app: Flask) -> None:
    app.after_request(_add_headers_and_compress)


def can_be_framed(view: ViewFunction) -> ViewFunction:
    """Let other sites frame this page. Only for one with no form that changes anything."""
    vars(view)["can_be_framed"] = True
    return view


def kept_for_back(view: ViewFunction) -> ViewFunction:
    """Let the browser keep this view's pages, so that Back shows the answer to a POST again."""
    vars(view)["kept_for_back"] = True
    return view


def accepts_gzip() -> bool:
    return _allows_gzip(request.headers.get("Accept-Encoding", "")[:_LONGEST_ACCEPT])


@lru_cache(maxsize=32)
def _allows_gzip(header: str) -> bool:
    return parse_accept_header(header)["gzip"] > 0


def _add_headers_and_compress(response: Response) -> Response:
    headers = response.headers
    view = current_app.view_functions.get(request.endpoint or "")
    # Only static files say how to cache them, and they come compressed already.
    if "Cache-Control" not in headers:
        is_kept = hasattr(view, "kept_for_back")
        headers.add("Cache-Control", "private, max-age=0" if is_kept else "no-store")
        body = response.get_data()
        if len(body) >= _SHORTEST_COMPRESSED and accepts_gzip():
            # A move's answer fits one packet at any level, so it takes the quickest.
            response.set_data(gzip.compress(body, 1 if request.method == "POST" else 6, mtime=0))
            headers.add("Content-Encoding", "gzip")
    policy = _POLICY if hasattr(view, "can_be_framed") else _POLICY_UNFRAMED
    headers.add("Content-Security-Policy", policy)
    for name, value in _HEADERS:
        headers.add(name, value)
    return response
