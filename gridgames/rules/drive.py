"""Pothole Driving. A drive is a value: a move gives a new one, and a replay folds the moves."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from gridgames.rules.grid import DIRECTIONS, HOME, NEIGHBOURS, START, Cell, Direction
from gridgames.rules.mode import Mode
from gridgames.rules.view import Help, Outcome, View
from gridgames.rules.walk import Walk

MOVE_LIMIT = 2000
SHORTEST_GUIDE = 12  # letters


class Refusal(Exception):
    """Something asked of a game that leaves it as it was. The reason is a short key."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Board(NamedTuple):
    """The truth, hidden from the player."""

    mode: Mode
    potholes: frozenset[Cell]
    walk: Walk = ()
    day: date | None = None

    @property
    def is_legal(self) -> bool:
        """Whether it keeps what the mode's rules tell the player. It may still be unfair."""
        return (
            len(self.potholes) == self.mode.potholes
            and self.potholes.isdisjoint(self.mode.always_clear.union(self.walk))
            and (not self.mode.has_wanderer or can_guide(self.walk))
        )


def can_guide(walk: Walk) -> bool:
    return len(walk) >= SHORTEST_GUIDE and START not in walk and HOME not in walk


class Drive(NamedTuple):
    board: Board
    outcome: Outcome = Outcome.PLAYING
    moves: bytes = b""  # a Direction each
    # These three follow from the moves, and are kept so that move 1,999 costs what move 1 does.
    car: Cell = START
    visited: frozenset[Cell] = frozenset({START})
    met_on_move: int | None = None
    hints: tuple[int, ...] = ()  # how many moves had been made when each was asked for
    help: Help = Help.NONE
    flags: frozenset[Cell] = frozenset()

    @property
    def is_over(self) -> bool:
        return self.outcome is not Outcome.PLAYING

    def move(self, direction: Direction) -> Drive:
        self._require_playing()
        car = self.next_door(direction)
        if car in self.flags:
            raise Refusal("flagged")
        moves = self.moves + bytes([direction])
        if car in self.board.potholes:
            return self._replace(moves=moves, car=car)._end(Outcome.LOST)

        drive = self._replace(
            moves=moves,
            car=car,
            visited=self.visited | {car},
            met_on_move=self.met_on_move or self._meeting(car, len(moves)),
            # A hint stands until a new count is seen, so it can be followed over old ground.
            help=self.help if car in self.visited else Help.NONE,
        )
        if car == HOME:
            return drive._end(Outcome.WON)
        return drive.quit() if len(moves) == MOVE_LIMIT else drive

    def next_door(self, direction: Direction) -> Cell:
        cell = self.car.toward(direction)
        if cell is None:
            raise Refusal(f"edge-{direction.name}")
        return cell

    def quit(self) -> Drive:
        self._require_playing()
        return self._end(Outcome.QUIT)

    def toggle_flag(self, cell: Cell) -> Drive:
        self._require_puzzle()
        if cell in self.visited or cell == HOME:
            raise Refusal("no-flag")
        return self._replace(flags=self.flags ^ {cell})

    def ask_hint(self) -> Drive:
        """The nudge and the answer that follows it count as one hint."""
        self._require_puzzle()
        if self.help is Help.NONE:
            return self._replace(help=Help.NUDGE, hints=(*self.hints, len(self.moves)))
        return self._replace(help=Help.ANSWER)

    def replay(self) -> Iterator[Drive]:
        """The drive before its first move and after each one, played through the rules again."""
        hints = set(self.hints)
        drive = Drive(self.board)
        for made, move in enumerate((*self.moves, None)):
            if made in hints:
                drive = drive.ask_hint()
            if move is None and self.outcome is Outcome.QUIT and not drive.is_over:
                drive = drive.quit()
            yield drive
            if move is not None:
                drive = drive.move(DIRECTIONS[move])

    def view(self) -> View:
        mode, potholes, walk, _ = self.board
        counted = self.visited if mode.is_puzzle else ()
        # The car moves first, so the wanderer has no turn after a crash or an arrival.
        turns = len(self.moves) - (self.outcome in (Outcome.WON, Outcome.LOST))
        return View(
            mode=mode,
            outcome=self.outcome,
            moves=self.moves,
            car=self.car,
            visited=self.visited,
            counts={cell: len(NEIGHBOURS[cell] & potholes) for cell in counted},
            flags=self.flags,
            help=self.help,
            shown_potholes=potholes if self.is_over or self.met_on_move else frozenset(),
            trail=walk[:turns],
            wanderer=walk[turns - 1] if 0 < turns <= len(walk) else None,
            met_on_move=self.met_on_move,
        )

    def _meeting(self, car: Cell, move: int) -> int | None:
        """The move's number, if the car drove to the wanderer or the wanderer then came to it."""
        before_and_after = self.board.walk[max(move - 2, 0) : move]
        return move if car in before_and_after else None

    def _end(self, outcome: Outcome) -> Drive:
        return self._replace(outcome=outcome, help=Help.NONE, flags=frozenset())

    def _require_playing(self) -> None:
        if self.is_over:
            raise Refusal("over")

    def _require_puzzle(self) -> None:
        self._require_playing()
        if not self.board.mode.is_puzzle:
            raise Refusal("not-puzzle")
