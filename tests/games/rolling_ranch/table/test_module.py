"""The module and its saves, as far as they can be judged without Vassal."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import vkit as api
from vkit.core.bots import RandomBot, playout
from vkit.vassal.lint import lint

HOUSE = Path(__file__).parent / "data/house.toml"


@pytest.mark.parametrize(
    "options", [{"players": 1}, {}, {"players": 20, "sheet": "B"}, {"players": "ann bob cat", "rules": HOUSE}]
)
def test_the_module_has_no_lint_finding(options):
    assert not list(lint(api.build("rolling-ranch", **options)))


def test_another_process_builds_the_same_bytes(tmp_path):
    api.build("rolling-ranch", players=3).write(tmp_path / "here.vmod")
    command = [sys.executable, "-m", "vkit", "build", "rolling-ranch", "--players", "3", "-o", "there.vmod"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "here.vmod").read_bytes() == (tmp_path / "there.vmod").read_bytes()


def test_help_has_the_rules_and_the_score_table_of_the_rules_file(tmp_path):
    api.build("rolling-ranch", HOUSE).write(tmp_path / "ranch.vmod")
    with zipfile.ZipFile(tmp_path / "ranch.vmod") as archive:
        assert b"R6.2" in archive.read("rules.html")
        assert b"<td>25</td><td>30</td>" in archive.read("scores.html")
        assert b"Jordy Adan" in archive.read("table.html")


@pytest.mark.parametrize("players", ['ann "Hot seat"', 'p1 "Player 1"', "<observer>"])
def test_a_player_may_not_have_the_name_of_another_side(vkit, tmp_path, players):
    result = vkit("build", "rolling-ranch", "--players", players, "-o", tmp_path / "ranch.vmod")
    assert (result.exit_code, "already" in result.stderr) == (2, True)


def test_a_sheet_too_large_for_a_module_is_refused(vkit, tmp_path):
    rows = [" ".join(f"{row}{column}1" for column in "abcdefghijklmno") for row in "abcdefghijklmn"]
    (tmp_path / "big.toml").write_text(f'extends = "standard"\n[sheets]\nA = {rows}\n', "utf-8")
    result = vkit("build", "rolling-ranch", "--rules", tmp_path / "big.toml", "-o", tmp_path / "ranch.vmod")
    assert (result.exit_code, "at most 200 spaces" in result.stderr) == (2, True)


def test_a_position_in_every_phase_reads_back_from_its_save(tmp_path):
    start = api.start("rolling-ranch", HOUSE, players="ann bob")
    game, kinds = start.game, {}
    for seed in range(8):
        for step in playout(game, start.state, dict.fromkeys(["ann", "bob"], RandomBot()), seed, 99):
            turn = step.state.turn("ann")
            kinds.setdefault((turn.phase, bool(turn.new), bool(turn.used)), step.state)
    assert {phase for phase, _, _ in kinds} == {"waiting", "acting", "building", "acted", "breeding"}
    for state in kinds.values():
        api.save(api.Position(game, start.setup, state), tmp_path / "a.vsav")
        back = api.check(tmp_path / "a.vsav", secrets=True)
        unrecorded_draw = all(" mission " in line for line in game.describe(state))  # before the first roll
        assert [(one.rule, one.severity) for one in back.findings] == [
            ("opening", "warning")
        ] * unrecorded_draw
        assert game.describe(back.state) == game.describe(state)
