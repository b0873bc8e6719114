"""python -m tests.bench [NAME ...] prints the figures of docs/performance.md. Needs Linux."""

import argparse
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

NAMES = (
    "moves",
    "crowds",
    "holdups",
    "replays",
    "previews",
    "load",
    "rooms",
    "browser",
    "puzzles",
    "guided",
    "editor",
    "homework",
)
ON_REQUEST = ("servers",)

parser = argparse.ArgumentParser(prog="python -m tests.bench")
parser.add_argument(
    "names",
    nargs="*",
    metavar="NAME",
    help=f"{', '.join(NAMES)} (default: all of those), or {', '.join(ON_REQUEST)}",
)
names = parser.parse_args().names or NAMES
if unknown := set(names) - {*NAMES, *ON_REQUEST}:
    parser.error(f"no benchmark is called {min(unknown)}")
for name in names:
    print(f"\n== {name}", flush=True)
    with TemporaryDirectory() as folder:
        import_module(f"tests.bench.{name}").run(Path(folder))
