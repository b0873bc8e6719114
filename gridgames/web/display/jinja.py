"""Jinja, and what every template can use."""

from collections.abc import Callable, Iterable, MutableMapping, Sequence
from functools import lru_cache
from typing import Any, cast

from flask import Flask, Response, current_app
from flask.templating import Environment
from markupsafe import Markup

from gridgames.rules.grid import CELLS, SIZE, Cell
from gridgames.solving.recipe import LEVELS
from gridgames.web.display.cell_look import CellLook
from gridgames.web.display.sentences import counted, results
from gridgames.web.display.sentences.names import NAMES
from gridgames.web.display.sentences.notes import COMPASS_WORDS
from gridgames.web.display.share_link import ShareLink

_POINTS = tuple(f"{cell.column},{cell.row}" for cell in CELLS)
_ROWS = [slice(first, first + SIZE) for first in CELLS[::SIZE]]


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, and copying that at each import was a sixth of a move."""
        return {**self.globals, **d} if d else self.globals


def install(app: Flask) -> None:
    app.jinja_environment = _Environment
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(compass_words=COMPASS_WORDS, names=NAMES, levels=LEVELS)
    jinja.globals.update(link_to=ShareLink.to)
    draw_row = _remembered("parts/board", "row")

    def rows(looks: Sequence[CellLook]) -> Markup:
        return Markup("".join([draw_row(CELLS[row], tuple(looks[row])) for row in _ROWS]))

    jinja.filters.update(
        rows=rows,
        cell=_remembered("parts/board", "cell"),
        column_labels=_remembered("parts/board", "column_labels"),
        compass=_remembered("play/compass", "buttons"),
        standing=_remembered("rooms/standing", "cells"),
        points=points,
        headline=results.headline,
        particulars=results.particulars,
        clock_time=results.clock_time,
        verdict=results.verdict_of,
        counted=counted,
    )


def compile_templates(app: Flask) -> None:
    """Now, or the first of a class to arrive would set every thread compiling the same ones."""
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)


def render(template: str, status_code: int = 200, /, **values: object) -> Response:
    """render_template, less the context processors and signals that this site has no use for."""
    text = current_app.jinja_env.get_template(template).render(values)
    return Response(text, status_code, content_type="text/html; charset=utf-8")


def macro(part: str, name: str) -> Callable[..., Markup]:
    module = current_app.jinja_env.get_template(f"{part}.html").module
    return cast(Callable[..., Markup], getattr(module, name))


def _remembered(part: str, name: str) -> Callable[..., Markup]:
    """A macro with its output cached, as a move leaves nearly all of the page as it was."""
    return lru_cache(maxsize=4096)(lambda *arguments: macro(part, name)(*arguments))


def points(cells: Iterable[Cell]) -> str:
    return " ".join([_POINTS[cell] for cell in cells])
