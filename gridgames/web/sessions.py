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
_COOKIE = "gridgames"
_PREFIX = "gridgames:session:"
_ID = re.compile("[A-Za-z0-9_-]{43}")
# Not request.cookies, which would unquote every other cookie on the host for each move.
_OUR_COOKIES = re.compile(rf"(?:^|;)\s*{_COOKIE}=([^;]*)")
_MOST_IDS = 6
_RETRY_FOR = 0.5  # seconds


class LostRace(Exception):
    """Someone else wrote first. `update_player` then reads again and runs the change again."""


def install(app: Flask, store: Store) -> None:
    app.config.update(STORE=store, SESSION_REFRESH_EACH_REQUEST=False)
    # It takes any cachelib backend, though its annotation names only the file one.
    app.session_interface = _Sessions(app, _Backend(store), _PREFIX)  # type: ignore[arg-type]


def read_player() -> Player:
    return _player_in(_sessions().load())


def update_player(change: Callable[[Player], Response]) -> Response:
    """Answer with `change`, once what it did to the player is stored. It may be run again."""
    deadline = time.monotonic() + _RETRY_FOR
    while True:
        try:
            return _try_to_update(change)
        except LostRace:
            if time.monotonic() > deadline:
                raise StoreDown("one game is being written from too many places") from None


def own_session_id() -> str | None:
    """It is as good as a password, so it goes in the cookie and the store, and nowhere else."""
    session = _sessions().load()
    return session.sid if "player" in session else None


def player_with(session_id: str) -> Player | None:
    session = _sessions().find(session_id)
    return _player_in(session) if session else None


def become(session_id: str, response: Response) -> None:
    """Make this browser the player with that session, in the place of whoever it was."""
    _set_cookie(response, session_id, instead_of=own_session_id())


def _try_to_update(change: Callable[[Player], Response]) -> Response:
    session = _sessions().load()
    player = _player_in(session)
    response = change(player)
    if player.is_changed:
        if player.is_new:
            admit_newcomer(current_store())
        # Once a day keeps the cookie alive, and spares every other move the cost of sending it.
        if player.arrive(clock.now().date()):
            _set_cookie(response, str(session.sid))
        session["player"] = player
        session.accessed = False  # spares a Vary header, which a page that is never cached can lack
        _sessions().save_session(current_app, session, response)
    return response


def _ids_in_cookie() -> list[str]:
    """Browsers share a cookie among a host's ports, so it has an id for each site there."""
    ids = _ID.findall(".".join(_OUR_COOKIES.findall(request.environ.get("HTTP_COOKIE", ""))))
    return list(dict.fromkeys(ids))[:_MOST_IDS]


def _set_cookie(response: Response, own: str, instead_of: str | None = None) -> None:
    others = [other for other in _ids_in_cookie() if other not in (own, instead_of)]
    response.set_cookie(
        _COOKIE,
        ".".join([own, *others][:_MOST_IDS]),
        max_age=YEAR + ONE_DAY,
        path=request.script_root or "/",
        secure=request.is_secure or current_settings().public_url == f"https://{request.host}",
        httponly=True,
        samesite="Lax",
    )


def _sessions() -> "_Sessions":
    return cast(_Sessions, current_app.session_interface)


def _player_in(session: ServerSideSession) -> Player:
    return session.get("player") or Player(is_new=True)


class _Backend(BaseCache):
    """The cachelib backend. A session holds the player, and the bytes that it was read from."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store

    def get(self, key: str) -> dict[str, Any] | None:
        if (stored := self._store.read(key)) is None:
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
        lifetime = int((WEEK if player.is_passing_by else YEAR).total_seconds())
        data = session_format.dump(player.stored)
        if not self._store.swap(key, value.get("stored"), data, lifetime):
            raise LostRace
        return True


class _Sessions(CacheLibSessionInterface):
    def open_session(self, app: Flask, request: Request) -> Any:
        """Flask calls this for every request. None gives it a session that is never saved."""
        return None

    def load(self) -> ServerSideSession:
        """An id that is not in this store is another site's, or made up, and is never adopted."""
        for session_id in _ids_in_cookie():
            if session := self.find(session_id):
                return session
        return self.session_class(sid=self._generate_sid(self.sid_length))

    def find(self, session_id: str) -> ServerSideSession | None:
        data = self._retrieve_session_data(self._get_store_id(session_id))
        return self.session_class(data, sid=session_id) if data else None

    def should_set_cookie(self, app: Flask, session: SessionMixin) -> bool:
        """Flask-Session's would hold this site's id alone."""
        return False
