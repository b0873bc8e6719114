"""What a finished game offers: its links, its verdict, and what could have been known."""

from typing import NamedTuple

from gridgames.codes import encode
from gridgames.review import Judgement, review
from gridgames.view import Outcome
from gridgames.web import clock
from gridgames.web.game import Game
from gridgames.web.links import Link, link_to
from gridgames.web.player import Player
from gridgames.web.slots import Slot
from gridgames.web.words.reviews import result_of, summary_of


class Ending(NamedTuple):
    replay: Link
    # One line that gives nothing of the board away.
    result: str
    fatal_move: Judgement | None
    daily: Link | None
    daily_text: str
    streak: int
    restart: str


def ending_of(player: Player, slot: Slot, game: Game) -> Ending:
    drive = game.drive
    judged = review(drive) if slot.mode.is_puzzle else None
    is_crash = drive.outcome is Outcome.LOST
    fatal_move = judged.judgements[len(drive.moves)] if judged and is_crash else None

    daily, daily_text, streak = None, "", 0
    if slot.day:
        daily = link_to(slot.address)
        practice = "" if game.on_record else " (practice)"
        daily_text = (
            f"Grid Games daily {slot.day}{practice}\n{result_of(drive, judged)}\n{daily.url}"
        )
        streak = player.record.streak(clock.possible_todays())
    return Ending(
        replay=link_to(f"/r/{encode(drive)}"),
        result=summary_of(drive, judged),
        fatal_move=fatal_move,
        daily=daily,
        daily_text=daily_text,
        streak=streak,
        restart=slot._replace(replaces=game.id).url if slot.shared else "",
    )
