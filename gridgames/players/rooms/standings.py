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


def standings(seats: Mapping[str, Seat], round_number: int) -> list[Standing]:
    """Finishers by rank, then drivers, then the rest."""
    table = [_standing(key, seat, round_number) for key, seat in seats.items()]
    table.sort(key=lambda it: (not it.score, _rank(it), not it.has_begun, it.name.casefold()))
    return table


def places_in(table: Iterable[Standing]) -> dict[str, int]:
    """By seat. Equal drives share one, and only those that got home have one: quitting at once
    makes no guess, and must not win."""
    by_rank: dict[tuple[float, ...], int] = {}
    home = (it for it in table if it.score and it.score.is_home)
    return {it.key: by_rank.setdefault(_rank(it), at) for at, it in enumerate(home, start=1)}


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
