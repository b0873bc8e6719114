"""Pothole Driving. A drive is a value: a move gives a new one, and a replay folds the moves."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from gridgames.rules.board import Board
from gridgames.rules.grid import CELLS, DIRECTIONS, NEIGHBOURS, STRIDES, Cell, Direction
from gridgames.rules.outcome import Outcome
from gridgames.rules.refusal import Refusal, Refused
from gridgames.rules.view import Help, Pencil, View

MOVE_LIMIT = 2000
LONGEST_PAUSE = 120  # seconds


class Drive(NamedTuple):
    board: Board
    # These five follow from the moves. They are kept so that move 1,999 costs what move 1 does.
    car: Cell
    visited: frozenset[Cell]
    seen: frozenset[Cell]  # visited, or lit
    fog_cells: int = 0  # entered while neither lit nor dotted, home aside: the score
    met_on_move: int | None = None

    outcome: Outcome = Outcome.PLAYING
    moves: bytes = b""  # a Direction each
    hints: tuple[int, ...] = ()  # how many moves had been made when each was asked for
    help: Help = Help.NONE
    flags: frozenset[Cell] = frozenset()
    marks: frozenset[tuple[Cell, Pencil]] = frozenset()
    resumed_at: int | None = None  # in practice: how many of its moves came from a replay
    # A drive from version 1.0 has no headlights and was not timed.
    has_headlights: bool = True
    seconds: int | None = 0

    @classmethod
    def on(cls, board: Board) -> Drive:
        start = frozenset({board.start})
        return cls(board, car=board.start, visited=start, seen=start)

    @property
    def is_over(self) -> bool:
        return self.outcome is not Outcome.PLAYING

    def move(self, direction: Direction) -> Drive:
        self._require_playing()
        car = self.next_door(direction)
        if car in self.flags:
            raise Refused(Refusal.FLAGGED)
        drive = self._replace(moves=self.moves + bytes([direction]), car=car)
        if car not in self.visited:
            drive = drive._on_new_ground()
        if drive.board.walk and not (drive.met_on_move or drive.outcome is Outcome.LOST):
            drive = drive._replace(met_on_move=drive._meeting())
        return drive.quit() if len(drive.moves) == MOVE_LIMIT and not drive.is_over else drive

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

    def pencil(self, cell: Cell) -> Drive:
        """Cycle the cell's mark: none, "maybe a pothole", "maybe clear"."""
        self._require_counts()
        if cell in self.seen or cell == self.board.home:
            raise Refused(Refusal.TAKES_NO_MARK)
        marks = dict(self.marks)
        if (old := marks.pop(cell, None)) is not Pencil.CLEAR:
            marks[cell] = Pencil.CLEAR if old else Pencil.POTHOLE
        return self._replace(marks=frozenset(marks.items()))

    def wipe_marks(self) -> Drive:
        self._require_counts()
        return self._replace(marks=frozenset())

    def ask_hint(self) -> Drive:
        """The nudge and the answer that follows it count as one hint."""
        self._require_counts()
        if self.help is Help.NONE:
            return self._replace(help=Help.NUDGE, hints=(*self.hints, len(self.moves)))
        return self._replace(help=Help.ANSWER)

    def after_thinking(self, seconds: int) -> Drive:
        if self.seconds is None:
            return self
        return self._replace(seconds=self.seconds + min(max(seconds, 0), LONGEST_PAUSE))

    def replay(self) -> Iterator[Drive]:
        """The drive before its first move and after each one, played through the rules again."""
        hints = set(self.hints)
        drive = Drive.on(self.board)._replace(
            resumed_at=self.resumed_at, has_headlights=self.has_headlights, seconds=self.seconds
        )
        for made, move in enumerate((*self.moves, None)):
            if made in hints:
                drive = drive.ask_hint()
            if move is None and self.outcome is Outcome.QUIT and not drive.is_over:
                drive = drive.quit()
            yield drive
            if move is not None:
                drive = drive.move(DIRECTIONS[move])

    def resumed(self, step: int) -> Drive:
        """A new drive that carries on from that step, or from the last that it can."""
        has_ended = self.outcome in (Outcome.WON, Outcome.LOST)
        step = min(step, len(self.moves) - has_ended, MOVE_LIMIT - 1)
        so_far = Drive.on(self.board)._replace(
            moves=self.moves[:step],
            hints=tuple(made for made in self.hints if made < step),
            resumed_at=step,
        )
        return so_far.replayed()

    def replayed(self) -> Drive:
        """The last step of the replay: all that follows from the moves is worked out afresh."""
        for drive in self.replay():  # noqa: B007
            pass
        return drive

    def view(self) -> View:
        board, potholes, walk = self.board, self.board.potholes, self.board.walk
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
            counts=_counts(self.seen, potholes) if board.shows_counts else {},
            fog_cells=self.fog_cells,
            flags=frozenset() if self.is_over else self.flags,
            marks={} if self.is_over else {at: it for at, it in self.marks if at not in self.seen},
            help=self.help,
            shown_potholes=potholes if self.is_over or self.met_on_move else frozenset(),
            trail=walk[:turns],
            wanderer=walk[turns - 1] if 0 < turns <= len(walk) else None,
            met_on_move=self.met_on_move,
            met_at=self._car_after(self.met_on_move) if self.met_on_move else None,
        )

    def _on_new_ground(self) -> Drive:
        board, car = self.board, self.car
        is_dotted = board.shows_counts and any(map(board.is_zero, NEIGHBOURS[car] & self.seen))
        drive = self._replace(fog_cells=self.fog_cells + (not is_dotted and car != board.home))
        if car in board.potholes:
            return drive._end(Outcome.LOST)

        seen = self.seen | {car}
        if board.shows_counts and self.has_headlights:
            # Headlights come on with the first move. Until then all dealt boards look alike.
            seen |= board.lit_from([board.start, car] if len(self.moves) == 1 else [car])
        drive = drive._replace(
            visited=self.visited | {car},
            seen=seen,
            # A hint stands until a new count is seen, so it can be followed over known ground.
            help=self.help if seen == self.seen else Help.NONE,
        )
        return drive._end(Outcome.WON) if car == board.home else drive

    def _meeting(self) -> int | None:
        """The move's number, if the car drove to the wanderer or the wanderer then came to it."""
        move = len(self.moves)
        return move if self.car in self.board.walk[max(move - 2, 0) : move] else None

    def _car_after(self, moves: int) -> Cell:
        return CELLS[self.board.start + sum(STRIDES[move] for move in self.moves[:moves])]

    def _end(self, outcome: Outcome) -> Drive:
        return self._replace(outcome=outcome, help=Help.NONE)

    def _require_playing(self) -> None:
        if self.is_over:
            raise Refused(Refusal.OVER)

    def _require_counts(self) -> None:
        self._require_playing()
        if not self.board.shows_counts:
            raise Refused(Refusal.NO_COUNTS)


# Most moves of a long replay show no new count.
@lru_cache(maxsize=16)
def _counts(seen: frozenset[Cell], potholes: frozenset[Cell]) -> Mapping[Cell, int]:
    return {cell: len(NEIGHBOURS[cell] & potholes) for cell in seen}
