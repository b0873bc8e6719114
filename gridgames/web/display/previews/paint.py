"""The site's night colours, its lettering, and shapes with smooth edges."""

from functools import cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

# As in static/css/parts/colours.css.
NIGHT, PANEL, INK, SOFT = "#141a2b", "#1e263d", "#e9edf6", "#a3aec6"
FOG, FOG_SHADE, LAMP, LAMP_SHADE = "#8fa3c8", "#7287b0", "#ffc83d", "#d99e14"
GOOD, CRASH, TRAIL, RIVAL = "#7be0a4", "#ff7a59", "#6fe0d0", "#5ea2ff"

_FINE = 2  # Pillow's shapes have jagged edges, so they are drawn this much larger and reduced

Point = tuple[float, float]


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """Our own file and the basic layout, so that nothing depends on what a machine has."""
    data = files(__package__).joinpath("nunito-extrabold.ttf").read_bytes()
    return ImageFont.truetype(BytesIO(data), size, layout_engine=ImageFont.Layout.BASIC)


class Sketch:
    """A clear square to draw on, `units` across whatever its size, like an SVG's viewBox."""

    def __init__(self, pixels: int, units: float) -> None:
        self._image = Image.new("RGBA", (pixels * _FINE, pixels * _FINE))
        self._draw = ImageDraw.Draw(self._image)
        self._scale = pixels * _FINE / units

    def box(self, corner: Point, size: Point, radius: float, colour: str) -> None:
        opposite = (corner[0] + size[0], corner[1] + size[1])
        self._draw.rounded_rectangle(self._scaled(corner, opposite), radius * self._scale, colour)

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        self._draw.circle(self._scaled(centre)[0], radius * self._scale, colour)

    def shape(self, colour: str, *corners: Point) -> None:
        self._draw.polygon(self._scaled(*corners), colour)

    def line(self, colour: str, width: float, *points: Point) -> None:
        self._draw.line(self._scaled(*points), colour, round(width * self._scale))
        for point in points:
            self.disc(point, width / 2, colour)

    def letter(self, centre: Point, size: float, text: str, colour: str) -> None:
        self._draw.text(self._scaled(centre)[0], text, colour, font(int(size * self._scale)), "mm")

    def finished(self, clockwise: float = 0) -> Image.Image:
        return self._image.rotate(-clockwise).reduce(_FINE)

    def _scaled(self, *points: Point) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]
