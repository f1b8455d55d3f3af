"""Records the logs that `tests/games/rolling_ranch/table` judges, and resumes written saves."""

import json
import re
from pathlib import Path

import pytest

import vkit
from tests.engine.rolling_ranch import Game, Ranch, same_as_kept

DATA = Path(__file__).resolve().parents[1] / "games/rolling_ranch/table/data"
PLAYERS = "ann bob"


@pytest.fixture(scope="module")
def engine(vassal, tmp_path_factory):
    path = tmp_path_factory.mktemp("ranch") / "ranch.vmod"
    vkit.build("rolling-ranch", players=PLAYERS).write(path)
    return vassal(path)


def begin(engine, log, side="ann", seed=1):
    engine.seed(seed)
    engine.new_game("Ann", side)
    engine.begin_log(log)
    return Ranch(engine)


def first_round(ranch):
    """A chicken in a4 for ann, and two wood boxes of barn 1 for bob."""
    ranch.join("ann", "bob")
    ranch.roll(6, 4)
    ranch.sit("ann").click("ann", "a4")
    ranch.sit("bob").click("bob", "barn1 wood")
    ranch.click("bob", "barn1 wood")
    ranch.done("bob")


def untidy(ranch):
    engine = ranch.engine
    engine.say("Hello! * Round 1: Ann rolls blue 1 (pig) and yellow 1 (chicken).")
    engine.press("Roll", answers=["OK"])  # too early
    engine.drag(engine.decks()["Missions"], 700, 300)
    for x in (900, 200):
        engine.drag(ranch.card("ann"), x, 500)
    ranch.sit("bob").click("ann", "Button", "OK")  # the wrong sheet
    ranch.join("bob")
    ranch.roll(6, 4)
    ranch.click("ann", "a4")  # the wrong sheet again
    ranch.click("bob", "barn1 wood")
    ranch.sit("ann").click("ann", "b5")  # not lit
    ranch.choose("ann", "c6", "Choose what to draw...", "Cancel")
    engine.place("Cow", 200, 700)  # beside the sheets
    ranch.drop("ann", "Chicken", "barn1 wood")
    ranch.drop("ann", "Chicken", "a4", off=(25, 20))
    ranch.drop("ann", "Cow", "a4")  # taken
    ranch.sit("bob").click("bob", "barn1 wood")
    ranch.click("bob", "barn2 nail")
    ranch.roll(6, 3)
    ranch.click("bob", "greenhouse1 wood")
    ranch.click("bob", "greenhouse2 wood")
    engine.undo()
    engine.undo()
    ranch.click("bob", "warehouse1 wood")
    ranch.click("bob", "barn1 nail")
    ranch.sit("ann").click("ann", "c6")
    engine.undo()
    ranch.click("ann", "a3")
    engine.say("Nice barn")
    ranch.sit("bob").click("bob", "c2", "Build barn 1, choosing wood")
    ranch.click("bob", "warehouse2 wood")
    ranch.roll(1, 1)
    for item in ("the dice", "barn 1", "the dice", "barn 1", "the dice"):
        building = "greenhouse1" if item == "the dice" else "warehouse1"
        ranch.choose("bob", f"{building} wood", f"Cross a box with {item}")


def second_chances(ranch):
    ranch.join("ann")
    ranch.engine.undo()
    ranch.join("ann", "bob")
    ranch.roll(2, 2)
    ranch.engine.undo()
    ranch.roll(3, 5)
    ranch.click("bob", "b5")


def for_another(ranch):
    first_round(ranch)
    ranch.roll(3, 5)
    ranch.drop("ann", "Cow", "b5")


def changed_sides(ranch):
    ranch.join("ann")
    ranch.engine.sit("Ann", "bob")
    ranch.click("bob")
    ranch.engine.sit("Ann", "ann")
    ranch.sit("bob").roll(6, 4)
    ranch.click("bob", "a4")


def turned_die(ranch):
    first_round(ranch)
    ranch.roll(3, 5)
    ranch.engine.choose(ranch.pieces["Yellow die"], "By hand > Turn to 4")
    ranch.click("bob", "a4")


def reused_roll(ranch):
    first_round(ranch)
    ranch.sit("ann").choose("ann", "Button", "By hand > Take this round again")
    ranch.click("ann", "c4")


def rubbed_out(ranch):
    first_round(ranch)
    ranch.roll(3, 5)
    ranch.click("bob", "b5")
    ranch.sit("ann").choose("ann", "a4", "By hand > Rub out")
    ranch.click("ann", "b3")


def many_slips(ranch):
    first_round(ranch)
    ranch.roll(3, 5)
    ranch.drop("bob", "Pig", "b5")
    ranch.sit("ann").click("ann", "b3")
    ranch.roll(2, 4)
    ranch.choose("ann", "Button", "By hand > Pass")
    ranch.sit("bob").choose("bob", "barn1 wood", "By hand > Rub out a cross")
    ranch.click("bob", "a4")
    ranch.roll(3, 5)
    ranch.click("bob", "b3")
    ranch.choose("bob", "Button", "By hand > Add a point")
    ranch.engine.rig([3, 5])
    ranch.engine.choose(ranch.pieces["Roll button"], "By hand > Roll without waiting")
    for _ in range(3):
        ranch.choose("bob", "greenhouse1 wood", "By hand > Cross a box")
    ranch.sit("ann").click("ann", "b5")
    ranch.choose("ann", "e4", "By hand > Draw anything...", "Build greenhouse 2")
    ranch.roll(6, 4)
    ranch.choose("ann", "warehouse1 uses", "By hand > Cross a use")
    ranch.click("ann", "c4")
    ranch.sit("bob").click("bob", "c4")
    ranch.roll(6, 4)
    ranch.engine.choose(ranch.card("bob"), "By hand > Put back")
    ranch.join("bob")
    ranch.click("bob", "f4")
    ranch.sit("ann").click("ann", "f4")
    ranch.roll(6, 4)


def slips_on_one_sheet(ranch):
    first_round(ranch)
    ranch.sit("ann").choose("ann", "e4", "By hand > Draw anything...", "Build greenhouse 2")
    ranch.choose("ann", "Button", "By hand > Add a point")
    ranch.roll(3, 5)
    ranch.click("ann", "b3")
    ranch.choose("ann", "Button", "By hand > Add a point")


def early_reveal(ranch):
    first_round(ranch)
    ranch.engine.choose(ranch.card("bob"), "Reveal")


def forced_reveal(ranch):
    first_round(ranch)
    ranch.engine.sit("Ann", "Hot seat")
    ranch.engine.choose(ranch.card("bob"), "Reveal")


def peek(ranch):
    forced_reveal(ranch)
    ranch.engine.undo()


def evicted(ranch):
    ranch.join("bob", "ann")
    ranch.engine.choose(ranch.card("bob"), "By hand > Put back")


def comes_after_all(ranch):
    ranch.join("ann")
    ranch.choose("bob", "Button", "By hand > Play without this seat")
    ranch.roll(6, 4)
    ranch.click("ann", "a4")
    ranch.join("bob")
    ranch.click("bob", "c6")
    ranch.roll(3, 5)


def comes_too_late(ranch):
    ranch.join("ann")
    ranch.choose("bob", "Button", "By hand > Play without this seat")
    ranch.roll(6, 4)
    ranch.click("ann", "a4")
    ranch.roll(3, 5)
    ranch.sit("bob").click("bob", "Button", "OK")
    assert "Players join before the second roll" in ranch.engine.prompts[-1]


@pytest.mark.parametrize(
    "play",
    [
        untidy,
        second_chances,
        for_another,
        changed_sides,
        turned_die,
        reused_roll,
        rubbed_out,
        many_slips,
        slips_on_one_sheet,
        early_reveal,
        forced_reveal,
        peek,
        evicted,
        comes_after_all,
        comes_too_late,
    ],
)
def test_a_situation_is_recorded_again(engine, tmp_path, play):
    name = f"{play.__name__.replace('_', '-')}.vlog"
    play(begin(engine, tmp_path / name))
    engine.end_log()
    same_as_kept(tmp_path / name, DATA / name)


def test_a_game_by_email_is_recorded_again(engine, tmp_path):
    def answer(last, name, player, before_recording=lambda ranch: None):
        engine.load(tmp_path / last, player.title(), player)
        engine.step()
        before_recording(ranch := Ranch(engine))
        engine.begin_log(tmp_path / name)
        return ranch

    ranch = begin(engine, tmp_path / "1-ann.vlog")
    ranch.click("ann")
    ranch.roll(6, 4)
    ranch.click("ann", "a4")
    engine.end_log()

    engine.load(tmp_path / "1-ann.vlog", "Bob", "bob")
    engine.begin_log(tmp_path / "2-bob-watches-again.vlog")
    engine.step()
    engine.undo()
    engine.step()
    Ranch(engine).click("bob")
    engine.end_log()
    answer("2-bob-watches-again.vlog", "3-ann-misses-a-step.vlog", "ann").engine.say("Where is my chicken?")
    engine.end_log()

    engine.load(tmp_path / "1-ann.vlog", "Bob", "bob")
    engine.begin_log(tmp_path / "2-bob.vlog")  # before replaying
    engine.step()
    ranch = Ranch(engine)
    ranch.click("bob")
    ranch.click("bob", "c6")
    ranch.roll(6, 3)
    ranch.click("bob", "barn1 wood")  # he sends the log in the middle of a collection
    engine.end_log()

    ranch = answer("2-bob.vlog", "3-ann.vlog", "ann")
    ranch.click("ann", "a3")
    engine.end_log()

    ranch = answer("3-ann.vlog", "4-bob.vlog", "bob")
    ranch.click("bob", "barn1 wood")
    ranch.click("bob", "barn1 nail")
    ranch.click("bob", "c2", "Build barn 1, choosing chicken")
    ranch.roll(5, 5)
    ranch.click("bob", "b5", "Rescue a cow")
    ranch.click("bob", "d1", "Rescue a chicken with barn 1")
    engine.end_log()

    ranch = answer(
        "4-bob.vlog",
        "5-ann.vlog",
        "ann",
        lambda it: it.choose("ann", "b5", "Choose what to draw...", "Cancel"),
    )
    ranch.click("ann", "b5", "Rescue a cow")
    engine.end_log()

    ranch = answer(
        "2-bob.vlog", "3-ann-changed.vlog", "ann", lambda it: it.choose("bob", "c6", "By hand > Rub out")
    )
    ranch.click("ann", "a3")
    engine.end_log()

    def draw_again(ranch):
        engine.choose(ranch.card("ann"), "By hand > Put back")
        ranch.click("ann")

    answer("2-bob.vlog", "3-ann-drew-again.vlog", "ann", draw_again).click("ann", "a3")
    engine.end_log()

    for log in tmp_path.glob("*.vlog"):
        same_as_kept(log, DATA / ("email" if log.name.count("-") == 1 else "") / log.name)


def test_play_resumes_from_the_last_legal_position(engine, tmp_path):
    vkit.save(vkit.check(DATA / "rubbed-out.vlog", secrets=True).position, tmp_path / "legal.vsav")
    engine.load(tmp_path / "legal.vsav", "Ann", "ann")
    ranch = Ranch(engine)
    assert ranch.shown("ann", "Mark_a4", "Score", "Status") == ["1", "1", "to act"]
    assert ranch.shown("bob", "Crossed_barn1_wood", "Score", "Status") == ["2", "1", "ready"]
    assert ranch.card("ann")["Obscured"] == "false"
    assert ranch.card("bob")["Obscured"] == "true"
    engine.begin_log(tmp_path / "resumed.vlog")
    ranch.click("ann", "b3")
    ranch.roll(2, 2)
    engine.end_log()
    same_as_kept(tmp_path / "resumed.vlog", DATA / "resumed.vlog")


BUILT = """game: rolling-ranch
players: ann bob
given round 9
given roll 4 4
given ann mission 3
given bob mission 9
given ann barn1 c2 wood
given ann barn2 c3 animal
given ann warehouse1 d1 used 1
given ann warehouse2 d2 new
given ann pig a4 e4 e5
given bob barn1 b1 chicken used
given bob barn2 b3 nail
given bob boxes greenhouse1 wood wood wood nail nail
given bob acted
"""


def test_a_save_in_the_middle_of_a_round_offers_what_the_rules_do(engine, tmp_path):
    (tmp_path / "built.game").write_text(BUILT, "utf-8")
    position = vkit.check(tmp_path / "built.game").position
    vkit.save(position, tmp_path / "built.vsav")
    engine.load(tmp_path / "built.vsav", "Ann", "ann")
    ranch = Ranch(engine)
    offers = ("BonusWood", "BonusChicken", "BonusNail", "BonusAnimal", "Ready_warehouse1", "Ready_warehouse2")
    assert ranch.shown("ann", *offers, "Status") == ["2", "0", "0", "1", "1", "0", "to act"]
    assert ranch.shown("bob", *offers, "Status") == ["0", "0", "1", "0", "0", "0", "to build"]
    engine.begin_log(tmp_path / "rest.vlog")
    game = Game(ranch, position, seed=5)
    game.play()
    engine.end_log()
    verdict = vkit.check(tmp_path / "rest.vlog")
    assert (verdict.findings, verdict.finished) == ((), True)
    assert verdict.state.ranches == game.position.state.ranches


def test_a_save_of_a_finished_game_shows_the_missions_and_the_winner(engine, tmp_path):
    spaces = " ".join(space.name for space in vkit.start("rolling-ranch").state.match.sheet.spaces)
    head = BUILT.partition("given ann barn1")[0]
    (tmp_path / "over.game").write_text(
        f"{head}given ann acted\ngiven bob acted\ngiven bob cow {spaces}\n", "utf-8"
    )
    verdict = vkit.check(tmp_path / "over.game")
    vkit.save(verdict.position, tmp_path / "over.vsav")
    engine.load(tmp_path / "over.vsav", "Ann", "ann")
    total = str(verdict.to_json()["scores"]["bob"]["total"])
    assert Ranch(engine).shown("bob", "Mission", "Goals", "Score", "Status") == ["9", "6", total, "WINS"]


def test_players_of_a_record_without_missions_take_them_at_the_table(engine, tmp_path):
    position = vkit.start("rolling-ranch", players=PLAYERS)
    for line in ("roll 6 4", "ann rescue chicken a4", "bob rescue pig c6", "roll 3 5", "ann rescue cow b5"):
        position = position.play(line)
    vkit.save(position, tmp_path / "typed.vsav")
    engine.load(tmp_path / "typed.vsav", "Ann", "ann")
    engine.begin_log(tmp_path / "rest.vlog")
    ranch = Ranch(engine)
    ranch.join("ann", "bob")
    assert ranch.shown("ann", "Status") + ranch.shown("bob", "Status") == ["ready", "to act"]
    ranch.click("bob", "b3")
    ranch.roll()
    engine.end_log()
    verdict = vkit.check(tmp_path / "rest.vlog", secrets=True)
    assert (verdict.findings, verdict.state.round, len(verdict.history)) == ((), 3, 4)


def test_no_output_depends_on_the_missions_that_were_dealt(engine, vkit, tmp_path):
    log, save, page = (tmp_path / name for name in ("game.vlog", "game.vsav", "game.html"))
    deals, outputs = set(), []
    for seed in (1, 2):
        ranch = begin(engine, log, seed=seed)
        ranch.join("ann")
        engine.undo()
        slips_on_one_sheet(ranch)
        deals |= {ranch.card(player)["Card"] for player in ("ann", "bob")}
        engine.end_log()
        engine.save(save)
        calls = [
            ("check", log, "--keep-going", "--explain"),
            ("check", log, "--keep-going", "--explain", "--json"),
            ("check", save, "--explain"),
            ("transcribe", log),
            ("moves", log),
            ("log", log),
            ("log", save),
            ("replay", log, "--keep-going", "-o", page),
        ]
        texts = [*(vkit(*call).stdout for call in calls), page.read_text("utf-8")]
        findings = json.loads(texts[1])["findings"]  # an id is a digest of the whole log
        outputs.append([re.sub("|".join(one["id"] for one in findings), "", text) for text in texts])
    assert len(deals) == 4
    assert all(outputs[0]) and outputs[0] == outputs[1]
