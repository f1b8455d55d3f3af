import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.vassal.components.samples import small, unit
from vkit.vassal import Extension, Setup
from vkit.vassal import components as c
from vkit.vassal import traits as t


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small(unit("Tank", t.Label(text="4-4"))).write("good.vmod")
    small(unit("Tank", t.Label(text="4-5"), t.Prototype(name="Unit"))).write("warned.vmod")
    small(unit("Tank"), unit("Gun\x9b2J", image="gun.png")).write("bad.vmod")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("good.vmod", 0, "good.vmod: no findings"),
        ("warned.vmod", 0, "warned.vmod: warning missing-prototype: "),
        ("warned.vmod --strict", 1, "1 warning"),
        ("bad.vmod", 1, 'PieceSlot "Gun\\x9b2J" > trait 1 (basic-piece) > image\n  fix: '),
        ("bad.vmod --ignore off-grid,Missing-Image", 0, "no findings"),
        ("bad.vmod --ignore nonsense", 2, "unknown lint code"),
        ("absent.vmod bad.vmod", 2, "bad.vmod: 1 error"),
    ],
)
def test_lint_status(vkit, arguments, status, words):
    result = vkit("lint", *arguments.split())
    assert (result.exit_code, words in result.output) == (status, True), result.output


def test_lint_json_is_one_document_a_file(vkit):
    good, warned = map(json.loads, vkit("lint", "--json", "good.vmod", "warned.vmod").stdout.splitlines())
    assert good == {"file": "good.vmod", "findings": []}
    assert warned["findings"] == [
        {
            "code": "missing-prototype",
            "severity": "warning",
            "subject": "Unit",
            "message": 'there is no prototype "Unit", so its traits are left out',
            "fix": "Define the prototype, or correct the name.",
            "path": ['Palette "Units"', 'Panel "All"', 'PieceSlot "Tank"', "trait 3 (prototype)"],
            "other_paths": [],
            "source": None,
        }
    ]


def test_lint_takes_an_extension_with_its_module(vkit):
    module = small()
    extension = Extension.of(module, "x")
    extension.extend(module, module.find(c.Panel), unit("Plane"))
    extension.write("air.vmdx")
    assert "module-not-given" in vkit("lint", "air.vmdx").stdout
    assert vkit("lint", "air.vmdx", "--module", "good.vmod").stdout == "air.vmdx: no findings\n"
    assert vkit("lint", "air.vmdx", "good.vmod").stdout.count("no findings") == 2
    assert vkit("lint", "air.vmdx", "good.vmod", "bad.vmod").exit_code == 2


@pytest.mark.parametrize("command", [["lint"], ["diff", "good.vmod"]])
def test_a_save_is_not_taken_for_a_module(vkit, command):
    Setup(small()).write("game.vsav")
    result = vkit(*command, "game.vsav")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "game.vsav: this is a Vassal log or saved game, not a module: `vkit log`" in result.stderr


def test_diff_status_text_and_json(vkit):
    assert (vkit("diff", "good.vmod", "good.vmod").exit_code, vkit("diff", "good.vmod").exit_code) == (0, 2)
    result = vkit("diff", "good.vmod", "warned.vmod")
    assert result.exit_code == 1
    assert 'trait 2 (label) > text: "4-4" -> "4-5"' in result.stdout
    document = json.loads(vkit("diff", "--json", "good.vmod", "warned.vmod").stdout)
    assert (document["a"], document["b"]) == ("good.vmod", "warned.vmod")
    assert document["differences"][1] == {
        "change": "added",
        "what": "trait",
        "path": ['Palette "Units"', 'Panel "All"', 'PieceSlot "Tank"', "trait 3 (prototype)"],
        "before": None,
        "after": {"trait": "prototype", "name": "Unit"},
    }


def test_a_source_folder_is_linted_with_its_lines_and_equals_its_module(vkit):
    vkit("unpack", "bad.vmod", "-o", "source")
    assert vkit("diff", "bad.vmod", "source").exit_code == 0
    (finding,) = json.loads(vkit("lint", "--json", "source").stdout)["findings"]
    assert ".toml:" in finding["source"]


@pytest.fixture
def git(tmp_path):
    """A repository in which `game.vmod` has changed since it was committed."""
    if shutil.which("git") is None:
        pytest.skip("needs git")
    alone = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    alone |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}

    def run(*arguments):
        command = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *arguments]
        return subprocess.run(command, check=True, capture_output=True, encoding="utf-8", env=alone).stdout

    run("init")
    (tmp_path / ".gitattributes").write_text("*.vmod diff=vassal\n", "utf-8")
    shutil.copy("good.vmod", "game.vmod")
    run("add", "game.vmod")
    run("commit", "-m", "Begin")
    shutil.copy("warned.vmod", "game.vmod")
    return run


VKIT = f'"{sys.executable}" -m vkit'


def test_as_a_git_textconv(git):
    git("config", "diff.vassal.textconv", f"{VKIT} diff --textconv")
    assert git("diff", "--unified=0").endswith(
        '@@ PieceSlot "Tank" in Panel "All"\n'
        '-  - label text = "4-4"\n+  - label text = "4-5"\n+  - prototype name = "Unit"\n'
    )


def test_a_damaged_version_does_not_hide_the_history(git, vkit, tmp_path):
    git("config", "diff.vassal.textconv", f"{VKIT} diff --textconv")
    (tmp_path / "game.vmod").write_bytes(b"damaged")
    git("commit", "-am", "Damage")
    told = git("log", "-p")
    assert "+cannot be read: this is not a zip file" in told
    assert '+  - label text = "4-4"' in told
    assert vkit("diff", "--textconv", "absent.vmod").exit_code == 2


def test_seven_modules_are_not_taken_for_the_arguments_of_git(vkit):
    assert vkit("diff", *["good.vmod"] * 6, "bad.vmod").exit_code == 2


@pytest.mark.parametrize("flag", ["--git", ""])
def test_as_a_git_diff_driver(git, tmp_path, flag):
    git("config", "diff.vassal.command", f"{VKIT} diff {flag}")
    git("add", "--intent-to-add", "bad.vmod")
    told = git("diff")
    assert told.startswith("vkit diff bad.vmod\nadded\nvkit diff game.vmod\nchanged ")
    assert '"4-4" -> "4-5"' in told
    (tmp_path / "game.vmod").write_bytes(b"damaged")
    assert "cannot compare: this is not a zip file" in git("diff", "game.vmod")
