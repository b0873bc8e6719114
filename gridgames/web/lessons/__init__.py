"""The lessons' pages."""

from gridgames.web.lessons import routes

BLUEPRINTS = [routes.blueprint]
