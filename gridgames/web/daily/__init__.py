"""The daily puzzle's pages."""

from gridgames.web.daily import routes

BLUEPRINTS = [routes.blueprint]
