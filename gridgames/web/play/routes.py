"""The player's own game in each mode."""

from flask import Blueprint, redirect
from flask.typing import ResponseReturnValue

from gridgames.rules.mode import DEALT_ON_DEMAND, LEVELS, Mode
from gridgames.web.core.sessions import read_player
from gridgames.web.play.answer import play_at
from gridgames.web.play.own_game import OwnGame

blueprint = Blueprint("own_games", __name__)


def play(mode: Mode) -> ResponseReturnValue:
    return play_at(OwnGame(mode))


for _mode in DEALT_ON_DEMAND:
    _address = "/" if _mode.exercise else f"/puzzle/{_mode}" if _mode in LEVELS else f"/{_mode}"
    blueprint.add_url_rule(_address, None, play, defaults={"mode": _mode}, methods=["GET", "POST"])


@blueprint.get("/puzzle")
def puzzle() -> ResponseReturnValue:
    """The level that was played last, of those with a game in play if there are any."""
    player = read_player()
    games = [game for key in player.game_keys if key in LEVELS and (game := player.game(key))]
    games.sort(key=lambda game: not game.drive.is_over)
    return redirect(OwnGame(games[-1].drive.board.mode if games else Mode.EASY).url(), 303)
