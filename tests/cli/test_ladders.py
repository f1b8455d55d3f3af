"""Strict checking, and the standings of a folder of games."""

import csv
import json
import re
import shutil
from pathlib import Path
from urllib.parse import unquote

import attrs
import pytest

from vkit.vassal.logs import Join, PlayerId, read_log, write_save

LOGS = Path(__file__).parents[1] / "games/war_of_kingdoms/table/logs"
EMAIL = sorted((LOGS / "email").iterdir())


@pytest.fixture(autouse=True)
def folder(noughts, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("club").mkdir()


def copy(logs, folder):
    Path("club", folder).mkdir()
    for number, log in enumerate(logs, 1):
        shutil.copy(log, f"club/{folder}/{number}.vlog")


def renamed(source, target, name):
    """A log as if another person had played blue."""
    log = read_log(source)

    def swap(command):
        blue = isinstance(command, Join) and command.side == "Blue"
        return attrs.evolve(command, name=name, player=PlayerId(f"pw-of-{name}")) if blue else command

    steps = [list(map(swap, step.commands)) for step in log.steps]
    write_save(target, map(swap, log.opening.commands), log.metadata, steps)


def test_strict_fails_a_legal_game_that_has_a_warning_a_ruling_or_no_beginning(vkit):
    def strictly(*files):
        result = vkit("check", "--strict", *files)
        assert vkit("check", *files).exit_code == 0
        return result.exit_code, result.stdout.splitlines()[-1].removeprefix("It does not pass --strict: ")

    assert strictly(*EMAIL[:3])[0] == 0
    assert strictly(*EMAIL[4:5]) == (1, "it begins in mid-game.")
    assert strictly(LOGS / "undo-after-dice.vlog")[1].startswith("1 warning")
    Path("club/a.game").write_text("game: noughts\nx B2\nclaim B2 o\n", "utf-8")
    way = re.search(r'vkit accept (\S+) (\w+) --why "..."', vkit("check", "club").stdout)
    assert "The ruling: we agree" in vkit("accept", *way.groups(), "--why", "we agree").stdout
    assert strictly("club") == (1, "1 accepted finding.")


def test_strict_fails_a_folder_with_a_file_that_was_skipped(vkit):
    Path("club/a.game").write_text("game: noughts\nx B2\n", "utf-8")
    assert vkit("check", "--strict", "club").exit_code == 0
    Path("club/more.7z").touch()
    assert vkit("check", "--strict", "club").exit_code == 1


def test_one_opening_sent_to_two_opponents_is_two_games_that_name_their_people(vkit):
    copy(EMAIL[:3], "bob")
    copy(EMAIL[:1], "cat")
    log = read_log(EMAIL[1])
    write_save("short.vlog", log.opening.commands, log.metadata, [step.commands for step in log.steps[::2]])
    renamed("short.vlog", "club/cat/2.vlog", "Cat")
    games = [json.loads(line) for line in vkit("check", "club", "--json").stdout.splitlines()]
    assert [
        (game["people"]["blue"], [Path(file).parent.name for file in game["files"]]) for game in games
    ] == [
        ("Bob", ["bob"] * 3),
        ("Cat", ["cat"] * 2),
    ]
    assert "Players: Ann (red), Bob (blue)." in vkit("check", "club").stdout
    assert "are of two different games" in vkit("moves", "club").stderr


@pytest.fixture
def club():
    ranch = "game: rolling-ranch\nplayers: {}\n"
    for name, text in {
        "begun": ranch.format("ann <b>&cy"),
        "slip": ranch.format("ANN bob") + "roll 6 4\nann rescue chicken z9\n",
        "part": ranch.format("ann bob") + "given ann pig a4\n",
        "won": "game: noughts\nx A1\no B1\nx A2\no B2\nx A3\n",
        "drawn": "game: noughts\nx A1\no B2\nx C3\no B1\nx B3\no A3\nx C1\no C2\nx A2\n",
    }.items():
        Path(f"club/{name}.game").write_text(text, "utf-8")


def test_standings_count_each_game_once_and_partial_ones_apart(vkit, club):
    result = vkit("standings", "club", "--csv")
    assert result.exit_code == 1
    assert [" ".join(row) for row in csv.reader(result.stdout.splitlines())] == [
        "game player played won drawn lost unfinished disputed partial",
        "noughts x 2 1 1 0 0 0 0",
        "noughts o 2 0 1 1 0 0 0",
        "rolling-ranch <b>&cy 1 0 0 0 1 0 0",
        "rolling-ranch ann 2 0 0 0 1 1 1",
        "rolling-ranch bob 1 0 0 0 0 1 1",
    ]
    _, ranch = map(json.loads, vkit("standings", "club", "--json").stdout.splitlines())
    assert [game["state"] for game in ranch["games"]] == ["unfinished", "partial", "disputed"]
    assert f"Disputed: {Path('club/slip.game')}:4: " in vkit("standings", "club").stdout


def test_logs_count_for_their_people_and_their_transcript_does_not_count_again(vkit):
    copy(EMAIL[:3], "a")
    assert vkit("transcribe", "club/a", "-o", "club/a.game").exit_code == 0
    Path("club/broken.game").write_text("game: none\n", "utf-8")
    result = vkit("standings", "club", "--json")
    assert (result.exit_code, "a.game: not counted" in result.stderr) == (2, True)
    players = json.loads(result.stdout)["players"]
    assert [(row["player"], row["played"], row["unfinished"]) for row in players] == [
        ("Ann", 1, 1),
        ("Bob", 1, 1),
    ]


def test_the_page_links_to_a_replay_of_each_game(vkit, club):
    result = vkit("standings", "club", "-o", "site/the ladder.html")
    assert "and 5 replays in" in result.stdout
    page = Path("site/the ladder.html").read_text("utf-8")
    links = {Path("site", unquote(link)) for link in re.findall('href="([^"]+)"', page)}
    assert (len(links), links) == (5, set(Path("site/the ladder-games").iterdir()))
    assert ("&lt;b&gt;&amp;cy" in page, "<b>" in page) == (True, False)
