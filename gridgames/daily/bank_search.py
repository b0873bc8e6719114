"""Finding the dailies' boards. Each is seeded by its date, so a longer bank starts the same.

python -m gridgames.daily.bank_search 0 3654 > bank.txt
"""

from argparse import ArgumentParser
from datetime import date, timedelta
from random import Random

from gridgames.daily.week import FIRST_WEEK, WEEK
from gridgames.rules.board import Board
from gridgames.rules.masks import mask_of
from gridgames.rules.mode import RECIPES
from gridgames.solving.dealer import scattered
from gridgames.solving.expert_bank import bank, expert_board, mirrored
from gridgames.solving.expert_search import find_expert


def find_daily(day: date) -> Board:
    """Its mirror image suits the day too, for when the bank comes round again."""
    weekday, rng = WEEK[day.weekday()], Random(day.toordinal())
    while True:
        if RECIPES[weekday.level].is_banked:
            board = expert_board(find_expert(rng))
        else:
            board = scattered(weekday.level, rng)
        twins = (board, mirrored(board))
        if all(weekday.is_met_by(it) and mask_of(it.potholes) not in bank() for it in twins):
            return board


if __name__ == "__main__":
    parser = ArgumentParser(description="Print lines of the dailies' bank, for bank.txt.")
    parser.add_argument("start", type=int)
    parser.add_argument("stop", type=int)
    lines = parser.parse_args()
    for line in range(lines.start, lines.stop):
        print(f"{mask_of(find_daily(FIRST_WEEK + timedelta(line)).potholes):025x}", flush=True)
