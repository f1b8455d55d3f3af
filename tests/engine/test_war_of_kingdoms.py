"""What the War of Kingdoms module offers a player in the real engine, and what it tells them."""

from pathlib import Path
from random import Random

import pytest

import vkit
from tests.engine.war_of_kingdoms import GAME, Driver, open_module, play_record
from vkit.games.war_of_kingdoms.module.layout import DECKS, MAP
from vkit.games.war_of_kingdoms.module.setups import READY
from vkit.vassal.engine import Refused

TABLE = Path(__file__).parents[1] / "games" / "war_of_kingdoms" / "table"
HEAD = "game: war-of-kingdoms\nmap: blank 10x8\nred: wei\nblue: wu\n"
CITIES = "given B4 red capital; given I4 blue capital; given B6 red forge"


@pytest.fixture(scope="module")
def engine(vassal, tmp_path_factory):
    return open_module(vassal, GAME.setup(map="blank 10x8"), tmp_path_factory.mktemp("module"))


@pytest.fixture
def given(engine, tmp_path):
    """Sets out a position, with red's player at the mouse."""

    def set_out(lines: str) -> Driver:
        (record := tmp_path / "position.game").write_text(HEAD + lines.replace(";", "\n"), "utf-8")
        verdict = vkit.check(record)
        assert verdict.legal
        driver = Driver(engine, verdict.setup).resume(verdict.state)
        driver.sit("red")
        return driver

    return set_out


def orders(driver: Driver, at: str) -> list[str]:
    menu = driver.engine.menu(driver.at(at))
    return [item.split(" (")[0] for item in menu if not item.startswith("Correct by hand")]


def test_every_piece_builds(engine):
    slots = engine.slots()
    assert len(slots) > 120
    assert [slot["name"] for slot in slots if not slot["built"]] == []


def test_the_grid_agrees_with_the_rules_hexes(given, engine):
    driver = given(CITIES)
    hexes = driver.setup.figures.map.hexes
    centres = [driver.point(at) for at in hexes]
    for dx, dy in ((0, 0), (44, 0), (-44, 0), (20, 38), (-20, -38)):
        found = engine.locations([(x + dx, y + dy) for x, y in centres], MAP)
        assert [(one["x"], one["y"]) for one in found] == centres
    assert [one["name"] for one in engine.locations(centres, MAP)] == list(hexes)


@pytest.mark.parametrize(
    ("unit", "gold", "offered"),
    [
        ("pikes 4/2/0/1", 4, ["Attack", "Hook", "Sweep", "Whirlwind", "Confuse", "Build > Wall"]),
        ("pikes 4/2/0/1", 3, ["Attack", "Hook", "Sweep", "Confuse"]),
        ("pikes 2/2/0/1", 3, ["Attack", "Hook", "Confuse"]),
        ("swords 2/2/3/1 strength 5", 1, ["Attack", "Replenish", "Build > Wall"]),
    ],
)
def test_the_menu_offers_what_the_unit_can_use_and_pay_for(given, unit, gold, offered):
    assert orders(given(f"given D4 red {unit}; given red gold {gold}"), "D4") == offered


def test_orders_are_for_the_owner_of_a_ready_unit(given):
    d = given(f"{CITIES}; given D4 red wei-01; given E4 blue wu-01; given F7 red wei-02; given F8 hayball")
    assert (orders(d, "F7"), orders(d, "E4")) == (["Attack", "Ignite"], [])
    d.sit("blue")
    assert orders(d, "D4") == orders(d, "E4") == []
    with pytest.raises(Refused):
        d.order(d.parse("red attack D4 E4")[0])
    d.engine.key(d.at("D4"), "ctrl A")
    assert d.marked() == {}
    d.follow("red attack D4 E4 roll 10 10 10 10 10 10 vs 10 10 10 10 10 10")
    assert orders(d, "D4") == []


def test_only_the_owner_chooses_the_target_and_ends_the_turn(given):
    d = given(f"{CITIES}; given D4 red wei-01; given E4 blue wu-01")
    d.order(d.parse("red attack D4 E4")[0])
    d.sit("blue")
    d.engine.click(*d.point("E4"))
    d.press_end()
    assert d.engine.chat() == ["* Only Red can end this turn."]
    d.agree()


def test_the_chat_gives_thresholds_dice_and_losses(given):
    d = given("given D4 red cavalry 4/2/1/1; given E4 blue pikes 1/3/1/1; given E4 forest; given red gold 3")
    d.follow("red charge D4 E4 roll 1 6 7 10 10 10 vs 3 4 9 9 9 9")
    assert [line.removeprefix("* ") for line in d.chat] == [
        "Red cavalry at D4 uses Charge on Blue pikes at E4 for 3 gold (ATK 4 + WAR 2 + type 2 - forest 2):"
        " needs 6 or less, rolls 1 6 7 10 10 10: 2 hits.",
        "Blue pikes at E4 strikes back (WAR 3): needs 3 or less, rolls 3 4 9 9 9 9: 1 hit.",
        "Blue pikes at E4 is now at strength 4.",
        "Red cavalry at D4 is now at strength 5.",
        "Blue pikes at E4 ends up at F3.",
        "Blue pikes at F3 ends up at G3.",
        "Red cavalry at D4 ends up at E4.",
    ]


def test_an_order_with_no_target_says_so_and_costs_nothing(given):
    d = given("given D4 red cavalry 4/2/1/1; given E4 blue capital; given red gold 3")
    d.order(d.parse("red charge D4 E4")[0])
    assert d.engine.chat() == ["* Red cavalry at D4 has no target for that."]
    d.agree()


def test_a_selected_unit_shows_its_range(given):
    d = given("given D4 red bows 2/2/1/1; given F4 red swords 2/2/1/1; given red gold 5")
    for selected, other, image in (("D4", "F4", "range-2.svg"), ("F4", "D4", "range-1.svg")):
        d.engine.menu(d.at(selected))
        shown = [
            d.engine.properties("Range_Image", piece=d.at(at))["Range_Image"] for at in (selected, other)
        ]
        assert shown == [image, ""]
    d.order(d.parse("red build F4 wall F5")[0])
    assert d.engine.properties("Range_Image", piece=d.at("F4")) == {"Range_Image": ""}


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ("red move D4 J8", "W4.1"),
        ("red move D4 D5", "W1.2"),
        ("red move D4 C2", "W8.4"),
        ("red move G7 G6", "W3.1"),
        ("red move D4 D3; red replenish D5; red move D3 D2", "W3.6"),
        ("red replenish D5; red move D5 D6", "W3.6"),
        ("red deploy wei-17 E1", "W3.4"),
        ("red move D4 D3; red deploy wei-17 C4", "W3.4"),
        ("red deploy wei-01 C4", "W3.5"),
        ("red deploy wei-17 C4; red deploy wei-18 C5", "W3.5"),
        ("red move B6 B7", "W1.4"),
        ("red place village A2", "W7.1"),
    ],
)
def test_the_chat_names_a_drag_that_breaks_a_rule(given, lines, rule):
    units = "given D4 red wei-09; given D5 red wei-10 strength 2; given G7 blue wu-01; given C2 fire blue"
    d = given(f"{CITIES}; {units}; given red reserve wei-01 wei-17 wei-18")
    assert_last_is_doubted(d, lines, rule)


@pytest.mark.parametrize("seed", range(3))
def test_the_chat_warns_of_just_those_moves_that_cost_too_much(given, seed):
    """A rider among forests, fires, walls, friends and enemies is dragged to every free hex in turn."""
    hexes = [at for at in GAME.setup(map="blank 10x8").figures.map.hexes if at != "E4"]
    (rng := Random(seed)).shuffle(hexes)
    things = ["wall", "fire blue", "red swords 1/1/1/1", "blue swords 1/1/1/1"] * 4
    lines = [f"given {at} {thing}" for at, thing in zip(hexes, things, strict=False)]
    lines += [f"given {at} forest" for at in rng.sample(hexes, 30)]
    d = given(";".join([f"given E4 red {'cavalry' if seed else 'bows'} 1/1/1/1", *lines]))
    rider, warned = d.at("E4"), set()
    for at in hexes[len(things) :]:
        d.drag(rider, at)
        warned |= {at for line in d.engine.chat() if line.endswith("(W4.1).")}
    refused = {at for at in hexes[len(things) :] if GAME.check(d.state, d.parse(f"red move E4 {at}")[0])}
    assert warned == refused
    assert 5 < len(refused) < len(hexes) - len(things) - 5


def test_a_log_is_small_and_unplayed_factions_leave_it(vassal, tmp_path):
    setup = GAME.setup(red="wei", blue="wu")
    with open_module(vassal, setup, tmp_path) as engine:
        d = Driver(engine, setup).begin_ready(first := tmp_path / "1.vlog")
        for move in d.bot_moves(seed=1, turns=0):
            d.play(move)
        engine.end_log()
        engine.begin_log(second := tmp_path / "2.vlog")
        d.follow("red end")
        engine.end_log()
        factions = {piece["Unit"].split("-")[0] for piece in engine.pieces("Unit", Troop=1)}
    assert factions == set(d.setup.figures.sides.values())
    assert second.stat().st_size < first.stat().st_size < 120_000
    assert vkit.check(first, second).findings == ()


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        ("red place capital E4", "W2.2"),
        ("red place capital C4; red place capital C6", "W2.1"),
        ("red place capital C4; red place village C5", "W2.4"),
        ("blue place capital I4", "W3.1"),
    ],
)
def test_the_chat_names_a_city_that_breaks_a_rule(engine, lines, rule):
    assert_last_is_doubted(Driver(engine, GAME.setup(map="blank 10x8", red="wei")).begin(), lines, rule)


def assert_last_is_doubted(d: Driver, lines: str, rule: str) -> None:
    *legal, last = lines.split(";")
    for line in legal:
        d.follow(line)
    d.perform(d.parse(last)[0])
    said = d.engine.chat()[-1]
    assert " But " in said
    assert said.endswith(f"({rule}).")


def test_a_shift_round_the_capital_is_no_move_while_others_arrive(given):
    d = given(f"{CITIES}; given red reserve wei-17 wei-37")
    d.drag(d.unit("wei-17"), "C4", "C5")
    d.state, _ = GAME.apply(d.state, d.parse("red deploy wei-17 C5")[0], ())
    d.follow("red deploy wei-37 C4; red move C5 G5")


def test_set_up_waits_for_a_faction_and_a_capital(engine):
    d = Driver(engine, GAME.setup(map="blank 10x8")).begin()
    d.sit("red")
    d.press_end()
    assert "Choose a faction" in engine.chat()[-1]
    assert d.choose("Red banner", "Play Shu") == ["Play Wei", "Play Shu", "Play Wu", "Resign"]
    d.press_end()
    assert "Place your Capital" in engine.chat()[-1]
    d.sit("blue")
    assert (d.choose("Blue banner"), d.choose("Red banner")) == (["Play Wei", "Play Wu", "Resign"], [])


def test_each_game_from_the_ready_set_up_has_an_id_of_its_own(engine):
    ids = set()
    for _ in range(2):
        engine.new_game(side="Red", setup=READY)
        ids.add(engine.properties("vkitId")["vkitId"])
    assert len(ids - {""}) == 2


def test_blue_chooses_its_faction_after_red_has_ended_in_the_ready_set_up(engine, tmp_path):
    d = Driver(engine, GAME.setup(map="blank 10x8")).begin_ready(log := tmp_path / "ready.vlog")
    d.sit("red")
    for _ in range(2):
        d.press_end()
    d.sit("blue")
    d.choose("Blue banner", "Play Wu")
    d.press_end()
    assert d.choose("Blue banner") == ["Resign"]
    engine.end_log()
    verdict = vkit.check(log)
    assert (verdict.findings, verdict.notes) == ((), ())
    assert [unit[:3] for unit in verdict.state.reserve["blue"]] == ["wu-"] * 4


def test_the_cards_of_a_faction_that_nobody_plays_may_be_left_anywhere(engine, tmp_path):
    d = Driver(engine, GAME.setup(map="blank 10x8", red="wei", blue="wu")).begin(log := tmp_path / "a.vlog")
    card = engine.drag(engine.decks()["shu"], 5, 5, DECKS)
    d.follow("red place capital C4; red end")
    engine.end_log()
    assert [one.deck for one in engine.pieces(CurrentMap=DECKS) if one.id == card] == [None]
    assert vkit.check(log).findings == ()


def test_play_resumes_from_any_position_of_a_game(engine, tmp_path):
    """Saves from set-up, from mid-turn and from between turns. The bot plays on from each."""
    setup = GAME.setup(map="blank 10x8", red="shu", blue="wei")
    engine.seed(5)
    first, states = Driver(engine, setup).begin(), []
    for move in first.bot_moves(seed=5, turns=6):
        first.play(move)
        states.append(first.state)
    for state in [states[0], *states[21:24], *states[30:-1:29]]:
        driver = Driver(engine, setup).resume(state, log := tmp_path / "resumed.vlog")
        for _, move in zip(range(6), driver.bot_moves(seed=0, turns=9), strict=False):
            driver.play(move)
        engine.end_log()
        verdict = vkit.check(log)
        # A finished city that nobody saw laid out could have been doctored.
        unseen = {("opening", "warning")} if state.turn == 0 and state is not states[0] else set()
        assert {(finding.rule, finding.severity) for finding in verdict.findings} == unseen
        assert verdict.state == driver.state


RECORD = """
red deploy north-3 C4
red move D5 E5
red charge E5 F4 roll 1 2 10 10 10 10 vs 1 9 9 9 9 9
red build D3 haystack E3
red end
blue draw south-4
blue move F6 A1
"""


@pytest.mark.parametrize("rigged", [True, False])
def test_the_harness_plays_a_record(vassal, tmp_path, rigged):
    start = (TABLE / "skirmish.game").read_text("utf-8").replace("small.toml", str(TABLE / "small.toml"))
    (record := tmp_path / "typed.game").write_text(start + RECORD, "utf-8")
    play_record(vassal, record, log := tmp_path / "played.vlog", rigged).engine.close()
    typed, played = vkit.check(record), vkit.check(log)
    assert [step.move for step in played.history] == [step.move for step in typed.history]
    assert [finding.rule for finding in played.findings] == (["W4.1"] if rigged else [])
    assert played.state == typed.state or not rigged


def test_the_toolbar_and_the_keys_give_orders_too(given):
    d = given(f"{CITIES}; given D4 red wei-01 strength 2; given D6 red wei-02 strength 1")
    d.engine.key(d.at("D4"), "ctrl R", also=[d.at("D6")])
    d.engine.press("End turn")
    for line in ("red replenish D4", "red replenish D6", "red end"):
        d.state, _ = GAME.apply(d.state, d.parse(line)[0], ())
    d.agree()


def test_a_game_that_ended_is_reopened_by_hand(given):
    d = given(f"{CITIES}; given D4 red wei-01")
    before = d.state
    d.follow("red resign")
    assert (orders(d, "D4"), d.choose("Red banner")) == ([], [])
    d.choose("Status", "Correct by hand: reopen the game")
    d.state = before
    d.agree()
    assert orders(d, "D4") == ["Attack"]


ODD = """
extends = "prototype"
remove = ["factions.wei", "factions.shu", "factions.wu"]
start_units = 1
types."łucznicy" = { move = 4, range = 2, beats = ["swords"] }
specials."l'œil" = { type = "łucznicy", cost = 1, fire = true }
factions."d'arc"."d'arc.1" = "łucznicy 3/3/1/1"
factions."7"."007" = "swords 1/1/1/1"
"""


def test_odd_names_and_columns_past_z_stay_what_they_are(vassal, tmp_path):
    (tmp_path / "odd $name$.toml").write_text(ODD, "utf-8")
    head = "game: war-of-kingdoms\nrules: odd $name$.toml\nmap: blank 30x3\nred: d'arc\nblue: 7\n"
    lines = "given AA2 red d'arc.1\ngiven CC2 blue 007\ngiven red gold 1\n"
    lines += "red move AA2 AA3\nred l'œil AA3 CC2 roll 1 1 10 10 10 10\nred end\nblue move CC2 DD2\n"
    (record := tmp_path / "odd.game").write_text(head + lines, "utf-8")
    play_record(vassal, record, log := tmp_path / "odd.vlog").engine.close()
    typed, played = vkit.check(record), vkit.check(log)
    assert (played.findings, len(played.history), played.state) == ((), 4, typed.state)
