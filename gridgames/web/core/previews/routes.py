"""Sending a preview picture. A page names its own in the `picture` block of base.html."""

from functools import lru_cache

from flask import Blueprint, Response, request

from gridgames.web.core.previews.png import png_of
from gridgames.web.core.previews.preview import Preview
from gridgames.web.core.worker import Worker

blueprint = Blueprint("previews", __name__)

_A_DAY = 24 * 60 * 60  # not for ever, so that a new look reaches old links
_worker = Worker()


@blueprint.get("/preview.png")
def site() -> Response:
    line = "Small games of luck and logic, with a new puzzle every day."
    return send_picture(Preview("Get home through the fog", line))


def send_picture(preview: Preview) -> Response:
    response = Response(_cached_png(preview), mimetype="image/png")
    response.headers["Cache-Control"] = f"public, max-age={_A_DAY}"
    response.add_etag()
    response.make_conditional(request)
    return response


@lru_cache(maxsize=64)
def _cached_png(preview: Preview) -> bytes:
    return _worker.run(png_of, preview)
