"""The square half of a picture. A drive's is an illustration, the same whatever its board."""

from enum import StrEnum

from PIL import Image, ImageDraw

from gridgames.rules.grid import SIZE, Cell
from gridgames.rules.walk import Walk, letters_of, reached_z
from gridgames.web.core.previews.paint import CRASH, GOOD, LAMP, NIGHT, OVERSAMPLE, TRAIL, art, font

SIDE = 520  # pixels
_CELL = SIDE * OVERSAMPLE // SIZE


class Scene(StrEnum):
    """A value names a file in art/."""

    SETTING_OFF = "setting-off"
    HOME = "home"
    RACE = "race"
    GOLD = "gold"
    SILVER = "silver"
    BRONZE = "bronze"


def picture_of(scene: Scene | Walk) -> Image.Image:
    return art(scene) if isinstance(scene, Scene) else _walk(scene)


def _walk(walk: Walk) -> Image.Image:
    image = art("walk").resize((SIDE * OVERSAMPLE,) * 2, Image.Resampling.NEAREST)
    draw = ImageDraw.Draw(image)
    draw.line([_centre(cell) for cell in walk], TRAIL, _CELL // 6)
    ends = {walk[-1]: GOOD if reached_z(walk) else CRASH, walk[0]: LAMP}
    for cell, letter in letters_of(walk).items():
        draw.circle(_centre(cell), _CELL * 0.43, ends.get(cell, TRAIL))
        draw.text(_centre(cell), letter, NIGHT, font(int(_CELL * 0.56)), anchor="mm")
    return image.reduce(OVERSAMPLE)


def _centre(cell: Cell) -> tuple[float, float]:
    return (cell.column + 0.5) * _CELL, (cell.row + 0.5) * _CELL
