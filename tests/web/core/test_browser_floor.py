"""No engine as old as the floor can be run here, so the files are read for what it lacks."""

import re

import pytest

from tests.support.servers import ROOT

# Each came to Safari after 15.4, or to Firefox or Chrome after early 2022.
TOO_NEW = {
    ".css": [
        r":has\(",
        r"@container|@layer|@property|@starting-style|\d(cq[whib]|lh|dvh)\b",
        r"color-mix|light-dark|oklch|\bround\(|subgrid|text-wrap",
        r"\(scripting|@media[^{]*[<>]",
        r"overflow(-[xy])?: *clip",
        r"[{;] *(translate|rotate|scale|mask) *:",
        r"content: *\"[^\"]*\" */",
        r"&",
    ],
    ".js": [
        r"AbortSignal\.(timeout|any)",
        r"\.(toSorted|toReversed|toSpliced|with|groupBy|withResolvers|checkVisibility|showPopover)\(",
        r"\.(requestSubmit|canParse)\(|\.inert\b|\.searchParams\.size|\.aria[A-Z]",
        r"\(\?<[=!]|:has\(",
    ],
}
FILES = [path for path in sorted((ROOT / "static").rglob("*")) if path.suffix in TOO_NEW]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_nothing_is_newer_than_the_floor(path):
    text = path.read_text(encoding="utf-8")
    assert [found[0] for it in TOO_NEW[path.suffix] for found in re.finditer(it, text)] == []
    assert text.count("-webkit-user-select") * 2 == text.count("user-select")
    assert text.count("svh") == 0 or "@supports (height: 1svh)" in text
