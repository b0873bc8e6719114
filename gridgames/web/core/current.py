"""The current app's settings and store."""

from typing import cast

from flask import current_app

from gridgames.server.settings import Settings
from gridgames.storage import Store


def current_settings() -> Settings:
    return cast(Settings, current_app.config["SETTINGS"])


def current_store() -> Store:
    return cast(Store, current_app.config["STORE"])
