"""What a picture says. It is drawn from this alone, so it cannot give a board away."""

from __future__ import annotations

from typing import NamedTuple

from gridgames.rules.walk import Walk
from gridgames.web.core.previews.scenes import Scene


class Preview(NamedTuple):
    """The font has ASCII only. Text shrinks to fit its place."""

    title: str
    line: str
    label: str = ""  # above the title
    button: str = "Play"
    scene: Scene | Walk = Scene.SETTING_OFF
