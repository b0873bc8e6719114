"""What each cell shows and is called."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from gridgames.rules.grid import CELLS, Cell
from gridgames.rules.outcome import Outcome
from gridgames.rules.view import Help, View
from gridgames.rules.walk import Walk, letters_of
from gridgames.solving.hint import Hint
from gridgames.solving.review import Judgement
from gridgames.web.display.sentences import counted

_TEXT = {"car": "X", "crash": "X", "home": "^", "empty": "."}
_NAME = {"crash": "car in a pothole", "unknown": "fog", "letter": ""}


class Role(StrEnum):
    """The part that a cell plays in a hint or a review."""

    COUNT = "count"
    WITNESS = "witness"
    SHARED = "shared"
    POTHOLE = "pothole"
    SAFE = "safe"


_ROLE_NAME = {
    Role.COUNT: "a count to look at",
    Role.WITNESS: "a count that proves a pothole",
    Role.SHARED: "striped, shared by both counts",
    Role.POTHOLE: "a proved pothole",
    Role.SAFE: "proved clear",
}


# Compared by identity, which is quick: _look makes each only once.
@dataclass(frozen=True, eq=False)
class CellLook:
    text: str
    label: str
    data: Mapping[str, str]


def drive_looks(view: View, roles: Mapping[Cell, Role]) -> list[CellLook]:
    looks = [_look("unknown")] * len(CELLS)
    visited = _look("visited")
    for cell in view.visited:
        looks[cell] = visited

    clear, letters = view.marked_clear, letters_of(view.trail)
    for cell in {view.car, view.home}.union(
        view.counts, clear, view.flags, view.shown_potholes, letters, roles
    ):
        looks[cell] = _look(
            _kind(view, cell),
            letters.get(cell, ""),
            cell == view.wanderer,
            view.counts.get(cell),
            cell in clear,
            cell in view.flags,
            roles.get(cell),
            view.heading.name if cell == view.car else "",
        )
    return looks


def walk_looks(walk: Walk) -> list[CellLook]:
    looks = [_look("empty")] * len(CELLS)
    for cell, letter in letters_of(walk).items():
        looks[cell] = _look("letter", letter, cell == walk[-1])
    return looks


def hint_roles(hint: Hint, asked: Help) -> dict[Cell, Role]:
    roles = dict.fromkeys(hint.witnesses, Role.WITNESS) | dict.fromkeys(hint.counts, Role.COUNT)
    if asked is Help.ANSWER:
        roles |= dict.fromkeys(hint.shared, Role.SHARED) | dict.fromkeys(
            hint.potholes, Role.POTHOLE
        )
        if hint.safe_cell is not None:
            roles[hint.safe_cell] = Role.SAFE
    return roles


def judgement_roles(judgement: Judgement | None) -> dict[Cell, Role]:
    return {judgement.instead: Role.SAFE} if judgement and judgement.instead is not None else {}


def _kind(view: View, cell: Cell) -> str:
    if cell == view.car:
        return "crash" if view.outcome is Outcome.LOST else "car"
    if cell == view.home:
        return "home"
    if cell in view.shown_potholes:
        return "pothole"
    return "visited" if cell in view.visited else "unknown"


@cache
def _look(
    kind: str,
    letter: str = "",
    has_wanderer: bool = False,
    count: int | None = None,
    is_clear: bool = False,
    is_flagged: bool = False,
    role: Role | None = None,
    heading: str = "",
) -> CellLook:
    digit = "" if count is None else str(count)
    # Each is a data attribute's name and value, and the words that a screen reader gets for it.
    marks = [
        ("cell", kind, _NAME.get(kind, kind)),
        ("letter", letter, f"letter {letter}"),
        ("wanderer", "true" * has_wanderer, "the wanderer"),
        ("count", digit, f"next to {counted(count or 0, 'pothole')}"),
        ("clear", "true" * is_clear, "marked clear"),
        ("flag", "true" * is_flagged, "flagged"),
        ("hint", role or "", _ROLE_NAME[role] if role else ""),
        ("heading", heading, ""),
    ]
    return CellLook(
        text=_TEXT.get(kind) or letter or digit,
        label=", ".join(words for _, value, words in marks if value and words),
        data={name: value for name, value, _ in marks if value},
    )
