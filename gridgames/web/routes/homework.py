"""The homework checker. It keeps nothing, so it has no use for a session."""

import csv
from io import BytesIO, StringIO

from flask import Blueprint, Response, abort, request
from werkzeug.exceptions import RequestEntityTooLarge

from gridgames.homework.examples import EXAMPLES
from gridgames.homework.reading.files import LONGEST_NAME, Allowance, File, TooMuch, files_in
from gridgames.homework.reporting.formats import as_csv, tally_of
from gridgames.homework.reporting.printable import printable
from gridgames.homework.reporting.spreadsheet import csv_of, download_of
from gridgames.web.display.checked_file import CheckedFile
from gridgames.web.display.jinja import render
from gridgames.web.http.guards import KB, MB, accepts_up_to
from gridgames.web.http.slow_lane import give_way, slow_lane

blueprint = Blueprint("homework", __name__)

MOST_FILES, MOST_BYTES = 500, 20 * MB
_MOST_DRAWN, _MOST_DRAWN_EACH = 3000, 300  # runs


@blueprint.route("/check", methods=["GET", "POST"])
@accepts_up_to(MOST_BYTES + MOST_FILES * KB)  # with room for each file's headers
def check() -> Response:
    example = EXAMPLES.get(request.args.get("example", ""))
    if request.method != "POST" and not example:
        return _page(is_redirected="pasted" in request.args)
    with slow_lane():
        if request.method != "POST" and example:
            return _report(example(), is_example=True)
        try:
            files = _handed_in()
        except TooMuch as error:
            return _page(413, problem=f"Nothing was checked, as {error}.")
        if not files:
            return _page(400, problem="There was nothing to check. Paste some text or pick a file.")
        return _report(files)


@blueprint.post("/check/results.csv")
@accepts_up_to(4 * MB)
def results() -> Response:
    """As nothing is stored, the page holds the table and sends it back to be saved."""
    with slow_lane():
        try:
            # Written afresh, so that no cell comes back as a formula.
            table = csv_of(csv.reader(StringIO(request.form["table"], newline="")))
        except csv.Error:
            abort(400)
    headers = {"Content-Disposition": "attachment; filename=results.csv"}
    return Response(download_of(table), mimetype="text/csv", headers=headers)


def _handed_in() -> list[File]:
    allowance = Allowance(MOST_FILES, MOST_BYTES)
    try:
        text, uploads = request.form.get("text", ""), request.files.getlist("files")
    except RequestEntityTooLarge:  # the body's size has passed already, so it is its parts
        raise allowance.too_many() from None
    sources = [(it.filename[-LONGEST_NAME:], it.stream) for it in uploads if it.filename]
    if text.strip():
        sources.insert(0, ("Pasted text", BytesIO(text.encode(errors="replace"))))
    return [file for name, stream in sources for file in files_in(name, stream, allowance)]


def _report(files: list[File], is_example: bool = False) -> Response:
    most_drawn = min(_MOST_DRAWN // len(files), _MOST_DRAWN_EACH)
    checked = []
    for file in files:
        give_way()
        checked.append(CheckedFile.of(file, most_drawn))
    reports = [it.report for it in checked]
    return _page(
        checked=checked, tally=tally_of(reports), table=as_csv(reports), is_example=is_example
    )


def _page(status: int = 200, **values: object) -> Response:
    limits = {"most_files": MOST_FILES, "most_megabytes": MOST_BYTES // MB}
    return render("homework/check.html", status, printable=printable, **limits, **values)
