"""A room's code, which is read off a projector and typed on a phone."""

import re
from random import Random

# No two look alike, and with no vowels they spell nothing.
_ALPHABET = "23456789CDFHJKMNPQRTVWXY"
_LENGTH = 6
_MISREADINGS = str.maketrans("ZSGBU", "2568V")


def new_code(rng: Random) -> str:
    return "".join(rng.choices(_ALPHABET, k=_LENGTH))


def as_meant(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).upper().translate(_MISREADINGS)


def is_code(text: str) -> bool:
    return len(text) == _LENGTH and set(text) <= set(_ALPHABET)
