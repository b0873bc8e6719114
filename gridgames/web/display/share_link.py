"""Links that others can open."""

from typing import NamedTuple
from urllib.parse import urlsplit

from flask import request

from gridgames.hosting.network import ALL_INTERFACES, is_this_computer, network_address
from gridgames.hosting.settings import current_settings


class Link(NamedTuple):
    base: str
    path: str

    @property
    def url(self) -> str:
        return self.base + self.path

    @property
    def is_local(self) -> bool:
        return _is_local(self.base)


def link_to(path: str) -> Link:
    return Link(current_settings().public_url or _own_base(), path)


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
