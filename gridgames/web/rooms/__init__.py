"""Rooms and leagues. Each module adds its pages to the one blueprint."""

from gridgames.web.rooms import finding, hosting, opening, playing, results, seating, term
from gridgames.web.rooms.routing import blueprint

__all__ = ["finding", "hosting", "opening", "playing", "results", "seating", "term"]

BLUEPRINTS = [blueprint]
