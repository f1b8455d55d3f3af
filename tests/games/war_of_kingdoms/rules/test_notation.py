"""What a player reads: findings, explanations, and the errors for lines that cannot be read."""

import pytest

import vkit
from tests.games.war_of_kingdoms.rules.helpers import judge, position, rules_of

FIGHT = "given C3 red cavalry 3/2/1/2 strength 2;given C4 blue pikes 4/3/1/2 strength 1;"


@pytest.mark.parametrize(
    ("body", "message", "figures"),
    [
        (
            "given C3 red spears 3/2/1/2;red move C3 C8",
            "Red spears at C3 can spend 4 movement points; the cheapest path to C8 costs 5.",
            {"points": 4, "cost": 5},
        ),
        (
            f"{FIGHT}red attack C3 C4 roll 1 vs 1",
            "At strength 2, red cavalry at C3 must roll 2 dice, and the line gives 1.",
            {"due": 2, "rolled": 1},
        ),
        (
            f"{FIGHT}red attack C3 C4 roll 1 1",
            "Blue pikes at C4 must strike back: add `vs` and 1 die.",
            {"due": 1, "rolled": 0},
        ),
        (
            f"{FIGHT}red charge C3 C4 roll 1 1 vs 1",
            "Using charge costs 3 gold, and red has 0.",
            {"cost": 3, "gold": 0},
        ),
        (f"{FIGHT}blue end", "It is red's turn; blue plays after `red end`.", {"active": "red"}),
    ],
)
def test_a_finding_gives_its_figures(body, message, figures):
    (finding,) = judge(body).findings
    assert (finding.message, finding.figures) == (message, figures)


def test_a_target_out_of_range_is_not_also_out_of_line():
    assert rules_of(judge(f"{FIGHT}given red gold 3;given E3 wall;red charge C3 E3 roll 1 1")) == ["W5.1"]
    assert rules_of(judge(f"{FIGHT}given E3 hayball;red ignite C3 E3 roll 1")) == ["W8.1"]


def test_a_combat_is_explained_with_its_modifiers():
    after = position(f"{FIGHT}given C4 forest").play("red attack C3 C4 roll 5 6 vs 3")
    assert [event.text() for event in after.events] == [
        "Red cavalry at C3, attack on blue pikes at C4: threshold 5 (ATK 3 + WAR 2 + type 2 - forest 2), "
        "dice 5 6: 1 hit.",
        "Blue pikes at C4, strike back on red cavalry at C3: threshold 3 (WAR 3), dice 3: 1 hit.",
        "Blue pikes at C4: 1 strength lost, destroyed.",
        "Red cavalry at C3: 1 strength lost, 1 left.",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("red atack C3 C4", 'unknown action "atack". Did you mean "attack"?'),
        ("red chrage C3 C4", 'Did you mean "charge"?'),
        ("rde end", 'unknown side "rde". Did you mean "red"?'),
        ("move C3 C4", "a line of play starts with its side, as `red move`"),
        ("red", "say what red does"),
        ("red move C3", "this line is written `red move UNIT-HEX HEX`"),
        ("red move C3 4C", 'expected a hex, such as C3, not "4c"'),
        ("red attack C3 C4 1 2", 'the dice follow the word "roll"'),
        ("red attack C3 C4 rol 1 2", 'Did you mean "roll"?'),
        ("red attack C3 C4 roll 1 2 v 3", 'expected a die, or one "vs" before the strike back, not "v"'),
        ("red build C3 vilage C2", 'Did you mean "village"?'),
        ("red deploy wei-7 C2", 'Did you mean "wei-07"?'),
        ("given C5 red cavalry", "`given C5 red cavalry ATK/WAR/INT/CHA`"),
        ("given C5 red cavalery 1/1/1/1", 'Did you mean "cavalry"?'),
        ("given C5 village", "say whose it is"),
        ("given C5 wall confused", 'only a unit can be "confused"'),
        ("given C5 red bows 1/1/1/1 moved", "add `given phase units`"),
        ("given phase draw", "red has nothing to draw"),
        ("claim C3 strenght 2", 'Did you mean "strength"?'),
        ("claim red glod 2", 'Did you mean "gold"?'),
    ],
)
def test_a_line_that_cannot_be_read_is_named_with_its_cause(line, cause):
    with pytest.raises(vkit.InputError) as caught:
        judge(FIGHT + line)
    assert caught.value.line == 5
    assert cause in caught.value.cause


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("C3 strength 2", "C3 strength 3"),
        ("C5 empty", "C3 empty"),
        ("C3 red cavalry", "C3 blue cavalry"),
        ("C3 cavalry", "C3 pikes"),
        ("C3 no fire", "C3 fire"),
        ("C3 not confused", "C3 confused"),
        ("red gold 0", "red gold 1"),
        ("red reserve", "red reserve wei-01"),
        ("active red", "active blue"),
    ],
)
def test_each_kind_of_claim_can_be_true_and_false(true, false):
    assert [finding.line for finding in judge(f"{FIGHT}claim {true};claim {false}").findings] == [6]


def test_a_referee_who_keeps_going_finds_each_error_and_plays_it():
    body = f"{FIGHT}red move C3 C10;red move C10 C9;red end;blue move C4 C5;blue move C5 C6;claim C6 pikes"
    verdict = judge(body, keep_going=True)
    assert [(finding.line, finding.rule) for finding in verdict.findings] == [
        (5, "W4.1"),
        (6, "W3.6"),
        (9, "W3.6"),
    ]
    assert [(step.place.line, step.legal) for step in verdict.history] == [
        (line, line in (7, 8)) for line in range(5, 10)
    ]
    assert verdict.history[-1].state == verdict.state


def test_the_position_is_the_one_before_the_first_illegal_line():
    document = judge(f"{FIGHT}given D5 wall;red move C3 C2;red move C4 C5;red end").to_json()
    assert document["position"]["active"] == "red"
    assert document["position"]["pieces"] == {
        "C2": {"side": "red", "kind": "cavalry", "strength": 2},
        "C4": {"side": "blue", "kind": "pikes", "strength": 1},
        "D5": {"side": None, "kind": "wall", "strength": 2},
    }


def test_events_as_json_name_their_ratings_and_modifiers():
    given = "given C3 red bows 3/2/1/0 strength 1;given C5 wall;given C5 forest;"
    roll = judge(given + "red attack C3 C5 roll 9").history[0].events[0].to_json()
    assert roll["piece"]["ratings"] == {"atk": 3, "war": 2, "int": 1, "cha": 0}
    assert roll["modifiers"] == [
        {"name": name, "value": value} for name, value in (("ATK", 3), ("WAR", 2), ("forest", -2))
    ]
    assert (roll["dice"], roll["against"]["ratings"]) == ([9], None)
