"""Flask-Session, arranged so that a confirmed move is never lost.

Left alone it reads the store on every request, saves after the view, and lets the last writer
win. Here a view opens the session when it needs one and saves it before answering, and the save
goes through only if the stored bytes are still those that were read.
"""

import re
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any, cast

from cachelib import BaseCache
from flask import Flask, Request, Response, current_app, request
from flask.sessions import SessionMixin
from flask_session.base import ServerSideSession
from flask_session.cachelib import CacheLibSessionInterface

from gridgames.players import session_format
from gridgames.players.calendar import ONE_DAY
from gridgames.players.player import Player, Trouble
from gridgames.players.session_format import DamagedSession, NewerSession
from gridgames.storage import Store, StoreDown
from gridgames.web import clock
from gridgames.web.current import current_settings, current_store
from gridgames.web.http.rate_limits import admit_newcomer

YEAR, WEEK = timedelta(days=365), timedelta(days=7)
_PREFIX = "gridgames:session:"
_ISSUED_KEY = re.compile(_PREFIX + "[A-Za-z0-9_-]{43}")
_RETRY_FOR = 0.5  # seconds


def install(app: Flask, store: Store) -> None:
    app.config.update(
        STORE=store,
        SESSION_COOKIE_NAME="gridgames",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=YEAR + ONE_DAY,
    )
    # It takes any cachelib backend, though its annotation names only the file one.
    app.session_interface = _Sessions(app, _Backend(store), _PREFIX)  # type: ignore[arg-type]


def read_player() -> Player:
    return _player_in(cast(_Sessions, current_app.session_interface).load())


def update_player(change: Callable[[Player], Response]) -> Response:
    """Answer with `change`, once what it did to the player is stored. It may be run again."""
    sessions = cast(_Sessions, current_app.session_interface)
    deadline = time.monotonic() + _RETRY_FOR
    while True:
        session = sessions.load()
        player = _player_in(session)
        response = change(player)
        if not player.is_changed:
            return response
        if player.is_new:
            admit_newcomer(current_store())
        # Once a day keeps the cookie alive, and spares every other move the cost of sending it.
        session.update(player=player, _permanent=True, renew=player.arrive(clock.now().date()))
        session.accessed = False  # spares a Vary header, which a page that is never cached can lack
        try:
            sessions.save_session(current_app, session, response)
            return response
        except _LostRace:
            if time.monotonic() > deadline:
                raise StoreDown("one session is being written from too many places") from None


def _player_in(session: ServerSideSession) -> Player:
    return session.get("player") or Player(is_new=True)


class _LostRace(Exception):
    pass


class _Backend(BaseCache):
    """The cachelib backend. A session holds the player, and the bytes that it was read from."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store

    def get(self, key: str) -> dict[str, Any] | None:
        stored = self._store.read(key) if _ISSUED_KEY.fullmatch(key) else None
        if stored is None:
            return None
        try:
            player = Player(session_format.load(stored))
        except DamagedSession:
            current_app.logger.warning("a damaged session was read; its player starts afresh")
            player = Player(trouble=Trouble.DAMAGED)
        except NewerSession:
            player = Player(trouble=Trouble.NEWER)
        return {"player": player, "stored": stored}

    def set(self, key: str, value: Any, timeout: object = None) -> bool:
        player: Player = value["player"]
        lifetime = int((YEAR if player.moves_made > 1 else WEEK).total_seconds())
        data = session_format.dump(player.data)
        if not self._store.swap(key, value.get("stored"), data, lifetime):
            raise _LostRace
        return True


class _Sessions(CacheLibSessionInterface):
    def open_session(self, app: Flask, request: Request) -> Any:
        """Flask calls this for every request. None gives it a session that is never saved."""
        return None

    def load(self) -> ServerSideSession:
        return super().open_session(current_app, request)

    def should_set_cookie(self, app: Flask, session: SessionMixin) -> bool:
        return bool(session["renew"])

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure or current_settings().public_url == f"https://{request.host}"
