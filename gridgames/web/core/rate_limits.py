"""Limits on what one address can do in an hour, such as fill the store with new players."""

import time
from ipaddress import IPv6Address, IPv6Network, ip_address
from math import ceil

from flask import request
from limits import RateLimitItemPerHour
from limits.strategies import FixedWindowRateLimiter

from gridgames.web.core.current import current_settings, current_store


class TooMany(Exception):
    def __init__(self, things: str, wait: int) -> None:
        super().__init__(things, wait)
        self.things = things
        self.wait = wait  # seconds


def admit_newcomer() -> None:
    _count("new players", current_settings().new_players_per_hour)


def count_against_address(things: str, per_hour: int) -> None:
    """Count one more, or answer 429. `things` names the count, and ends "Too many …"."""
    _count(things, per_hour)


def check_address(things: str, per_hour: int) -> None:
    """Answer 429 if that count is used up, but add nothing to it."""
    _count(things, per_hour, check_only=True)


def _count(things: str, per_hour: int, check_only: bool = False) -> None:
    store = current_store()
    limiter = FixedWindowRateLimiter(store.counters)
    limit = RateLimitItemPerHour(per_hour, namespace="gridgames")
    key = things, _subscriber_of(request.remote_addr or "")
    with store.counting():
        if limiter.test(limit, *key) if check_only else limiter.hit(limit, *key):
            return
        reset = limiter.get_window_stats(limit, *key).reset_time
    raise TooMany(things, wait=max(1, ceil(reset - time.time())))


def _subscriber_of(remote: str) -> str:
    """One IPv6 subscriber has a whole /64 to send from."""
    try:
        address = ip_address(remote)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
