"""Logs and saves, against the engine that writes and reads them.

With VKIT_RECORD set, the logs that the other tests read are recorded anew.
"""

import json
import os
import random
import shutil
from contextlib import suppress

import pytest
from lxml import etree

from tests.vassal.grids.sample import png
from tests.vassal.logs.sample import DATA, PICTURE, gadgets_module, game_module, unit
from vkit.vassal.archive import BUILD_ENTRIES, Archive, write_archive
from vkit.vassal.engine import Refused
from vkit.vassal.engine.session import password
from vkit.vassal.logs import BoardPlace, Metadata, Table, read_log, scrub, tell, write_save
from vkit.vassal.logs.chain import chain_logs
from vkit.vassal.logs.container import plain_chunks
from vkit.vassal.logs.history import resolve_undo
from vkit.vassal.logs.joining import write_joined
from vkit.vassal.logs.mending import mended
from vkit.vassal.logs.positions import compare
from vkit.vassal.logs.undo import effect_of

WATCHED = ("Strength", "Side_Level", "Kind", "Size")
POINTS = [(50, 50), (128, 95), (206, 140), (284, 275), (750, 100)]


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    return game_module(tmp_path_factory.mktemp("module") / "sample.vmod")


@pytest.fixture(scope="module")
def engine(vassal, module):
    return vassal(module)


def theirs(engine):
    return {
        p.id: (
            p.name,
            p.map,
            p.x,
            p.y,
            p.deck,
            *(
                p[name]
                for name in WATCHED
                if p.name != "Mine" and not p.deck and p["ObscuredToOthers"] == p["Obscured"] == "false"
            ),
        )
        for p in engine.pieces(*WATCHED, "ObscuredToOthers", "Obscured")
        if p.map
    }


def ours(table):
    return {
        p.id: (
            p.name,
            p.map,
            p.x,
            p.y,
            p.deck,
            *(p.properties.get(name) for name in WATCHED if p.name != "Mine" and not p.deck and not p.mask),
        )
        for p in table.pieces.values()
        if p.map
    }


def end_of(path):
    log = read_log(path)
    return Table(log.opening).play(mended(log.steps))


def act_at_random(engine, rng, count, *, undos=True):
    for _ in range(count):
        pieces = [p for p in engine.pieces() if p.map and not p.deck]
        action = rng.choice(
            [
                "place",
                "drag",
                "drag",
                "stack",
                "menu",
                "menu",
                "draw",
                "return",
                "undo",
                "undo",
                "undo",
                "roll",
                "say",
            ]
        )
        with suppress(Refused):
            if action == "place" or not pieces:
                engine.place(rng.choice(["Tank", "1/7 Blue", "Mine"]), *rng.choice(POINTS), "Main")
            elif action in ("drag", "stack"):
                piece = rng.choice(pieces)
                also = [p for p in pieces if (p.x, p.y) == (piece.x, piece.y) and p != piece]
                engine.drag(piece, *rng.choice(POINTS), "Main", also=also if action == "stack" else ())
            elif action == "menu":
                engine.choose(rng.choice(pieces), rng.choice(["Hit", "Flip", "Delete", "Mask"]))
            elif action == "draw":
                engine.drag(engine.decks()["Cards"], *rng.choice(POINTS), "Main")
            elif action == "return":
                engine.drag(rng.choice(pieces), 750, 500, "Main")
            elif action == "undo" and undos:
                engine.undo()
            elif action == "roll":
                engine.press("2d6")
            else:
                engine.say(f"remark {rng.random()}")


@pytest.mark.parametrize("seed", range(int(os.environ.get("VKIT_ENGINE_GAMES", "4"))))
def test_random_play_ends_as_in_the_engine_and_every_undo_finds_its_step(engine, tmp_path, seed):
    path = tmp_path / "random.vlog"
    engine.new_game("ann", "Red")
    engine.seed(seed)
    engine.begin_log(path)
    act_at_random(engine, random.Random(seed), 80)
    engine.end_log()
    recorded = theirs(engine)
    log = read_log(path)
    assert ours(end_of(path)) == recorded
    standing = resolve_undo(log.steps).steps
    assert len(standing) < len(log.steps)
    assert [step.number for step in standing if effect_of(step).undo] == []
    differences = compare(Table(log.opening).play(standing), end_of(path))
    # Undoing a drop onto a loose piece makes the engine take that piece off the map with the new stack.
    assert [difference for difference in differences if difference.piece.after.map is not None] == []


def test_a_game_by_email_is_one_chain(engine, module, tmp_path):
    first, second, third = (tmp_path / f"turn-{n}.vlog" for n in (1, 2, 3))
    engine.new_game("ann", "Red")
    engine.rig([6, 4, 1, 2, 5, 5, 3, 1])
    engine.begin_log(first)
    tank = engine.place("Tank", 50, 50, "Main")
    blue = engine.place("1/7 Blue", 284, 275, "Main")
    engine.drag(tank, 128, 95, "Main")
    engine.press("2d6")
    engine.undo()
    engine.press("2d6")
    engine.choose(blue, "Hit")
    engine.say("Your turn, Zoë")
    engine.end_log()

    engine.load(first, "bob", "Blue")  # he records while he replays, and watches the hit twice
    engine.begin_log(second)
    engine.step(7)
    engine.undo()
    engine.step()
    engine.drag(blue, 206, 140, "Main")
    engine.press("2d6")
    engine.choose(blue, "Mask")
    engine.end_log()

    engine.load(second, "ann")  # she starts to record just before the end of his log
    engine.step(len(read_log(second).steps) - 2)
    engine.begin_log(third)
    engine.step()
    engine.drag(engine.decks()["Cards"], 100, 100, "Red's hand")
    engine.choose(tank, "Hide")
    engine.press("2d6")
    engine.end_log()

    (run,) = chain_logs(map(read_log, (third, first, second))).runs
    assert compare(run.start().play(run.history.steps), end_of(third)) == []
    assert [(u.step.file, u.step.number) for u in run.history.undone] == [(str(first), 4)]
    for path in (first, second, third, module) if os.environ.get("VKIT_RECORD") else ():
        shutil.copy(path, DATA)


@pytest.mark.parametrize("seed", range(int(os.environ.get("VKIT_ENGINE_GAMES", "4"))))
def test_watching_steps_again_while_recording_changes_nothing(engine, tmp_path, seed):
    first, second = tmp_path / "first.vlog", tmp_path / "watched-again.vlog"
    rng = random.Random(seed)
    engine.new_game("ann", "Red")
    engine.begin_log(first)
    act_at_random(engine, rng, 12, undos=False)
    engine.end_log()
    engine.load(first, "bob", "Blue")
    engine.begin_log(second)
    for back in (1, 2, 1):
        engine.step(3)
        for _ in range(back):
            engine.undo()
        engine.step(back)
    engine.step()
    engine.place("Mine", 50, 500, "Main")
    engine.end_log()
    assert any(step.mended for step in mended(read_log(second).steps))
    count = len(read_log(first).steps)
    (both,) = chain_logs([read_log(second), read_log(first)]).runs
    assert [step.file for step in both.history.steps if step.number] == [str(first)] * count + [str(second)]
    assert both.history.undone == ()
    alone = resolve_undo(read_log(second).steps)
    assert len(alone.steps) == count + 1
    assert [undone.repeated for undone in alone.undone] == [True] * 4


@pytest.mark.parametrize("missing", [None, 2])
@pytest.mark.parametrize("seed", range(int(os.environ.get("VKIT_ENGINE_GAMES", "4"))))
def test_the_engine_replays_a_joined_log_to_where_the_last_log_ends(engine, tmp_path, seed, missing):
    rng, logs = random.Random(seed), [tmp_path / f"{number}.vlog" for number in range(5)]
    engine.new_game("ann", "Red")
    for number, path in enumerate(logs):
        if number:
            engine.load(logs[number - 1], *(("ann", "Red"), ("bob", "Blue"))[number % 2])
        if number == 1:  # this one is recorded while replaying
            engine.begin_log(path)
        engine.step()
        if number != 1:
            engine.begin_log(path)
        act_at_random(engine, rng, 15, undos=False)
        engine.end_log()
    ends = []
    kept = [read_log(path) for number, path in enumerate(logs) if number != missing]
    write_joined(chain_logs(rng.sample(kept, len(kept))), tmp_path / "joined.vlog")
    for path in (logs[-1], tmp_path / "joined.vlog"):
        engine.load(path, "ann")
        engine.step()
        engine.save(tmp_path / "end.vsav")
        piles = end_of(tmp_path / "end.vsav").piles.values()
        ends.append((theirs(engine), sorted(pile.contents for pile in piles if pile.contents[1:])))
    assert ends[0] == ends[1]


def test_a_retreat_made_while_replaying_joins_the_chain(engine, tmp_path):
    first, second = tmp_path / "attack.vlog", tmp_path / "retreat.vlog"
    engine.new_game("ann", "Red")
    tank, blue = engine.place("Tank", 50, 50, "Main"), engine.place("1/7 Blue", 206, 140, "Main")
    engine.begin_log(first)
    engine.drag(tank, 128, 95, "Main")
    engine.press("2d6")
    engine.choose(tank, "Hit")
    engine.press("2d6")
    engine.end_log()
    engine.load(first, "bob", "Blue")
    engine.begin_log(second)
    engine.step(2)
    engine.drag(blue, 284, 275, "Main")
    engine.step()
    engine.press("2d6")
    engine.end_log()
    (run,) = chain_logs([read_log(second), read_log(first)]).runs
    assert ours(run.start().play(run.history.steps)) == theirs(engine)
    assert [event.player for event in tell(first, second) if event.kind == "roll"] == ["ann", "ann", "bob"]


def test_a_step_undone_redone_and_undone(engine, tmp_path):
    path = tmp_path / "undone-twice.vlog"
    engine.new_game("ann", "Red")
    engine.begin_log(path)
    tank = engine.place("Tank", 50, 50, "Main")
    engine.drag(tank, 128, 95, "Main")
    engine.undo()
    engine.say("Or should I?")
    for _ in range(3):  # the remark, the undo, the move
        engine.undo()
    engine.end_log()
    assert ours(end_of(path)) == theirs(engine)
    assert end_of(path).pieces[tank].position == ("Main", 50, 50)
    if os.environ.get("VKIT_RECORD"):
        shutil.copy(path, DATA)


def test_a_scrubbed_log_replays_and_its_player_keeps_her_pieces(engine, tmp_path):
    engine.new_game("ann", "Red")
    engine.begin_log(tmp_path / "a.vlog")
    tank = engine.place("Tank", 50, 50, "Main")
    engine.choose(tank, "Mask")
    engine.drag(tank, 128, 95, "Main")
    engine.choose(engine.place("Tank", 206, 140, "Main"), "Hide")
    engine.end_log()
    recorded = theirs(engine)
    assert scrub(tmp_path / "a.vlog", tmp_path / "b.vlog").passwords == (("ann", "scrubbed-ann"),)
    assert password("ann").encode() not in b"".join(plain_chunks(tmp_path / "b.vlog"))
    engine.call(
        "load", path=tmp_path / "b.vlog", player="ann", password="scrubbed-ann", side=None, answers=()
    )
    assert engine.step() == len(read_log(tmp_path / "a.vlog").steps)
    assert theirs(engine) == recorded
    assert engine.properties("ObscuredToOthers", "PlayerSide", piece=tank) == {
        "ObscuredToOthers": "true",
        "PlayerSide": "Red",
    }


def test_a_save_that_we_write_opens(engine, tmp_path):
    engine.new_game("ann", "Red")
    engine.save(tmp_path / "new.vsav")
    deck = end_of(tmp_path / "new.vsav").decks["Cards"]
    table = Table()
    table.boards["Main"] = (BoardPlace("Field"),)
    table.properties["Turn"] = "7; or 8"
    table.scopes["Main:Depot"] = {"Stock": "9"}
    table.add_deck(deck.type, *deck.position)
    table.add(*unit("Ace"), *deck.position)
    table.add(*unit("King"), *deck.position)
    tank = table.add(*unit("Tank"), "Main", 750, 100, {"Strength": 3, "Side_Level": 2, "Size": "a,b"})
    write_save(tmp_path / "ours.vsav", table.position(), Metadata("Sample", "1"))
    engine.load(tmp_path / "ours.vsav", "bob", "Blue")
    assert theirs(engine) == ours(table)
    assert engine.properties("Turn", "Stock", "PieceName", piece=tank.id) == {
        "Turn": "7; or 8",
        "Stock": "9",
        "PieceName": tank.full_name,
    }
    assert table.pieces[engine.drag(engine.decks()["Cards"], 50, 50, "Main")].name == "King"


@pytest.mark.parametrize("rebuilt", [False, True])
def test_the_tour_ends_with_the_pieces_where_the_engine_has_them(vassal, vkit, shared, tmp_path, rebuilt):
    module, log = shared / "corpus/modules/tour.mod", shared / "corpus/games/tour-tour.log"
    if rebuilt:
        assert vkit("unpack", module, "-o", tmp_path / "tour").exit_code == 0
        module = tmp_path / "tour.vmod"
        assert vkit("build", tmp_path / "tour", "-o", module).exit_code == 0
    told = {e.id: e.place for e in tell(log, module=module, secrets=True) if e.kind == "piece"}
    scrub(log, tmp_path / "scrubbed.vlog")
    with vassal(module) as engine:
        for path in (log, tmp_path / "scrubbed.vlog"):
            engine.load(path)
            assert engine.step() == len(read_log(path).steps) == 114
            found = {p.id: (p.map, p.x, p.y, p.location) for p in engine.pieces() if p.map}
            assert found == {id: (at.map, at.x, at.y, at.location) for id, at in told.items()}


def test_the_command_ends_the_tour_where_the_engine_does(vassal, vkit, shared):
    module, log = shared / "corpus/modules/tour.mod", shared / "corpus/games/tour-tour.log"
    told = json.loads(vkit("log", log, "--module", module, "--json").stdout)["pieces"]
    with vassal(module) as engine:
        engine.load(log)
        engine.step()
        found = [p for p in engine.pieces() if p.map and not p.deck]
    assert len(found) == 7
    assert {p["id"]: (p["piece"], *p["place"].values()) for p in told} == {
        p.id: (p.name, p.map, p.x, p.y, p.location) for p in found
    }


@pytest.mark.parametrize(
    ("module", "log"),
    [
        ("tld-3.0", "tld-0606-2.log"),
        ("nevsky", "nevsky-Scenario_Pleskau_1240.vsav"),
        ("bloodbowl", "bloodbowl-testlog.vlog"),
        ("zxvt-0.2", "zxvt-5x5_startup.vlog"),
    ],
)
def test_real_games_end_at_the_engines_locations_and_replay_when_scrubbed(
    vassal, shared, tmp_path, module, log
):
    module = with_blank_boards(shared / f"corpus/no-images/{module}.vmod", tmp_path / "module.vmod")
    log = shared / "corpus/games" / log
    told = {e.id: e.place for e in tell(log, module=module, secrets=True) if e.kind == "piece"}
    scrub(log, tmp_path / "scrubbed.vlog")
    with vassal(module, strict=False) as engine:  # it misses the pictures of the pieces
        engine.load(tmp_path / "scrubbed.vlog")
        assert engine.step() == len(read_log(log).steps)
        found = {p.id: (p.map, p.x, p.y, p.location or "offboard") for p in engine.pieces() if p.map}
    assert found == {id: (at.map, at.x, at.y, at.location or "offboard") for id, at in told.items()}


def with_blank_boards(source, path):
    """A module that came without its images, with a large blank one for each board."""
    with Archive(source) as archive:
        entries = {name: archive.read(name) for name in archive.names}
    build = next(entries[name] for name in BUILD_ENTRIES if name in entries)
    boards = (element for element in etree.fromstring(build).iter("*") if element.tag.endswith(".Board"))
    blank = png(6000, 6000)
    for name in filter(None, {board.get("image") for board in boards}):
        entries[f"images/{name}"] = PICTURE.replace(b"40", b"6000") if name.endswith(".svg") else blank
    write_archive(path, entries.items())
    return path


def test_turns_dice_and_names_are_told_as_the_engine_has_them(vassal, tmp_path):
    module, path = gadgets_module(tmp_path / "gadgets.vmod"), tmp_path / "gadgets.vlog"
    with vassal(module) as engine:
        engine.new_game("ann", "Red")
        engine.begin_log(path)
        engine.chat()
        for _ in range(3):
            engine.press("Next")
        turns = [line.removeprefix("* ") for line in engine.chat()]
        engine.rig([6, 4, 9, 3])
        for label in ("Morale", "Luck", "Fate"):
            engine.press(label)
        tank = engine.place("Tank", 50, 50, "Main")
        engine.choose(tank, "Hit")
        engine.choose(tank, "Name", answers=["Bertha"])
        name = engine.properties("PieceName", piece=tank)["PieceName"]
        engine.end_log()
    events = list(tell(path, module=module))
    assert [e.text for e in events if e.kind == "turn" and e.step] == turns
    assert [(e.name, e.values) for e in events if e.kind == "roll"] == [
        ("Morale", (11,)),
        ("Luck", (9,)),
        ("Fate", (3,)),
    ]
    assert [e.piece for e in events if e.kind == "piece"] == [name] == ["Bertha, a Tank (reduced)"]
    if os.environ.get("VKIT_RECORD"):
        shutil.copy(path, DATA)


@pytest.mark.parametrize("secret", ["a/b;c|d,e", "'quoted'", "x<y>&\\z pässword"])
def test_an_odd_password_is_scrubbed_from_all_that_the_engine_writes(engine, tmp_path, secret):
    engine.call("newGame", player="ann", password=secret, side="Red", setup=None, answers=())
    engine.begin_log(tmp_path / "a.vlog")
    tank = engine.place("Tank", 50, 50, "Main")
    engine.choose(tank, "Mask")
    engine.drag(tank, 128, 95, "Main")
    engine.choose(tank, "Hide")
    engine.say(f"oops {secret} was not for the chat")
    engine.end_log()
    recorded = theirs(engine)
    assert "chat: <ann> oops (hidden) was not for the chat" in map(str, tell(tmp_path / "a.vlog"))
    assert scrub(tmp_path / "a.vlog", tmp_path / "b.vlog").passwords == (("ann", "scrubbed-ann"),)
    text = b"".join(plain_chunks(tmp_path / "b.vlog")).decode().replace("\\", "")
    assert secret.replace("\\", "").strip("'") not in text
    engine.load(tmp_path / "b.vlog", "bob", "Blue")
    engine.step()
    assert {id: piece[1:4] for id, piece in theirs(engine).items()} == {
        id: p[1:4] for id, p in recorded.items()
    }
