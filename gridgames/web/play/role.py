"""The part that a cell plays in a proof."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType

from gridgames.rules.grid import Cell


class Role(StrEnum):
    COUNT = "count"
    WITNESS = "witness"
    SHARED = "shared"
    POTHOLE = "pothole"
    SAFE = "safe"
    GUESS = "guess"
    LOOK = "look"  # what a lesson speaks of
    # These show only while their own line of the proof does.
    CLEAR = "clear"
    SUPPOSED_POTHOLE = "if-pothole"
    SUPPOSED_CLEAR = "if-clear"


Roles = Mapping[Cell, Role]
NO_ROLES: Roles = MappingProxyType({})
