"""From a wheel, an sdist and a git URL, outside the checkout, every command works.

Installing needs pip's package index for the build backend, so these run under `make test-install`.
"""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import vkit
from vkit.cli import COMMANDS

ROOT = Path(__file__).resolve().parent.parent
pytestmark = pytest.mark.install

WAR, RANCH = "examples/war-of-kingdoms/whole-game.vlog", "examples/rolling-ranch/three-players.vlog"
CALLS = [
    "build war-of-kingdoms -o war.vmod",
    "build rolling-ranch --players 3 -o ranch.vmod",
    f"check {WAR} {RANCH} --explain --jobs 2",
    f"transcribe {WAR} -o war.game",
    "moves war.game",
    "rules rolling-ranch",
    "replay war.game -o war.html",
    "save war.game --at 40 -o war.vsav",
    "play rolling-ranch --players ann --bot ann --seed 1",
    "simulate rolling-ranch --games 2 --jobs 2 -o balance.html",
    "print rolling-ranch -o ranch.pdf",
    "new żuraw",
    "build żuraw -o mine.vmod",
    "unpack mine.vmod -o unpacked",
    "lint mine.vmod",
    "diff mine.vmod unpacked",
    f"log {WAR} --module war.vmod",
    f"join {WAR} -o joined.vlog",
    f"standings {WAR} {RANCH} -o ladder.html",
    f"scrub {WAR} -o clean.vlog",
    "accept examples/disputed 1f0796 --why Agreed",
    "draw mine.vmod -o mine.png",
    "pull żuraw mine.vmod",
    "merge mine.vmod mine.vmod unpacked -o merged.vmod",
    "refresh war.vsav --module war.vmod -o refreshed.vsav",
    "build kassala -o kassala.vmod",
    "new --hex drafted --from examples/logs/sample.vmod",
    "terrain drafted",
    "check examples/published/logs/001.vlog --game examples/published/game"
    " --module examples/published/plain.vmod",
    "try --help",  # the engine tests run it
]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", **options)
    assert done.returncode == 0, f"{command}\n{done.stdout[-2000:]}\n{done.stderr[-2000:]}"
    return done.stdout


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return folder


def test_the_wheel_holds_the_rules_and_art_once_and_is_typed(dist):
    names = zipfile.ZipFile(next(dist.glob("*.whl"))).namelist()
    assert {name.partition("/")[0] for name in names} == {"vkit", f"vassal_kit-{vkit.__version__}.dist-info"}
    assert "vkit/py.typed" in names
    data = (path for kind in ("java", "js", "css", "html", "toml") for path in ROOT.glob(f"vkit/**/*.{kind}"))
    assert {path.relative_to(ROOT).as_posix() for path in data} <= {*names}
    for folder in ("rules", "modules"):
        kept = {path.relative_to(ROOT).as_posix() for path in (ROOT / folder).rglob("*") if path.is_file()}
        kept = {name for name in kept if not name.endswith(".vmod")}  # `vkit build` writes them
        assert {name for name in names if f"/_data/{folder}/" in name} == {f"vkit/_data/{k}" for k in kept}


def test_the_calls_cover_every_command():
    assert {call.split()[0] for call in CALLS} == set(COMMANDS)


@pytest.mark.parametrize("source", ["*.whl", "*.tar.gz", "git"])
def test_every_command_works_when_installed(source, dist, tmp_path):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    target = f"git+{ROOT.as_uri()}" if source == "git" else next(dist.glob(source))
    pip = (sys.executable, "-m", "pip", "--python", shutil.which("python", path=scripts))
    run(*pip, "install", "--quiet", target, ROOT / "examples" / "noughts")
    shutil.copytree(ROOT / "examples", tmp_path / "a b" / "examples")
    console = {**os.environ, "PYTHONPATH": "", "PYTHONIOENCODING": "cp437", "PYTHONWARNDEFAULTENCODING": "1"}
    console["PYTHONWARNINGS"] = "error::EncodingWarning"
    options = {"cwd": tmp_path / "a b", "env": console, "stdin": subprocess.DEVNULL}
    command = shutil.which("vkit", path=scripts)
    assert run(command, "--version", **options) == f"vkit {vkit.__version__}\n"
    assert "x wins" in run(command, "check", "examples/noughts/game.vlog", **options)
    for call in CALLS:
        run(command, *call.split(), **options)
