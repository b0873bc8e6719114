"""A fault, a note or a remark about a transcript."""

from enum import StrEnum
from typing import NamedTuple


class RuleName(StrEnum):
    """Scripts read these words, and docs/checker.md explains each."""

    # Why a file was not judged.
    UNREADABLE = "unreadable"
    NOT_TEXT = "not-text"
    SOURCE_CODE = "source-code"
    NO_GRID = "no-grid"
    # Faults in either exercise.
    SIZE = "size"
    CUT_OFF = "cut-off"
    CRASHED = "crashed"
    INTERRUPTED = "interrupted"
    # Faults in a walk.
    JUMP = "jump"
    LOST_LETTER = "lost-letter"
    MOVED_LETTER = "moved-letter"
    REPEATED_LETTER = "repeated-letter"
    PAST_Z = "past-z"
    STRAY_MARK = "stray-mark"
    STOPPED_EARLY = "stopped-early"
    # Faults in a drive.
    ONE_CAR = "one-car"
    START = "start"
    HOME = "home"
    LONG_MOVE = "long-move"
    POTHOLE_SHOWN = "pothole-shown"
    NO_RESET = "no-reset"
    NEVER_MOVES = "never-moves"
    PAST_HOME = "past-home"
    # Notes.
    EVERY_LETTER = "every-letter"
    FILLER = "filler"
    SAME_START = "same-start"
    IDENTICAL_RUNS = "identical-runs"
    NO_Z = "no-z"
    FEW_TRAPPED = "few-trapped"
    MAY_HANG = "may-hang"
    DIRECTION = "direction"
    BIASED = "biased"
    ONE_GAME = "one-game"
    NO_MOVE = "no-move"
    NEVER_ASKS = "never-asks"
    YES_IGNORED = "yes-ignored"
    OTHER_EXERCISE = "other-exercise"
    # Remarks, which count against nobody.
    TOO_FEW_STEPS = "too-few-steps"
    CANNOT_SHOW = "cannot-show"


class Finding(NamedTuple):
    rule: RuleName
    message: str
    line: int | None = None
    run: int | None = None

    def __str__(self) -> str:
        places = (("run", self.run), ("line", self.line))
        where = ", ".join(f"{name} {number}" for name, number in places if number)
        return f"{where.capitalize()}: {self.message}" if where else self.message


class CannotCheck(Exception):
    """There is nothing in this file to judge."""

    def __init__(self, rule: RuleName, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.finding = Finding(rule, message, line)
