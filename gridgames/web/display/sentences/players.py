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
    in_play = sum(not game.drive.is_over for game in player.games().values())
    amounts = [
        (streak, f"a streak of {counted(streak, 'day')}"),
        (record.played, counted(record.played, "finished game")),
        (in_play, f"{counted(in_play, 'game')} in play"),
        (len(record.lessons), f"{counted(len(record.lessons), 'lesson')} done"),
        (len(keys.hosted), f"the host's key to {counted(len(keys.hosted), 'room')}"),
        (len(keys.seats), f"a seat in {counted(len(keys.seats), 'room')}"),
    ]
    return [words for amount, words in amounts if amount]
