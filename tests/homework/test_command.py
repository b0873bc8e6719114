import csv
import json
import subprocess
import sys
from io import BytesIO, StringIO, TextIOWrapper
from pathlib import Path

import pytest

from gridgames import cli
from gridgames.homework import command
from gridgames.homework.reporting.spreadsheet import safe_cell
from tests.homework.programs import DIAGONAL, TO_Z, TRAPPED, every_grid, game, last_grids, walks
from tests.homework.zips import zipped
from tests.support.servers import ROOT, clean_environment

SOUND, FAULTY = every_grid(walks(10)), last_grids([TRAPPED, TO_Z[:3]])


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("sound.txt").write_text(SOUND)
    Path("faulty.txt").write_text(FAULTY)

    def run_check(*arguments):
        with pytest.raises(SystemExit) as stop:
            cli.main(["check", *arguments])
        return stop.value.code, capsys.readouterr().out

    return run_check


def test_the_exit_code_is_the_worst_and_no_file_stops_the_rest(run):
    assert run("sound.txt")[0] == 0
    assert run("sound.txt", "faulty.txt")[0] == 1
    code, text = run("missing.txt", "faulty.txt", "sound.txt")
    assert code == 2
    assert "FAULT  Run 2, line 11: Stopped at C" in text
    assert text.endswith("3 files: 1 with no fault, 1 with a fault, 1 not checked\n")


def test_json_keeps_its_contract(run):
    Path("drive.txt").write_text(game(DIAGONAL))
    faulty, drive, missing = json.loads(run("--format=json", "faulty.txt", "drive.txt", "no")[1])
    (fault,), notes = faulty.pop("faults"), faulty.pop("notes")
    assert faulty == {
        **{"file": "faulty.txt", "exercise": "walk", "biased": None},
        **{"runs": 2, "legal": 1, "reached_z": 0, "trapped": 1},
    }
    assert fault.pop("message").startswith("Stopped at C")
    assert fault == {"rule": "stopped-early", "run": 2, "line": 11}
    assert notes[-1].keys() == {"rule", "message"}
    assert (drive["exercise"], drive["legal"], drive["trapped"]) == ("drive", 1, 0)
    assert (missing["exercise"], missing["faults"][0]["rule"]) == (None, "unreadable")


def test_folders_zips_and_standard_input(run, monkeypatch):
    Path("class/b").mkdir(parents=True)
    Path("class/b/tests.txt").write_text(SOUND)
    Path("class/b/loop").symlink_to("..")
    Path("class/.hidden").write_text(SOUND)
    Path("class/a.zip").write_bytes(zipped({"tests.txt": FAULTY}))
    monkeypatch.setattr(sys, "stdin", TextIOWrapper(BytesIO(SOUND.encode("utf-16"))))
    reports = json.loads(run("--format", "json", "class", "-")[1])
    assert [(report["file"], report["legal"]) for report in reports] == [
        ("class/a.zip/tests.txt", 1),
        ("class/b/loop", 0),
        ("class/b/tests.txt", 10),
        ("-", 10),
    ]


def test_a_file_that_is_too_large_does_not_stop_the_rest(run, monkeypatch):
    monkeypatch.setattr(command, "_MOST_BYTES", len(FAULTY))
    large, small = json.loads(run("--format=json", "sound.txt", "faulty.txt")[1])
    assert ("more than" in large["faults"][0]["message"], small["runs"]) == (True, 2)


def test_csv_has_a_row_for_each_file(run):
    sound, faulty = csv.DictReader(StringIO(run("--format=csv", "sound.txt", "faulty.txt")[1]))
    assert (sound["legal"], sound["faults"], sound["first_fault"]) == ("10", "0", "")
    assert faulty["first_fault"].startswith("Run 2, line 11: Stopped at C")
    assert "no-z" in faulty["notes"].split()


def test_gradescope_gives_full_marks_only_for_the_whole_exercise(run):
    def scores(path):
        tests = json.loads(run("--format=gradescope", path)[1])["tests"]
        assert all(test.keys() == {"name", "score", "max_score", "output"} for test in tests)
        return [test["score"] / test["max_score"] for test in tests]

    assert scores("sound.txt") == [1, 1, 1, 1, 1]
    assert scores("faulty.txt") == [0.5, 0, 0, 1, 1]
    assert scores("missing.txt") == [0]


@pytest.mark.parametrize("form", ["text", "json", "csv", "gradescope"])
def test_a_name_or_a_mark_cannot_steer_the_terminal(run, form):
    name = "a\x1b[2J\nb\u202e\udcff.txt"
    Path(name).write_text(FAULTY.replace(". \n", "\x9b \n", 1), encoding="utf-8")
    text = run("--format", form, name)[1]
    assert "stray-mark" in text or "neither a letter" in text
    assert "".join(text.splitlines()).isprintable()
    assert "\nb" not in text


def test_a_name_cannot_be_a_formula(run):
    Path("=1+1").write_text(SOUND)
    assert run("--format=csv", "=1+1")[1].splitlines()[1].startswith('"\'=1+1",')
    cells = [safe_cell(it) for it in ("@a", " +a", "-a", "\t=a", "a=b", -1, None)]
    assert cells == ["'@a", "' +a", "'-a", "␉=a", "a=b", "-1", ""]


def test_it_reads_a_pipe_and_needs_neither_flask_nor_a_data_folder(tmp_path):
    program = "import sys; sys.modules['flask'] = None; from gridgames.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "check"],
        input=SOUND,
        cwd=ROOT,
        env=clean_environment(GRIDGAMES_DATA_DIR=tmp_path / "data", PYTHONIOENCODING="ascii"),
        capture_output=True,
        text=True,
        timeout=30,
        check=True,
    )
    assert "10 of 10 runs legal" in done.stdout
    assert not (tmp_path / "data").exists()
