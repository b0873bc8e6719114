"""Other people's text, made harmless to show."""

_PICTURES = {code: 0x2400 + code for code in range(32)} | {127: 0x2421}
_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji are spelt with them


def printable(text: str) -> str:
    """Without controls that would steer a terminal, break a line or turn the text around."""
    if text.isprintable():
        return text
    return "".join(map(_shown, text.translate(_PICTURES)))


def _shown(character: str) -> str:
    if character.isprintable() or character in _JOINERS:
        return character
    return " " if character.isspace() else "\ufffd"
