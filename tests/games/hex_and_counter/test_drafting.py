"""`vkit new --hex --from`."""

import tomllib

import pytest

from tests.games.hex_and_counter.drafted import HEXES, centre, fill_in, painting, published, rows
from tests.vassal.drawing.sample import new_module, piece, stack
from vkit.core import registry
from vkit.games.hex_and_counter.art.layout import Layout
from vkit.vassal import Color, Module
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.state import Catalogue, new_game


@pytest.fixture
def drafted(vkit, tmp_path):
    def run(module, *options):
        result = vkit("new", "--hex", tmp_path / "game", "--from", module, *options)
        assert result.exit_code == 0, result.output
        return tmp_path / "game"

    return run


def read(folder, name):
    text = (folder / name).read_text("utf-8")
    return tomllib.loads(text) if name.endswith(".toml") else rows(text)


def finished(folder):
    fill_in(folder)
    (folder / "terrain.csv").write_text(
        (folder / "terrain.csv").read_text("utf-8").replace("?", "clear"), "utf-8"
    )
    return registry.load(folder).setup().figures


def test_the_draft_has_the_hexes_the_units_and_the_binding(drafted, tmp_path):
    folder = drafted(published(tmp_path / "one.vmod"))
    assert [row["hex"] for row in read(folder, "terrain.csv")] == HEXES
    columns = "name", "side", "type", "attack", "defence", "move", "hex"
    assert [tuple(row[key] for key in columns) for row in read(folder, "units.csv")] == [
        ("Disrupted", "?", "unit", "?", "?", "?", "0202"),
        ("North Infantry 4-3", "north", "infantry", "4", "4", "3", "0202"),
        ("Guard Cavalry", "south", "cavalry", "5", "3", "6", "0704"),
    ]
    assert read(folder, "game.toml")["module"] == {
        "map": "Main",
        "centres": {"0101": [*centre("0101")], "0805": [*centre("0805")]},
        "dice": "Roll",
        "seats": {"north": "North", "south": "South"},
        "pieces": {"103": "=Guard Cavalry"},
    }
    assert (folder / "map.png").read_bytes() == painting()


def test_a_draft_is_no_game_until_it_is_filled_in(vkit, drafted, tmp_path):
    folder = drafted(published(tmp_path / "one.vmod"))
    refusal = vkit("rules", folder)
    assert refusal.exit_code == 2 and 'terrain.csv:2: unknown terrain "?"' in refusal.stderr
    assert [unit.hex for unit in finished(folder).units.values()] == ["0202", "0704"]


NUMBERINGS = {
    "plain": {},
    "not staggered": {"stagger": False},
    "letters": {"columns": "letters", "first_column": 0, "row_zeros": 0},
    "row first": {"first": "row"},
    "descending": {"rows_descend": True, "columns_descend": True},
    "dotted": {"separator": ".", "column_zeros": 0, "row_zeros": 0},
    "from 98": {"first_column": 98, "separator": "-"},
}


@pytest.mark.parametrize("sideways", [False, True])
@pytest.mark.parametrize("fields", NUMBERINGS.values(), ids=NUMBERINGS)
def test_each_hex_lies_where_the_module_has_its_name(drafted, tmp_path, fields, sideways):
    module = Module.read(
        published(tmp_path / "one.vmod", numbering=c.HexGridNumbering(**fields), pieces=[stack(0, 0)])
    )
    module.find(c.HexGrid).sideways = sideways
    module.write(tmp_path / "two.vmod")
    folder = drafted(tmp_path / "two.vmod")
    figures, surface = finished(folder), new_game(Catalogue(module)).surface("Main")
    layout = Layout(figures, folder)
    names = {at: surface.name_at(*layout.centre(at)) for at in figures.terrain}
    assert len(names) >= 35 and len(set(names.values())) == len(names)
    if "separator" in fields:
        assert all(
            [int(n) for n in name.split(fields["separator"])]
            == [int(at[: len(at) // 2]), int(at[len(at) // 2 :])]
            for at, name in names.items()
        )
    else:
        assert list(names) == list(names.values())
    assert ("centres" in read(folder, "game.toml")["module"]) == ("separator" in fields)


def test_factors_on_a_label_and_a_unit_that_waits_off_the_map(drafted, tmp_path):
    waiting = piece("red", t.Label(text="2-3-8"), t.RestrictAccess(sides=["South"]), name="1-23 Hussars")
    folder = drafted(published(tmp_path / "one.vmod", pieces=[stack(900, 900, waiting, piece("green"))]))
    [row] = read(folder, "units.csv")
    assert [row[key] for key in ("side", "attack", "defence", "move", "hex", "turn", "entry")] == [
        *("south", "2", "3", "8", "", "?", "?")
    ]
    assert "arrivals" in read(folder, "game.toml")


def test_a_modules_text_stays_text(drafted, tmp_path):
    module = Module.read(published(tmp_path / "one.vmod"))
    module.name = 'A "war"\n[x] $title </script>'
    module.write(tmp_path / "two.vmod")
    assert read(drafted(tmp_path / "two.vmod"), "game.toml")["title"] == module.name


def test_kassala(drafted, shared):
    folder, truth = drafted(shared / "hex/kassala/kassala.vmod"), shared / "hex/kassala"
    columns = "name", "side", "attack", "defence", "move", "hex"
    ours, theirs = (
        sorted([row[key] for key in columns] for row in read(it, "units.csv")) for it in (folder, truth)
    )
    assert ours == theirs
    assert {row["hex"] for row in read(folder, "terrain.csv")} >= {
        row["hex"] for row in read(truth, "terrain.csv")
    }


def test_what_cannot_be_drafted_is_refused_with_the_cause(vkit, tmp_path):
    def refusal(module, *options, folder="game"):
        result = vkit("new", "--hex", tmp_path / folder, "--from", module, *options)
        assert result.exit_code == 2 and not (tmp_path / "game").exists()
        return result.stderr

    module = published(tmp_path / "one.vmod")
    assert "not empty" in refusal(module, folder=".")
    assert 'Did you mean "Main"?' in refusal(module, "--map", "Mian")
    assert 'unknown set-up "1815"' in refusal(module, "--setup", "1815")
    new_module(board=[c.HexGrid(dx=1.0, dy=1.0, color=Color(0, 0, 0))]).write(module)
    assert "more than 200 columns" in refusal(module)
    assert "--from goes with --hex" in vkit("new", tmp_path / "game", "--from", module).stderr


def test_the_editor_needs_a_game_folder_with_a_picture_or_a_module(vkit, drafted, tmp_path):
    assert "not a game folder" in vkit("terrain", tmp_path).stderr
    folder = drafted(module := published(tmp_path / "one.vmod"))
    settings = folder / "game.toml"
    settings.write_text(settings.read_text("utf-8").replace('image = "map.png"', ""), "utf-8")
    assert "--module" in vkit("terrain", folder).stderr
    assert vkit("terrain", folder, "--module", module).exit_code == 0
    (folder / "terrain.csv").write_text("hex;terrain\n101;Clear\n0102;swamp\n", "utf-8")
    assert 'terrain.csv:3: "swamp" is not declared' in vkit("terrain", folder, "--module", module).stderr
