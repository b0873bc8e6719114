"""A preview, laid out and encoded: its words on the left, and its scene on the right."""

from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw

from gridgames.web.display.previews import scenes
from gridgames.web.display.previews.paint import INK, LAMP, LAMP_SHADE, NIGHT, SOFT, Sketch, font
from gridgames.web.display.previews.preview import Preview

WIDTH, HEIGHT = 1200, 630
_MARGIN = (HEIGHT - scenes.SIDE) // 2
_COLUMN = WIDTH - scenes.SIDE - 3 * _MARGIN
_BUTTON_TOP, _BUTTON_HEIGHT = 495, 80
_MIDDLE, _GAP, _LEADING = 300, 12, 6


class _Paragraph(NamedTuple):
    lines: list[str]
    colour: str
    size: int


@lru_cache(maxsize=64)
def png_of(preview: Preview) -> bytes:
    image = _background(preview.button).copy()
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
            not lines[0].endswith(","),
            max(map(len, lines)),
        ),
    )


def _fits(line: str, size: int) -> bool:
    return sum(_width(letter, size) for letter in line) <= _COLUMN


@cache
def _width(letter: str, size: int) -> float:
    return font(size).getlength(letter)


@lru_cache(maxsize=8)
def _background(button: str) -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT), NIGHT)
    draw = ImageDraw.Draw(image)

    icon = Sketch(56, 16)
    icon.box((0, 0), (16, 16), 5, LAMP)
    icon.line(NIGHT, 2.4, (5, 5), (11, 11))
    icon.line(NIGHT, 2.4, (11, 5), (5, 11))
    image.paste(sprite := icon.finished(), (_MARGIN, _MARGIN), sprite)
    draw.text((_MARGIN + 74, _MARGIN + 29), "Grid Games", INK, font(38), anchor="lm")

    width = int(font(40).getlength(button)) + _BUTTON_HEIGHT
    key = Sketch(width + 1, width + 1)
    key.box((0, 0), (width, _BUTTON_HEIGHT), 22, LAMP_SHADE)
    key.box((0, 0), (width, _BUTTON_HEIGHT - 7), 22, LAMP)
    key.letter((width / 2, _BUTTON_HEIGHT / 2 - 3), 40, button, NIGHT)
    image.paste(sprite := key.finished(), (_MARGIN, _BUTTON_TOP), sprite)
    return image
