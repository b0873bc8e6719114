"""A drive or a walk laid out step by step, for the replay player."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from flask import request

from gridgames.rules.drive import Drive
from gridgames.rules.grid import CELLS, Cell
from gridgames.rules.outcome import Outcome
from gridgames.rules.walk import Walk
from gridgames.solving.review import Review, review
from gridgames.web.display.cell_look import CellLook, drive_looks, judgement_roles, walk_looks
from gridgames.web.display.sentences.reviews import drive_step, walk_step


class Step(NamedTuple):
    says: str
    state: Outcome
    # What differs from the step before: each cell, and its new look's place in the palette.
    changes: Sequence[tuple[Cell, int]]


class Timeline(NamedTuple):
    steps: Sequence[Step]
    palette: Sequence[CellLook]

    @property
    def last(self) -> int:
        return len(self.steps) - 1

    def looks_at(self, number: int) -> list[CellLook]:
        places = dict(change for step in self.steps[: number + 1] for change in step.changes)
        return [self.palette[places[cell]] for cell in CELLS]

    def requested_step(self) -> int:
        # A sentence may have added punctuation.
        number = re.fullmatch(r"\s*([0-9]+)\W*", request.args.get("step", ""))
        # Five digits are past any last step, and int() refuses thousands of them.
        return min(int(number[1].lstrip("0")[:5] or 0), self.last) if number else 0


# A class opens one link many times over, and stepping without script asks again for each step.
@lru_cache(maxsize=8)
def drive_timeline(drive: Drive) -> Timeline:
    return _timeline(_drive_frames(drive, review(drive)))


def walk_timeline(walk: Walk) -> Timeline:
    so_far = (walk[: letters + 1] for letters in range(len(walk)))
    return _timeline((walk_step(part), Outcome.PLAYING, walk_looks(part)) for part in so_far)


_Frame = tuple[str, Outcome, list[CellLook]]


def _drive_frames(drive: Drive, judged: Review | None) -> Iterable[_Frame]:
    for then in drive.replay():
        view, made = then.view(), len(then.moves)
        if made == 0:
            # Even if the driver quit here: a link that shows no move must not spoil its board.
            view = view._replace(shown_potholes=frozenset())
        judgement = judged.judgements.get(made) if judged else None
        says = drive_step(view, judgement, asked_hint=made in drive.hints)
        yield says, view.outcome, drive_looks(view, judgement_roles(judgement))


def _timeline(frames: Iterable[_Frame]) -> Timeline:
    steps = []
    places: dict[CellLook, int] = {}
    before: Sequence[CellLook | None] = [None] * len(CELLS)
    for says, state, looks in frames:
        changes = [
            (cell, places.setdefault(look, len(places)))
            for cell, look, old in zip(CELLS, looks, before, strict=True)
            if look is not old
        ]
        steps.append(Step(says, state, changes))
        before = looks
    return Timeline(steps, list(places))
