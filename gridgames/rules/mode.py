"""The names that boards go by. No rule of driving reads them."""

from datetime import date
from enum import StrEnum

FIRST_DAILY = date(2026, 12, 1)


class Mode(StrEnum):
    """Sessions store these words, and addresses use them."""

    CLASSIC = "classic"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"
    DAILY = "daily"
    GUIDED = "guided"
    DRAWN = "drawn"
    LESSON = "lesson"
