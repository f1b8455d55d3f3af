"""`vkit try` and the shipped fixture, as the manual shows them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.test_docs import BLOCK
from tests.vassal.components.samples import small, unit
from tests.vassal.lint.archives import unopenable
from tests.vassal.lint.test_checks import renamed, saved
from vkit.vassal import Extension
from vkit.vassal import components as c

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.usefixtures("vassal")


def test_a_sound_folder_has_no_complaints_though_a_board_must_be_chosen(vkit, tmp_path):
    module = small()
    module.find(c.Map).add(c.Board(name="Second"))
    module.write(tmp_path / "a.vmod")
    vkit("unpack", str(tmp_path / "a.vmod"), "-o", str(tmp_path / "a"))
    result = vkit("try", str(tmp_path / "a"))
    assert result.exit_code == 0
    assert "with any code" in result.output and "a new game: no complaints" in result.output
    assert "it showed" not in result.output


def test_each_stage_has_its_own_complaints(vkit, tmp_path):
    module = small(unit("Tank"), unit("Lost", image="gone.png"))
    saved(module)
    renamed(c.Map)(module)
    module.add(c.PredefinedSetup(name="Empty", use_file=False))
    module.write(tmp_path / "a.vmod")
    Extension(module="Other game").write(tmp_path / "b.vmdx")
    result = vkit("try", "--json", str(tmp_path / "b.vmdx"), str(tmp_path / "a.vmod"))
    stages = {one["name"]: " ".join(one["complaints"]) for one in json.loads(result.stdout)["stages"]}
    assert result.exit_code == 1
    assert "Other game" in stages["opening the module"]
    assert "gone.png" in stages["building 2 pieces"]
    assert "Main" in stages['the set-up "Start"']
    assert stages['the set-up "Empty"'] == ""


def test_a_file_that_vassal_does_not_open_is_a_complaint(vkit, tmp_path):
    result = vkit("try", str(unopenable("Latin-1", tmp_path)))
    assert result.exit_code == 1
    assert "opening the module: 1 complaint" in result.output


def test_the_manuals_tests_pass(tmp_path):
    for _, title, block in BLOCK.findall((ROOT / "docs/testing-modules.md").read_text("utf-8")):
        if title:
            (tmp_path / title).write_text(block, "utf-8")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "vkit.vassal.engine.plugin"]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "2 passed" in run.stdout, run.stdout
