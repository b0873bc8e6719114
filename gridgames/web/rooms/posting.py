"""Getting a daily's result to each of the player's leagues, once.

The write that ends the game also queues the result, in the session. It leaves the queue only when
every league has it, and a league keeps the first that it is sent. If the server dies in between,
the player's next daily or league page sends it again.
"""

from contextlib import suppress

from flask import Response, after_this_request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from gridgames.daily.calendar import Attempt
from gridgames.links.codes import drive_in, encode
from gridgames.players.player import Player
from gridgames.rooms import leagues
from gridgames.rules.drive import Drive
from gridgames.storage import StoreDown
from gridgames.web.core import clock
from gridgames.web.core.sessions import update_player
from gridgames.web.rooms.visit import leagues_of


def queue_result(player: Player, drive: Drive) -> None:
    """For a first attempt that has just ended, before the record has it."""
    day = drive.board.day
    if day and player.record.calendar.on(day) is Attempt.BEGUN_ON_ITS_DAY:
        _queue(player, drive)
        post_after_request(player)


def queue_todays_result(player: Player) -> None:
    """For one who has just joined. A date that is not over can only have been begun on time."""
    today = clock.today(player.zone)
    for day, code in player.record.first_attempts.items():
        if day >= today and (drive := drive_in(code)):
            _queue(player, drive)


def post_after_request(player: Player) -> None:
    """By then the session is stored, or the turn has failed and nothing is queued."""
    if player.keyring.unposted:
        after_this_request(post_queued)


def post_queued(answer: Response) -> Response:
    def post(player: Player) -> ResponseReturnValue:
        for day, code in player.keyring.unposted.items():
            if drive := drive_in(code):
                for league in leagues_of(player):
                    leagues.post(league.stored, league.seat_key, day, drive)
        if player.keyring.unposted:
            player.keyring = replace(player.keyring, unposted={})
        return answer

    with suppress(StoreDown):  # the move is confirmed, and the result stays queued
        return update_player(post)
    return answer


def _queue(player: Player, drive: Drive) -> None:
    keys, is_practice = player.keyring, drive.resumed_at is not None
    if keys.leagues and drive.board.day and not is_practice:
        player.keyring = replace(keys, unposted={drive.board.day: encode(drive)} | keys.unposted)
