"""How a path finds its route: under a prefix, or with punctuation or capitals added to it."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from functools import lru_cache
from string import ascii_letters, digits
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.exceptions import HTTPException
from werkzeug.routing import BaseConverter, Map, ValidationError

# WSGI gives a path as Latin-1, so this covers the bytes of any quote, ellipsis or emoji.
_TRAILING_JUNK = "".join(set(map(chr, range(256))) - set(ascii_letters + digits))


class _Word(BaseConverter):
    """Any normalized path part, valid or not, so that the view can say what is wrong with it."""

    regex = r"[^/A-Z&\s]*[0-9a-z]"
    part_isolating = True


class _Date(BaseConverter):
    regex = r"[0-9w-]*[0-9]"

    def to_python(self, value: str) -> date:
        try:
            return date.fromisoformat(value)
        except ValueError:
            raise ValidationError from None


def install(app: Flask) -> None:
    app.url_map.converters.update(code=_Word, word=_Word, date=_Date)
    prefix = app.config["SETTINGS"].script_name
    wsgi_app: WSGIApplication = app.wsgi_app

    def routed_app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if prefix and not environ.get("SCRIPT_NAME"):
            environ["SCRIPT_NAME"] = prefix
            if (path + "/").startswith(prefix + "/"):  # a proxy may have taken it off already
                path = path.removeprefix(prefix)
        environ["PATH_INFO"] = normalize_path(path, app.url_map)
        return wsgi_app(environ, start_response)

    app.wsgi_app = routed_app  # type: ignore[method-assign]


def normalize_path(path: str, routes: Map) -> str:
    """The first of these that has a route: the path itself, the path with trailing junk cut off.

    If neither has one, the second in lower case. So a route that takes capitals keeps them.
    """
    trimmed = re.split(r"[&\s]", path, maxsplit=1, flags=re.ASCII)[0].rstrip(_TRAILING_JUNK) or "/"
    lowered = trimmed.lower() if trimmed.isascii() else _lowered_bytes(trimmed)
    if path == lowered:
        return path
    return next((it for it in (path, trimmed) if it and _has_route(it, routes)), lowered)


def arguments_of(path: str, routes: Map, method: str = "GET") -> Mapping[str, object] | None:
    """None unless a route takes this very path."""
    try:
        return routes.bind("").match(path, method)[1]
    except HTTPException:
        return None


# A room's address has capitals, so every move there asks this.
@lru_cache(maxsize=64)
def _has_route(path: str, routes: Map) -> bool:
    return any(arguments_of(path, routes, method) is not None for method in ("GET", "POST"))


def _lowered_bytes(path: str) -> str:
    return path.encode("latin-1").lower().decode("latin-1")
