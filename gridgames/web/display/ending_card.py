"""What a finished game offers: its links, its verdict, and what could have been known."""

from typing import NamedTuple

from gridgames.links.codes import decode, encode
from gridgames.players.player import Player
from gridgames.players.record import Record
from gridgames.players.saved_game import Game
from gridgames.rules.drive import Drive
from gridgames.rules.view import Outcome
from gridgames.solving.review import Judgement, review
from gridgames.web import clock
from gridgames.web.display.sentences.reviews import result_of, summary_of
from gridgames.web.display.share_link import Link, link_to
from gridgames.web.play.place import Slot


class DailyEnding(NamedTuple):
    link: Link
    share_text: str
    streak: int


class Ending(NamedTuple):
    replay: Link
    # One line that gives nothing of the board away.
    summary: str
    fatal_move: Judgement | None
    daily: DailyEnding | None
    restart: str


def ending_of(player: Player, slot: Slot, game: Game) -> Ending:
    drive = game.drive
    judged = review(drive)
    is_crash = drive.outcome is Outcome.LOST
    return Ending(
        replay=link_to(f"/r/{encode(drive)}"),
        summary=summary_of(drive, judged),
        fatal_move=judged.judgements[len(drive.moves)] if judged and is_crash else None,
        daily=_daily_ending(player.record, slot, game) if slot.day else None,
        restart=slot._replace(replaces=game.id).url if slot.shared else "",
    )


def _daily_ending(record: Record, slot: Slot, game: Game) -> DailyEnding:
    drive, label = game.drive, ""
    if not game.on_record:
        # The first attempt is the one to share, for as long as the record lists it.
        first = next((decode(it.code) for it in record.latest if it.day == slot.day), None)
        drive, label = (
            (first, " (first attempt)") if isinstance(first, Drive) else (drive, " (practice)")
        )
    link = link_to(slot.address)
    text = f"Grid Games daily {slot.day}{label}\n{result_of(drive, review(drive))}\n{link.url}"
    return DailyEnding(link, text, record.streak(clock.possible_todays()))
