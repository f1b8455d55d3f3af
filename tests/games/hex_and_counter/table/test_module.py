"""The module and its saves, as far as they can be proven without the engine."""

from pathlib import Path

import pytest

import vkit
from vkit.core.bots import playout
from vkit.vassal import components as c
from vkit.vassal.lint import lint

VARIED = Path(__file__).parent / "varied.toml"


@pytest.mark.parametrize(
    ("game", "rules"), [("kassala", None), ("hex-and-counter", None), ("hex-and-counter", VARIED)]
)
def test_the_module_passes_the_lint(game, rules):
    assert list(lint(vkit.build(game, rules))) == []


def test_each_scenario_is_a_set_up(tmp_path):
    module = vkit.build("hex-and-counter")
    standard, dash = module.find_all(c.PredefinedSetup)
    assert (standard.name, standard.use_file, dash.name) == ("Standard game", False, "dash")
    (save := tmp_path / "dash.vsav").write_bytes(module.files[dash.file])
    verdict = vkit.check(save)
    assert (verdict.state, verdict.partial) == (vkit.start("hex-and-counter", scenario="dash").state, False)


def test_a_position_reads_back_from_its_save(tmp_path):
    start = vkit.start("hex-and-counter", VARIED)
    bots = {side: start.game.bots()["competent"]() for side in start.setup.figures.sides}
    states = [step.state for step in playout(start.game, start.state, bots, 1, 99)]
    for state in (
        next(one for one in states if one.owed),
        next(one for one in states if one.spent),
        states[-1],
    ):
        vkit.save(vkit.Position(start.game, start.setup, state), tmp_path / "position.vsav")
        verdict = vkit.check(tmp_path / "position.vsav")
        assert (verdict.findings, verdict.state) == ((), state)
