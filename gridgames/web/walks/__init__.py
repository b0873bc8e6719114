"""The Wandering Player's pages."""

from gridgames.web.walks import routes

BLUEPRINTS = [routes.blueprint]
