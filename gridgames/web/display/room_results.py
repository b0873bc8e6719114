"""A round's results for one kind of viewer. What they may not see is not in here."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import ceil
from typing import NamedTuple

from flask import url_for

from gridgames.players.rooms.room import Room, Seat
from gridgames.players.rooms.standings import Standing, Traffic, places_in, standings
from gridgames.rules.board import Board
from gridgames.rules.grid import CELLS, Cell
from gridgames.rules.outcome import Outcome
from gridgames.solving.verdict import Fairness, verdict_on
from gridgames.web.display.share_link import ShareLink

_SHADES = 5
_ENDINGS = {Outcome.WON: "home", Outcome.LOST: "pothole", Outcome.QUIT: "quit"}
_MEASURES = ("guesses", "hints", "fog_cells", "par", "moves", "seconds")


class HeatCell(NamedTuple):
    cell: Cell
    kind: str  # start, home, pothole or road
    drives: int  # that came here; on a pothole, they crashed
    shade: int


class Results(NamedTuple):
    round: int
    rows: list[Standing]
    places: dict[str, int]  # apart from the rows, which then stay cached as they move
    is_over: bool  # so that whoever is still driving will not finish
    shows_counts: bool
    # With no counts, a drive's fog cells would tell how far it got in a straight line.
    shows_fog: bool
    shows_replays: bool
    heat: list[HeatCell]
    warning: str  # about the board

    @classmethod
    def of(cls, room: Room, seats: Mapping[str, Seat], number: int, may_see_board: bool) -> Results:
        rows, is_current = standings(seats, number), number == room.round
        has_board = is_current and may_see_board
        if is_current:
            shows_counts = room.board.shows_counts
        else:
            shows_counts = any(row.score and row.score.guesses is not None for row in rows)
        return cls(
            round=number,
            rows=rows if has_board else [row._replace(replay="") for row in rows],
            places=places_in(rows),
            is_over=room.is_closed or not is_current,
            shows_counts=shows_counts,
            shows_fog=shows_counts or has_board or not is_current,
            shows_replays=has_board,
            heat=_heat(room, seats) if has_board and room.is_revealed else [],
            warning=warning_about(room.board) if is_current else "",
        )

    @property
    def finished(self) -> int:
        return sum(row.score is not None for row in self.rows)

    @property
    def driving(self) -> int:
        return sum(row.has_begun and not row.score for row in self.rows)

    def spreadsheet(self) -> Iterator[list[object]]:
        yield ["name", "round", "place", "result", *_MEASURES, "replay"]
        for row in self.rows:
            measures = [getattr(row.score, name, None) for name in _MEASURES]
            path = row.replay and url_for("replays.watch", code=row.replay)
            link = path and ShareLink.to(path).url
            place = self.places.get(row.key)
            yield [row.name, self.round, place, self._result_of(row), *measures, link]

    def _result_of(self, row: Standing) -> str:
        if row.score:
            return _ENDINGS[row.score.outcome]
        return "unfinished" if self.is_over else "driving" if row.has_begun else "waiting"


def warning_about(board: Board) -> str:
    fairness = verdict_on(board).fairness
    if fairness is Fairness.FAIR:
        return ""
    if fairness is Fairness.NO_ROAD:
        return "This board has no road home, so nobody can win it."
    if board.shows_counts:
        return "This board may need a guess, so luck will play a part."
    return "This board shows no counts, so luck will play a part."


def _heat(room: Room, seats: Mapping[str, Seat]) -> list[HeatCell]:
    board, traffic = room.board, Traffic.of(seats.values(), room)
    kinds = dict.fromkeys(board.potholes, "pothole") | {board.start: "start", board.home: "home"}
    drives, most = traffic.visits + traffic.crashes, traffic.visits[board.start] or 1
    return [
        HeatCell(cell, kinds.get(cell, "road"), drives[cell], ceil(_SHADES * drives[cell] / most))
        for cell in CELLS
    ]
