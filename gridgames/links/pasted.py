"""Finding a code in pasted text."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote

from gridgames.links.codes import Linked, decode
from gridgames.links.envelope import DamagedCode, NewerCode

LONGEST_PASTE = 4000
_TRIES = 600
_LONGEST_STUCK_WORD = 40


class Found(NamedTuple):
    code: str
    game: Linked
    after: str  # the text that follows it


def plain_text(pasted: str) -> str:
    """Without a redirector's escapes, full-width letters or capitals."""
    return unicodedata.normalize("NFKC", unquote(unquote(pasted[:LONGEST_PASTE]))).lower()


def find_code(text: str) -> Found | None:
    """Copes with a sentence around the code, a link's other parts, and wrapped lines.

    It raises NewerCode for a whole code that this version cannot read.
    """
    for code, after in islice(_possible_codes(text), _TRIES):
        try:
            return Found(code, decode(code), after)
        except NewerCode:
            raise
        except DamagedCode:
            continue
    return None


def _possible_codes(text: str) -> Iterator[tuple[str, str]]:
    """Each run of words that starts with a digit, as codes do, and the text that follows it."""
    words = list(re.finditer("[0-9a-z]+", text))
    starts = [index for index, word in enumerate(words) if word[0][0].isdigit()]
    # Short numbers are more often a date or a port, so they wait.
    for start in sorted(starts, key=lambda index: -len(words[index][0])):
        code = ""
        for word in words[start : start + 50]:
            code += word[0]
            yield code, text[word.end() :]
        # A word may have been typed straight after it.
        first = words[start]
        for cut in range(1, min(len(first[0]), _LONGEST_STUCK_WORD)):
            yield first[0][:-cut], text[first.end() - cut :]
