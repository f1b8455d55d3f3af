"""`vkit new`, `vkit build` and `vkit unpack`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import vkit as api
from tests.vassal.source.helpers import edit, entries, folder_of, module_xml, zipped
from vkit.table import building
from vkit.vassal import Extension, Package
from vkit.vassal import components as c


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch, vkit):
    monkeypatch.chdir(tmp_path)
    assert vkit("new", "game").exit_code == 0
    return Path("game")


@pytest.mark.parametrize("name", ["game", "game/", "game/module.toml"])
def test_the_starter_builds_quietly(vkit, name):
    result = vkit("build", name)
    assert (result.exit_code, result.stdout, result.stderr) == (0, "Wrote game.vmod.\n", "")
    api.build(name).write("api.vmod")
    assert entries("game.vmod") == entries("api.vmod")


def test_an_error_stops_the_build_and_keeps_the_old_module(vkit, game):
    Path("game.vmod").write_bytes(b"old")
    edit(game / "counters.csv", "0904", "9904")
    result = vkit("build", "game")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"{game / 'counters.csv'}:8: error off-grid" in result.stderr
    assert "--force" in result.stderr
    assert Path("game.vmod").read_bytes() == b"old"


@pytest.mark.parametrize(("flags", "shown"), [(["--force"], True), (["--ignore", "off-grid"], False)])
def test_a_flag_lets_an_error_through(vkit, game, flags, shown):
    edit(game / "counters.csv", "0904", "9904")
    result = vkit("build", "game", *flags)
    assert (result.exit_code, "off-grid" in result.stderr) == (0, shown)
    assert Package.read("game.vmod").find(c.AtStartStack, "9904")


def test_a_few_warnings_are_shown_and_many_are_counted(vkit, game):
    edit(game / "module.toml", '["Unit"]', '["Unti"]')
    result = vkit("build", "game")
    assert (result.exit_code, 'Did you mean "Unit"?' in result.stderr) == (0, True)
    edit(game / "module.toml", '["Unit"]', '["a", "b", "c", "d", "e"]')
    assert vkit("build", "game").stderr == "game: 6 warnings; `vkit lint` lists them\n"


def test_only_the_first_of_many_errors_are_shown(vkit, game):
    counters = game / "counters.csv"
    counters.write_text(counters.read_text("utf-8").replace(",0", ",9"), "utf-8")
    result = vkit("build", "game")
    assert (result.exit_code, result.stderr.count("error off-grid")) == (1, 5)
    assert "game: 8 errors; `vkit lint` lists them" in result.stderr


def test_a_guessed_encoding_is_told(vkit, game):
    (game / "events.csv").write_bytes("name,Effect,When\nDégel,,".encode("cp1252"))
    result = vkit("build", "game")
    assert (result.exit_code, "events.csv:2: warning" in result.stderr) == (0, True)


def test_names_in_any_script_need_no_utf_8_locale(vkit, game):
    (game / "counters.csv").rename(game / "步.csv")
    (game / "images/map.svg").rename(game / "images/é.svg")
    for old, new in (("counters.csv", "步.csv"), ("counters.csv", "步.csv"), ("map.svg", "é.svg")):
        edit(game / "module.toml", old, new)
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    subprocess.run([sys.executable, "-m", "vkit", "build", "game", "-o", "plain.vmod"], env=plain, check=True)
    vkit("build", "game")
    assert entries("plain.vmod") == entries("game.vmod")


def test_json_tells_what_was_written_and_found(vkit, game):
    assert json.loads(vkit("build", "game", "--json").stdout) == {
        "source": "game",
        "file": "game.vmod",
        "findings": [],
    }
    (game / "images/map.svg").unlink()
    result = vkit("build", "game", "--json")
    document = json.loads(result.stdout)
    assert (result.exit_code, document["file"]) == (1, None)
    assert [(one["code"], one["source"]) for one in document["findings"]] == [
        ("missing-image", f"{game / 'module.toml'}:18")
    ]


def test_a_games_module_is_linted_too(vkit, noughts, monkeypatch):
    assert vkit("build", "noughts").exit_code == 0
    module = Package.read("noughts.vmod")
    module.find(c.Board).image = "lost.png"
    monkeypatch.setattr(building, "module", lambda game, setup: module)
    result = vkit("build", "noughts", "-o", "broken.vmod")
    assert (result.exit_code, "lost.png" in result.stderr, Path("broken.vmod").exists()) == (1, True, False)


def test_an_extension_gets_its_suffix(vkit):
    folder_of(Path("more"), {"module.toml": 'extension = true\nmodule = "Base"\n[[DiceButton]]'})
    assert vkit("build", "more").stdout == "Wrote more.vmdx.\n"
    assert isinstance(Package.read("more.vmdx"), Extension)


def test_faults_that_a_module_had_do_not_stop_its_rebuild(vkit, game):
    (game / "images/map.svg").unlink()
    vkit("build", "game", "--force")
    assert vkit("unpack", "game.vmod", "-o", "old").exit_code == 0
    assert vkit("build", "old").exit_code == 0
    assert entries("old.vmod") == entries("game.vmod")
    assert vkit("lint", "old").exit_code == 1
    Path("old/images/card-back.svg").unlink()
    assert vkit("build", "old").exit_code == 1


def test_unpack_needs_force_to_replace_an_edit(vkit):
    vkit("build", "game")
    document = json.loads(vkit("unpack", "game.vmod", "-o", "out", "--json").stdout)
    assert document.keys() == {"file", "folder", "components", "files", "warnings"}
    assert document["files"] == len(entries("game.vmod")) - 1
    edit(Path("out/module.toml"), "Alder Ford", "Birch Ford")
    result = vkit("unpack", "game.vmod", "-o", "out")
    assert (result.exit_code, "module.toml" in result.stderr) == (2, True)
    assert vkit("unpack", "game.vmod", "-o", "out", "--force").exit_code == 0
    assert "Birch" not in Path("out/module.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("new game", "not empty"),
        ("new game/module.toml", "this is a file"),
        ("new game/module.toml/inside", "cannot write the folder"),
        ("build game/images", "neither a game nor a source folder"),
        ("build no/such", "no such folder"),
        ("build game --rules revised", "takes no rules"),
        ("build game --ignore of-grid", 'Did you mean "off-grid"?'),
        ("build game -o game/module.toml", "should end in .vmod"),
        ("build game -o game/counters.tsv", "would replace a source"),
        ("build game -o game/files/game.vmod", "goes into the module"),
        ("unpack none.vmod -o out", "no such file"),
        ("unpack game -o out", "this is a folder"),
        ("unpack cut.vmod -o out", "cut short"),
        ("unpack open.vmod -o out", "is not closed"),
        ("unpack stray.vmod -o out", "stray character"),
        ("unpack log.vmod -o out", "`vkit log`"),
    ],
)
def test_a_wrong_call_or_file_is_explained(vkit, arguments, words):
    Path("cut.vmod").write_bytes(zipped(Path("whole.vmod"), {"buildFile": module_xml()}).read_bytes()[:-30])
    zipped("open.vmod", {"buildFile": module_xml("<a>")})
    zipped("stray.vmod", {"buildFile": f'x<?xml version="1.0"?>{module_xml()}'})
    zipped("log.vmod", {"savedGame": "begin_save"})
    result = vkit(*arguments.split())
    assert (result.exit_code, words in result.stderr) == (2, True), result.stderr
    assert not Path("out").exists()


def test_lint_gives_the_warnings_about_a_folders_rows(vkit, game):
    counters = game / "counters.csv"
    counters.write_text(counters.read_text("utf-8").replace("INF,4,", "INF,#REF!,", 1), "utf-8")
    assert 'counters.csv:2: warning: "#REF!" looks like a formula' in vkit("lint", game).stderr
