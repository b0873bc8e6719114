"""What an error's page says, and what the log says."""

import re

import pytest
from flask import request

from gridgames.links import envelope
from tests.support.player import Player


@pytest.mark.parametrize(
    ("address", "body", "status", "subject"),
    [
        ("/", "x", 403, "another site"),
        ("/", "x" * 20_000, 413, "16 KB"),
        ("/wander", "x", 405, "request"),
        ("/nowhere", None, 404, "no page"),
        ("/r/0123456789/drive", None, 400, "link"),
        ("/open?link=nothing", None, 400, "pasted"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_problem_can_be_read_without_its_heading(watcher, address, body, status, subject):
    if body:
        watcher.submit((address, body), headers={"Origin": "null" if status == 403 else ""})
    else:
        watcher.open(address)
    problem = watcher.text("#problem")
    assert watcher.response.status_code == status
    assert re.fullmatch(r"(?!So |It )[A-Z].*\.", problem)
    assert subject in problem


@pytest.mark.parametrize("address", ["/r/{}", "/w/{}", "/r/{}/drive", "/open?link={}"])
def test_a_link_from_a_newer_version_is_not_called_damaged(watcher, address):
    code = envelope.Writer().seal(envelope.LATEST_FORMAT + 1)
    assert watcher.open(address.format(code)).response.status_code == 400
    assert "newer version" in watcher.text("h1")
    assert "damaged" not in watcher.text("main")


def test_a_fault_of_the_sites_own_logs_a_traceback_with_no_session_id(make_app, caplog):
    app = make_app(TESTING=False)

    @app.get("/broken")
    def a_view_whose_name_is_as_long_as_a_secret():
        (session_id,) = request.cookies.values()
        try:
            return {}[session_id]
        except KeyError as error:
            raise ValueError(f"no row for session:{session_id}") from error

    player = Player(app).open("/").press("quit").open("/broken")
    assert (player.response.status_code, player.text("h1")) == (500, "Breakdown")
    assert "in a_view_whose_name_is_as_long_as_a_secret" in caplog.text
    assert "KeyError: '[hidden]'" in caplog.text
    assert "ValueError: no row for session:[hidden]" in caplog.text
    assert player.session_id not in caplog.text
