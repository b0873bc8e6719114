"""A drive as the site keeps it between requests."""

from typing import Literal, NamedTuple

from gridgames.rules.drive import Drive
from gridgames.rules.grid import Cell

NEW = "new"  # what a form calls a game that has not been dealt


class SavedGame(NamedTuple):
    # Forms carry both, so that an old tab moves neither a later turn nor a later game.
    id: str
    turn: int
    drive: Drive
    # False on a shared board, and when a daily is played again.
    on_record: bool
    # What the latest turn did, which the status line reports: a Cell is one whose flag changed.
    latest: Literal["move", "hint"] | Cell = "move"
