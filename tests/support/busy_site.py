"""The site with more pages, whose jobs a test can hold, release and kill."""

import os
import sys
import time
from pathlib import Path

from flask import request

from gridgames import cli, web
from gridgames.web import create_app
from gridgames.web.core.guards import MB, accepts_up_to
from gridgames.web.core.worker import Worker

worker = Worker()


def hold(flag):
    """Until the test deletes the file that this makes, unless it has made `released`."""
    if not flag.with_name("released").exists():
        flag.write_text("")
    while flag.exists():
        time.sleep(0.01)
    return "done"


def create_busy_app():
    app = create_app()

    @app.post("/upload")
    @accepts_up_to(20 * MB)
    def upload():
        return str(len(request.get_data()))

    @app.get("/pid")
    def pid():
        return str(worker.run(os.getpid))

    @app.route("/hold", methods=["GET", "POST"])
    @accepts_up_to(30 * MB)
    def held():
        return worker.run(hold, Path(os.environ["GRIDGAMES_DATA_DIR"], "held"))

    @app.get("/die")
    def die():
        return worker.run(os._exit, 1)

    return app


def main():
    web.create_app = create_busy_app
    cli.main()


COMMAND = [sys.executable, "-c", f"from {__name__} import main; main()"]
