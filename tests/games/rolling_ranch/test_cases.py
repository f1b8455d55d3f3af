"""The worked rulings of cases.txt. Each is legal, or its last line breaks the rules named, in that order."""

import inspect
import re
from pathlib import Path

import pytest

from tests.games.rolling_ranch.helpers import rules_of
from vkit.core import records, registry, rulebook

GAME = registry.load("rolling-ranch")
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


def test_every_rule_is_kept_in_a_case_and_named_in_the_code():
    kept = {rule for title in CASES if title.endswith(": legal") for rule in re.findall(r"R\d\.\d", title)}
    sources = Path(inspect.getfile(type(GAME))).with_name("rules").glob("*.py")
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    tie_breaks = {"R6.2"}  # see test_scoring.py
    assert kept | tie_breaks == set(rulebook.load(GAME).rules) == set(re.findall(r"R\d\.\d", code))


def test_every_rule_but_those_that_only_count_is_broken_in_a_case():
    broken = {title.rpartition(": ")[2].split()[0] for title in CASES}
    assert set(rulebook.load(GAME).rules) - broken == {*(f"R5.{n}" for n in range(1, 7)), "R6.2"}
