"""How a path finds its route: under a prefix, and after a chat app has had its way with it."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from string import ascii_letters, digits
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask
from werkzeug.exceptions import HTTPException
from werkzeug.routing import BaseConverter, Map, ValidationError

from gridgames.players.rooms.code import as_meant

# WSGI gives a path as Latin-1, so this covers the bytes of any quote, ellipsis or emoji.
_STRAYS = "".join(set(map(chr, range(256))) - set(ascii_letters + digits))


class _Word(BaseConverter):
    """Any path part that needs no tidying, so that the view can say what is wrong with it."""

    regex = r"[^/A-Z&\s]*[0-9a-z]"
    part_isolating = True


class _Date(BaseConverter):
    regex = r"[0-9w-]*[0-9]"

    def to_python(self, value: str) -> date:
        try:
            return date.fromisoformat(value)
        except ValueError:
            raise ValidationError from None


class _Room(BaseConverter):
    regex = r"[0-9A-Za-z]{1,20}"

    def to_python(self, value: str) -> str:
        return as_meant(value)


def install(app: Flask) -> None:
    app.url_map.converters.update(code=_Word, word=_Word, date=_Date, room=_Room)
    prefix = app.config["SETTINGS"].script_name
    wsgi_app: WSGIApplication = app.wsgi_app

    def routed(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if prefix and not environ.get("SCRIPT_NAME"):
            environ["SCRIPT_NAME"] = prefix
            if (path + "/").startswith(prefix + "/"):  # a proxy may have taken it off already
                path = path.removeprefix(prefix)
        environ["PATH_INFO"] = forgiven(path, app.url_map)
        return wsgi_app(environ, start_response)

    app.wsgi_app = routed  # type: ignore[method-assign]


def forgiven(path: str, routes: Map) -> str:
    """The path as it is if a route takes it, or else without stray ends, or else in lower case.

    So a route that takes capitals keeps them, and one with a strict converter gets tidy values.
    """
    trimmed = re.split(r"[&\s]", path, maxsplit=1, flags=re.ASCII)[0].rstrip(_STRAYS) or "/"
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


def _has_route(path: str, routes: Map) -> bool:
    return any(arguments_of(path, routes, method) is not None for method in ("GET", "POST"))


def _lowered_bytes(path: str) -> str:
    return path.encode("latin-1").lower().decode("latin-1")
