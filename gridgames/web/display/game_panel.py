"""All that the page of a game shows. A dealt board is not in it, only the player's view."""

from typing import NamedTuple

from gridgames.players.player import Player
from gridgames.players.saved_game import NEW, Game
from gridgames.rules.drive import Board, Drive
from gridgames.rules.grid import Cell
from gridgames.rules.view import Help, View
from gridgames.solving.hint import hint_for
from gridgames.web.display.cell_look import Look, drive_looks, hint_roles, judgement_roles
from gridgames.web.display.ending_card import Ending, ending_of
from gridgames.web.display.sentences.notes import NOTES
from gridgames.web.display.sentences.status import status_of
from gridgames.web.play.place import Slot

# While the game is on, older tracks have faded: a late move then costs no more than an early one.
# They fade sooner in a puzzle, where they would cross the counts.
_FRESH_TRACKS, _FRESH_PUZZLE_TRACKS = 30, 5


class Scene(NamedTuple):
    slot: Slot
    game_id: str
    turn: int
    view: View
    looks: list[Look]
    tracks: list[Cell]
    note: str
    status: str
    ending: Ending | None
    is_opening: bool
    is_practice: bool


def scene_of(player: Player, slot: Slot, game: Game | None, note: str) -> Scene:
    # The opening position is the same on every board, so an empty one stands in until the deal.
    game = game or Game(NEW, 0, Drive(Board(slot.mode, frozenset())), slot.is_on_record(player))
    view = game.drive.view()
    hint = hint_for(view) if view.help is not Help.NONE else None
    ending = ending_of(player, slot, game) if view.is_over else None
    fatal_move = ending.fatal_move if ending else None
    fresh_tracks = _FRESH_PUZZLE_TRACKS if slot.mode.is_puzzle else _FRESH_TRACKS
    return Scene(
        slot=slot,
        game_id=game.id,
        turn=game.turn,
        view=view,
        looks=drive_looks(
            view, hint_roles(hint, view.help) if hint else judgement_roles(fatal_move)
        ),
        tracks=view.route(len(view.moves) if ending else fresh_tracks),
        note=note,
        status=status_of(view, note, game.latest, hint, fatal_move),
        ending=ending,
        is_opening=not (view.moves or hint or game.latest != "move" or note in NOTES),
        is_practice=slot.day is not None and not game.on_record,
    )
