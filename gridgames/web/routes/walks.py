"""The Wandering Player: a walk, its transcript, and the odds behind it."""

from functools import cache
from random import Random

from flask import Blueprint, Response, url_for

from gridgames.links.codes import encode
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.walk import STEPS, wander
from gridgames.solving.odds import EXACT_REACH_Z, Odds, sample_odds
from gridgames.web.display.frames import walk_timeline
from gridgames.web.display.jinja import render
from gridgames.web.display.sentences.steps import walk_ending
from gridgames.web.display.share_link import ShareLink
from gridgames.web.http.headers import can_be_framed, found
from gridgames.web.http.slow_lane import slow_lane
from gridgames.web.routes.arguments import game_in, step_named

blueprint = Blueprint("walks", __name__)

_SAMPLE_SIZE, _SEED = 20_000, 26


@blueprint.get("/wander")
def new_walk() -> Response:
    return found(url_for(".watch", code=encode(wander(Random()))))


@blueprint.get("/w/<code:code>")
@can_be_framed
def watch(code: str) -> Response:
    walk = game_in(code)
    if isinstance(walk, Board | Drive):
        return found(url_for("replays.watch", code=code))
    timeline = walk_timeline(walk)
    return render(
        "walks/walk.html",
        link=ShareLink.to(url_for(".watch", code=code)),
        timeline=timeline,
        step=step_named("step", timeline.last),
        code=code,
        finale=walk_ending(walk),
    )


@blueprint.get("/wander/odds")
@can_be_framed
def how_walks_end() -> Response:
    with slow_lane(only_if=not _sample.cache_info().currsize):
        odds, codes = _sample()
    examples = {
        letter: url_for(".watch", code=code, step=len(odds.examples[letter]) - 1)
        for letter, code in codes.items()
    }
    return render("walks/odds.html", odds=odds, examples=examples, exact=EXACT_REACH_Z, ways=STEPS)


@cache
def _sample() -> tuple[Odds, dict[str, str]]:
    """The odds, and the codes of their examples from Z back."""
    odds = sample_odds(_SAMPLE_SIZE, Random(_SEED))
    return odds, {letter: encode(odds.examples[letter]) for letter in sorted(odds.examples)[::-1]}
