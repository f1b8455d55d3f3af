"""What a player reads and types: names, findings, and the errors for lines that cannot be read."""

import pytest

import vkit
from tests.games.rolling_ranch.helpers import judge


def test_names_keep_their_spelling_in_any_script_and_case():
    body = 'roll 5 2;"MARY ANN" pass;ZOË pass;小明 pass;"roll" pass;"pass" pass;STRASSE pass;roll 1 1'
    verdict = judge(body, '"Mary Ann", Zoë 小明 "roll" "pass" Straße')
    assert verdict.findings == ()
    assert list(verdict.to_json()["scores"]) == ["Mary Ann", "Zoë", "小明", "roll", "pass", "Straße"]


def test_a_name_is_known_in_turkish_capitals_and_with_either_apostrophe():
    verdict = judge("roll 5 2;IŞIK pass;ipek pass;o'neil pass;roll 1 1", "Işık İpek O\u2019Neil")
    assert verdict.findings == ()
    alike = judge("given S\u0131la pig a4", "S\u0131la Sila").to_json()["scores"]
    assert [score["total"] for score in alike.values()] == [1, 0]


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ("21", "1 to 20 players, not 21"),
        ("ann Ann", 'two players are called "Ann"'),
        ('"ann', "never closed"),
    ],
)
def test_a_wrong_list_of_players_is_named(players, cause):
    with pytest.raises(vkit.InputError, match=cause) as caught:
        judge("", players)
    assert caught.value.line == 2


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "roll 6 4;ann rescue chicken c6",
            "The dice give a chicken in a 4 or a pig in a 6, not a chicken in c6.",
        ),
        (
            "roll 6 4;ann collect greenhouse1 wood wood wood",
            "The dice show 2 wood and 1 nail, and ann crosses 3 wood.",
        ),
        ("roll 6 4;roll 1 1", "The next roll waits for ann to rescue, collect or pass."),
        (
            "given ann cow e5 e4;roll 5 2;ann pass;roll 6 4",
            "ann must breed before the next roll: a cow in pen e.",
        ),
        (
            "given ann pig a4;claim ann score 2",
            "ann scores 1 (pens 1, warehouses 0, greenhouses 0, mission 0), not 2.",
        ),
    ],
)
def test_a_finding_says_what_was_possible(body, message):
    assert [finding.message for finding in judge(body).findings] == [message]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("anne pass", 'unknown player "anne". Did you mean "ann"?'),
        ("ann rescu pig a4", 'Did you mean "rescue"?'),
        ("ann rescue chiken a4", 'Did you mean "chicken"?'),
        ("ann rescue pig 4a", 'Did you mean "a4"?'),
        ("ann rescue pig a4 wiht barn1", 'Did you mean "with"?'),
        ("ann rescue pig", '"ann rescue ANIMAL SPACE [with BUILDING]"'),
        ("ann collect wood", "name the building before its boxes"),
        ("ann collect barn1 wod", 'Did you mean "wood"?'),
        ("ann collect greenhouse1 wood barn1", "barn1 is followed by no box"),
        ("ann build barn1 a4 chiken", 'Did you mean "chicken"?'),
        ("roll 6", '"roll BLUE YELLOW"'),
        ("roll six four", 'expected a whole number, not "six"'),
        ("given ann pigs a4", 'Did you mean "pig"?'),
        ("given ann acted", 'add a line "given roll BLUE YELLOW"'),
        ("claim ann scor 4", 'Did you mean "score"?'),
    ],
)
def test_a_line_that_cannot_be_read_is_named_with_its_cause(line, cause):
    with pytest.raises(vkit.InputError) as caught:
        judge(line)
    assert caught.value.line == 4
    assert cause in caught.value.cause
