"""Static files: compressed once, and cached for ever under an address that follows their content.

The whole folder shares one version, so that modules can import each other by plain names.
"""

from hashlib import blake2b
from pathlib import Path

from flask import Flask, Response, abort

from gridgames.web.http.headers import accepts_gzip, gzipped

# Not the mimetypes module: on Windows it can call a script text/plain, which nosniff then blocks.
_TYPES = {
    ".css": "text/css",
    ".ico": "image/x-icon",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def install(app: Flask) -> None:
    paths = sorted(Path(app.root_path, "static").iterdir())
    plain = {path.name: path.read_bytes() for path in paths if path.suffix in _TYPES}
    packed = {name: gzipped(data, 9) for name, data in plain.items()}
    current = blake2b(repr(plain).encode(), digest_size=5).hexdigest()
    app.jinja_env.globals["static"] = f"/static/{current}"

    @app.get("/favicon.ico", defaults={"name": "favicon.ico", "version": ""})
    @app.get("/static/<version>/<name>")
    def static(version: str, name: str) -> Response:
        if name not in plain:
            abort(404)
        response = Response(plain[name], mimetype=_TYPES[Path(name).suffix])
        if accepts_gzip():
            response.set_data(packed[name])
            response.content_encoding = "gzip"
        # During an upgrade a page may ask for another version. It gets this one, but not to keep.
        forever = "public, max-age=31536000, immutable"
        response.headers["Cache-Control"] = forever if version == current else "no-cache"
        return response
