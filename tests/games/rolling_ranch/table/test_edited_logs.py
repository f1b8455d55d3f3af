"""Logs with steps that the module never writes: from another table, an edited file or a changed module."""

from pathlib import Path
from random import Random

import pytest
from attrs import evolve

import vkit
from vkit.base.errors import InputError
from vkit.vassal.logs import SetProperty, read_log, write_save

DATA = Path(__file__).parent / "data"
ANN, BOB = "Table:Seat 1", "Table:Seat 2"


@pytest.fixture(scope="module")
def log():
    """Round 2 shows blue 3 and yellow 5. Ann has a chicken in a4, and bob two wood boxes of barn 1."""
    whole = read_log(DATA / "for-another.vlog")
    return evolve(whole, steps=whole.steps[:-1])


@pytest.fixture
def judge(log, tmp_path):
    def with_steps(*more, steps=None, opening=log.opening.commands, **options):
        steps = [step.commands for step in log.steps] if steps is None else steps
        write_save(tmp_path / "edited.vlog", opening, log.metadata, [*steps, *more])
        return vkit.check(tmp_path / "edited.vlog", **options)

    return with_steps


def setting(scope="Module", **values):
    return [SetProperty(name, str(value), "", scope) for name, value in values.items()]


@pytest.mark.parametrize(
    ("step", "rule", "message"),
    [
        (setting(ANN, Mark_b5=3), "claim", "b5"),
        (setting(ANN, Mark_a4=0), "claim", "a4"),
        (setting(ANN, Mark_a4=2), "claim", "pig"),
        (setting(BOB, Crossed_barn1_wood=0), "claim", "barn1"),
        (setting(BOB, Score=9), "claim", "9"),
        (setting(Round=7), "dice", "Round 2 became round 7 without a roll"),
        (setting(Round=3, Blue=6, Yellow=6, Roll="3 1 2"), "dice", "the module rolled"),
        (setting(Round=3, Roll="what"), "dice", "the module rolled"),
        (setting(ANN, Stamp="hello"), "edit", "a stamp that the module never writes"),
        (setting(ANN, Stamp="3 1 2 3 5 rescue dragon b5 -"), "edit", "dragon"),
        (setting(ANN, Stamp="1 1 2 3 5 rescue cow b5 -"), "dice", "a copy of an old one"),
        (setting(ANN, Stamp="3 0 2 3 5 rescue cow b5 -"), "seat", "An onlooker"),
        (setting(ANN, Stamp="3 -1 2 3 5 rescue cow b5 -"), "seat", "Hot seat"),
    ],
)
def test_an_edit_is_found(judge, step, rule, message):
    assert judge().legal
    finding = judge(step).findings[0]
    assert finding.rule == rule
    assert message in finding.message


def test_an_old_roll_or_an_action_on_it_is_found_when_it_is_played_again(judge, log):
    def first(name, value):
        sets = (
            s
            for s in log.steps
            for c in s.commands
            if isinstance(c, SetProperty) and c.name == name and value in c.new
        )
        return next(sets).commands

    assert (
        "The roll of round 1 is used after that of round 2"
        in judge(first("Roll", "1 6 4")).findings[0].message
    )
    assert "ann acts on the roll of round 1" in judge(first("Stamp", "rescue")).findings[0].message


def test_an_action_given_back_between_two_logs_is_found(tmp_path):
    *earlier, last = sorted((DATA / "email").iterdir())
    log = read_log(last)
    steps = [step.commands for step in log.steps]
    write_save(tmp_path / "5.vlog", [*log.opening.commands, *setting(BOB, Acted=0)], log.metadata, steps)
    [finding] = vkit.check(*earlier, tmp_path / "5.vlog").findings
    assert (finding.rule, finding.figures["differences"]) == ("chain", ["bob stands elsewhere in the round"])


def test_no_damage_to_the_properties_is_worse_than_a_finding_or_a_message(judge):
    rng, slips = Random(1), read_log(DATA / "many-slips.vlog")
    values = [
        "",
        "0",
        "1",
        "7",
        "-3",
        "999999999",
        "x",
        "/a:dog",
        "/barn1",
        "1 1",
        "5 1 2 3 5 cross barn9 wood barn1",
    ]
    names = (
        "Mark_",
        "Crossed_",
        "Used_",
        "Stamp",
        "Roll",
        "Round",
        "Blue",
        "Seats",
        "Player",
        "Side",
        "B",
        "Mission",
    )

    def damaged(commands, rate):
        for one in commands:
            hit = isinstance(one, SetProperty) and one.name.startswith(names) and rng.random() < rate
            yield evolve(one, new=rng.choice(values)) if hit else one

    outcomes = set()
    for _ in range(25):
        opening = list(damaged(slips.opening.commands, rng.choice([0, 0.02])))
        steps = [list(damaged(step.commands, 0.1)) for step in slips.steps if rng.random() < 0.9]
        try:
            verdict = judge(steps=steps, opening=opening, keep_going=True, secrets=rng.random() < 0.5)
            outcomes |= {finding["rule"] for finding in verdict.to_json(explain=True)["findings"]}
        except InputError as error:
            assert error.file
    assert {"edit", "dice", "claim"} <= outcomes
