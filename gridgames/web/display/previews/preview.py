"""What a picture says. It is drawn from this alone, so it cannot give a board away."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from gridgames.rules.board import Board
from gridgames.rules.drive import Drive
from gridgames.rules.mode import Mode
from gridgames.rules.walk import Walk, last_letter, reached_z
from gridgames.solving.score import Score
from gridgames.web.display.previews.scenes import Scene
from gridgames.web.display.rivalry import Rivalry
from gridgames.web.display.sentences import counted
from gridgames.web.display.sentences.names import NAMES
from gridgames.web.display.sentences.results import headline, particulars


class Preview(NamedTuple):
    """The font has ASCII only. Text shrinks to fit its place."""

    title: str
    line: str
    label: str = ""  # above the title
    button: str = "Play"
    scene: Scene | Walk = Scene.SETTING_OFF

    @classmethod
    def of_site(cls) -> Preview:
        return cls(
            "Get home through the fog",
            "Small games of luck and logic, with a new puzzle every day.",
        )

    @classmethod
    def of_daily(cls, day: date) -> Preview:
        line = "One board for everyone, and no need to guess."
        return cls("The daily puzzle", line, label=_written(day))

    @classmethod
    def of_board(cls, board: Board) -> Preview:
        line = _hidden_potholes(board)
        return cls("Can you get home?", line, _name_of(board), "Drive this board")

    @classmethod
    def of_drive(cls, drive: Drive) -> Preview:
        board, score = drive.board, Score.of(drive)
        return cls(
            title=headline(score) + "!" * (score.is_home and score.over_par is None),
            # With no counts, the number of moves or fog cells would give the route away.
            line=particulars(score) if board.shows_counts else _hidden_potholes(board),
            label=_name_of(board) + ("" if drive.resumed_at is None else " (practice)"),
            button="Can you beat that?" if score.is_home else "Can you get home?",
            scene=Scene.HOME if score.is_home else Scene.SETTING_OFF,
        )

    @classmethod
    def of_race(cls, board: Board, rivalry: Rivalry) -> Preview:
        results = zip(rivalry.names, map(headline, rivalry.scores), strict=True)
        line = "\n".join(f"{name}: {result}" for name, result in results)
        return cls(rivalry.outcome, line, _name_of(board), "Watch both drives", Scene.RACE)

    @classmethod
    def of_room(cls, code: str) -> Preview:
        line = "One board for everyone. Who gets home best?"
        return cls(f"Room {code}", line, "You are invited", "Join the room", Scene.RACE)

    @classmethod
    def of_walk(cls, walk: Walk) -> Preview:
        title = "All the way to Z!" if reached_z(walk) else f"Trapped at {last_letter(walk)}"
        line = "A random walk that never uses a cell twice."
        return cls(title, line, "The Wandering Player", "Watch the walk", walk)


def _name_of(board: Board) -> str:
    if board.day:
        return f"Daily, {_written(board.day)}"
    return "Pothole Driving" if board.mode is Mode.CLASSIC else NAMES[board.mode].title


def _written(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def _hidden_potholes(board: Board) -> str:
    return f"{counted(len(board.potholes), 'pothole')}, hidden in the fog."
