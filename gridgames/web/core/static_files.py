"""Static files: minified once, and cached for ever under a hash of their content.

The whole folder shares one version, so that files can name each other by plain relative paths.
"""

import gzip
import re
from hashlib import blake2b
from mimetypes import MimeTypes
from pathlib import Path

from flask import Flask, Response, abort
from rcssmin import cssmin
from rjsmin import jsmin

from gridgames.web.core.headers import accepts_gzip

# Not the system's table: on Windows it can call a script text/plain, which nosniff then blocks.
_TYPES = MimeTypes().types_map[True] | {".js": "text/javascript", ".woff2": "font/woff2"}


def install(app: Flask) -> None:
    folder = Path(app.root_path, "static")
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    plain = {path.relative_to(folder).as_posix(): _minified(path) for path in paths}
    gzipped = {name: gzip.compress(data, mtime=0) for name, data in plain.items()}
    current = blake2b(repr(plain).encode(), digest_size=5).hexdigest()

    # Flask's own static route is off, and this one takes its name: url_for works as usual.
    @app.get("/static/<version>/<path:filename>")
    def static(version: str, filename: str) -> Response:
        if filename not in plain:
            abort(404)
        kind = _TYPES.get(Path(filename).suffix.lower(), "application/octet-stream")
        response = Response(plain[filename], mimetype=kind)
        if accepts_gzip() and len(gzipped[filename]) < len(plain[filename]):
            response.set_data(gzipped[filename])
            response.content_encoding = "gzip"
        # During an upgrade a page may ask for another version. It gets this one, uncached.
        forever = "public, max-age=31536000, immutable"
        response.headers["Cache-Control"] = forever if version == current else "no-cache"
        return response

    @app.get("/favicon.ico")
    def favicon() -> Response:
        return static("", "favicon.ico")

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, str]) -> None:
        if endpoint == "static":
            values.setdefault("version", current)


def _minified(path: Path) -> bytes:
    match path.suffix:
        case ".css":
            return str(cssmin(_inline_imports(path))).encode()
        case ".js":
            return str(jsmin(path.read_text(encoding="utf-8"))).encode()
        case _:
            return path.read_bytes()


def _inline_imports(sheet: Path) -> str:
    """A page's sheet imports its components. Joined, they are one request and compress better."""
    return re.sub(
        r'@import "(.+?)";',
        lambda found: _inline_imports(sheet.parent / found[1]),
        sheet.read_text(encoding="utf-8"),
    )
