"""The Rolling Ranch module as its players meet it."""

import pytest

import vkit
from tests.engine.rolling_ranch import Game, Ranch


@pytest.fixture
def table(vassal, tmp_path):
    """Opens a module with these options, and begins a game and its log."""
    engines = []

    def begin(person, side, **options):
        vkit.build("rolling-ranch", **options).write(tmp_path / "ranch.vmod")
        engines.append(engine := vassal(tmp_path / "ranch.vmod"))
        assert all(slot["built"] for slot in engine.slots())
        engine.new_game(person, side)
        engine.begin_log(tmp_path / "game.vlog")
        return engine, Ranch(engine)

    yield begin
    for engine in engines:
        engine.close()


def test_twenty_players_hold_twenty_missions_and_play(table, tmp_path):
    engine, ranch = table("P1", "Player 1", players=20)
    game = Game(ranch, vkit.start("rolling-ranch", players=20), seed=1)
    for _ in range(3):  # an onlooker's cards go back, and must not stay hers
        engine.sit("Olga", "<observer>")
        engine.drag(engine.decks()["Missions"], 700, 300)
    ranch.sit("p17").click("p1", "Button", "OK")
    assert "your side is Player 17. The button Find a sheet goes" in engine.prompts[-1]
    game.join()
    for player in game.match.players:
        ranch.sit(player)
        seen = engine.pieces("Holder", Role="mission", Obscured="false")
        assert [card["Holder"] for card in seen] == [ranch.seats[player]]
    game.play(rounds=2)
    engine.screenshot(tmp_path / "screen.png")
    engine.end_log()
    verdict = vkit.check(tmp_path / "game.vlog", secrets=True)
    assert sorted(ranch.mission for ranch in verdict.state.ranches) == list(range(1, 21))
    assert (verdict.findings, verdict.state) == ((), game.position.state)


def test_free_seats_take_no_part_and_their_game_resumes_in_the_same_module(table, tmp_path):
    engine, ranch = table("P2", "Player 2", players=4)
    ranch.join("p2")
    ranch.roll(6, 4)
    ranch.click("p2", "a4")
    ranch.join("p4")
    assert ranch.shown("p4", "Name", "Status") == ["P4", "to act"]
    ranch.click("p4", "c6")
    ranch.roll(3, 5)
    ranch.sit("p1").click("p1", "Button", "OK")
    assert "before the second roll" in engine.prompts[-1]
    engine.end_log()
    verdict = vkit.check(tmp_path / "game.vlog", secrets=True)
    assert (verdict.findings, verdict.notes) == ((), ("At the table, p2 is P2, p4 is P4.",))
    assert list(verdict.to_json()["scores"]) == ["p2", "p4"]

    vkit.save(verdict.position, tmp_path / "two.vsav")
    engine.load(tmp_path / "two.vsav", "P2", "Player 2")
    engine.begin_log(tmp_path / "rest.vlog")
    game = Game(Ranch(engine), verdict.position, seed=1)
    game.play(rounds=4)
    engine.end_log()
    rest = vkit.check(tmp_path / "rest.vlog", secrets=True)
    assert (rest.findings, rest.state) == ((), game.position.state)


def test_the_table_waits_for_named_players_and_keeps_their_secrets(table, tmp_path):
    engine, ranch = table("Ann", "ann", players="ann bob cat")
    ranch.join("ann")
    ranch.roll(6, 4)
    assert ranch.shown("ann", "Prompt") == [
        "Click a lit space: a chicken in a 4 or a pig in a 6. Or lit boxes: 2 wood and 1 nail. "
    ]
    ranch.click("ann", "a4")
    engine.press("Roll", answers=["OK"])
    assert "The round still waits for bob, cat." in engine.prompts[-1]
    assert (ranch.card("ann")["Obscured"], engine.menu(ranch.card("ann")).count("Reveal")) == ("false", 1)

    ranch.join("bob")
    assert (ranch.card("ann")["Obscured"], engine.menu(ranch.card("ann")).count("Reveal")) == ("true", 0)
    assert engine.menu(ranch.piece("ann", "c6")) == ["By hand > Draw anything..."]
    ranch.click("bob", "c6")
    ranch.choose("cat", "Button", "By hand > Play without this seat")
    assert ranch.roll(3, 5) == ["3", "5"]
    assert not any("mission" in line.replace("takes a mission", "") for line in engine.chat())
    engine.end_log()
    verdict = vkit.check(tmp_path / "game.vlog")
    assert (verdict.findings, list(verdict.to_json()["scores"])) == ((), ["ann", "bob"])


def test_the_chat_warns_of_a_mark_that_the_rules_do_not_give(table):
    engine, ranch = table("Ann", "ann", players="ann")

    def warning(act, *arguments):
        act("ann", *arguments)
        said = [line for line in engine.chat() if line.startswith("* But ")]
        engine.undo()
        return said

    ranch.join("ann")
    assert warning(ranch.drop, "Pig", "b5") == ["* But the dice have not been rolled (R2.1)."]
    ranch.roll(6, 4)
    wrong = ["* But the dice give a chicken in a 4 or a pig in a 6 (R2.3)."]
    assert warning(ranch.drop, "Chicken", "b5") == warning(ranch.drop, "Cow", "a4") == wrong
    assert warning(ranch.choose, "b5", "By hand > Draw anything...", "Draw a pig") == wrong
    assert warning(ranch.drop, "Chicken", "a4") == []
    assert warning(ranch.drop, "Greenhouse 1", "a4") == ["* But that building is not due (R4.2)."]
    ranch.click("ann", "a4")
    assert warning(ranch.drop, "Pig", "c6") == ["* But a player has one action a round (R2.2)."]
    crossed = warning(ranch.choose, "barn1 wood", "By hand > Cross a box")
    assert crossed == ["* But this round gives no more wood (R2.4)."]


def test_a_card_that_was_put_back_is_secret_from_its_first_holder(table, tmp_path):
    engine, ranch = table("Ann", "ann", players="ann bob")
    ranch.join("ann")
    first = ranch.card("ann")["Card"]
    engine.choose(ranch.card("ann"), "By hand > Put back")
    for seed in range(200):
        engine.seed(seed)
        ranch.join("bob")
        if ranch.card("bob")["Card"] == first:
            break
        engine.undo()
    assert (ranch.card("bob")["Card"], ranch.card("bob")["Obscured"]) == (first, "false")
    assert ranch.sit("ann").card("bob")["Obscured"] == "true"


def test_the_largest_sheet_is_played(table, tmp_path):
    rows = [" ".join(f"{'abc'[(row * 20 + n) // 99]}{n % 6 + 1}" for n in range(20)) for row in range(10)]
    scores = "".join(f"{kind} = {list(range(2, 200, 2))}\n" for kind in ("chicken", "pig", "cow"))
    (tmp_path / "big.toml").write_text(
        f'extends = "standard"\n[score]\n{scores}[sheets]\nA = {rows}\n', "utf-8"
    )
    options = {"players": 1, "rules": tmp_path / "big.toml"}
    engine, ranch = table("P1", "Player 1", **options)
    game = Game(ranch, vkit.start("rolling-ranch", **options), seed=1)
    game.join()
    game.play(rounds=12)
    engine.screenshot(tmp_path / "screen.png", map="Table")
    engine.end_log()
    assert vkit.check(tmp_path / "game.vlog", secrets=True).state.ranches == game.position.state.ranches


def test_one_person_plays_for_names_of_every_kind(table, tmp_path):
    players = ["Zoë O'Neil", '<b>$Round$</b> "x"', "007", "a;b,c\\d/{e}", "李", "true"]
    listed = " ".join('"{}"'.format(name.replace('"', '""')) for name in players)
    engine, ranch = table("Solo", "Hot seat", players=listed)
    for player in players:
        ranch.click(player)
    ranch.roll(6, 4)
    engine.press("Roll", answers=["OK"])
    assert f"waits for {', '.join(players)}." in engine.prompts[-1]
    for player in players:
        ranch.click(player, "a4")
    chat = engine.chat()
    assert [f"* Round 1: {player} rescues a chicken in a4." for player in players] == chat[-len(players) :]
    engine.screenshot(tmp_path / "screen.png")
    engine.end_log()
    verdict = vkit.check(tmp_path / "game.vlog")
    assert verdict.findings == ()
    assert {name: score["total"] for name, score in verdict.to_json()["scores"].items()} == dict.fromkeys(
        players, 1
    )

    vkit.save(vkit.check(tmp_path / "game.vlog", secrets=True).position, tmp_path / "game.vsav")
    engine.load(tmp_path / "game.vsav", "Somebody", players[3])
    ranch = Ranch(engine)
    assert [ranch.card(player)["Obscured"] for player in players[2:4]] == ["true", "false"]
    ranch.roll(3, 5)
    ranch.click(players[3], "b5")
    assert ranch.shown(players[3], "Score") == ["2"]
