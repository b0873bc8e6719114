"""What a posted form does to the player's game."""

import re
from collections.abc import Mapping
from secrets import token_hex

from gridgames.drive import Drive, Refusal
from gridgames.grid import CELLS, SIZE, Cell, Direction
from gridgames.steer import drive_to
from gridgames.web import clock
from gridgames.web.game import NEW, Game
from gridgames.web.player import Player
from gridgames.web.slots import Slot, own_slot

Form = Mapping[str, str]


def take_turn(player: Player, slot: Slot, form: Form) -> tuple[Slot, Game | None]:
    """Change the player, and say which game to show. After a Refusal nothing has changed."""
    if player.trouble == "newer":
        raise Refusal("newer")
    if slot.shared and form.get("again") == "yes":
        return _go_on_to_own_game(player, own_slot(slot.mode, clock.today()))

    game = _game_named(player, slot, form)
    if "again" in form:
        return slot, _play_again(player, slot, game, form["again"])

    before = game or _first_game(player, slot)
    after = _act(before, form)._replace(turn=before.turn + 1)
    player.keep(slot.key, after, moves_made=len(after.drive.moves) - len(before.drive.moves))
    if after.on_record and slot.day and not game:
        on_its_day = slot.day >= clock.possible_todays()[0]
        player.record = player.record.with_daily_begun(slot.day, on_its_day)
    if after.on_record and after.drive.is_over:
        player.record = player.record.with_result(after.drive)
    return slot._replace(address=slot.restarts_at or slot.address, restarts_at=""), after


def _game_named(player: Player, slot: Slot, form: Form) -> Game | None:
    """The game that the form was drawn for, which must still be as it was then."""
    game = slot.game_of(player)
    named = form.get("game")
    if game is None and named == NEW:
        return None
    if game and (named, form.get("turn")) == (game.id, str(game.turn)):
        return game
    raise Refusal("cookies" if player.is_new and named else "stale")


def _first_game(player: Player, slot: Slot) -> Game:
    is_practice = slot.day is not None and slot.day in player.record.dailies
    return Game(token_hex(4), 0, Drive(slot.deal()), on_record=not (slot.shared or is_practice))


def _play_again(player: Player, slot: Slot, game: Game | None, answer: str) -> Game:
    if game is None or not game.drive.is_over:
        raise Refusal("not-over")
    if answer != "yes":
        raise Refusal("goodbye" if answer == "no" else "unknown-action")
    board = game.drive.board if slot.day else slot.deal()
    game = Game(token_hex(4), game.turn + 1, Drive(board), on_record=not slot.day)
    player.keep(slot.key, game)
    return game


def _go_on_to_own_game(player: Player, slot: Slot) -> tuple[Slot, Game | None]:
    game = slot.game_of(player)
    # They have just said that they want to play, so a finished game should not ask them again.
    if game and game.drive.is_over and not slot.day:
        game = _play_again(player, slot, game, "yes")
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
