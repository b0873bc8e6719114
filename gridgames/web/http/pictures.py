"""Sending a preview picture."""

from flask import Response, request

from gridgames.web.display.previews.png import png_of
from gridgames.web.display.previews.preview import Preview
from gridgames.web.http.slow_lane import slow_lane

_A_DAY = 24 * 60 * 60  # not for ever, so that a new look reaches old links


def send_picture(preview: Preview) -> Response:
    with slow_lane():
        response = Response(png_of(preview), mimetype="image/png")
    response.headers["Cache-Control"] = f"public, max-age={_A_DAY}"
    response.add_etag()
    response.make_conditional(request)
    return response
