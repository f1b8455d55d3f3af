"""The modules in `modules/` have passed the real engine, so any other build of them has not."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.engine.ship import GAMES, built, contents, shipped

SHIP = """
import pathlib, sys
from tests.engine.ship import ship
sys.exit(ship("rolling-ranch", [sys.argv[1]], pathlib.Path(sys.argv[2])))
"""


@pytest.mark.parametrize("game", GAMES)
def test_the_code_builds_the_module_that_passed_the_engine(game):
    ours, theirs = contents(built(game)), contents(shipped(game).read_bytes())
    if changed := sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name)):
        pytest.fail(
            f"The code builds another module than modules/{game}.vmod: {', '.join(changed[:5])} differs.\n"
            f"To see how: vkit build {game} -o new.vmod && vkit diff modules/{game}.vmod new.vmod\n"
            f"If that is meant, prove it in Vassal: VASSAL_CLASSPATH=... make modules GAMES={game}",
            pytrace=False,
        )


@pytest.mark.parametrize(
    ("second", "options", "written"),
    [
        ("pass", "", True),
        ("assert False", "", False),
        ("pytest.skip()", "", False),
        ("pass", "-k first", False),
    ],
)
def test_only_a_whole_passing_run_writes_a_module(tmp_path, second, options, written):
    tests, target = tmp_path / "test_it.py", tmp_path / "new.vmod"
    tests.write_text(f"import pytest\ndef test_first(): pass\ndef test_second(): {second}\n", "utf-8")
    done = subprocess.run(
        [sys.executable, "-c", SHIP, tests, target],
        cwd=Path(__file__).parents[1],
        env={**os.environ, "PYTEST_ADDOPTS": options},
        capture_output=True,
    )
    assert (done.returncode == 0, target.exists()) == (written, written)
