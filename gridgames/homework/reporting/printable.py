"""Other people's text, made harmless to show."""

_PICTURES = {code: 0x2400 + code for code in range(32)} | {127: 0x2421}


def printable(text: str) -> str:
    """Without controls that would steer a terminal, break a line or turn the text around."""
    if text.isprintable():
        return text
    return "".join(map(_shown, text.translate(_PICTURES)))


def _shown(character: str) -> str:
    if character.isprintable():
        return character
    return " " if character.isspace() else "\ufffd"
