"""The game's own tests. They need it installed: `pip install .` in this folder."""

from pathlib import Path

import vkit
from vkit.testing import conformance


def test_conformance():
    conformance("noughts")


def test_a_taken_square_is_refused():
    position = vkit.start("noughts").play("x B2")
    assert [violation.rule for violation in position.why("o B2")] == ["N1.2"]


def test_a_game_that_vassal_recorded():
    verdict = vkit.check(Path(__file__).parent / "game.vlog")
    assert verdict.legal
    assert verdict.winners == ("x",)
