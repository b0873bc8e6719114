"""The dailies' boards are too rare to find while a player waits, so they come from a bank.

`bank.txt` has a line for each day of 522 weeks: its potholes, as a mask in hex. Every server must
agree on them, so no line may change. `bank_search.py` made it.
"""

from functools import cache
from importlib.resources import files

from gridgames.rules.masks import Mask


@cache
def daily_bank() -> list[Mask]:
    lines = files(__package__).joinpath("bank.txt").read_text().split()
    return [int(line, 16) for line in lines]
