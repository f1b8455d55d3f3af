import json

import pytest

from tests.vassal.components.samples import small, unit
from vkit.base.errors import InputError
from vkit.vassal import Piece, Setup
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.archive import bytes_of
from vkit.vassal.logs.container import plain_chunks


def read_commands(path):
    text = b"".join(plain_chunks(path)).decode()
    return [command.rstrip("\\") for command in text.split("\x1b")]


def prototypes(module, **bodies):
    for name, traits in bodies.items():
        module.add(c.PrototypeDefinition(name=name, piece=Piece(traits)))


def scenario():
    module = small(tank := unit("Tank", t.Prototype(name="Unit", parameters={"most": "4"})))
    prototypes(module, Unit=[t.DynamicProperty(name="Steps", value="$most$")])
    setup = Setup(module)
    setup.place(tank, "Main", "C3")
    setup.place(tank, "Main", (220, 75), {"Steps": 2})
    return setup


def test_the_pieces_stand_where_they_were_placed_with_their_prototypes(tmp_path, vkit):
    setup = scenario()
    setup.write(tmp_path / "start.vsav")
    setup.module.write(tmp_path / "a.vmod")
    told = json.loads(vkit("log", "--json", tmp_path / "start.vsav", "--module", tmp_path / "a.vmod").stdout)
    assert [(piece["piece"], piece["place"]["location"]) for piece in told["pieces"]] == [
        ("Tank", "C3"),
        ("Tank", "D1"),
    ]
    added = [command for command in read_commands(tmp_path / "start.vsav") if "Steps" in command]
    assert [Piece.decode(text).find(t.DynamicProperty)[0].value for text in added] == ["4", "2"]


def test_a_point_that_was_worked_out_is_rounded(tmp_path):
    setup = Setup(module := small())
    setup.place(module.find(c.PieceSlot), "Main", (220.4, 74.6))
    setup.write(tmp_path / "start.vsav")
    (tank,) = (command for command in read_commands(tmp_path / "start.vsav") if "Tank" in command)
    assert "Main;220;75;" in tank


def test_a_set_up_becomes_a_menu_item_with_a_file_of_its_own():
    setup = scenario()
    menu = setup.module.add(c.PredefinedSetup(name="Scenarios", is_menu=True))
    first, second = setup.add("1941/42", menu), setup.add("1941-42", menu)
    assert menu.children == [first, second]
    assert (first.file, second.file) == ("1941-42.vsav", "1941-42-.vsav")
    again = scenario()
    assert bytes_of(again.module.files[again.add("A").file]) == bytes_of(setup.module.files[first.file])


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda setup, tank: setup.place(tank, "Mian", "C3"), 'Did you mean "Main"'),
        (lambda setup, tank: setup.place(tank, "Main", "Z99"), 'has no location "Z99"'),
        (lambda setup, tank: setup.place(tank, "Main", "C3", {"Stpes": 1}), "Stpes"),
        (lambda setup, tank: setup.place(unit("Stray"), "Main", "C3"), "be in the module"),
        (lambda setup, tank: setup.use_boards("Main", ["Feld"]), 'Did you mean "Field"'),
    ],
)
def test_a_mistake_is_named(act, message):
    setup = scenario()
    with pytest.raises(InputError, match=message):
        act(setup, setup.module.find(c.PieceSlot))


@pytest.mark.parametrize(
    ("bodies", "message"),
    [
        ({"P0": [t.Prototype(name="P0")]}, "includes itself"),
        ({f"P{n}": [t.Delete(), *[t.Prototype(name=f"P{n + 1}")] * 2] for n in range(50)}, "more than 2000"),
    ],
)
def test_prototypes_without_end_are_refused(bodies, message):
    module = small(tank := unit("Tank", t.Prototype(name="P0")))
    prototypes(module, **bodies)
    with pytest.raises(InputError, match=message):
        Setup(module).place(tank, "Main", "C3")
