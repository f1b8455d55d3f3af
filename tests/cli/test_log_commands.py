"""`vkit log` and `vkit scrub`."""

import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.vassal.logs.sample import ANN, ROSTER, TURNS, add, game_module, roll, text_of, write_log
from vkit.vassal.logs import Chat, Metadata, write_save


@pytest.fixture
def module(tmp_path):
    return game_module(tmp_path / "sample.vmod")


def rows(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def test_text(vkit, module):
    assert vkit("log", TURNS[2], "--module", module).stdout.splitlines() == [
        f"{TURNS[2]}: Sample 1",
        "        ann plays Red",
        "        bob plays Blue",
        "     1  bob rolls Combat: 5, 5",
        "     2  1/7 Blue at C2 on Main: masked",
        "     3  ann moves a card from Cards on Main to (100, 100) on Red's hand",
        "     4  Tank at B1 on Main: made invisible",
        "     5  ann rolls Combat: 3, 1",
        "At the end:",
        "  Main",
        "    C2: a hidden piece",
        "    Cards: a deck of 3 cards, face down",
        "  Red's hand",
        "    (100, 100): a hidden piece",
    ]
    assert "    B1: Tank\n    C2: 1/7 Blue\n" in vkit("log", TURNS[2], "--module", module, "--secrets").stdout


def test_a_save_lists_each_place_once(vkit, tmp_path):
    save = write_log(
        tmp_path / "a.vsav", [add("1"), add("2"), add("3", "Gun"), add("4", x=120), add("5", x=9)]
    )
    assert vkit("log", save).stdout.endswith(
        "On the table:\n  Main\n    (9, 50): Tank\n    (50, 50): Gun; Tank [x2]\n    (120, 50): Tank\n"
    )


def test_a_game_is_listed_once_at_its_end(vkit):
    text = vkit("log", *TURNS).stdout
    assert text.count("At the end:") == 1
    assert text.index("At the end:") > text.index(str(TURNS[2]))


@pytest.mark.parametrize("others", [[], [TURNS[0]]])
def test_the_comment_on_a_log_is_shown_without_a_password(vkit, tmp_path, others):
    about = Metadata("Other", "2", description=f"Turn 3,\nby {ANN.reveal()}", saved=5)
    write_save(log := tmp_path / "a.vlog", ROSTER, about)
    assert vkit("log", log, *others).stdout.splitlines()[1] == "        comment: Turn 3, by (hidden)"
    found = json.loads(vkit("log", log, *others, "--json").stdout.splitlines()[0])
    assert (found["module_version"], found["description"], found["saved"]) == ("2", "Turn 3,\nby (hidden)", 5)


def test_json_is_one_document_a_file(vkit, module):
    first, second = map(
        json.loads, vkit("log", *TURNS[1::-1], "--module", module, "--json").stdout.splitlines()
    )
    assert (first["file"], second["file"], first["module"]) == (str(TURNS[0]), str(TURNS[1]), "Sample")
    (move,) = (event for event in first["events"] if event["kind"] == "move")
    assert move == {
        "step": 3,
        "kind": "move",
        "player": "ann",
        "piece": "Tank",
        "id": first["pieces"][0]["id"],
        "origin": {"map": "Main", "x": 50, "y": 50, "location": "A1"},
        "place": {"map": "Main", "x": 128, "y": 95, "location": "B1"},
        "chat_only": False,
        "sentence": "ann moves Tank from A1 to B1 on Main",
    }


def test_csv_is_one_row_an_event(vkit, module):
    found = rows(vkit("log", TURNS[0], "--module", module, "--csv"))
    (move,) = (row for row in found if row["kind"] == "move")
    assert (move["step"], move["origin_location"], move["location"], move["x"]) == ("3", "A1", "B1", "128")
    assert [row["values"] for row in found if row["kind"] == "roll"] == ["6 4", "1 2"]


def test_text_cannot_steer_a_terminal_or_a_spreadsheet(vkit, tmp_path):
    log = write_log(
        tmp_path / "a.vlog", [add("1", "=cmd()\x07\n   7  bob", x=-5)], [Chat('<ann> - @a,"b"\x9b')]
    )
    text = vkit("log", log).stdout
    assert "=cmd()\\x07 7 bob" in text
    assert "\x9b" not in text
    *_, chat, piece = rows(vkit("log", log, "--csv"))
    assert (chat["text"], piece["piece"][:6], piece["x"]) == ('\'@a,"b"\\x9b', "'=cmd(", "-5")


def test_a_console_without_utf_8_gets_text_and_csv_stays_utf_8():
    def run(*flags):
        environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
        command = [sys.executable, "-m", "vkit", "log", TURNS[0], *flags]
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    assert b"Your turn, Zo\\xeb" in run()
    assert "Your turn, Zoë".encode() in run("--csv")


def test_dice(vkit, tmp_path):
    log = write_log(tmp_path / "a.vlog", [], *(roll("d4", [value]) for value in (1, 4, 4)))
    assert vkit("log", "--dice", log).stdout.splitlines()[:6] == [
        "ann, d4: 3 rolled, mean 3.00 (fair: 2.50)",
        "     1     1  #",
        "     2     0",
        "     3     0",
        "     4     2  ##",
        "  Too few to test: that needs at least 20. Short runs of luck are normal.",
    ]
    (tally,) = json.loads(vkit("log", "--dice", "--json", log).stdout)["dice"]
    assert (tally["counts"]["4"], tally["p"], tally["verdict"]) == (2, None, "too few")
    assert [row["count"] for row in rows(vkit("log", "--dice", "--csv", log))] == ["1", "0", "0", "2"]


def test_one_bad_file_does_not_stop_the_rest(vkit, tmp_path):
    result = vkit("log", tmp_path / "lost.vlog", TURNS[0], "--json")
    assert (result.exit_code, json.loads(result.stdout)["file"]) == (2, str(TURNS[0]))
    assert "lost.vlog: no such file" in result.stderr


def test_a_file_of_the_wrong_kind_is_named_with_its_command(vkit, module):
    for arguments, advice in [
        ([module], "a Vassal module, not a log or saved game: `vkit lint`"),
        ([TURNS[0], "--module", TURNS[1]], "not a module: `vkit log`"),
        ([TURNS[0], "--json", "--csv"], "choose one"),
    ]:
        result = vkit("log", *arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        assert advice in result.stderr


def test_another_version_of_the_module_is_a_warning(vkit, module, tmp_path):
    write_save(tmp_path / "a.vsav", [], Metadata("Sample", "2"))
    result = vkit("log", tmp_path / "a.vsav", "--module", module)
    assert result.exit_code == 0
    assert "made with Sample 2, but the module is Sample 1" in result.stderr


def test_scrub_says_what_remains_and_never_overwrites_its_input(vkit, tmp_path):
    log = shutil.copy(TURNS[2], tmp_path)
    assert vkit("scrub", log, "-o", tmp_path / "b.vlog").stdout.splitlines()[1:-1] == [
        "  The password of ann is now scrubbed-ann",
        "  The password of bob is now scrubbed-bob",
        "Whoever has the copy can still read:",
        "  2 masked pieces",
        "  1 invisible piece",
        "  the cards of 1 deck, in order",
    ]
    report = json.loads(vkit("scrub", log, "-o", tmp_path / "b.vlog", "--json").stdout)
    assert report["players"][0] == {"name": "ann", "new_password": "scrubbed-ann"}
    assert vkit("scrub", log, "-o", log).exit_code == 2
    assert text_of(log) == text_of(TURNS[2])


@pytest.mark.parametrize("name", ["armada", "bloodbowl", "kassala", "nevsky", "tld", "tour", "vasl", "zxvt"])
def test_real_logs_are_read_in_every_way_and_show_no_password(vkit, shared, tmp_path, name):
    corpus = shared / "corpus"
    logs = sorted(corpus.glob(f"games/{name}-*"))
    modules = [word for path in corpus.glob(f"[mn]o*/{name}*") for word in ("--module", path)]
    assert logs and modules
    for flags in ([], ["--csv", *modules], ["--json", "--secrets", *modules], ["--dice"]):
        result = vkit("log", *logs, *flags)
        assert result.exit_code == 0
        assert not re.search(r"hunter\d+pw", result.output)
        if "--json" in flags:
            assert len([json.loads(line) for line in result.stdout.splitlines()]) == len(logs)
    for log in logs:
        assert vkit("scrub", log, "-o", tmp_path / "copy.vlog").exit_code == 0
        copy = text_of(tmp_path / "copy.vlog")
        assert not re.search(r"hunter\d+pw", copy)
        assert len(copy.split("\x1b")) == len(text_of(log).split("\x1b"))
