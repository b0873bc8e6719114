"""How a round stands: who is where in the table, and where the class drove."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gridgames.players.rooms.room import Room, Seat
from gridgames.rules.grid import Cell
from gridgames.rules.outcome import Outcome
from gridgames.solving.score import Score


class Standing(NamedTuple):
    key: str  # the seat's
    name: str
    has_begun: bool
    score: Score | None
    replay: str
    place: int | None = None


def standings(seats: Mapping[str, Seat], round_number: int) -> list[Standing]:
    """Finishers by rank, then drivers, then the rest. Equal drives share a place.

    Only a drive that got home has a place, or quitting at once could win one.
    """
    table = [_standing(key, seat, round_number) for key, seat in seats.items()]
    table.sort(key=lambda it: (not it.score, _rank(it), not it.has_begun, it.name.casefold()))
    places: dict[tuple[float, ...], int] = {}
    return [
        it._replace(place=places.setdefault(_rank(it), at)) if it.score and it.score.is_home else it
        for at, it in enumerate(table, start=1)
    ]


class Traffic(NamedTuple):
    """How many drives entered each cell."""

    visits: Counter[Cell]
    crashes: Counter[Cell]

    @classmethod
    def of(cls, seats: Iterable[Seat], room: Room) -> Traffic:
        drives = [game.drive for seat in seats if (game := seat.game_in(room))]
        return cls(
            visits=Counter(cell for drive in drives for cell in drive.visited),
            crashes=Counter(drive.car for drive in drives if drive.outcome is Outcome.LOST),
        )


def _standing(key: str, seat: Seat, round_number: int) -> Standing:
    is_latest, score = seat.round == round_number, seat.scores.get(round_number)
    return Standing(key, seat.name, is_latest, score, seat.replay if is_latest else "")


def _rank(standing: Standing) -> tuple[float, ...]:
    return standing.score.rank if standing.score else ()
