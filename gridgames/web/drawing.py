"""Jinja, and what every template can use."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from flask import Flask, Response, current_app
from markupsafe import Markup

from gridgames.grid import CELLS, SIZE, Cell
from gridgames.web.looks import Look
from gridgames.web.words import counted

_POINTS = tuple(f"{cell.column},{cell.row}" for cell in CELLS)


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True

    # Calling the macro for all 100 cells would cost more than the rest of a move.
    @lru_cache(maxsize=20_000)
    def draw_cell(cell: Cell, look: Look) -> str:
        macros: Any = jinja.get_template("parts/board.html").module
        return str(macros.cell(cell, look))

    def drawn_rows(looks: Sequence[Look]) -> list[Markup]:
        cells = list(map(draw_cell, CELLS, looks))
        return [Markup("".join(cells[first : first + SIZE])) for first in CELLS[::SIZE]]

    jinja.filters.update(drawn_rows=drawn_rows, points=_points, counted=counted)


def render(template: str, status_code: int = 200, **values: object) -> Response:
    """render_template, less the context processors and signals that this site has no use for."""
    html = current_app.jinja_env.get_template(template).render(values)
    return Response(html, status_code, content_type="text/html; charset=utf-8")


def _points(cells: Iterable[Cell]) -> str:
    return " ".join([_POINTS[cell] for cell in cells])
