"""A link with two drives, pasted into "Open a replay"."""

from urllib.parse import quote

import pytest

from gridgames.links.codes import encode
from tests.support.games import OPEN_ROAD, TRAP, driven

SHORT = encode(driven(OPEN_ROAD, "SE " * 9))
LONG = encode(driven(OPEN_ROAD, "E W " * 9 + "SE " * 9))
OTHER = f"https://g.example/r/{encode(driven(TRAP, 'E W ' * 30 + 'SE SE SE'))}"
PAIRS = pytest.mark.parametrize(("own", "rival"), [(SHORT, LONG), (LONG, SHORT)])


@pytest.fixture
def paste(watcher):
    return lambda text: watcher.client.get("/open", query_string={"link": text})


@PAIRS
@pytest.mark.parametrize(
    "message",
    [
        "{}",
        "I drove your board in 9 moves. {} 2 good!",
        "<{}>.",
        "{}lol",
        "{}&fbclid=1a2b",
        f"{OTHER} or rather {{}}",
        f"{{}} {OTHER}",
    ],
)
def test_both_drives_open_whichever_code_is_longer(paste, own, rival, message):
    address = f"/r/{own}?vs={rival}"
    assert paste(message.format(f"https://g.example{address}")).location == address


@pytest.mark.parametrize("gap", [" ", "\r\n> ", "\u200b"])
def test_a_link_that_was_wrapped_anywhere_is_mended(paste, gap):
    address = f"/r/{SHORT}?vs={LONG}&step=3"
    for at in range(len(address)):
        assert paste(f"g.example{address[:at]}{gap}{address[at:]}").location == address


@pytest.mark.parametrize("afterwards", ["", " see?", f" {OTHER}", OTHER, f"\n10.0.0.2/r/{LONG}"])
@pytest.mark.parametrize("kept", [0, 1, 9, len(LONG) - 1])
def test_a_link_that_was_cut_after_vs_is_called_damaged(watcher, kept, afterwards):
    pasted = f"https://g.example/r/{SHORT}?vs={LONG[:kept]}{afterwards}"
    watcher.open("/open", query_string={"link": pasted})
    assert (watcher.response.status_code, watcher.text("h1")) == (400, "This link is damaged")
    assert watcher.page.select_one("#link")["value"] == pasted


@pytest.mark.parametrize(
    "pasted", [f"/r/{SHORT}?v", f"/r/{SHORT}?vs", f"{OTHER} /r/{SHORT[1:]}?vs={LONG}"]
)
def test_half_a_link_never_opens_as_one_drive(paste, pasted):
    assert paste(pasted).status_code == 400


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        (f"/r/{SHORT}?step=2&amp;vs={LONG}", f"/r/{SHORT}?step=2&vs={LONG}"),
        (f"https://l.example/?v=2&u={quote(f'/r/{SHORT}?vs={LONG}')}", f"/r/{SHORT}?vs={LONG}"),
        (f"g.example/daily/2026-12-01?vs={LONG}", f"/daily/2026-12-01?vs={LONG}"),
        (f"Me vs you? vs the clock? /r/{SHORT}", f"/r/{SHORT}"),
    ],
)
def test_the_rest_of_the_link_keeps_its_meaning(paste, pasted, address):
    assert paste(pasted).location == address
