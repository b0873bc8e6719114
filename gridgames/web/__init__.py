"""The site. `create_app` is public; the modules beside it are not."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from flask import Flask

from gridgames.server.settings import Settings, SetupError
from gridgames.storage import open_store
from gridgames.web import daily, editor, homework, lessons, play, record, replays, rooms, walks
from gridgames.web.core import (
    addresses,
    errors,
    guards,
    headers,
    health,
    jinja,
    manifest,
    sessions,
    static_files,
)
from gridgames.web.core.previews import routes as previews

__all__ = ["SetupError", "create_app"]


def create_app(config: Mapping[str, Any] | None = None) -> Flask:
    """Make the WSGI app. A `GRIDGAMES_*` key in `config` wins over the environment's."""
    settings = Settings.read({**os.environ, **(config or {})})

    # A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
    package = Path(__file__).parent.parent
    root = package if (package / "templates").is_dir() else package.parent
    app = Flask("gridgames", root_path=str(root), static_folder=None)
    app.config.update(config or {}, SETTINGS=settings)

    sessions.install(app, open_store(settings))
    for part in (jinja, addresses, static_files, guards, headers, errors):
        part.install(app)
    for page in (health, manifest, previews):
        app.register_blueprint(page.blueprint)
    for feature in (play, daily, lessons, replays, walks, rooms, editor, record, homework):
        for blueprint in feature.BLUEPRINTS:
            app.register_blueprint(blueprint)
    if not app.testing:
        jinja.compile_templates(app)
    return app
