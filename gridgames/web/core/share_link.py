"""Links that others can open."""

from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import request
from markupsafe import Markup

from gridgames.server.network import ALL_INTERFACES, is_this_computer, network_address
from gridgames.web.core.current import current_settings

_LONGEST_QR = 300  # characters; only a made-up Host header gives more


class ShareLink(NamedTuple):
    base: str
    path: str

    @classmethod
    def to(cls, path: str) -> "ShareLink":
        return cls(current_settings().public_url or _own_base(), path)

    @property
    def url(self) -> str:
        return self.base + self.path

    @property
    def is_local(self) -> bool:
        return _is_local(self.base)

    def qr_code(self) -> Markup | None:
        """To scan off a screen. It is dark on light in any theme, as scanners expect."""
        if self.is_local or len(self.url) > _LONGEST_QR:
            return None
        # Trying all eight masks is most of the work, and any one will do for a random code.
        return Markup(segno.make_qr(self.url, mask=2).svg_inline(omitsize=True, light="#fff"))


def _own_base() -> str:
    base = f"{request.scheme}://{request.host}"
    # WSGI servers give the address that they listen on as SERVER_NAME.
    is_on_network = request.environ.get("SERVER_NAME") in ALL_INTERFACES
    if is_on_network and _is_local(base) and (address := network_address()):
        return f"{request.scheme}://{address}:{request.environ['SERVER_PORT']}"
    return base


def _is_local(base: str) -> bool:
    try:
        return is_this_computer(urlsplit(base).hostname or "")
    except ValueError:
        return False
