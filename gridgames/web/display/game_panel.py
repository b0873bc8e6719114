"""All that the page of a game shows. The board is not in it, only the player's view."""

from __future__ import annotations

from typing import NamedTuple

from gridgames.players.saved_game import SavedGame
from gridgames.rules.grid import Cell
from gridgames.rules.mode import Mode
from gridgames.rules.view import Help, View
from gridgames.solving.hint import hint_for
from gridgames.web.display.cell_look import CellLook, drive_looks, hint_roles, judgement_roles
from gridgames.web.display.ending_card import EndingCard
from gridgames.web.display.sentences.notes import NOTES
from gridgames.web.display.sentences.status import status_of

# While the game is on, older tracks have faded: a late move then costs no more than an early one.
# They fade sooner in a puzzle, where they would cross the counts.
_FRESH_TRACKS, _FRESH_PUZZLE_TRACKS = 30, 5


class GamePanel(NamedTuple):
    id: str
    turn: int
    mode: Mode
    on_record: bool
    view: View
    looks: list[CellLook]
    tracks: list[Cell]
    note: str
    status: str
    ending: EndingCard | None
    is_opening: bool

    @classmethod
    def of(cls, game: SavedGame, note: str) -> GamePanel:
        view = game.drive.view()
        hint = hint_for(view) if view.help is not Help.NONE else None
        ending = EndingCard.of(game.drive) if view.is_over else None
        fatal_move = ending.fatal_move if ending else None
        fresh_tracks = _FRESH_PUZZLE_TRACKS if view.shows_counts else _FRESH_TRACKS
        roles = hint_roles(hint, view.help) if hint else judgement_roles(fatal_move)
        return cls(
            id=game.id,
            turn=game.turn,
            mode=game.drive.board.mode,
            on_record=game.on_record,
            view=view,
            looks=drive_looks(view, roles),
            tracks=view.route(None if ending else fresh_tracks),
            note=note,
            status=status_of(view, note, game.latest, hint, fatal_move),
            ending=ending,
            is_opening=not (view.moves or hint or game.latest != "move" or note in NOTES),
        )
