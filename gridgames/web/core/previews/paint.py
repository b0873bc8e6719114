"""The site's night colours, its lettering, and the pictures' fixed art."""

from functools import cache
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageFont

# As in static/css/parts/colours.css.
NIGHT, INK, SOFT, LAMP, LAMP_SHADE = "#141a2b", "#e9edf6", "#a3aec6", "#ffc83d", "#d99e14"
GOOD, CRASH, TRAIL = "#7be0a4", "#ff7a59", "#6fe0d0"

OVERSAMPLE = 2  # Pillow's shapes have jagged edges, so they are drawn this much larger and reduced

_FOLDER = Path(__file__).parent


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """Our own file and the basic layout, so that nothing depends on what a machine has."""
    data = (_FOLDER / "nunito-extrabold.ttf").read_bytes()
    return ImageFont.truetype(BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC)


@cache
def art(name: str) -> Image.Image:
    """Shared between calls: copy it before drawing on it."""
    with Image.open(_FOLDER / "art" / f"{name}.png") as image:
        return image.convert("RGB")
