import subprocess
import sys

from tests.support.servers import ROOT


def test_the_other_commands_load_nothing_of_the_grader():
    script = "import sys, gridgames.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert {name.rpartition(".")[2] for name in loaded if ".grading." in name} == {
        "command",
        "errors",
    }
    assert not {"tree_sitter", "psutil", "jinja2", "gridgames.homework.running"} & set(loaded)
