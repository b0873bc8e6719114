"""One game at one place: its forms, its board and its sentences."""

from gridgames.web.play import filters, routes

BLUEPRINTS = [filters.blueprint, routes.blueprint]
