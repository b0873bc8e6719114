"""What a session holds, in words, for the page that brings a record to a device."""

from gridgames.players.player import Player
from gridgames.web.core import clock
from gridgames.web.play.sentences import counted


def holdings_of(player: Player) -> list[str]:
    if player.trouble:
        return ["games that this site cannot read"]
    record, keys = player.record, player.keyring
    streak = record.calendar.streak(clock.today(player.zone))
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
        (len(keys.leagues), f"a place in {counted(len(keys.leagues), 'league')}"),
    ]
    return [words for amount, words in amounts if amount]
