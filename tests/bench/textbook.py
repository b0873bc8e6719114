"""The site that a move's cost is compared with, served as `gridgames` serves its own."""

import socket
import sys

from cachelib import FileSystemCache
from flask import Flask, redirect, render_template, request, session
from flask_session import Session

from gridgames.server.server import serve

PAGE = """<!doctype html><title>Pothole Driving</title><table>
{% for row in matrix %}<tr>{% for cell in row %}<td>{{ cell }}</td>{% endfor %}</tr>
{% endfor %}</table><form method="post">
{% for name in "NW N NE W E SW S SE".split() %}
<button name="direction" value="{{ name }}">{{ name }}</button>{% endfor %}</form>"""


def new_matrix():
    return [["X" if row == column == 0 else "." for column in range(10)] for row in range(10)]


def textbook(folder):
    app = Flask(__name__)
    app.config.update(SESSION_TYPE="cachelib", SESSION_CACHELIB=FileSystemCache(folder))
    Session(app)
    page = app.jinja_env.from_string(PAGE)

    @app.get("/")
    def show():
        return render_template(page, matrix=session.setdefault("matrix", new_matrix()))

    @app.post("/")
    def move():
        matrix, column = session.get("matrix") or new_matrix(), session.get("column", 0)
        to = column + {"E": 1, "W": -1}[request.form["direction"]]
        matrix[0][column], matrix[0][to] = ".", "X"
        session.update(matrix=matrix, column=to)
        return redirect("/", 303)

    return app


if __name__ == "__main__":
    _, folder, _, port = sys.argv
    serve(textbook(folder), socket.create_server(("127.0.0.1", int(port))))
