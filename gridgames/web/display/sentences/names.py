"""What the site calls each mode."""

from typing import NamedTuple

from gridgames.rules.mode import Mode


class Names(NamedTuple):
    title: str
    section: str  # in the navigation; its rules are in templates/rules/


NAMES = {
    Mode.CLASSIC: Names("Classic", "classic"),
    Mode.EASY: Names("Easy puzzle", "puzzle"),
    Mode.MEDIUM: Names("Medium puzzle", "puzzle"),
    Mode.HARD: Names("Hard puzzle", "puzzle"),
    Mode.EXPERT: Names("Expert puzzle", "puzzle"),
    Mode.LESSON: Names("Lesson", "puzzle"),
    Mode.DAILY: Names("Daily puzzle", "daily"),
    Mode.GUIDED: Names("Guided drive", "guided"),
    Mode.DRAWN: Names("Drawn board", "drawn"),
}
