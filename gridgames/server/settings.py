"""What the host can set. docs/hosting.md describes each setting."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path


class SetupError(Exception):
    """The site cannot start. The text is one line that says what to change."""


class Settings(NamedTuple):
    data_dir: Path
    redis_url: str
    public_url: str
    proxies: int
    script_name: str
    new_players_per_hour: int

    @classmethod
    def read(cls, values: Mapping[str, object]) -> Settings:
        def text(name: str) -> str:
            value = values.get(f"GRIDGAMES_{name}")
            return "" if value is None else str(value).strip()

        def number(name: str, default: int, least: int) -> int:
            value = text(name) or str(default)
            if not re.fullmatch("[0-9]{1,12}", value) or int(value) < least:
                raise SetupError(
                    f"GRIDGAMES_{name} must be a whole number, {least} or more, not {value!r}"
                )
            return int(value)

        public_url = text("PUBLIC_URL")
        if public_url and not re.fullmatch(r"https?://([\w.-]+|\[[\w:]+])(:\d+)?/?", public_url):
            raise SetupError(
                "GRIDGAMES_PUBLIC_URL must be a scheme and a host with no path, "
                f"like https://games.example.org, not {public_url!r}"
            )
        script_name = str(values.get("SCRIPT_NAME") or "").rstrip("/")
        if not re.fullmatch(r"(/[\w.~-]+)*", script_name, re.ASCII):
            raise SetupError(f"SCRIPT_NAME must be a path like /games, not {script_name!r}")
        data_dir = text("DATA_DIR") or user_data_path("gridgames", appauthor=False)
        return cls(
            data_dir=Path(data_dir).expanduser().absolute(),
            redis_url=text("REDIS_URL"),
            public_url=public_url.rstrip("/"),
            proxies=number("PROXIES", default=0, least=0),
            script_name=script_name,
            new_players_per_hour=number("NEW_PLAYERS_PER_HOUR", default=5000, least=1),
        )
