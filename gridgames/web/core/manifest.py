"""What a phone needs to put the site on its home screen."""

from flask import Blueprint, Response, jsonify, request, url_for

blueprint = Blueprint("manifest", __name__)

_ICON_BACKGROUND = "#1b2338"


@blueprint.get("/manifest.webmanifest")
def show() -> Response:
    icons = [
        {
            "src": url_for("static", filename=f"art/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    response = jsonify(
        name="Grid Games",
        start_url=url_for("daily.todays"),
        scope=f"{request.script_root}/",
        # Not standalone: on an iPhone that has its own cookies, so the streak would start again.
        display="minimal-ui",
        background_color=_ICON_BACKGROUND,
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    return response
