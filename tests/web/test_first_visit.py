"""What a first visit downloads: the page and all that it names, gzipped, without headers."""

import gzip
import re
from urllib.parse import urljoin

import pytest

NAMED = re.compile(
    rb"""(?:import\s*|from\s*)"(\./[^"]+)"|url\((\.[^)]+)\)|src="([^"]+)"
    |(?<!<noscript>)<link\ rel="(?:icon|stylesheet|manifest)"\ href="([^"]+)" """,
    re.VERBOSE,
)


def downloads(client, address):
    sizes, waiting = {}, [address]
    for address in waiting:
        if address not in sizes:
            response = client.get(address, headers={"Accept-Encoding": "gzip"})
            assert response.status_code == 200
            sizes[address] = len(response.data)
            body = gzip.decompress(response.data) if response.content_encoding else response.data
            waiting += (urljoin(address, b"".join(it).decode()) for it in NAMED.findall(body))
    return sizes


@pytest.mark.parametrize(("address", "most"), [("/", 14_000), ("/daily/2026-12-01", 22_000)])
def test_a_first_visit_is_small(watcher, address, most):
    sizes = downloads(watcher.client, address)
    assert {"turns.js", "car.svg", "favicon.ico"} <= {name.split("/")[-1] for name in sizes}
    assert sum(sizes.values()) < most, sizes
