"""A preview, laid out and encoded: its words on the left, and its scene on the right."""

from functools import cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw

from gridgames.web.core.previews import scenes
from gridgames.web.core.previews.paint import (
    INK,
    LAMP,
    LAMP_SHADE,
    NIGHT,
    OVERSAMPLE,
    SOFT,
    art,
    font,
)
from gridgames.web.core.previews.preview import Preview

WIDTH, HEIGHT = 1200, 630
_MARGIN = (HEIGHT - scenes.SIDE) // 2
_COLUMN = WIDTH - scenes.SIDE - 3 * _MARGIN
_BUTTON_TOP, _BUTTON_HEIGHT = 495, 80
_MIDDLE, _GAP, _LEADING = 300, 12, 6


class _Paragraph(NamedTuple):
    lines: list[str]
    colour: str
    size: int


def png_of(preview: Preview) -> bytes:
    image = art("background").copy()
    image.paste(_button(preview.button), (_MARGIN, _BUTTON_TOP))
    image.paste(scenes.picture_of(preview.scene), (WIDTH - _MARGIN - scenes.SIDE, _MARGIN))
    _write(
        ImageDraw.Draw(image),
        _fitted(preview.label, LAMP, size=36, most_lines=1),
        _fitted(preview.title, INK, size=78, most_lines=2),
        _fitted(preview.line, SOFT, size=34, most_lines=2),
    )
    # With a palette there is a third as much to compress, which is most of the work.
    out = BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(out, "PNG", compress_level=3)
    return out.getvalue()


def _write(draw: ImageDraw.ImageDraw, *paragraphs: _Paragraph) -> None:
    """Centred between the site's name and the button."""
    shown = [it for it in paragraphs if it.lines]
    y = _MIDDLE - sum((it.size + _LEADING) * len(it.lines) + _GAP for it in shown) // 2
    for lines, colour, size in shown:
        y += _GAP
        for line in lines:
            draw.text((_MARGIN, y + size // 2), line, colour, font(size), anchor="lm")
            y += size + _LEADING


def _fitted(text: str, colour: str, size: int, most_lines: int) -> _Paragraph:
    """At the largest size up to this one at which it fits."""
    for smaller in range(size, size // 2, -4):
        lines = [line for part in text.splitlines() for line in _wrapped(part, smaller)]
        if len(lines) <= most_lines and all(_fits(line, smaller) for line in lines):
            break
    return _Paragraph(lines[:most_lines], colour, smaller)


def _wrapped(text: str, size: int) -> list[str]:
    """One line, or else the two that are most even, broken after a comma where that fits."""
    if _fits(text, size) or " " not in text:
        return [text]
    breaks = [[text[:at], text[at + 1 :]] for at, letter in enumerate(text) if letter == " "]
    return min(
        breaks,
        key=lambda lines: (
            not all(_fits(line, size) for line in lines),
            lines[0].count("(") > lines[0].count(")"),
            not lines[0].endswith(","),
            max(map(len, lines)),
        ),
    )


def _fits(line: str, size: int) -> bool:
    return sum(_width(letter, size) for letter in line) <= _COLUMN


@cache
def _width(letter: str, size: int) -> float:
    return font(size).getlength(letter)


def _button(text: str) -> Image.Image:
    height, radius, shadow, size = (it * OVERSAMPLE for it in (_BUTTON_HEIGHT, 22, 7, 40))
    width = int(font(size).getlength(text)) + height
    image = Image.new("RGB", (width, height), NIGHT)
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, width, height), radius, LAMP_SHADE)
    draw.rounded_rectangle((0, 0, width, height - shadow), radius, LAMP)
    draw.text((width / 2, (height - shadow) / 2), text, NIGHT, font(size), anchor="mm")
    return image.reduce(OVERSAMPLE)
