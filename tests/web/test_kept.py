"""What users stored with a release must open whole for ever. Add to tests/kept/; never edit it."""

import json
from pathlib import Path

import pytest

from gridgames.links.codes import decode
from gridgames.rules.drive import Drive
from gridgames.rules.mode import Mode

KEPT = Path(__file__).parents[1] / "kept"
LINKS = json.loads((KEPT / "links.json").read_text())


@pytest.mark.parametrize("kept", LINKS, ids=lambda kept: kept["name"])
def test_a_kept_link_shows_the_same_steps(watcher, kept):
    if kept["link"].startswith("/r/") and "route" not in kept:
        watcher.open(kept["link"]).press("quit")
    else:
        route = kept.get("route", [])
        assert [watcher.open(f"{kept['link']}?step={n}").car for n in range(len(route))] == route
        watcher.open(f"{kept['link']}?step=9999")
    letters = sorted(watcher.cells("[data-letter]"), key=lambda n: watcher.board[n]["data-letter"])
    assert letters == kept.get("letters", [])
    assert sorted(watcher.potholes | set(watcher.cells("[data-cell=crash]"))) == kept["potholes"]
    assert kept["says"] in watcher.text("main")


def test_every_mode_has_a_kept_drive():
    games = [decode(kept["link"][3:]) for kept in LINKS]
    assert {game.board.mode for game in games if isinstance(game, Drive)} == set(Mode) - {
        Mode.DRAWN
    }


def test_the_kept_session_of_version_1_opens_whole_and_plays_on(app, player, set_clock):
    set_clock("2026-12-25T12:00Z")
    stored = (KEPT / "session-1.json").read_bytes()
    app.config["STORE"].swap("gridgames:session:" + "k" * 43, None, stored, 60)
    player.client.set_cookie("gridgames", "k" * 43)

    player.open("/record")
    assert player.text("#streak") == "1"
    assert "Classic 1 0" in player.text("#tallies")
    assert len(player.page.select("#latest a")) == 3
    assert player.open("/").drive("SE " * 7).state == "won"
    player.open("/puzzle/easy")
    assert (player.car, player.cells("[data-flag]")) == (11, [22])
    assert player.cells("[data-hint=safe]") == [12]
    player.open("/guided")
    assert (player.cells("[data-letter]"), len(player.potholes)) == ([3, 4, 5], 10)
    assert player.open("/daily/2026-12-24").state == "won"
    assert "Practice" in player.open("/daily/2026-12-22").text(".tally")
    assert player.open("/r/122m5gfe202ptht4b/drive").drive("SE SE").state == "lost"
