"""Finding the game in whatever was pasted into the "Open a replay" box."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from urllib.parse import unquote

from gridgames.links.codes import decode
from gridgames.links.envelope import DamagedCode
from gridgames.rules.drive import Board, Drive

LONGEST_PASTE = 4000
_TRIES = 500


def address_in(pasted: str) -> str | None:
    """Copes with a sentence around the link, another host, a redirector, and wrapped lines."""
    text = unicodedata.normalize("NFKC", unquote(unquote(pasted[:LONGEST_PASTE]))).lower()
    for code, rest in islice(_possible_codes(text), _TRIES):
        try:
            game = decode(code)
        except DamagedCode:
            continue
        address = f"/r/{code}" if isinstance(game, Board | Drive) else f"/w/{code}"
        if isinstance(game, Drive) and rest.startswith("/drive"):
            return f"{address}/drive"
        step = re.match(r"\S*[?&]step=([0-9]+)", rest)
        return f"{address}?step={step[1]}" if step else address
    page = re.search(r"/(daily(/[0-9-]{10})?|puzzle/[a-z]+|guided|wander(/odds)?)\b", text)
    return page[0] if page else None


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
