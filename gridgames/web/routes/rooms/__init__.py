"""Rooms. Each module adds its pages to the one blueprint."""

from gridgames.web.routes.rooms import hosting, playing, results
from gridgames.web.routes.rooms.refusals import blueprint

__all__ = ["blueprint", "hosting", "playing", "results"]
