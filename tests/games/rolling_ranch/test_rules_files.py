"""A user's rules files: what they change, and how their faults are named."""

import pytest

import vkit
from tests.games.rolling_ranch.helpers import judge, rules_of


@pytest.fixture
def under(tmp_path):
    def under(rules, body="", players="ann"):
        (tmp_path / "box.toml").write_text(rules, "utf-8")
        return judge(body, players, "rules: box.toml", file=str(tmp_path / "a.game"))

    return under


@pytest.mark.parametrize(
    ("rules", "body", "broken"),
    [
        ('dice.blue = [{ number = 4, animal = "cow" }]', "roll 4 4;ann rescue cow a4", []),
        ('dice.blue = [{ number = 4, animal = "cow" }]', "roll 6 4", ["R2.1"]),
        ("score.pig = [1, 9, 9, 9, 9, 9]", "given ann pig a4 a3;claim ann score 9", []),
        ("score.greenhouses = [1, 2, 3]", "given ann greenhouse1 a4;claim ann score 1", []),
        ("buildings.barn1 = { wood = 1, nail = 0 }", "roll 6 4;ann collect barn1 wood;roll 1 1", ["R4.2"]),
        ("goals.cows.at_least = 1", "given ann cow a4;ann mission 20;claim ann score 7", []),
        ("goals.Cows.at_least = 1", "given ann cow a4;ann mission 20;claim ann score 7", []),
        (
            'goals.cows = { pens = "cow", at_least = 1 }',
            "given ann cow a4;ann mission 20;claim ann score 1",
            [],
        ),
        (
            'goals.cows = { pens = "cow", at_least = 1 }',
            "given ann cow a4 a3;ann mission 4;claim ann score 11",
            [],
        ),
        ('missions.21 = ["pigs", "cows"]', "ann mission 21", []),
        ('remove = ["missions.20"]', "ann mission 20", ["R1.3"]),
        ('sheets.C = ["a1 . b2", "a3 b4"]', "sheet: c;roll 1 3;ann rescue pig a3;claim ann a3 pig", []),
        ('sheets.a = ["a1 a2"]', "roll 6 4;ann rescue chicken a4", ["R1.1"]),
    ],
)
def test_a_rules_file_changes_the_ruling(under, rules, body, broken):
    assert rules_of(under(rules, body)) == broken


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ('option.breeding = "dice"', 'option: unknown key. Did you mean "options"?'),
        ('options.breeding = "die"', 'options.breeding: unknown value "die". Did you mean "dice"?'),
        ('dice.blue = [{ number = 1, animal = "hen" }]', 'dice.blue[1].animal: unknown value "hen"'),
        ('dice.blue = [{ number = 1, animal = "pig", nails = 1 }]', 'unknown key. Did you mean "nail"?'),
        ('dice.blue = [{ animal = "pig" }]', 'dice.blue[1]: the key "number" is missing'),
        (
            'dice.blue = [{ number = 1, animal = "pig" }, { number = 1, animal = "cow" }]',
            "the die has 1 twice",
        ),
        ("score.cow = [1, 2]", "score.cow: the list ends at 2 animals, but pen e of sheet A has 6 spaces"),
        ('sheets.a = ["a1 a1 a2 a3 a4 a5 a6"]', "has 7 spaces, but score.chicken ends at 6 animals"),
        ("score.greenhouses = [5]", "score.greenhouses: expected 3 items, not 1"),
        ("buildings.barn3 = { wood = 1 }", "buildings.barn3: unknown key"),
        ("buildings.barn1 = { wood = 0, nail = 0 }", "buildings.barn1: a building needs at least one box"),
        ("buildings.barn1.wood = -1", "buildings.barn1.wood: expected 0 to 9, not -1"),
        ('goals.cows = { pens = "cow", buildings = true }', "goals.cows: a goal counts one thing"),
        ('missions.1 = ["pigs", "cow"]', 'missions.1[2]: unknown value "cow". Did you mean "cows"?'),
        ('missions.one = ["pigs", "cows"]', "missions.one: a mission's key is its number"),
        ('sheets.A = ["a1 2b"]', 'sheets.A[1]: "2b" is not a pen\'s letter and a number'),
    ],
)
def test_a_wrong_key_or_value_is_named(under, rules, cause):
    with pytest.raises(vkit.InputError) as caught:
        under(f"# from the box\n{rules}\n")
    assert cause in caught.value.cause
    assert (caught.value.file[-8:], caught.value.line) == ("box.toml", 2)


def test_each_player_needs_a_mission(under):
    with pytest.raises(vkit.InputError, match="20 players need a mission each, and the rules have 19"):
        under('remove = ["missions.20"]', players="20")
