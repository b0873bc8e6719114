"""The teacher's page and the transcript checker."""

from gridgames.web.homework import routes, teach

BLUEPRINTS = [routes.blueprint, teach.blueprint]
