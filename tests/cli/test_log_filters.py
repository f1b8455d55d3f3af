"""`vkit log` on folders, with filters and on games that can be judged, and `vkit join`."""

import json
import shutil
import zipfile
from collections import Counter
from pathlib import Path

import pytest

import vkit as library
from tests.vassal.logs.sample import BOB, DATA, TURNS, add, change, move, roll, write_log
from vkit.vassal.logs import Add, Chat, SetProperty, Table, read_log, tell
from vkit.vassal.logs.positions import compare

ROOT = Path(__file__).parents[2]
WAR = ROOT / "tests/games/war_of_kingdoms/table/logs"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game").mkdir()
    for name, turn in zip(("c", "a.log", "b.vlog"), TURNS, strict=True):
        shutil.copy(turn, f"game/{name}")


def events(result):
    documents = map(json.loads, result.stdout.splitlines())
    return [(Path(one["file"]).name, event) for one in documents for event in one["events"]]


@pytest.mark.parametrize("kind", ["unzipped", "source"])
def test_a_folder_of_logs_is_told_with_a_folder_as_its_module(vkit, kind):
    if kind == "source":
        assert vkit("unpack", DATA / "sample.vmod", "-o", "module").exit_code == 0
    else:
        with zipfile.ZipFile(DATA / "sample.vmod") as archive:
            archive.extractall("module")
    told = vkit("log", "game", "--module", "module")
    assert (told.stdout, told.stderr) == (vkit("log", "game", "--module", DATA / "sample.vmod").stdout, "")
    assert told.stdout.index("ann moves Tank from A1 to B1") < told.stdout.index("bob moves 1/7 Blue")


def test_a_piece_is_followed_under_a_new_name_and_an_unnamed_step_goes_to_the_last_player(vkit):
    flip = change("1", {}, {"Side_Level": 2})
    steps = [flip], [move("1", 50, 60)], [move("2", 50, 70, BOB)], [change("2", {}, {"Strength": 9}, "Gun")]
    write_log("a.vlog", [add("1"), add("2", "Gun")], *steps, roll("d6", [6]))

    def kept(*options):
        return [event["step"] for _, event in events(vkit("log", "a.vlog", "--json", *options))]

    assert (kept("--piece", "GUN"), kept("--piece", "1")) == ([3, 4], [1, 2])
    assert (kept("--player", "Ann"), kept("--player", "blue")) == ([1, 2, 5], [3, 4])
    assert kept("--steps", "4-", "--steps", "1", "--player", "ann") == [1, 5]
    assert vkit("log", "a.vlog", "--piece", "ship").stdout == "Nothing matches.\n"
    assert "ann, d6: 1 rolled" in vkit("log", "a.vlog", "--dice", "--steps", "5").stdout


def test_steps_and_positions_may_be_those_of_one_log(vkit):
    found = events(vkit("log", "game", "--steps", "a.log:11-12", "--json"))
    assert {(file, event["step"]) for file, event in found} == {("a.log", 11), ("a.log", 12)}
    assert "(50, 50): Tank" in vkit("log", "game", "--at", "c:2").stdout
    assert vkit("log", "game", "--at", "c:3", "--piece", "tank").stdout.endswith("(128, 95): Tank\n")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--at c:99", "there is no step 99: it has the steps 0 to 8"),
        ("--at d:1", 'unknown log "d"'),
        ("--at 1-2", "expected a step"),
        ("--steps 9-2", "expected a step"),
        ("--steps last", "expected a step"),
    ],
)
def test_a_step_that_there_cannot_be_is_named(vkit, options, message):
    result = vkit("log", "game", *options.split())
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_a_game_that_can_be_judged_is_told_as_its_moves(vkit):
    told, raw = (vkit("log", WAR / "email", *options).stdout for options in ((), ("--raw",)))
    assert told.count("  red attack F4 G4 roll 1 2 10 10 10 10 vs 1 9 9 9 9 9\n") == 1
    assert ("Stamp" in told, "Stamp" in raw) == (False, True)
    kinds = Counter(event["kind"] for _, event in events(vkit("log", WAR / "email", "--json")))
    assert (kinds["play"], kinds["property"] > 0) == (len(library.check(WAR / "email").history), True)
    assert "error (W4.1): " in vkit("log", ROOT / "examples/war-of-kingdoms/illegal-move.vlog").stdout


@pytest.mark.parametrize(
    ("log", "dice"), [("war-of-kingdoms/whole-game.vlog", "d10"), ("rolling-ranch/three-players.vlog", "d6")]
)
def test_every_die_of_such_a_game_is_audited_under_a_player(vkit, log, dice):
    verdict = library.check(ROOT / "examples" / log)
    lines = [verdict.game.format(verdict.setup, step.move, step.outcome) for step in verdict.history]
    rolled = Counter(
        int(word) for line in lines for word in line.partition("roll ")[2].split() if word != "vs"
    )
    tallies = json.loads(vkit("log", "--dice", "--json", *verdict.files).stdout)["dice"]
    assert {(one["player"], one["dice"]) for one in tallies} == {
        (name, dice) for name in verdict.people.values()
    }
    assert (
        sum((Counter({int(k): n for k, n in one["counts"].items()}) for one in tallies), Counter()) == rolled
    )


def ending(path):
    log = read_log(path)
    return Table(log.opening).play(log.steps)


def test_a_joined_log_tells_the_same_game_and_ends_where_the_last_does(vkit):
    def facts(*files):
        return [str(event) for event in tell(*files) if event.kind in ("move", "roll", "add", "change")]

    assert vkit("join", "game", "-o", "all.vlog").stderr == ""
    assert facts("all.vlog") == facts(*TURNS)
    assert compare(ending("all.vlog"), ending(TURNS[2])) == []


def test_a_joined_log_crosses_a_gap_and_names_it(vkit):
    first = [add("1"), add("2"), add("3", x=9), Add("s", "stack", "Main;50;50;1;2"), SetProperty("Turn", "1")]
    second = [add("1"), add("2", x=70), add("4"), SetProperty("Turn", "2")]
    write_log("1.vlog", first, [Chat("<ann> - go")], saved=1)
    write_log("2.vlog", second, [move("2", 70, 80)], saved=2)
    result = vkit("join", "2.vlog", "1.vlog", "-o", "all.vlog")
    assert "2.vlog: warning: this does not go on from where 1.vlog ends" in result.stderr
    assert compare(ending("all.vlog"), ending("2.vlog")) == []
    assert ending("all.vlog").pieces["1"].pile is None


def test_the_joined_log_of_a_judged_game_gets_the_same_verdict(vkit):
    assert vkit("join", WAR / "email", "-o", "all.vlog").exit_code == 0
    joined = library.check("all.vlog")
    assert (joined.findings, joined.state) == ((), library.check(WAR / "email").state)
    assert any("all.vlog was written by `vkit join`" in note for note in joined.notes)


def test_a_save_that_vkit_wrote_comes_after_the_logs_before_it(vkit):
    shutil.copytree(ROOT / "tests/promises/samples/1/logs/ranch-by-email", "ranch")
    assert vkit("save", "ranch", "-o", "ranch/0.vsav").exit_code == 0
    told = [json.loads(line)["file"] for line in vkit("log", "ranch", "--json").stdout.splitlines()]
    assert [Path(file).name[0] for file in told] == [*"123450"]
    assert (
        "0.vsav: warning: this does not go on from where 5-ann"
        in vkit("join", "ranch", "-o", "a.vlog").stderr
    )


def test_join_refuses_two_games_and_its_own_input(vkit):
    assert "two different games" in vkit("join", "game", WAR / "solo.vlog", "-o", "all.vlog").stderr
    assert "replace its own input" in vkit("join", "game", "-o", "game/b.vlog").stderr
    assert not Path("all.vlog").exists()
