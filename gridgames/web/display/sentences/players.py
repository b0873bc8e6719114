"""What a player has to lose."""

from collections.abc import Sequence
from datetime import date

from gridgames.players.player import Player
from gridgames.web.display.sentences import counted


def holdings_of(player: Player, todays: Sequence[date]) -> list[str]:
    if player.trouble:
        return ["games that this site cannot read"]
    record, keys = player.record, player.keyring
    streak = record.calendar.streak(todays)
    games = player.games().values()
    in_play = sum(not game.drive.is_over for game in games)
    off_record = sum(game.drive.is_over and not game.on_record for game in games)
    amounts = [
        (streak, f"a streak of {counted(streak, 'day')}"),
        (record.played, counted(record.played, "finished game")),
        (in_play, f"{counted(in_play, 'game')} in play"),
        (off_record, f"{counted(off_record, 'result')} of shared boards or practice"),
        (len(record.lessons), f"{counted(len(record.lessons), 'lesson')} done"),
        (len(keys.hosted), f"the host's key to {counted(len(keys.hosted), 'room')}"),
        (len(keys.seats), f"a seat in {counted(len(keys.seats), 'room')}"),
    ]
    return [words for amount, words in amounts if amount]
