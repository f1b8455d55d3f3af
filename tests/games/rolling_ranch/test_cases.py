"""The worked rulings of cases.txt. Each is legal, or its last line breaks the rules named, in that order."""

import inspect
from pathlib import Path

import pytest

from tests.games.rolling_ranch.helpers import rules_of
from vkit.core import records, registry, rulebook

HERE = Path(__file__).parent
HEAD, *BLOCKS = (HERE / "cases.txt").read_text(encoding="utf-8").split("\n=== ")
CASES = {title: body.rstrip() for title, _, body in (block.partition("\n") for block in BLOCKS)}


@pytest.mark.parametrize("title", CASES)
def test_ruling(title):
    text = f"{HEAD}\n{CASES[title]}"
    verdict = records.judge(text, str(HERE / "case.game"))
    expected = title.rpartition(": ")[2].split()
    assert rules_of(verdict) == ([] if expected == ["legal"] else expected)
    assert {finding.line for finding in verdict.findings} <= {text.count("\n") + 1}


def test_every_rule_has_a_test_and_code():
    game = registry.load("rolling-ranch")
    code = Path(inspect.getfile(type(game))).parent / "rules"
    for files in (code.glob("*.py"), [*HERE.glob("test_*.py"), HERE / "cases.txt"]):
        text = "".join(file.read_text(encoding="utf-8") for file in files)
        assert [number for number in rulebook.load(game).rules if number not in text] == []
