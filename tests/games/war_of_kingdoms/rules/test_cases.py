"""The worked rulings of cases.txt."""

import re
from pathlib import Path

import pytest

import vkit
from tests.games.war_of_kingdoms.rules.helpers import rules_of
from vkit.core import records, rulebook

HEAD, *BLOCKS = Path(__file__).with_name("cases.txt").read_text(encoding="utf-8").split("\n=== ")
CASES = [block.rstrip().split("\n", 1) for block in BLOCKS]
GAME = vkit.game("war-of-kingdoms")


@pytest.mark.parametrize(("title", "body"), CASES, ids=[title for title, _ in CASES])
def test_ruling(title, body):
    text = f"{HEAD}\n{body}"
    verdict = records.judge(text)
    assert (rules_of(verdict) or ["legal"]) == title.rpartition(": ")[2].split()
    assert {finding.line for finding in verdict.findings} <= {text.count("\n") + 1}


def test_every_rule_is_kept_in_a_case_and_named_in_the_code():
    kept = {rule for title, _ in CASES if title.endswith(": legal") for rule in re.findall(r"W[\d.]+", title)}
    sources = [*Path(vkit.__file__).parent.glob("games/war_of_kingdoms/rules/*.py")]
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    assert kept == set(rulebook.load(GAME).rules) == set(re.findall(r"W\d+\.\d", code))


def test_every_rule_that_can_be_broken_is_broken_in_a_case():
    broken = {title.rpartition(": ")[2].split()[0] for title, _ in CASES}
    consequences = "W3.2 W5.4 W5.5 W5.6 W5.8 W5.9 W8.3 W8.5 W9.2 W10.1 W10.2"
    with_own_rules = "W6.5 W8.2"  # see test_rules_files.py
    assert set(rulebook.load(GAME).rules) - broken == set(f"{consequences} {with_own_rules}".split())
