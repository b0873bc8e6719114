"""The Wandering Player: a walk, its transcript, and the odds behind it."""

from functools import cache
from random import Random

from flask import Blueprint, Response, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from gridgames.links.codes import decode, encode
from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.grid import CELLS
from gridgames.rules.transcripts import walk_transcript
from gridgames.rules.walk import LETTERS, STEPS, Walk, wander
from gridgames.solving.odds import EXACT_REACH_Z, Odds, sample_odds
from gridgames.web.core.arguments import step_named
from gridgames.web.core.headers import can_be_framed
from gridgames.web.core.share_link import ShareLink
from gridgames.web.play.cell_look import walk_looks
from gridgames.web.play.sentences.steps import walk_ending, walk_step
from gridgames.web.play.timeline import Frame, Timeline

blueprint = Blueprint("walks", __name__)

_SAMPLE_SIZE, _SEED = 20_000, 26


@blueprint.get("/wander")
def new_walk() -> ResponseReturnValue:
    return redirect(url_for(".watch", code=encode(wander(Random()))))


@blueprint.get("/w/<code:code>")
@can_be_framed
def watch(code: str) -> ResponseReturnValue:
    walk = decode(code)
    if isinstance(walk, Board | Drive):
        return redirect(url_for("replays.watch", code=code))
    timeline = _timeline(walk)
    return render_template(
        "walks/walk.html",
        link=ShareLink.to(url_for(".watch", code=code)),
        timeline=timeline,
        step=step_named("step", timeline.last),
        code=code,
        finale=walk_ending(walk),
    )


@blueprint.get("/w/<code:code>/transcript.txt")
@can_be_framed
def transcript(code: str) -> ResponseReturnValue:
    return Response(_walk_text(code), mimetype="text/plain")


@blueprint.get("/w/<code:code>/transcript")
@can_be_framed
def transcript_page(code: str) -> ResponseReturnValue:
    return render_template(
        "replays/transcript.html",
        section="wander",
        about="The grid after each letter.",
        text=_walk_text(code),
        file=url_for(".transcript", code=code),
        back=url_for(".watch", code=code, step=step_named("step", len(LETTERS) - 1)),
    )


@blueprint.get("/wander/odds")
@can_be_framed
def how_walks_end() -> ResponseReturnValue:
    odds, codes = _sample()
    examples = {
        letter: url_for(".watch", code=code, step=len(odds.examples[letter]) - 1)
        for letter, code in codes.items()
    }
    return render_template(
        "walks/odds.html", odds=odds, examples=examples, exact=EXACT_REACH_Z, ways=STEPS
    )


def _timeline(walk: Walk) -> Timeline:
    so_far = (walk[: letters + 1] for letters in range(len(walk)))
    frames = (Frame(walk_step(it), zip(CELLS, walk_looks(it), strict=True)) for it in so_far)
    return Timeline(frames, trail=walk, hides_future=False)


def _walk_text(code: str) -> str:
    walk = decode(code)
    if isinstance(walk, Board | Drive):
        abort(404)
    return walk_transcript(walk)


@cache
def _sample() -> tuple[Odds, dict[str, str]]:
    """The odds, and the codes of their examples from Z back."""
    odds = sample_odds(_SAMPLE_SIZE, Random(_SEED))
    return odds, {letter: encode(odds.examples[letter]) for letter in sorted(odds.examples)[::-1]}
