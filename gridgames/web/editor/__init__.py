"""The board editor."""

from gridgames.web.editor import routes

BLUEPRINTS = [routes.blueprint]
