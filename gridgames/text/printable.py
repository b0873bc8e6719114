"""Users' text, made safe to show."""

import re
import unicodedata

_PICTURES = {code: 0x2400 + code for code in range(32)} | {127: 0x2421}
# Persian, Indic scripts and emoji are spelt with joiners, and some flags with tags.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")


def printable(text: str) -> str:
    """Without controls that would steer a terminal, break a line or turn the text around."""
    if text.isprintable():
        return text
    return "".join(map(_shown, text.translate(_PICTURES)))


def _shown(character: str) -> str:
    is_newer_than_python = unicodedata.category(character) == "Cn"
    if character.isprintable() or is_newer_than_python or _JOINERS.match(character):
        return character
    return " " if character.isspace() else "\ufffd"
