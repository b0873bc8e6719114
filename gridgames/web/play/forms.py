"""What a posted form does to the player's game."""

import re
from collections.abc import Mapping
from secrets import token_hex

from gridgames.players.player import Player
from gridgames.players.saved_game import NEW, Game
from gridgames.rules.drive import Drive, Refusal
from gridgames.rules.grid import CELLS, SIZE, Cell, Direction
from gridgames.rules.steering import drive_to
from gridgames.web import clock
from gridgames.web.play.place import Slot, own_slot

Form = Mapping[str, str]


def take_turn(player: Player, slot: Slot, form: Form) -> tuple[Slot, Game | None]:
    """Change the player, and say which game to show. After a Refusal nothing has changed."""
    if player.trouble == "newer":
        raise Refusal("newer")
    game = _game_named(player, slot, form)
    if "again" in form:
        return _play_again(player, slot, game, form["again"])

    before = game or Game(token_hex(4), 0, Drive(slot.deal()), slot.is_on_record(player))
    after = _act(before, form)._replace(turn=before.turn + 1)
    player.keep(slot.key, after, moves_made=len(after.drive.moves) - len(before.drive.moves))
    if after.on_record and slot.day and not game:
        on_its_day = slot.day >= clock.possible_todays()[0]
        player.record = player.record.with_daily_begun(slot.day, on_its_day)
    if after.on_record and after.drive.is_over:
        player.record = player.record.with_result(after.drive)
    return slot._replace(replaces=""), after


def _game_named(player: Player, slot: Slot, form: Form) -> Game | None:
    """The game that the form was drawn for, which must still be as it was then."""
    game = slot.game_of(player)
    named = form.get("game")
    if game is None and named == NEW:
        return None
    if game and (named, form.get("turn")) == (game.id, str(game.turn)):
        return game
    raise Refusal("cookies" if player.is_new and named else "stale")


def _play_again(
    player: Player, slot: Slot, game: Game | None, answer: str
) -> tuple[Slot, Game | None]:
    if game is None or not game.drive.is_over:
        raise Refusal("not-over")
    if answer != "yes":
        # No changes nothing, so like a refusal it is only a note.
        raise Refusal("goodbye" if answer == "no" else "unknown-action")
    if slot.shared:
        # On to their own game. If that is finished too, they need not be asked twice.
        slot = own_slot(slot.mode, clock.today())
        game = slot.game_of(player)
        if game is None or not game.drive.is_over or slot.day:
            return slot, game
    board = game.drive.board if slot.day else slot.deal()
    game = Game(token_hex(4), game.turn + 1, Drive(board), on_record=not slot.day)
    player.keep(slot.key, game)
    return slot, game


def _act(game: Game, form: Form) -> Game:
    drive = game.drive
    match form.get("do", "move"):
        case "move":
            return game._replace(drive=drive.move(_direction(form)), latest="move")
        case "drive":
            return game._replace(drive=drive_to(drive, _cell(form)), latest="move")
        case "flag":
            cell = drive.next_door(_direction(form)) if "direction" in form else _cell(form)
            return game._replace(drive=drive.toggle_flag(cell), latest=cell)
        case "hint":
            return game._replace(drive=drive.ask_hint(), latest="hint")
        case "quit":
            return game._replace(drive=drive.quit(), latest="move")
        case _:
            raise Refusal("unknown-action")


def _direction(form: Form) -> Direction:
    try:
        return Direction[form.get("direction", "").strip().upper()]
    except KeyError:
        raise Refusal("unknown-direction") from None


def _cell(form: Form) -> Cell:
    row, column = (form.get(name, "").strip() for name in ("row", "column"))
    if not all(re.fullmatch(r"0?\d", number) for number in (row, column)):
        raise Refusal("unknown-cell")
    return CELLS[int(row) * SIZE + int(column)]
