"""The module and its saves, as far as they can be proven without the engine."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from lxml import etree

import vkit as library
from vkit.core.bots import playout
from vkit.core.position import Position
from vkit.games.war_of_kingdoms.bots import General
from vkit.games.war_of_kingdoms.module.layout import UNIT_BYTES
from vkit.vassal import components as c
from vkit.vassal.lint import lint
from vkit.vassal.logs import Table, read_log

HERE = Path(__file__).parent
GAME = "war-of-kingdoms"


@pytest.mark.parametrize(
    ("rules", "board"),
    [
        ("prototype", "duel"),
        ("revised", "skirmish"),
        (HERE / "changed.toml", "vale"),
        (HERE / "small.toml", "blank 1x1"),
    ],
)
def test_the_module_passes_the_lint(rules, board):
    assert list(lint(library.build(GAME, rules, map=board))) == []


def test_the_same_input_gives_the_same_bytes(tmp_path):
    for seed in "12":
        command = [sys.executable, "-m", "vkit", "build", GAME, "--rules", HERE / "small.toml", "-o", seed]
        subprocess.run(command, cwd=tmp_path, env={**os.environ, "PYTHONHASHSEED": seed}, check=True)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_the_module_follows_the_rules_file(tmp_path):
    module = library.build(GAME, HERE / "changed.toml", map="vale")
    assert {deck.name: len(deck.children) for deck in module.find_all(c.Deck)} == {
        "east": 11,
        "west": 11,
        "Fallen": 0,
    }
    module.write(tmp_path / "changed.vmod")
    with zipfile.ZipFile(tmp_path / "changed.vmod") as archive:
        assert "Trample (1 gold)" in archive.read("buildFile.xml").decode()
        assert "harpoon" in archive.read("images/play-aid.svg").decode()
        assert "<td>Harpoon</td><td>bows</td><td>1</td>" in archive.read("help/combat.html").decode()
        assert "W5.7" in archive.read("help/rulebook.html").decode()
        assert not [name for name in archive.namelist() if name.endswith(".class")]


def test_the_ready_set_up_is_two_legal_cities(tmp_path):
    library.build(GAME, red="wu").write(tmp_path / "ready.vmod")
    with zipfile.ZipFile(tmp_path / "ready.vmod") as archive:
        verdict = library.check(archive.extract("ready.vsav", tmp_path))
    assert (verdict.findings, verdict.notes, verdict.state.phase) == ((), (), "muster")
    assert [len(verdict.state.locations(side)) for side in ("red", "blue")] == [10, 10]
    assert verdict.setup.figures.sides["red"] == "wu"


def test_the_ready_set_up_leaves_room_for_the_second_capital(tmp_path):
    (rules := tmp_path / "narrow.toml").write_text('extends = "prototype"\nhome_columns = 1\n', "utf-8")
    library.build(GAME, rules, map="blank 3x1").write(tmp_path / "ready.vmod")
    with zipfile.ZipFile(tmp_path / "ready.vmod") as archive:
        verdict = library.check(archive.extract("ready.vsav", tmp_path))
    assert (verdict.findings, verdict.state.capital("blue")) == ((), "C1")


def test_the_version_tells_builds_apart_and_a_save_has_that_of_its_module(tmp_path):
    builds = [
        (HERE / "small.toml", "blank 10x8"),
        (HERE / "small.toml", "blank 8x8"),
        ("revised", "blank 8x8"),
    ]
    versions = [library.build(GAME, rules, map=board).version for rules, board in builds]
    assert (len(set(versions)), versions[-1]) == (3, "2.0-revised-blank-8x8")
    library.save(library.check(HERE / "logs" / "undo.vlog").position, tmp_path / "resume.vsav")
    assert read_log(tmp_path / "resume.vsav").metadata.module_version == versions[0]


@pytest.mark.parametrize("rules", ["prototype", "revised"])
def test_units_are_small_enough_for_a_log_to_compress(rules, tmp_path):
    save = tmp_path / "ready.vsav"
    save.write_bytes(library.build(GAME, rules).files["ready.vsav"])
    units = [one for one in Table(read_log(save).opening).pieces.values() if one.deck]
    assert len(units) == 120
    assert max(len(one.type) + len(one.state) for one in units) < UNIT_BYTES
    assert save.stat().st_size < 100_000


def test_the_wizard_and_the_table_fit_a_screen():
    module = library.build(GAME, HERE / "small.toml")
    (about,) = module.find_all(c.AboutScreen)
    assert int(etree.fromstring(module.files[f"images/{about.image}"]).get("height")) < 500
    zoom = next(iter(module.find_all(c.Zoom)))
    scale = sorted(zoom.levels, reverse=True)[zoom.start - 1]
    assert 600 < scale * int(etree.fromstring(module.files["images/table.svg"]).get("height")) < 800


def test_any_position_reads_back_from_its_save(tmp_path):
    start = library.start(GAME, HERE / "changed.toml", map="vale", red="east", blue="west")
    steps = list(playout(start.game, start.state, {"red": General(), "blue": General()}, seed=3, turns=60))
    assert steps[-1].state.winner
    for step in (steps[0], *steps[15:-1:19], steps[-1]):
        library.save(Position(start.game, start.setup, step.state), tmp_path / "position.vsav")
        verdict = library.check(tmp_path / "position.vsav")
        unrecorded_set_up = [("opening", "warning")] * (step.state.turn == 0)
        assert [(one.rule, one.severity) for one in verdict.findings] == unrecorded_set_up
        assert verdict.state == step.state


def test_given_units_terrain_and_marks_read_back_from_a_save(tmp_path):
    given = [
        "C3 red cavalry 3/2/1/2 strength 4 moved",
        "C4 blue pikes 1/1/1/1 confused",
        "C4 forest",
        "E2 plain",
    ]
    given += ["D5 wall", "D5 fire blue", "red gold 12", "phase units"]
    record = tmp_path / "given.game"
    record.write_text(f"game: {GAME}\n" + "".join(f"given {line}\n" for line in given), "utf-8")
    position = library.check(record).position
    library.save(position, tmp_path / "given.vsav")
    assert library.check(tmp_path / "given.vsav").state == position.state
