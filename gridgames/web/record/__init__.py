"""The player's record, and the devices that share it."""

from gridgames.web.record import devices, routes, transfers

BLUEPRINTS = [routes.blueprint, transfers.blueprint, devices.blueprint]
