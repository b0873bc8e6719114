import ast

import pytest

from tests.support.servers import ROOT

EDGES = {"cli.py", "network.py"}
RULES = [path for path in sorted((ROOT / "gridgames").glob("*.py")) if path.name not in EDGES]
PURE = {
    *("__future__", "collections", "dataclasses", "datetime", "enum", "fractions", "functools"),
    *("gridgames", "itertools", "math", "random", "string", "typing", "zlib"),
}


@pytest.mark.parametrize("path", RULES, ids=lambda path: path.name)
def test_the_rules_know_no_flask_clock_file_or_global_random_state(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        assert not isinstance(node, ast.Import), "use `from x import y`, which this test can read"
        if isinstance(node, ast.ImportFrom):
            assert node.module.split(".")[0] in PURE
            assert not node.module.startswith(("gridgames.web", "gridgames.cli", "gridgames.net"))
            assert node.module != "random" or [name.name for name in node.names] == ["Random"]
        if isinstance(node, ast.Call):
            call = ast.unparse(node)
            assert not call.endswith((".now()", ".today()", "now(UTC)", "Random()"))
            assert not call.startswith("open(")
