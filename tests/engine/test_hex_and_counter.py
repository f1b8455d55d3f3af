"""A hex game's module as its players meet it, and what the referee makes of their logs.

`VKIT_RECORD=1` keeps the game by email as the example, which `tests/games/hex_and_counter/table` judges.
"""

import os
import shutil
from itertools import islice
from pathlib import Path
from random import Random

import PIL.Image
import pytest

import vkit
from tests.engine.hex_and_counter import CHOOSE, Driver, open_module
from vkit.games.hex_and_counter.module.layout import SOLO
from vkit.games.hex_and_counter.rules import engine as rules
from vkit.vassal.engine import Refused

TABLE = Path(__file__).parents[1] / "games" / "hex_and_counter" / "table"
EXAMPLE = Path(__file__).parents[2] / "examples" / "hex-and-counter"
STARTER = vkit.game("hex-and-counter")
APPROACH = "blue move b1 0604; blue move b2 0603; blue end"
ATTACK = "blue attack b2 vs r1 roll 6 6"


@pytest.fixture(scope="module")
def engine(vassal, tmp_path_factory):
    return open_module(vassal, STARTER, tmp_path_factory.mktemp("starter"))


@pytest.fixture
def d(engine, tmp_path):
    """The starter's first turn, with Ann at the mouse for blue, and a log running."""
    driver = Driver(engine, STARTER).begin(tmp_path / "1.vlog")
    driver.sit("blue")
    return driver


def judged(d, tmp_path, **how):
    d.engine.end_log()
    return vkit.check(*sorted(tmp_path.glob("*.vlog")), keep_going=True, **how)


def found(verdict):
    return [(finding.rule, finding.severity) for finding in verdict.findings]


def lines(verdict):
    return [verdict.game.format(verdict.setup, step.move, step.outcome) for step in verdict.history]


def test_every_piece_builds_and_every_hex_has_its_name(d):
    assert all(slot["built"] for slot in d.engine.slots())
    centres = [d.scenario.hex(at) for at in d.f.terrain]
    for dx, dy in ((40, 0), (-20, 38)):
        seen = d.engine.locations([(x + dx, y + dy) for x, y in centres])
        assert [(one["name"], (one["x"], one["y"])) for one in seen] == [
            *zip(d.f.terrain, centres, strict=True)
        ]


def test_the_chat_tells_the_odds_the_roll_and_the_result(d):
    d.follow(APPROACH)
    d.choose("b2", "b1", "r1")
    assert d.shown("Odds").endswith("But an attacker is not in contact with every target.")
    d.menu("b1", CHOOSE)
    d.engine.rig([6, 6])
    d.engine.press("Attack")
    assert d.engine.chat() == [
        "* Blue attacks r1 with b2. 4 against 4, shift -1, roll -1 (5.4, 5.5): column -1."
        " Roll 6 6: DR, retreat defenders."
    ]
    assert d.shown("Attackers") == d.shown("Defenders") == ","


def test_only_the_side_whose_phase_it_is_attacks_and_ends_it(d):
    d.click("Attack", "OK")
    assert "no combat phase" in d.engine.prompts[-1]
    d.follow(APPROACH)
    d.click("Attack", "OK")
    assert "Choose the attackers" in d.engine.prompts[-1]
    d.sit("red")
    d.click("End phase", "OK")
    assert "Only Blue" in d.engine.prompts[-1]
    with pytest.raises(Refused):
        d.menu("r1", CHOOSE)
    assert d.shown("Serial") == "1"


@pytest.mark.parametrize("seed", [1, 2])
def test_odds_and_supply_agree_with_the_library_wherever_units_stand(vassal, tmp_path, seed):
    """Units are thrown about in a movement phase, and every attack that is then possible is weighed."""
    rng, setup = Random(seed), STARTER.setup(TABLE / "varied.toml")
    vkit.build(STARTER, TABLE / "varied.toml").write(module := tmp_path / "varied.vmod")
    weighed, lacking = set(), 0
    with vassal(module) as engine:
        d = Driver(engine, STARTER, rules=setup.rules).begin()
        engine.sit("Cat", SOLO)
        d.sit = lambda side: None
        for turn, side in [(turn, side) for turn in (1, 2, 3) for side in d.f.sides]:
            middle = [at for at in d.f.terrain if "04" <= at[:2] <= "10" and "02" <= at[2:] <= "07"]
            places = dict(zip(d.f.units, rng.sample(middle, len(d.f.units)), strict=True))
            places |= {"b1": places["b2"], "r1": places["r2"]} | dict.fromkeys(
                rng.sample(sorted(places), turn), "eliminated"
            )
            for unit, at in places.items():
                d.drag(unit, at if at != "eliminated" else "0101")
                if at == "eliminated":
                    d.menu(unit, "Eliminate")
            d.click("End phase")
            d.state = state_of(d, turn, side, places)
            assert set(d.shown("Unsupplied").split(",")) - {""} == d.state.marked("unsupplied")
            lacking += len(d.state.marked("unsupplied"))
            shaken = rng.choice(d.state.army(d.f.enemy[side])).id
            d.drag(shaken, to := rng.choice([at for at in middle if not d.state.at(at)]))
            d.state = d.state.put(shaken, to).with_mark("retreated", [shaken])
            attacks = [
                move for move in islice(STARTER.moves(d.state, side), 200) if move.targets and not move.column
            ]
            for move in rng.sample(attacks, min(len(attacks), 12)):
                d.weigh(move)
                weighed |= {
                    words.rpartition("(")[2][:-2] for words in rules.accept(d.state, move).plan.effects
                }
                d.menu("Attack", "Choose again")
            d.click("End phase")
    assert lacking > 10
    assert weighed >= {"D1", "D2", "D3", "A1", "A3", "supply", "morale"}, weighed


def state_of(d, turn, side, places):
    given = [f"turn {turn} {side} combat", "empty", *(f"{unit} {at}" for unit, at in places.items())]
    state = STARTER.given(d.setup, [(0, words.split()) for words in given])
    change = rules.Change(state)
    for morale in (one for one in d.f.mechanics if one.name == "morale"):
        morale.review(change, "loss")
    return change.state


def test_drags_count_by_where_they_end(d, tmp_path):
    d.drag("b1", "0101", "0604")
    d.drag("b3", "0606", "0406")
    d.drag("r3", "0808", "0705")
    d.drag("b5", "0405", "0505")
    d.engine.undo()
    d.drag("b2", "0503", "0603")
    d.click("End phase")
    verdict = judged(d, tmp_path)
    assert lines(verdict) == [
        "blue move b1 0604",
        "blue move b5 0405",
        "blue move b2 0503 0603",
        "blue end",
    ]
    assert found(verdict) == []


def test_an_arrival_may_be_dragged_straight_to_where_it_ends(d, tmp_path):
    d.follow("blue end; blue end; red end; red end")
    d.sit("blue")
    d.drag("b7", "0405")
    d.drag("b8", "0104")
    assert d.engine.chat()[-1] == "* Pioneers (b8) enters at 0104. But it is not due until turn 3."
    verdict = judged(d, tmp_path)
    assert lines(verdict)[4:] == ["blue enter b7 0105", "blue move b7 0405", "blue enter b8 0104"]
    assert found(verdict) == [("3.3", "error")]


def too_far(d):
    d.drag("b1", "1209")


def the_other_sides_unit(d):
    d.drag("r3", "0805")


def eliminated_by_hand(d):
    d.menu("r3", "Eliminate")


def reduced_by_hand(d):
    d.menu("r1", "Lose a step")


def no_retreat(d):
    d.follow(f"{APPROACH}; {ATTACK}")


def wrong_retreat(d):
    no_retreat(d)
    d.sit("red")
    d.drag("r1", "1003")
    d.sit("blue")


def retreat_chosen_by_the_attacker(d):
    no_retreat(d)
    d.drag("r1", "0803")


def loss_left_on_the_table(d):
    d.follow(APPROACH)
    d.choose("b2", "r1")
    d.engine.rig([1, 2])
    d.click("Attack")


def rolled_again(d):
    no_retreat(d)
    d.engine.undo()
    d.engine.rig([3, 5])
    d.click("Attack")


def out_of_contact(d):
    d.follow(APPROACH)
    d.choose("b3", "r1")
    d.engine.rig([6, 6])
    d.click("Attack")
    d.drag("r1", "0803")


def phase_taken_back(d):
    d.follow("blue end")
    d.menu("Status", "Correct by hand: go back a phase")
    d.drag("b1", "0504")


SLIPS = {
    too_far: [("2.1", "error")],
    the_other_sides_unit: [("seat", "error"), ("1.2", "error")],
    eliminated_by_hand: [("claim", "error")],
    reduced_by_hand: [("claim", "error")],
    no_retreat: [("6.2", "error")],
    wrong_retreat: [("6.2", "error")],
    retreat_chosen_by_the_attacker: [("seat", "warning")],
    loss_left_on_the_table: [("claim", "error")],
    rolled_again: [("undo", "warning")],
    out_of_contact: [("5.1", "error")],
    phase_taken_back: [("claim", "error")],
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_found_once_and_play_goes_on(d, tmp_path, slip):
    slip(d)
    while d.shown("Active") == "1":
        d.click("End phase")
    d.sit("red")
    d.drag("r4", "0905")
    d.click("End phase")
    verdict = judged(d, tmp_path)
    assert found(verdict) == SLIPS[slip], verdict.findings
    assert lines(verdict)[-2:] == ["red move r4 0905", "red end"]


def answer(d, tmp_path, number, side, before=lambda: None):
    d.engine.end_log()
    d.receive(side, tmp_path / f"{number - 1}.vlog")
    before()
    d.engine.begin_log(tmp_path / f"{number}.vlog")


def test_a_game_by_email(d, tmp_path):
    """Red chooses its retreat in the next log, begins a log late, and then moves too far."""
    d.follow(f"{APPROACH}; {ATTACK}")
    answer(d, tmp_path, 2, "red")
    d.follow("red retreat r1 0803")
    answer(d, tmp_path, 3, "blue")
    d.follow("blue advance b2 0703; blue end")
    answer(d, tmp_path, 4, "red", lambda: d.follow("red move r4 0905"))
    d.drag("r3", "0101")
    d.click("End phase")
    verdict = judged(d, tmp_path)
    assert found(verdict) == [("gap", "warning"), ("2.1", "error")]
    kept = [EXAMPLE / f"{number}.vlog" for number in range(1, 5)]
    for log in kept if os.environ.get("VKIT_RECORD") else ():
        shutil.copy(tmp_path / log.name, log)
    assert lines(verdict) == lines(vkit.check(*kept, keep_going=True))


def test_a_gap_may_hold_the_end_of_a_phase_but_no_roll(d, tmp_path):
    d.follow("blue move b1 0604")
    answer(d, tmp_path, 2, "blue", lambda: d.follow("blue move b2 0603; blue end"))
    d.engine.say("Wait for it")
    answer(d, tmp_path, 3, "blue", lambda: d.follow("blue attack b2 vs r1 roll 3 5"))
    d.follow("blue end")
    assert found(judged(d, tmp_path)) == [("gap", "warning"), ("chain", "error")]


@pytest.mark.parametrize(
    ("before", "findings", "partial"),
    [
        (lambda d: d.drag("b1", "0604"), [], False),
        (lambda d: d.follow(APPROACH), [("gap", "warning")], False),
        (eliminated_by_hand, [("claim", "error")], False),
        (lambda d: d.follow(f"{APPROACH}; blue attack b2 vs r1 roll 3 5"), [], True),
    ],
    ids=["a move", "a phase", "an edit", "a roll"],
)
def test_what_came_before_the_first_log_is_judged(engine, tmp_path, before, findings, partial):
    d = Driver(engine, STARTER).begin()
    d.sit("blue")
    before(d)
    engine.begin_log(tmp_path / "1.vlog")
    d.click("End phase")
    verdict = judged(d, tmp_path)
    assert (found(verdict), verdict.partial) == (findings, partial)


def test_a_log_that_begins_within_a_later_move_goes_on_with_it(engine, tmp_path):
    d = Driver(engine, STARTER).begin()
    d.follow(f"{APPROACH}; blue attack b2 vs r1 roll 3 5; blue end; red move r4 0905")
    d.drag("r3", "0805", "0705")
    assert engine.properties("Moved_r3", piece=d.pieces["r3"]) == {"Moved_r3": "0"}
    engine.begin_log(tmp_path / "1.vlog")
    d.drag("r4", "0904")
    d.click("End phase")
    verdict = judged(d, tmp_path)
    assert (found(verdict), lines(verdict)) == ([], ["red move r4 0905 0904", "red end"])


def test_a_save_in_the_middle_of_a_result_goes_on_with_its_game(d, tmp_path):
    wrong_retreat(d)
    d.engine.end_log()
    verdict = vkit.check(tmp_path / "1.vlog")
    d.resume(verdict.state, tmp_path / "legal.vsav", tmp_path / "2.vlog", after=verdict)
    assert d.shown("Result").startswith("Red must first retreat r1")
    d.follow("red retreat r1 0803; blue advance b2 0703; blue end; red move r4 0905; red end")
    verdict = judged(d, tmp_path)
    assert (verdict.legal, verdict.partial, verdict.state) == (True, False, d.state)


def test_another_scenario_is_a_set_up_of_the_same_module(engine, tmp_path):
    d = Driver(engine, STARTER, scenario="dash").begin(tmp_path / "1.vlog")
    d.play_on(1, {side: STARTER.bots()["competent"]() for side in d.f.sides}, moves=30)
    verdict = judged(d, tmp_path)
    assert (verdict.setup, verdict.findings, verdict.notes, verdict.state) == (d.setup, (), (), d.state)


def test_what_the_module_cannot_count_is_shifted_by_hand(vassal, tmp_path):
    (rules := tmp_path / "fine.toml").write_text(
        'extends = "standard"\nassault = [{ rule = "9.9", times = 1.0001, shift = 1 }]\n', "utf-8"
    )
    vkit.build(STARTER, rules).write(module := tmp_path / "fine.vmod")
    with vassal(module) as engine:
        d = Driver(engine, STARTER, rules=rules).begin(tmp_path / "1.vlog")
        d.follow(APPROACH)
        d.choose("b2", "r1")
        assert d.shown("Odds").endswith("column -1. Count 9.9 by hand.")
        for _ in range(2):
            d.menu("Attack", "Shift a column right")
        assert d.shown("Column") == "+2"
        engine.rig([3, 5])
        d.click("Attack")
        [warning] = judged(d, tmp_path).findings
    assert warning.message.startswith("The table announced DR for `blue attack b2 vs r1 roll 3 5`, but")


def test_the_authors_own_images_on_a_grid_of_rows(vassal, tmp_path):
    """The referee has only the log, and its save opens in the module with the images."""
    (folder := tmp_path / "own").mkdir()
    PIL.Image.new("RGB", (700, 500), "tan").save(folder / "map.jpg")
    PIL.Image.new("RGB", (90, 90), "navy").save(folder / "guard $1.png")
    (folder / "game.toml").write_text(OWN, "utf-8")
    (folder / "terrain.csv").write_text(
        "hex,terrain\n" + "".join(f"{a}{n},open\n" for a in "ABCD" for n in (1, 2, 3)), "utf-8"
    )
    units = "007,$Turn$ <b>\\,solo,foot,4,4,2,A1,guard $1.png\nłan/2,,true,foot,1,1,2,D1,\n"
    (folder / "units.csv").write_text(f"id,name,side,type,attack,defence,move,hex,image\n{units}", "utf-8")
    game = vkit.game(folder)
    with open_module(vassal, game, tmp_path) as engine:
        d = Driver(engine, game).begin(tmp_path / "1.vlog")
        d.follow("solo move 007 c1; solo end")
        engine.end_log()
        verdict = vkit.check(tmp_path / "1.vlog")
        vkit.save(verdict.position, tmp_path / "own.vsav", after=verdict)
        engine.load(tmp_path / "own.vsav", "Ann", "Solo")
        d.join(tmp_path / "2.vlog").follow("solo attack 007 vs łan/2 roll 1; solo end")
        engine.screenshot(tmp_path / "own.png")
        verdict = judged(d, tmp_path)
    assert (verdict.findings, verdict.state.eliminated) == ((), {"łan/2"})


OWN = """
title = "L'œil & <co>"
sides = { solo = "#203060", true = "#e0a0a0" }
types = ["foot"]
turns.count = 2

[map]
terrain = ["open"]
shifted = "odd"
pointy = true
image = "map.jpg"
centres = { A1 = [150, 100], D3 = [571, 343] }

[table]
faces = 2
columns = "1:1 2:1"
rows = { 1 = "-- D|E", 2 = "-- --" }
meanings = { "--" = [], "D|E" = "eliminate defenders" }
"""
