"""The lane beside a real pool of threads. tests/hosting/test_server.py fills its queue."""

import sys
from threading import Timer

import pytest
from waitress.task import ThreadedTaskDispatcher

from gridgames.hosting.pool import ENVIRON_KEY, Pool
from gridgames.web.http import slow_lane as lane


@pytest.fixture
def backlog(make_app):
    """A request waits for a thread of a pool that has none."""
    dispatcher = ThreadedTaskDispatcher()
    dispatcher.add_task("a move")
    with make_app().test_request_context(environ_base={ENVIRON_KEY: Pool(dispatcher)}):
        yield dispatcher.queue


def test_heavy_work_waits_for_the_server_to_catch_up(backlog, monkeypatch):
    monkeypatch.setattr(lane, "_LONGEST_PAUSE", 120)
    Timer(0.05, backlog.clear).start()
    lane.give_way()
    assert not backlog


def test_but_not_for_ever(backlog):
    lane.give_way()
    assert backlog


def test_threads_switch_quickly_only_while_the_lane_is_in_use(make_app):
    usual = sys.getswitchinterval()
    with make_app().test_request_context(), lane.slow_lane():
        assert sys.getswitchinterval() < usual / 10
    assert sys.getswitchinterval() == pytest.approx(usual, rel=0.01)
