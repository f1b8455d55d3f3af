"""Whatever a released program may call, pass or read is still there, and whatever is new is listed."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.promises import surface
from vkit.cli import COMMANDS, load
from vkit.core import records

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "examples"

CALLS = [
    "check records --explain",
    "check logs nowhere.game",
    "moves records/war-illegal.game",
    "rules war-of-kingdoms W4.1",
    "rules rolling-ranch --figures",
    "simulate rolling-ranch --games 2 --jobs 1 --against records/my-box.toml",
    "new new",
    "build new -o new.vmod",
    "build changed -o changed.vmod --force",
    "unpack new.vmod -o unpacked",
    "lint changed.vmod",
    "diff new.vmod changed.vmod",
    "log gadgets.vlog undone-twice.vlog --module sample.vmod --secrets",
    "log turn-1.vlog turn-2.vlog turn-3.vlog --module sample.vmod",
    "log turn-1.vlog turn-2.vlog turn-3.vlog --module sample.vmod --dice",
    "scrub gadgets.vlog -o clean.vlog",
    "check hex-and-counter --keep-going",
    "standings logs --jobs 1",
    "accept disputed {finding} --why Agreed",
    "check disputed",
    "merge new.vmod changed.vmod other.vmod -o merged.vmod",
    "pull new other.vmod",
    "refresh rearguard.vsav --module folders/starter.vmod -o refreshed.vsav",
]
NAMED = {
    *(".position.gold", ".position.reserve", ".position.pieces", ".position.pens", ".position.pens.*"),
    *(".position.units", ".position.lost", ".people"),
    *(".scores", ".rules", ".options", ".dice[].counts", ".dice[].expected", ".differences"),
    *(
        f"{side}.{table}"
        for side in ("", ".against")
        for table in ("lengths", "tables", "tables.*", "tables.*.*")
    ),
    *(".differences.*", ".differences.*.*"),
}
OPAQUE = {".figures"}


@pytest.fixture
def documents(vkit, tmp_path, monkeypatch):
    """The fields that each command's JSON has, on inputs that bring out most of them."""
    for folder in (HERE / "samples" / "1", EXAMPLES / "logs"):
        shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    for name in ("disputed", "hex-and-counter"):
        shutil.copytree(EXAMPLES / name, name)
    for name, image in (("changed", "lost.svg"), ("other", "gone.svg")):
        vkit("new", name)
        settings = Path(name, "module.toml")
        settings.write_text(settings.read_text("utf-8").replace('"map.svg"', f'"{image}"'), "utf-8")
    vkit("build", "other", "-o", "other.vmod", "--force")
    with zipfile.ZipFile("other.vmod") as module:
        module.extract("rearguard.vsav")
    finding = json.loads(vkit("check", "disputed", "--json").stdout)["findings"][0]["id"]
    found = {}
    for call in CALLS:
        name, *arguments = call.format(finding=finding).split()
        lines = vkit(name, *arguments, "--json").stdout.splitlines()
        assert lines, call
        for line in lines:
            found.setdefault(f"$ vkit {name} --json", set()).update(
                surface.fields(json.loads(line), NAMED, OPAQUE)
            )
    return found


def figures():
    """The figures that findings carry for each rule, in the worked rulings of both games."""
    found = {}
    for file in (HERE.parent / "games").rglob("cases.txt"):
        head, *blocks = file.read_text("utf-8").split("\n=== ")
        for block in blocks:
            for finding in records.judge(head + "\n#" + block, str(file)).findings:
                found.setdefault(f"finding {finding.rule}", set()).update(finding.figures)
    return found


def test_the_calls_cover_every_command_that_prints_json():
    printing = {name for name in COMMANDS if any("--json" in param.opts for param in load(name).params)}
    assert {call.split()[0] for call in CALLS} == printing - {"try"}  # which needs the real engine


def test_nothing_released_is_lost_and_everything_new_is_listed(documents):
    current = {**dict(surface.python()), **dict(surface.commands()), **documents, **figures()}
    path = HERE / "surface.txt"
    assert list(surface.breaks(surface.read(path.read_text("utf-8")), current)) == []
    if os.environ.get("VKIT_RECORD"):
        path.write_text(surface.write(current), "utf-8", newline="\n")
    assert surface.read(path.read_text("utf-8")) == current, "something is new: run with VKIT_RECORD=1"


def old(path, /, rules=None, *, secrets=False): ...


@pytest.mark.parametrize(
    ("new", "breaks"),
    [
        (lambda path, /, rules=None, *, secrets=False, more=1: ..., []),
        (lambda path=None, /, rules=None, *, secrets=False: ..., []),
        (lambda path, /, rules=None: ..., ["f lost secrets="]),
        (lambda path, /, more=1, rules=None, *, secrets=False: ..., ["f lost 1:rules"]),
        (lambda path, /, rules, *, secrets=False: ..., ["f now needs rules"]),
    ],
)
def test_a_break_is_told_from_an_addition(new, breaks):
    released, current = ({"f": set(surface.arguments(function))} for function in (old, new))
    assert list(surface.breaks(released, current)) == breaks
    assert list(surface.breaks(released, {})) == ["f is gone"]
