"""What a chat app makes of a link. It follows redirects, and keeps no cookie."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image

from gridgames.links.codes import encode
from gridgames.rules.mode import Mode
from gridgames.rules.walk import wander
from gridgames.solving.dealer import deal
from gridgames.solving.par import gold_drive
from gridgames.web.core.previews.png import png_of
from gridgames.web.core.previews.preview import Preview
from gridgames.web.core.previews.scenes import Scene
from gridgames.web.replays.previews import preview_of_drive
from tests.support import bots
from tests.support.games import ALLEY, OPEN_ROAD, PUZZLE, TRAP, board, driven, replay_address
from tests.support.player import Player

STRAIGHT = driven(OPEN_ROAD, "SE " * 9)
ROUNDABOUT = driven(OPEN_ROAD, "E S " + "SE " * 8)
CRASH = driven(TRAP, "SE SE SE")
TAGS = ["title", "description", "url", "type", "site_name", "image"]
TAGS += ["image:width", "image:height", "image:alt"]


@pytest.fixture
def chat(make_app):
    return Player(make_app(), use_cookies=False)


def tags_of(chat, address):
    found = chat.open(address).page.select("meta[property^='og:']")
    return {tag["property"].removeprefix("og:"): tag["content"] for tag in found}


def picture_of(chat, address):
    return chat.client.get(tags_of(chat, address)["image"]).data


def race(drive, rival):
    return f"{replay_address(drive)}?vs={encode(rival)}"


def test_each_kind_of_link_has_full_tags_and_a_picture_of_its_own(chat):
    addresses = ["/", "/daily", "/daily/2026-12-02", "/wander", race(STRAIGHT, ROUNDABOUT)]
    addresses += map(replay_address, (PUZZLE, TRAP, STRAIGHT, CRASH, driven(ALLEY, "SE SE")))
    pictures = set()
    for address in addresses:
        tags = tags_of(chat, address)
        assert all(tags[name] for name in TAGS)
        assert chat.page.select_one("[name='twitter:card']")["content"] == "summary_large_image"
        assert tags_of(chat, tags["url"]) == tags

        answer = chat.client.get(tags["image"])
        image = Image.open(BytesIO(answer.data))
        assert (answer.mimetype, image.format, image.size) == ("image/png", "PNG", (1200, 630))
        assert image.size == (int(tags["image:width"]), int(tags["image:height"]))
        pictures.add(answer.data)
    assert len(pictures) == len(addresses)


def test_a_game_whose_board_is_secret_has_no_code_in_its_tags(chat):
    for address in ("/puzzle/hard", "/daily/2026-12-02", "/teach", "/no-such-page"):
        assert "/r/" not in str(tags_of(chat, address))


def test_addresses_follow_the_public_address_and_the_prefix(make_app):
    chat = Player(make_app(GRIDGAMES_PUBLIC_URL="https://school.example", SCRIPT_NAME="/games"))
    for path in ("/teach", replay_address(CRASH), "/daily/2026-12-02"):
        tags = tags_of(chat, f"/games{path}")
        assert tags["url"] == f"https://school.example/games{path}"
        assert tags["image"].startswith("https://school.example/games/")
        assert chat.client.get(tags["image"]).mimetype == "image/png"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (STRAIGHT, driven(TRAP, "E E SE SE SE SE SE SE SE S S")),
        (CRASH, driven(OPEN_ROAD, "S S S S S")),
        (driven(ALLEY, "SE SE"), driven(ALLEY, "E W S E SE")),
        (OPEN_ROAD, board(Mode.CLASSIC, 1, 2, 3, 4, 5)),
    ],
)
def test_one_result_has_one_picture_whatever_the_board_and_the_route(chat, one, other):
    assert picture_of(chat, replay_address(one)) == picture_of(chat, replay_address(other))


def test_with_no_counts_nothing_tells_how_long_a_drive_was(chat):
    def seen(address):
        words = {name: text for name, text in tags_of(chat, address).items() if "/" not in text}
        return words, picture_of(chat, address)

    longer = driven(OPEN_ROAD, "E S E S " + "SE " * 7)
    assert seen(replay_address(STRAIGHT)) == seen(replay_address(longer))
    assert seen(race(STRAIGHT, ROUNDABOUT)) == seen(race(ROUNDABOUT, longer))
    assert seen(race(STRAIGHT, longer)) != seen(race(longer, STRAIGHT))


def test_a_walks_picture_has_a_letter_on_each_of_its_cells(chat):
    walk = wander(Random(1))
    image = Image.open(BytesIO(picture_of(chat, f"/w/{encode(walk)}"))).convert("L")
    # Off a cell's centre: on a letter's disc, and clear of the line and of an empty cell's dot.
    spots = [(625 + 52 * (cell % 10) + 13, 55 + 52 * (cell // 10) + 13) for cell in range(100)]
    assert {cell for cell, spot in enumerate(spots) if image.getpixel(spot) > 90} == set(walk)


def test_a_picture_can_be_cached(chat):
    address = tags_of(chat, replay_address(CRASH))["image"]
    first = chat.client.get(address)
    assert first.cache_control.public
    assert first.cache_control.max_age > 0
    assert "Set-Cookie" not in first.headers
    assert (
        chat.client.get(address, headers={"If-None-Match": first.headers["ETag"]}).status_code
        == 304
    )


def test_there_is_no_picture_of_a_future_daily_or_a_damaged_link(chat):
    assert chat.client.get("/daily/2999-01-01/preview.png").status_code == 404
    assert chat.client.get(f"{replay_address(CRASH)[:-1]}/preview.png").status_code == 400


def test_long_words_shrink_and_leave_the_scene_alone():
    def scene(title, line):
        image = Image.open(BytesIO(png_of(Preview(title, line)))).convert("L")
        return image.crop((580, 0, 622, 630)).getextrema()

    assert scene("Room WWWWWWWWWW", "A long line of text about a room, " * 2) == scene("Room", "")


def test_a_drives_picture_is_headed_by_its_medal_and_practice_has_none():
    hard = deal(Mode.HARD, Random(1))
    by_par = bots.by_par(hard)
    drives = [gold_drive(hard), by_par, bots.by_hints(hard), by_par._replace(resumed_at=1)]
    previews = [preview_of_drive(drive) for drive in drives]
    assert [it.scene for it in previews] == [Scene.GOLD, Scene.SILVER, Scene.BRONZE, Scene.HOME]
    assert [it.title[:4] for it in previews] == ["Gold", "Silv", "Bron", "Home"]


def test_every_scene_has_art_of_its_own():
    assert len({png_of(Preview("", "", scene=scene)) for scene in Scene}) == len(Scene)
