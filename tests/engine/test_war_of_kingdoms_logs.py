"""Vassal records how people handle the module. `VKIT_RECORD=1` keeps the logs as fixtures and examples.

Otherwise each new log must get the same verdict as the one that is committed. What those verdicts must be
is in `tests/games/war_of_kingdoms/table/`, which needs no engine.
"""

import json
import os
import shutil
from base64 import b64decode, b64encode
from pathlib import Path
from zlib import crc32

import pytest

import vkit
from tests.engine.war_of_kingdoms import GAME, PLAYERS, Driver, open_module
from vkit.games.war_of_kingdoms.module.layout import DECKS, MAP, SEATS, SOLO
from vkit.games.war_of_kingdoms.module.setups import EMPTY
from vkit.vassal import logs

ROOT = Path(__file__).parents[2]
TABLE = ROOT / "tests" / "games" / "war_of_kingdoms" / "table"
EXAMPLES = ROOT / "examples" / "war-of-kingdoms"
SITUATIONS = {}


def situation(play):
    """Something done from the position of `skirmish.game`, with Ann at the mouse."""
    SITUATIONS[play.__name__.replace("_", "-")] = play
    return play


def correct(d: Driver, at: str, item: str) -> None:
    d.engine.choose(d.at(at), f"Correct by hand > {item}")


def do(d: Driver, lines: str) -> None:
    """Performs lines without asking the library, which may refuse them."""
    for move, outcome in map(d.parse, lines.split(";")):
        d.engine.rig([die for pool in outcome or () for die in pool])
        d.perform(move)


@situation
def several_drags(d):
    cavalry = d.at("D5")
    d.drag(cavalry, "D6", "J1")
    d.drag("D3", "D2")
    d.engine.drag(cavalry, *(n - 70 for n in d.point("A1")))  # misses the map
    d.drag(cavalry, "E5")
    d.drag("D2", "E2")
    do(d, "red attack E5 F4 roll 1 2 10 10 10 10 vs 1 9 9 9 9 9")


@situation
def two_at_once(d):
    d.engine.drag(d.at("D5"), *d.point("D6"), also=[d.at("D3")])
    d.press_end()


@situation
def making_way(d):
    """The bows are dropped on the cavalry, which then steps aside."""
    cavalry = d.at("D5")
    d.drag("D3", "D5")
    d.drag(cavalry, "D7")
    d.press_end()


@situation
def nothing_meant(d):
    engine, bows = d.engine, d.at("D3")
    engine.drag(bows, bows.x + 12, bows.y - 20)
    for at in ("D3", "F4", "A2", "I4"):
        d.drag(at, "E8", at)
    engine.say("Red cavalry at D5 attacks Blue pikes at F4: needs 9 or less, rolls 1 1 1 1 1 1: 6 hits.")
    engine.press("d10 pool", answers=["OK"])
    d.order(d.parse("red attack D3 F4")[0])
    engine.click(*d.point("D3"))
    for item in ("Strength -1", "Strength +1"):
        correct(d, "F4", item)
    for change in ("+1", "-1"):
        d.choose("Red gold", f"Correct by hand: {change}")
    engine.place("Wall", *d.point("E1"))
    correct(d, "E1", "Remove")
    swords = d.unit("north-3")
    engine.drag(swords, swords.x, swords.y + 190)
    card = d.unit("south-5")
    engine.drag(engine.decks()["south"], *d.point("A8"), MAP)
    engine.drag(d.at("A8"), card.x, card.y, card.map)
    d.drag("D5", "E5")
    d.sit("blue")
    d.drag("E5", "E6", "E5")
    d.sit("red")
    d.press_end()


@situation
def stacked_markers(d):
    d.follow("red fire-arrows D3 F4 roll 1 10 10 10 10 10")
    second = d.engine.place("Red fire", *d.point("F4"))
    d.follow("red end")
    d.engine.drag(second, *d.point("G1"))
    d.engine.drag(second, *d.point("F4"))
    d.follow("blue move F4 G4; blue end")


@situation
def shifted_deployment(d):
    swords, spears = d.unit("north-3"), d.unit("north-4")
    d.drag(spears, "B5")
    d.engine.drag(spears, spears.x, spears.y)
    d.drag(swords, "C4", "C5")
    d.drag(spears, "C4")
    do(d, "red attack D3 F4 roll 1 10 10 10 10 10; red move C5 D6")


@situation
def undo(d):
    d.drag("D3", "J1")
    d.engine.undo()
    do(d, "red move D3 D2; red build D2 wall E2")
    d.engine.undo()
    d.engine.click(*d.point("E3"))
    d.press_end()


@situation
def repeated_undo(d):
    do(d, "red deploy north-3 C4; red move C4 C1; red move D3 D1; red build D1 wall E1")
    for _ in range(5):
        d.engine.undo()
    for _ in range(2):
        d.drag("D5", "J8")
        d.engine.undo()
    d.agree()
    do(d, "red move D5 E5; red attack E5 F4 roll 1 2 10 10 10 10 vs 1 9 9 9 9 9")


@situation
def undo_after_dice(d):
    do(d, "red attack D3 F4 roll 10 10 10 9 9 8")
    d.engine.undo()
    d.engine.rig([1, 2, 3, 4, 5, 5])
    d.engine.click(*d.point("F4"))


@situation
def undo_after_draw(d):
    d.engine.rig([1])
    d.press_end()
    d.engine.undo()
    d.agree()
    d.follow("red end; blue draw south-4")


@situation
def other_side_dragged(d):
    d.sit("blue")
    d.drag("D5", "D8")
    d.sit("red")
    d.press_end()


@situation
def out_of_turn(d):
    d.sit("blue")
    d.drag("F6", "F7")


@situation
def other_side_as_solo(d):
    d.press_end()
    d.engine.sit(PLAYERS["red"], SOLO)
    d.press_end()


@situation
def edited_strength(d):
    correct(d, "F4", "Strength -1")
    do(d, "red attack D3 F4 roll 1 10 10 10 10 10")


@situation
def edited_gold(d):
    d.choose("Red gold", "Correct by hand: set", answers=["30"])
    d.press_end()


@situation
def edited_dice(d):
    d.choose("Red dice", "Set the next roll by hand", answers=["1, 1, 1, 2, 2, 10"])
    do(d, "red attack D3 F4")


@situation
def reused_roll(d):
    d.follow("red attack D3 F4 roll 1 1 2 10 10 10")
    d.choose("Red dice", "Keep these dice for the next roll")
    do(d, "red move D5 E6; red attack E6 F6")


@situation
def removed_piece(d):
    correct(d, "F6", "Remove")
    d.press_end()


@situation
def raised_from_the_dead(d):
    d.follow("red move D5 E5; red attack E5 F4 roll 1 1 1 1 1 1 vs 9 9 9 9 9 9; red end")
    d.sit("blue")
    d.engine.drag(d.engine.decks()["Fallen"], *d.point("G4"), MAP)
    d.press_end()


@situation
def turn_given_back(d):
    d.press_end()
    d.choose("Status", "Correct by hand: give the turn back")
    d.drag("D3", "D2")


@situation
def chosen_unit(d):
    slot = d.unit("north-4")
    d.engine.drag(d.engine.decks()["north"], slot.x, slot.y + 92, MAP)
    d.press_end()


def shift_top_card(d: Driver, source: str, target: str) -> None:
    deck = next(one for one in d.engine.pieces(CurrentMap=DECKS) if one.deck == target)
    d.engine.drag(d.engine.decks()[source], deck.x, deck.y, DECKS)


@situation
def thinned_deck(d):
    shift_top_card(d, "north", "south")
    d.press_end()


@situation
def fallen_unit_in_its_deck(d):
    d.follow("red move D5 E5; red attack E5 F4 roll 1 1 1 1 1 1 vs 9 9 9 9 9 9; red end")
    d.sit("blue")
    shift_top_card(d, "Fallen", "south")


@situation
def cancelled_dice(d):
    d.choose("Red dice", "Set the next roll by hand", answers=["Cancel"])
    do(d, "red attack D3 F4 roll 1 10 10 10 10 10")


@situation
def replaced_structure(d):
    correct(d, "A2", "Remove")
    d.engine.place("Red village", *d.point("A2"))
    d.press_end()


@situation
def renewed_structure(d):
    d.follow("red build D3 wall D4; red end; blue move F4 E4")
    d.follow("blue attack E4 D4 roll 1 10 10 10 10 10; blue end")
    d.sit("red")
    correct(d, "D4", "Remove")
    d.engine.place("Wall", *d.point("D4"))
    d.press_end()


@situation
def new_password(d):
    d.engine.call("sit", player=PLAYERS["red"], password="another secret", side=SOLO)
    d.drag("D5", "E5")
    d.press_end()


@situation
def seat_left_for_solo(d):
    """Ann plays on as Solo, and Bob takes the seat that she left."""
    d.engine.sit(PLAYERS["red"], SOLO)
    d.press_end()
    d.sit("blue")
    d.press_end()
    d.engine.sit(PLAYERS["blue"], SEATS["red"])
    d.press_end()


@situation
def resignation_taken_back(d):
    do(d, "red resign")
    d.choose("Status", "Correct by hand: reopen the game")
    d.press_end()


@situation
def acted_twice(d):
    d.follow("red attack D3 F4 roll 1 10 10 10 10 10")
    correct(d, "D3", "Acted, or not")
    do(d, "red attack D3 F4 roll 2 10 10 10 10 10")


@situation
def three_slips(d):
    do(d, "red move D5 E5; red move D3 J2; red attack E5 F4 roll 1 2 10 10 10 10 vs 1 9 9 9 9 9; red end")
    d.sit("blue")
    d.choose("Blue gold", "Correct by hand: +1")
    do(d, "blue move F6 F8; blue end; red move J2 J1; red deploy north-3 C4; red end; blue end")


@situation
def long_ride(d):
    d.follow("red move D5 J1; blue resign")


def keep(fresh: list[Path], kept: list[Path]) -> None:
    if os.environ.get("VKIT_RECORD"):
        for source, target in zip(fresh, kept, strict=True):
            target.parent.mkdir(exist_ok=True)
            shutil.copy(source, target)
    assert summary(fresh) == summary(kept)


def summary(files: list[Path]):
    try:
        verdict = vkit.check(*files, keep_going=True)
    except vkit.InputError as error:
        return error.cause
    return [(found.rule, found.step) for found in verdict.findings], len(verdict.history), verdict.state.turn


@pytest.fixture(scope="module")
def position():
    return vkit.check(TABLE / "skirmish.game").position


@pytest.fixture(scope="module")
def engine(vassal, position, tmp_path_factory):
    """It paints, as a player's does: painting changes the state of layers without logging that."""
    return open_module(vassal, position.setup, tmp_path_factory.mktemp("small"), paint=True)


@pytest.fixture
def driver(engine, position, request):
    engine.seed(crc32(request.node.name.encode()))  # so that each game has an id of its own
    return Driver(engine, position.setup)


@pytest.mark.parametrize("name", SITUATIONS)
def test_situation(name, driver, position, tmp_path):
    driver.resume(position.state, log := tmp_path / f"{name}.vlog").sit("red")
    SITUATIONS[name](driver)
    driver.engine.end_log()
    keep([log], [TABLE / "logs" / log.name])


def test_play_resumes_from_the_last_legal_position(driver, tmp_path):
    driver.resume(vkit.check(TABLE / "logs" / "three-slips.vlog").state, log := tmp_path / "resumed.vlog")
    driver.follow("red move D3 E3; red attack E5 F4 roll 1 2 10 10 10 10 vs 1 9 9 9 9 9; red end; blue end")
    driver.engine.end_log()
    keep([log], [TABLE / "logs" / log.name])


def test_one_person_plays_both_sides(driver, tmp_path):
    driver.engine.new_game(PLAYERS["red"], SOLO, setup=EMPTY)
    driver.engine.begin_log(log := tmp_path / "solo.vlog")
    driver.sit = lambda side: None
    driver.choose_faction("red")
    driver.choose_faction("blue")
    driver.follow("red place capital B4; red end; blue place capital I4; blue end")
    driver.follow("red draw north-1 north-2; red end; blue draw south-1 south-2; blue end")
    driver.engine.end_log()
    keep([log], [TABLE / "logs" / log.name])


def test_a_deck_is_thinned_before_the_first_log(driver, tmp_path):
    shift_top_card(driver.begin(), "north", "south")
    driver.engine.begin_log(log := tmp_path / "thinned-at-the-start.vlog")
    driver.follow("red place capital B4; red end")
    driver.engine.end_log()
    keep([log], [TABLE / "logs" / log.name])


@pytest.mark.parametrize("name", ["later-layout", "later-ruleset"])
def test_a_log_from_a_later_vkit(name, driver, position, tmp_path):
    vkit.save(position, save := tmp_path / "later.vsav")
    table = logs.Table((read := logs.read_log(save)).opening)
    if name == "later-layout":
        table.properties["vkitLayout"] = "99"
    else:
        setup = json.loads(b64decode(table.properties["vkitSetup"])) | {"rules": "third", "custom": False}
        table.properties["vkitSetup"] = b64encode(json.dumps(setup).encode()).decode()
    logs.write_save(save, table.position(), read.metadata)
    driver.receive("red", save)
    driver.engine.begin_log(log := tmp_path / f"{name}.vlog")
    driver.drag("D5", "E5")
    driver.engine.end_log()
    keep([log], [TABLE / "logs" / log.name])


def test_a_game_by_email(driver, tmp_path):
    d, engine = driver, driver.engine
    sent = [tmp_path / f"{number}-{side}.vlog" for number, side in enumerate(["red", "blue"] * 3, 1)]

    def answer(number: int, log: Path, lines: str, replay=None, before=lambda: None) -> None:
        """With `replay`, the player is recording already while stepping through the opponent's log."""
        d.receive("red" if number % 2 else "blue", sent[number - 2])
        if replay:
            engine.begin_log(log)
            replay()
        else:
            engine.step()
            before()
            engine.begin_log(log)
        if number == 2:
            d.choose_faction("blue")
        engine.chat()
        d.follow(lines) if lines else d.press_end()
        engine.end_log()

    def watch_twice() -> None:
        engine.step()
        for _ in range(2):
            engine.undo()
        engine.step()

    def cheat() -> None:
        d.drag("F4", "D1")
        correct(d, "D1", "Strength -1")

    def tidy() -> None:
        d.drag("F4", "F5", "F4")

    engine.new_game(PLAYERS["red"], SEATS["red"], setup=EMPTY)
    engine.begin_log(sent[0])
    d.seated = "red"
    d.choose_faction("red")
    d.follow("red place capital C4; red place village A4")
    d.drag("C4", "A1", "C4")
    d.follow("red end")
    engine.end_log()
    answer(2, sent[1], "blue place capital H4; blue place barracks J4; blue end")
    answer(3, sent[2], "red draw north-1 north-2; red deploy north-1 D4; red deploy north-2 D3; red end")
    muster = "blue draw south-1 south-2; blue deploy south-1 G4; blue deploy south-2 G5; blue end"
    answer(4, sent[3], muster, replay=engine.step)
    answer(5, sent[4], "red move D4 F4; red attack F4 G4 roll 1 2 10 10 10 10 vs 1 9 9 9 9 9; red end")
    answer(6, changed := tmp_path / "6-changed.vlog", "", before=cheat)
    answer(6, tidied := tmp_path / "6-tidied.vlog", "", before=tidy)
    answer(6, sent[5], "blue attack G5 F4 roll 1 10 10 10 10 10 vs 9 9 9 9 9; blue end", replay=watch_twice)
    kept = [TABLE / "logs" / "email" / log.name for log in sent]
    keep(sent, kept)
    for last in (changed, tidied):
        keep([*sent[:5], last], [*kept[:5], TABLE / "logs" / last.name])


def test_trifles_between_logs(driver, tmp_path):
    """Before each recording begins, something is done that is nothing to the rules."""
    d, engine = driver, driver.engine
    sent = [tmp_path / f"{number}.vlog" for number in range(1, 5)]

    def answer(number: int, side: str, trifle) -> None:
        engine.end_log()
        d.receive(side, sent[number - 2])
        engine.step()
        trifle()
        engine.begin_log(sent[number - 1])
        engine.chat()

    engine.new_game(PLAYERS["red"], SEATS["red"], setup=EMPTY)
    engine.begin_log(sent[0])
    d.seated = "red"
    d.choose_faction("red")
    d.follow("red place capital C4; red end")
    answer(2, "blue", lambda: d.choose_faction("blue"))
    d.follow("blue place capital H4; blue end; red draw north-1 north-2; red deploy north-1 D4; red end")
    d.follow("blue draw south-1 south-2; blue end")
    answer(3, "red", lambda: engine.place("Wall", *(n - 70 for n in d.point("A1"))))
    d.drag("D4", "E4")
    answer(4, "red", lambda: engine.drag(bows := d.unit("north-2"), bows.x, bows.y + 190))
    d.drag("E4", "F4")
    engine.end_log()
    keep(sent, [TABLE / "logs" / "trifles" / log.name for log in sent])


def test_a_drag_is_watched_again_while_recording(driver, position, tmp_path):
    """The second time Vassal writes the drag without the unit's mark for having moved."""
    d, engine = driver, driver.engine
    sent = [tmp_path / f"{number}.vlog" for number in range(1, 4)]
    d.resume(position.state, sent[0])
    do(d, "red move D5 E5; red end")
    engine.end_log()
    d.receive("blue", sent[0])
    engine.begin_log(sent[1])
    engine.step(1)
    engine.undo()
    engine.step()
    d.press_end()
    engine.end_log()
    d.receive("red", sent[1])
    engine.step()
    engine.begin_log(sent[2])
    d.drag("E5", "E6")
    engine.end_log()
    keep(sent, [TABLE / "logs" / "watched-again" / log.name for log in sent])


def test_the_examples(vassal, tmp_path):
    setup = GAME.setup(red="wei", blue="wu")
    whole, short = tmp_path / "whole-game.vlog", tmp_path / "illegal-move.vlog"
    with open_module(vassal, setup, tmp_path) as engine:
        engine.seed(1)
        driver = Driver(engine, setup).begin(short)
        driver.follow(
            "red place capital C6; red place village A5; red place forge E7; red end;"
            "blue place capital P7; blue place village R6; blue place stables N8; blue end;"
            "red draw wei-01 wei-09 wei-17 wei-25; red deploy wei-01 D5; red deploy wei-17 D6; red end;"
            "blue draw wu-02 wu-10 wu-18 wu-26; blue deploy wu-02 O7; blue end; red move D5 H6"
        )
        do(driver, "red move D6 K6; red end")
        engine.end_log()
        engine.seed(2)
        driver = Driver(engine, setup).begin(whole)
        for move in driver.bot_moves(seed=2, turns=100):
            driver.play(move)
        engine.end_log()
    assert vkit.check(whole).legal
    assert driver.state.winner
    keep([short], [EXAMPLES / short.name])
    if os.environ.get("VKIT_RECORD"):  # the bot's game changes whenever the bot is tuned
        keep([whole], [EXAMPLES / whole.name])
