"""A player's name, in any script."""

from unicodedata import category, normalize

LONGEST_NAME = 24
_MOST_CODE_POINTS = 3 * LONGEST_NAME  # accents and joiners are free, but not without end
_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji are spelt with them
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_SELECTORS = "".join(map(chr, range(0xFE00, 0xFE10))) + "\u034f"


class BadName(Exception):
    """The text is for whoever typed it."""


def name_from(typed: str) -> str:
    """What cannot be seen is dropped, not refused, as nobody could find it to take it out."""
    visible = "".join(filter(_is_allowed, typed))
    name = normalize("NFC", " ".join(visible.split()))
    length = sum(category(it)[0] != "M" and it not in _JOINERS for it in name)
    if length > LONGEST_NAME or len(name) > _MOST_CODE_POINTS:
        raise BadName(f"That name is too long. It can have up to {LONGEST_NAME} characters.")
    if not length or not folded(name):
        raise BadName("Type a name, so that the others can find you in the results.")
    return name


def folded(name: str) -> str:
    """Names that fold alike are one name: they differ only in case, width or what is unseen."""
    plain = normalize("NFKC", normalize("NFKC", name).casefold())
    return " ".join("".join(it for it in plain if it not in _JOINERS + _SELECTORS).split())


def _is_allowed(character: str) -> bool:
    if character.isspace() or character in _JOINERS:
        return True
    return category(character) not in ("Cc", "Cf", "Cs") and character not in _BLANK_LETTERS
