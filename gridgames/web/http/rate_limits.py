"""The limit on new players from one address, which bounds how fast the store can be filled."""

import time
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil

from flask import request
from limits import RateLimitItemPerHour
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from gridgames.storage import Store
from gridgames.web.current import current_settings


def admit_newcomer(store: Store) -> None:
    limiter = FixedWindowRateLimiter(store.counters)
    limit = RateLimitItemPerHour(current_settings().new_players_per_hour, namespace="gridgames")
    address = _one_address(request.remote_addr or "")
    with store.counting():
        if limiter.hit(limit, address):
            return
        wait = max(1, ceil(limiter.get_window_stats(limit, address).reset_time - time.time()))
    raise TooManyRequests(retry_after=wait)


def _one_address(remote: str) -> str:
    """One IPv6 subscriber has a whole /64 to send from."""
    try:
        address = ip_address(remote)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
