"""The sentences that the site says about a game."""

from markupsafe import Markup

from gridgames.rules.grid import Cell


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith(("s", "sh")) else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def at(*cells: Cell) -> Markup:
    """Coordinates, for screen readers and pages without script. Others see the cells marked."""
    return Markup('<span class="where"> ({})</span>').format("; ".join(it.name for it in cells))
