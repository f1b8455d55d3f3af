"""A user's rules files and rosters: what they change, and how their faults are named."""

import pytest

import vkit
from tests.games.war_of_kingdoms.rules.helpers import judge, rules_of

ROSTER = "id,faction,type,atk,war,int,cha\njin-1,jin,cavalry,4,3,1,2\njin-2,jin,bows,2,2,3,1\n"
SPEARS = "given red gold 9;given C3 red spears 4/2/1/2 strength 1;"


@pytest.fixture
def under(tmp_path):
    """Judge lines under a rules file, with a roster beside it."""

    def under(rules, body="", roster=ROSTER):
        (tmp_path / "house.toml").write_text(rules, "utf-8")
        (tmp_path / "roster.csv").write_bytes(roster if isinstance(roster, bytes) else roster.encode())
        return judge(f"rules: house.toml;{body}", tmp_path / "a.game")

    return under


@pytest.mark.parametrize(
    ("rules", "body", "broken"),
    [
        ("types.spears.move = 5", f"{SPEARS}red move C3 C8", []),
        ("move_cost.plain = 2", f"{SPEARS}red move C3 C6", ["W4.1"]),
        ("move_cost.forest = 4", f"{SPEARS}given C4 forest;red move C3 C4;red end", []),
        ("village_income = 5", "given B2 red village;claim red gold 5", []),
        ("unit_strength = 3", "given C3 red bows 1/1/1/1;claim C3 strength 3", []),
        ("threshold.max = 5", f"{SPEARS}given C4 wall;red attack C3 C4 roll 6;claim C4 strength 2", []),
        ("types.spears.siege = true", f"{SPEARS}given C4 blue capital;red attack C3 C4 roll 6", []),
        ('remove = ["prices.wall"]', f"{SPEARS}red build C3 wall C4", ["W1.4"]),
        ("prices.tower = 3", f"{SPEARS}red build C3 tower C4;claim red gold 7", []),
        ('extends = "revised"', "given C4 wall;claim C4 strength 6;given C3 red fists 1/1/1/1", []),
        ('rename = { spears = "lances" }', "given C3 red wei-15;claim C3 lances", []),
        ("types.spears.range = 2", f"{SPEARS}given E3 wall;red thrust C3 E3 roll 1", ["W6.5"]),
        ("hayball.range = 2", f"{SPEARS}given E3 hayball;red ignite C3 E3 roll 1", ["W8.2"]),
        (
            'specials.volley = { type = "spears", cost = 1, fire = true }',
            f"{SPEARS}given C4 wall;red volley C3 C4 roll 1;claim C4 empty;claim C4 fire",
            [],
        ),
        (
            'tiles.copse = ["F.", ".."]\nmaps.tiny = [["copse", "copse*"]]',
            "map: tiny;given C1 red machines 1/1/1/1;red move C1 A1;red end;blue end;red move A1 D2",
            ["W4.1"],
        ),
    ],
)
def test_a_rules_file_changes_the_ruling(under, rules, body, broken):
    assert rules_of(under(rules, body)) == broken


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("vilage_income = 3", 'vilage_income: unknown key. Did you mean "village_income"?'),
        ('start_gold = "five"', 'start_gold: expected a whole number, not "five"'),
        ("start_gold = 2.5", "start_gold: expected a whole number, not 2.5"),
        ("unit_strength = 0", "unit_strength: expected 1 to 20, not 0"),
        ("threshold = { min = 8, max = 2 }", "threshold: min is 8, which is more than max, 2"),
        ("fire_damage = 2", "fire_damage: expected a table, not 2"),
        ("prices.vilage = 1", 'prices.vilage: unknown key. Did you mean "village"?'),
        ("types.cavalry.mvoe = 1", 'types.cavalry.mvoe: unknown key. Did you mean "move"?'),
        ("types.cavalery.move = 1", 'types.cavalery: a new entry needs range. Did you mean "cavalry"?'),
        (
            'types.bows.beats = ["sords"]',
            'types.bows.beats[1]: unknown value "sords". Did you mean "swords"?',
        ),
        ('types.bows.needs = "wall"', 'types.bows.needs: unknown value "wall"'),
        ("types.wall = { move = 1, range = 1 }", 'types.wall: the name "wall" already means something else'),
        ('specials.move = { type = "bows", cost = 1 }', 'specials.move: the name "move" already means'),
        ('specials.ram.area = "cone"', 'specials.ram.area: unknown value "cone"'),
        ('structure_damage = "twice"', 'structure_damage: unknown value "twice"'),
        ('tiles.woods = ["..", ".X"]', 'tiles.woods[2]: a hex is "." for plain or "F" for forest, not "X"'),
        ('tiles.woods = ["..", "."]', "tiles.woods[2]: a tile is square"),
        ('maps.duel = [["medow"]]', 'maps.duel[1][1]: unknown tile "medow". Did you mean "meadow"?'),
        ('factions.wei.wei-01 = "cavalry 4/3/1"', "factions.wei.wei-01: expected ratings from 0 to 99"),
        ('factions.wu.wei-01 = "bows 1/1/1/1"', "factions.wu.wei-01: the faction wei has a unit of this id"),
        ('rename = { pikes = "bows" }', 'rename.pikes: the name "bows" already means something else'),
        ('extends = "revized"', 'Did you mean "revised"?'),
        ('extends = "house.toml"', "extend each other in a circle"),
        ('roster = "missing.csv"', "missing.csv"),
        ("start_gold = ", "not valid TOML"),
    ],
)
def test_a_wrong_key_or_value_is_named(under, rules, cause):
    with pytest.raises(vkit.InputError) as caught:
        under(f"# house rules\n{rules}\n")
    assert cause in caught.value.cause
    assert (caught.value.file[-10:], caught.value.line) == ("house.toml", 2)


@pytest.mark.parametrize(
    "roster",
    [
        ROSTER,
        ROSTER.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        ROSTER.replace(",", "\t").upper().encode("utf-16"),
        f"The Jin, second draft\n\n{ROSTER},,,,,,\n".replace(",2\n", ", 2.0\n"),
        'note,cha,int,war,atk,type,faction,id\n"a, b",2,1,3,4,cavalry,jin,jin-1\n,1,3,2,2,bows,jin,jin-2',
        ROSTER.replace("jin,cavalry,4,3", "ｊｉｎ,cavalry,４,3.00E+00").replace("jin,bows", "jin.,bows"),
    ],
)
def test_a_roster_reads_the_same_however_it_is_saved(under, roster):
    factions = under('roster = "roster.csv"', roster=roster).setup.rules.data["factions"]
    assert factions["jin"] == {"jin-1": "cavalry 4/3/1/2", "jin-2": "bows 2/2/3/1"}
    assert len(factions["wei"]) == 40


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        (ROSTER.replace("bows", "bow"), 'roster.csv:3: unknown type of unit "bow". Did you mean "bows"?'),
        (ROSTER.replace("4,3", "4,x"), 'roster.csv:2: WAR must be a whole number from 0 to 99, not "x"'),
        (ROSTER.replace("4,3", "2.5,3"), 'roster.csv:2: ATK must be a whole number from 0 to 99, not "2.5"'),
        (ROSTER.replace("jin-2", "jin-1"), "roster.csv:3: jin-1 is on line 2 already"),
        (ROSTER.replace(",cha", ""), 'roster.csv:1: no column is headed "cha"'),
    ],
)
def test_a_fault_of_a_roster_is_named(under, roster, message):
    with pytest.raises(vkit.InputError) as caught:
        under('roster = "roster.csv"', roster=roster)
    assert message in str(caught.value)


def test_the_maps_are_laid_from_their_tiles():
    duel = vkit.start("war-of-kingdoms").setup.figures.map
    assert (duel.columns, duel.rows, len(duel.forest)) == (18, 12, 2 * (2 + 9 + 4))
    assert {"E2", "A6", "H1", "M2", "N6"} <= duel.forest  # the last two are of the grove that is turned
    assert {duel.hexes[-1 - duel.hexes.index(at)] for at in duel.forest} == duel.forest
