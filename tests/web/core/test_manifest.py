from io import BytesIO
from itertools import product
from math import dist

import pytest
from PIL import Image

from tests.support.player import Player
from tests.support.servers import ROOT


@pytest.mark.parametrize("prefix", ["", "/games"])
def test_the_home_screen_opens_the_daily_and_has_its_icons(make_app, prefix):
    player = Player(make_app(SCRIPT_NAME=prefix)).open(f"{prefix}/")
    answer = player.client.get(player.page.select_one("link[rel=manifest]")["href"])
    manifest = answer.json
    assert answer.mimetype == "application/manifest+json"
    assert (manifest["start_url"], manifest["scope"]) == (f"{prefix}/daily", f"{prefix}/")

    icons = {icon["sizes"]: icon["src"] for icon in manifest["icons"]}
    icons["180x180"] = player.page.select_one("link[rel=apple-touch-icon]")["href"]
    assert set(icons) == {"180x180", "192x192", "512x512"}
    for size, address in icons.items():
        assert address.startswith(f"{prefix}/static/")
        assert "{}x{}".format(*Image.open(BytesIO(player.client.get(address).data)).size) == size


@pytest.mark.parametrize("size", [180, 192, 512])
def test_a_mask_can_cut_only_plain_background_from_an_icon(size):
    with Image.open(ROOT / "static" / "art" / f"icon-{size}.png") as file:
        icon = file.convert("RGBA")
    outside = [at for at in product(range(size), repeat=2) if dist(at, [size / 2] * 2) > 0.4 * size]
    assert set(map(icon.getpixel, outside)) == {(0x1B, 0x23, 0x38, 255)}
