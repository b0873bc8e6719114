"""`gridgames check`. It loads nothing of the site, so that it starts quickly."""

import argparse
import gc
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from gridgames.homework.checker import check
from gridgames.homework.reading.files import Allowance, File, TooMuch, files_in, is_clutter
from gridgames.homework.reporting.formats import FORMATS

# For each file or zip, so that one runaway cannot take all the memory.
_MOST_FILES, _MOST_BYTES = 10_000, 200 * 2**20


def main(argv: Sequence[str]) -> int:
    parser = _parser()
    options = parser.parse_args(argv)
    if not options.paths and sys.stdin.isatty():
        parser.error("name a file, a folder or a zip, or pipe a transcript in")
    gc.set_threshold(100_000)  # reports pile up and hold no cycles, so collecting is wasted time
    reports = [check(file) for path in options.paths or ["-"] for file in _files_at(path)]
    _write(FORMATS[options.format](reports), is_for_a_person=options.format == "text")
    if any(report.refusal for report in reports):
        return 2
    return int(any(report.faults for report in reports))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gridgames check",
        description="Judge transcripts of the Wandering Player and Pothole Driving.",
        epilog="Exits 0 if no transcript has a fault, 1 if one has, and 2 if one holds no grid "
        "or cannot be read. See docs/checker.md.",
    )
    parser.add_argument("--format", choices=FORMATS, default="text", help="default: %(default)s")
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="a file, a folder, a zip, or - for standard input"
    )
    return parser


def _files_at(path: str) -> Iterator[File]:
    try:
        if path == "-":
            yield from _files_from(path, sys.stdin.buffer)
        elif Path(path).is_dir():
            yield from _files_under(Path(path))
        else:
            with Path(path).open("rb") as stream:
                yield from _files_from(path, stream)
    except OSError as error:
        yield File(path, problem=f"This cannot be read: {error.strerror}.")


def _files_under(folder: Path) -> Iterator[File]:
    # A link to a folder could lead back up, and a pipe would wait for ever.
    paths = [it for it in sorted(folder.iterdir()) if not is_clutter(it.name)]
    if not paths:
        yield File(str(folder), problem="This folder is empty.")
    for path in paths:
        if path.is_file() or (path.is_dir() and not path.is_symlink()):
            yield from _files_at(str(path))
        else:
            yield File(str(path), problem="This is not an ordinary file or folder.")


def _files_from(name: str, stream: IO[bytes]) -> Iterator[File]:
    try:
        yield from files_in(name, stream, Allowance(_MOST_FILES, _MOST_BYTES))
    except TooMuch as error:
        yield File(name, problem=f"This was not read to its end, as {error}.")


def _write(text: str, is_for_a_person: bool) -> None:
    """As bytes, or Windows would double a CSV's line ends and choose its encoding."""
    encoding = sys.stdout.encoding if is_for_a_person else "utf-8"
    try:
        sys.stdout.buffer.write(text.encode(encoding, "replace"))
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
