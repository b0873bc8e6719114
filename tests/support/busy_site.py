"""The command, with two more pages: one that takes a large body, and one that holds the lane."""

from threading import Event

from flask import request

from gridgames import cli, web
from gridgames.web import create_app
from gridgames.web.http.guards import MB, accepts_up_to
from gridgames.web.http.slow_lane import slow_lane


def create_busy_app():
    app, is_let_go = create_app(), Event()

    @app.post("/upload")
    @accepts_up_to(2 * MB)
    def upload():
        return str(len(request.get_data()))

    @app.get("/heavy")
    def heavy():
        with slow_lane():
            is_let_go.wait(60)
        return "done"

    @app.get("/heavy/go")
    def let_go():
        is_let_go.set()
        return "gone"

    return app


if __name__ == "__main__":
    web.create_app = create_busy_app
    cli.main()
