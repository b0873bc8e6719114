"""How a drive stands."""

from enum import StrEnum


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    QUIT = "quit"
