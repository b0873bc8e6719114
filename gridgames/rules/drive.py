"""Pothole Driving. A drive is a value: a move gives a new one, and a replay folds the moves."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from gridgames.rules.board import Board
from gridgames.rules.grid import DIRECTIONS, NEIGHBOURS, Cell, Direction
from gridgames.rules.outcome import Outcome
from gridgames.rules.refusal import Refusal, Refused
from gridgames.rules.view import Help, View

MOVE_LIMIT = 2000


class Drive(NamedTuple):
    board: Board
    # These two and met_on_move follow from the moves. They are kept so that move 1,999 costs
    # what move 1 does.
    car: Cell
    visited: frozenset[Cell]
    outcome: Outcome = Outcome.PLAYING
    moves: bytes = b""  # a Direction each
    met_on_move: int | None = None
    hints: tuple[int, ...] = ()  # how many moves had been made when each was asked for
    help: Help = Help.NONE
    flags: frozenset[Cell] = frozenset()

    @classmethod
    def on(cls, board: Board) -> Drive:
        return cls(board, car=board.start, visited=frozenset({board.start}))

    @property
    def is_over(self) -> bool:
        return self.outcome is not Outcome.PLAYING

    def move(self, direction: Direction) -> Drive:
        self._require_playing()
        car = self.next_door(direction)
        if car in self.flags:
            raise Refused(Refusal.FLAGGED)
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
        if car == self.board.home:
            return drive._end(Outcome.WON)
        return drive.quit() if len(moves) == MOVE_LIMIT else drive

    def next_door(self, direction: Direction) -> Cell:
        cell = self.car.toward(direction)
        if cell is None:
            raise Refused(Refusal[f"EDGE_{direction.name}"])
        return cell

    def quit(self) -> Drive:
        self._require_playing()
        return self._end(Outcome.QUIT)

    def toggle_flag(self, cell: Cell) -> Drive:
        self._require_counts()
        if cell in self.visited or cell == self.board.home:
            raise Refused(Refusal.TAKES_NO_FLAG)
        return self._replace(flags=self.flags ^ {cell})

    def ask_hint(self) -> Drive:
        """The nudge and the answer that follows it count as one hint."""
        self._require_counts()
        if self.help is Help.NONE:
            return self._replace(help=Help.NUDGE, hints=(*self.hints, len(self.moves)))
        return self._replace(help=Help.ANSWER)

    def replay(self) -> Iterator[Drive]:
        """The drive before its first move and after each one, played through the rules again."""
        hints = set(self.hints)
        drive = Drive.on(self.board)
        for made, move in enumerate((*self.moves, None)):
            if made in hints:
                drive = drive.ask_hint()
            if move is None and self.outcome is Outcome.QUIT and not drive.is_over:
                drive = drive.quit()
            yield drive
            if move is not None:
                drive = drive.move(DIRECTIONS[move])

    def view(self) -> View:
        board, potholes, walk = self.board, self.board.potholes, self.board.walk
        counted = self.visited if board.shows_counts else ()
        # The car moves first, so the wanderer has no turn after a crash or an arrival.
        turns = len(self.moves) - (self.outcome in (Outcome.WON, Outcome.LOST))
        return View(
            home=board.home,
            pothole_count=len(potholes),
            shows_counts=board.shows_counts,
            has_wanderer=bool(walk),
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
            raise Refused(Refusal.OVER)

    def _require_counts(self) -> None:
        self._require_playing()
        if not self.board.shows_counts:
            raise Refused(Refusal.NO_COUNTS)
