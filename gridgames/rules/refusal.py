"""Why the rules leave a drive as it was."""

from enum import StrEnum


class Refusal(StrEnum):
    EDGE_N = "edge-N"
    EDGE_NE = "edge-NE"
    EDGE_E = "edge-E"
    EDGE_SE = "edge-SE"
    EDGE_S = "edge-S"
    EDGE_SW = "edge-SW"
    EDGE_W = "edge-W"
    EDGE_NW = "edge-NW"
    ALREADY_THERE = "here"
    NOT_NEXT_DOOR = "not-next-door"
    DEEP_IN_FOG = "not-marked"
    WAY_BLOCKED = "blocked"
    FLAGGED = "flagged"
    TAKES_NO_FLAG = "no-flag"
    TAKES_NO_MARK = "no-mark"
    NO_COUNTS = "not-puzzle"
    OVER = "over"


class Refused(Exception):
    """Nothing has changed. The reason is a Refusal, or one of the site's own notes."""

    def __init__(self, reason: StrEnum) -> None:
        super().__init__(reason)
        self.reason = reason
