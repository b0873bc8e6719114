"""The square half of a picture. A drive's is an illustration, the same whatever its board."""

from enum import Enum, auto
from functools import cache
from itertools import pairwise, product
from random import Random

from PIL import Image, ImageDraw

from gridgames.rules.grid import CELLS, SIZE, Cell
from gridgames.rules.walk import LETTERS, Walk, letters_of, reached_z
from gridgames.web.display.previews.paint import (
    CRASH,
    FOG,
    FOG_SHADE,
    GOOD,
    LAMP,
    NIGHT,
    PANEL,
    RIVAL,
    SOFT,
    TRAIL,
    Sketch,
)

SIDE = 520  # pixels
_TILES = 4  # across an illustration: few, so that it reads as a thumbnail
_TILE, _WALK_CELL = SIDE // _TILES, SIDE // SIZE
_GLASS, _WALL, _ROOF = "#26324f", "#fff3d1", "#f0563a"


class Scene(Enum):
    SETTING_OFF = auto()
    HOME = auto()
    RACE = auto()


def picture_of(scene: Scene | Walk) -> Image.Image:
    return _illustration(scene) if isinstance(scene, Scene) else _walk(scene)


@cache
def _illustration(scene: Scene) -> Image.Image:
    image = Image.new("RGB", (SIDE, SIDE), NIGHT)

    def put(sprite: Image.Image, x: float, y: float) -> None:
        """Centred on a point that is given in tiles."""
        corner = (int(x * _TILE - sprite.width / 2), int(y * _TILE - sprite.height / 2))
        image.paste(sprite, corner, sprite)

    put(_tiles(scene), 2, 2)
    if scene is Scene.HOME:
        put(_confetti(), 2, 2)
        put(_car(LAMP, heading=90), 1.05, 2.55)
        put(_house(2 * _TILE), 2.75, 2.05)
        return image
    if scene is Scene.RACE:
        put(_car(RIVAL, heading=135), 0.6, 1.5)
        put(_car(LAMP, heading=135), 1.5, 0.6)
    else:
        put(_car(LAMP, heading=135), 0.9, 0.9)
    put(_house(_TILE), 3.5, 3.47)
    return image


def _tiles(scene: Scene) -> Image.Image:
    sketch = Sketch(SIDE, _TILES)
    for x, y in product(range(_TILES), repeat=2):
        corner, is_home = (x + 0.04, y + 0.04), x == y == _TILES - 1
        if scene is Scene.HOME or max(x, y) < 2:
            sketch.box(corner, (0.92, 0.92), 0.17, PANEL)
        elif is_home:
            sketch.box(corner, (0.92, 0.92), 0.17, "#6c5b32")
        else:
            sketch.box(corner, (0.92, 0.92), 0.17, FOG_SHADE)
            sketch.box(corner, (0.92, 0.85), 0.17, FOG)
            if (x, y) in ((2, 2), (3, 0), (0, 3)):
                sketch.letter((x + 0.5, y + 0.48), 0.62, "?", _GLASS)
    return sketch.finished()


def _car(colour: str, heading: int) -> Image.Image:
    """After static/art/car.svg."""
    sketch = Sketch(3 * _TILE, 120)
    for reach, glow in ((38, "#ffd45e40"), (20, "#ffd45e80")):  # flat, as a palette bands a fade
        spread = 10 + reach * 0.4
        sketch.shape(glow, (50, 43), (60 - spread, 43 - reach), (60 + spread, 43 - reach), (70, 43))
    for x, y in product((46, 74), (48, 68)):
        sketch.line("#05070d", 4, (x, y), (x, y + 5))
    sketch.box((45.5, 39.5), (29, 41), 10, NIGHT)
    sketch.box((47, 41), (26, 38), 8.5, colour)
    sketch.box((50, 50), (20, 24.5), 5, _GLASS)
    sketch.box((51.2, 57), (17.6, 13), 2.5, colour)
    for lamp in (50.5, 64.5):
        sketch.box((lamp, 42.5), (5, 2.6), 1.3, "#ffffff")
    return sketch.finished(heading)


def _house(pixels: int) -> Image.Image:
    """After static/art/house.svg."""
    sketch = Sketch(pixels, 40)
    sketch.shape(_WALL, (8, 19), (20, 8), (32, 19), (32, 36), (8, 36))
    sketch.shape(_GLASS, (17, 25), (23, 25), (23, 36), (17, 36))
    sketch.disc((20, 18.5), 2.5, "#f5a800")
    sketch.line(_ROOF, 5, (4, 20), (20, 5.5), (36, 20))
    return sketch.finished()


def _confetti() -> Image.Image:
    sketch, chance = Sketch(SIDE, 7), Random(4).random
    for x, y in product(range(7), range(4)):
        start = (x + 0.25 + chance() / 2, y + 0.25 + chance() / 2)
        end = (start[0] + chance() / 3 - 0.17, start[1] + 0.14)
        sketch.line((LAMP, TRAIL, CRASH, RIVAL, GOOD)[(x + 2 * y) % 5], 0.13, start, end)
    return sketch.finished()


def _walk(walk: Walk) -> Image.Image:
    image = _empty_grid().copy()
    draw = ImageDraw.Draw(image)
    for step in pairwise(walk):
        draw.line([_corner(cell, inset=_WALK_CELL // 2) for cell in step], TRAIL, 9)
    for cell, letter in letters_of(walk).items():
        ending = (GOOD if reached_z(walk) else CRASH) if cell == walk[-1] else None
        disc = _letter(letter, LAMP if letter == LETTERS[0] else ending or TRAIL)
        image.paste(disc, _corner(cell), disc)
    return image


def _corner(cell: Cell, inset: int = 0) -> tuple[int, int]:
    return cell.column * _WALK_CELL + inset, cell.row * _WALK_CELL + inset


@cache
def _empty_grid() -> Image.Image:
    sketch = Sketch(SIDE, SIZE)
    sketch.box((0, 0), (SIZE, SIZE), 0.4, PANEL)
    for cell in CELLS:
        sketch.disc((cell.column + 0.5, cell.row + 0.5), 0.05, SOFT)
    return Image.alpha_composite(Image.new("RGBA", (SIDE, SIDE), NIGHT), sketch.finished())


@cache
def _letter(letter: str, colour: str) -> Image.Image:
    sketch = Sketch(_WALK_CELL, 1)
    sketch.disc((0.5, 0.5), 0.43, colour)
    sketch.letter((0.5, 0.51), 0.56, letter, NIGHT)
    return sketch.finished()
