"""Every command takes a game folder."""

import json

import pytest

from tests.games.hex_and_counter.helpers import write

RECORD = """game: ./mine
blue move b1 0603
blue move b5 0604
blue end
blue attack b1 b5 vs r1 roll 6 5
"""


@pytest.fixture(autouse=True)
def mine(vkit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert vkit("new", "--hex", "mine").exit_code == 0
    (tmp_path / "a.game").write_text(RECORD.replace("b5 0604", "b5 0602"), "utf-8")


def test_check_explains_an_attack(vkit):
    shown = vkit("check", "--explain", "a.game").stdout
    assert "Attack 9 (b1: 4, b5: 5) against defence 4 (r1: 4)." in shown
    assert "0703 is town: shift -1 (5.4)." in shown
    assert "Column +2, after a shift of -1. A roll of 11 is D1: reduce defenders, retreat defenders." in shown


def test_a_record_finds_its_folder_from_where_it_is_kept(vkit, tmp_path):
    assert (
        vkit("simulate", "mine", "-n", 2, "-j", 1, "--scenario", "dash", "--save", "deep/games").exit_code
        == 0
    )
    record = next((tmp_path / "deep/games").glob("*.game"))
    assert record.read_text("utf-8").startswith("game: ../../mine\n")
    assert json.loads(vkit("check", "--json", record).stdout)["finished"]


def test_a_missing_folder_is_named_with_the_line(vkit, tmp_path):
    (tmp_path / "b.game").write_text("# mine\ngame: ./yours\n", "utf-8")
    result = vkit("check", "b.game")
    assert (result.exit_code, "b.game:2: yours is no game folder" in result.stderr) == (2, True)


def test_going_on_after_errors_puts_units_where_the_record_says(vkit, tmp_path):
    (tmp_path / "b.game").write_text(
        "game: ./mine\nblue move b1 1101\nblue move b1 1102\nclaim b1 1102\n", "utf-8"
    )
    found = json.loads(vkit("check", "--json", "--keep-going", "b.game").stdout)
    assert ([finding["line"] for finding in found["findings"]], found["position"]["units"]["b1"]) == (
        [2, 3],
        "1102",
    )


def test_a_list_of_attacks_says_when_it_is_cut(vkit, tmp_path):
    horde = ", ".join(f"r{n} 0302" for n in range(40))
    folder = write(tmp_path, "", f"{horde}, b1 0303")
    (tmp_path / "b.game").write_text(f"game: ./{folder.name}\nred end\n", "utf-8")
    result = vkit("moves", "--json", "b.game")
    listed = json.loads(result.stdout)
    assert (listed["cut"], listed["moves"][0], len(listed["moves"])) == (True, "red end", 2001)
    assert "the list is cut" in result.stderr
    assert not json.loads(vkit("moves", "--json", "a.game").stdout)["cut"]


def test_rules_come_from_the_rulebook_or_else_from_the_mechanics(vkit, tmp_path):
    assert "Limit: 2." in vkit("rules", "mine", "3.2").stdout
    (tmp_path / "mine/rulebook.md").write_text("- **3.2** Two to a hex.\n", "utf-8")
    assert vkit("rules", "mine", "3.2").stdout == "3.2 Two to a hex.\n"
    assert "zone" in vkit("rules", "mine", "3.1").stdout
    assert "red movement" in vkit("rules", "mine", "--diagram").stdout


def test_a_game_that_ships_without_its_map_has_rules_and_says_what_it_lacks(vkit):
    assert "stops on entering an enemy zone" in vkit("rules", "waterloo", "M3").stdout
    result = vkit("simulate", "waterloo")
    assert (result.exit_code, "needs the file terrain.csv" in result.stderr) == (2, True)


def test_replay_and_print_write_their_files(vkit, tmp_path):
    assert vkit("replay", "a.game", "-o", "a.html").exit_code == 0
    assert "Bridge Guard" in (tmp_path / "a.html").read_text("utf-8")
    assert vkit("print", "mine", "-o", "a.pdf").exit_code == 0
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_a_person_plays_against_the_bot(vkit, tmp_path):
    typed = "move b1 0504\nend\nend\nquit\n"
    result = vkit("play", "./mine", "--bot", "red", "--seed", 1, "-o", "p.game", input=typed)
    lines = (tmp_path / "p.game").read_text("utf-8")
    assert (result.exit_code, "blue move b1 0504" in lines, "red end" in lines) == (0, True, True)
    assert vkit("check", "p.game").exit_code == 0
