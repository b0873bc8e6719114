"""Whether the wanderer is worth using."""

from random import Random

from gridgames.rules.mode import Mode
from gridgames.rules.outcome import Outcome
from gridgames.solving.dealer import deal
from tests.bench.measure import size
from tests.support import bots

BOARDS = size(10_000, smallest=5)


def run(_):
    rng = Random(1)
    boards = [deal(Mode.GUIDED, rng) for _ in range(BOARDS)]
    for bot in (bots.straight, bots.with_the_wanderer):
        wins = sum(bot(board).outcome is Outcome.WON for board in boards)
        print(f"{bot.__name__}: wins {wins / BOARDS:.1%} of {BOARDS:,} boards")
