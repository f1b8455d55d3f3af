import random

import pytest

from tests.vassal.components.samples import everything, small, svg, unit
from vkit.vassal import Package, Piece, ctrl
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.diff import diff, outline

ALL = 'Palette "Units" > Panel "All"'
TANK = f'{ALL} > PieceSlot "Tank"'


def army():
    steps = t.DynamicProperty(name="Steps", changes=[t.Change(menu_text="Hit", action="add", value="-1")])
    tank = unit("Tank", t.Marker(properties={"Side": "Red"}), steps, t.Delete(), gpid="1")
    module = small(tank, unit("Gun", gpid="2"), unit("Truck", gpid="3"))
    module.find(c.Map).add(c.AtStartStack(name="Front", location="C3"))
    return module


def slot(module, name="Tank"):
    return module.find(c.PieceSlot, name)


def traits(module):
    return slot(module).piece.traits


def move(module, component, home):
    module.remove(component)
    home.add(component)


def rename_tank(module):
    slot(module).piece.basic.name = slot(module).name = "Panzer"


@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        (lambda m: m.find(c.Panel).add(unit("Plane")), [f'added   {ALL} > PieceSlot "Plane"']),
        (lambda m: m.remove(slot(m)), [f"removed {TANK}"]),
        (
            lambda m: move(m, slot(m), m.find(c.AtStartStack)),
            [f'moved   PieceSlot "Tank": from {ALL} to Map "Main" > AtStartStack "Front"'],
        ),
        (lambda m: move(m, slot(m), m.find(c.Panel)), [f"moved   {TANK}: from position 1 to position 3"]),
        (
            lambda m: setattr(m.find(c.AtStartStack), "location", "D4"),
            ['changed Map "Main" > AtStartStack "Front" > location: "C3" -> "D4"'],
        ),
        (
            lambda m: setattr(traits(m)[3], "key", ctrl("X")),
            [f'changed {TANK} > trait 4 (delete) > key: "Ctrl+D" -> "Ctrl+X"'],
        ),
        (
            lambda m: traits(m)[1].properties.update(Side="Blue"),
            [f'changed {TANK} > trait 2 (marker) > properties > Side: "Red" -> "Blue"'],
        ),
        (
            lambda m: setattr(traits(m)[2], "changes", [t.Change(menu_text="Hit", action="add", value="-2")]),
            [f'changed {TANK} > trait 3 (dynamic-property) > changes > item 1 > value: "-1" -> "-2"'],
        ),
        (
            lambda m: traits(m).insert(1, t.Prototype(name="Unit")),
            [f'added   {TANK} > trait 2 (prototype): name = "Unit"'],
        ),
        (lambda m: traits(m).pop(), [f"removed {TANK} > trait 4 (delete)"]),
        (
            lambda m: traits(m).insert(1, traits(m).pop()),
            [f"moved   {TANK} > trait 2 (delete): from position 4 to position 2"],
        ),
        (
            rename_tank,
            [
                f'changed {ALL} > PieceSlot "Panzer" > name: "Tank" -> "Panzer"',
                f'changed {ALL} > PieceSlot "Panzer" > trait 1 (basic-piece) > name: "Tank" -> "Panzer"',
            ],
        ),
        (lambda m: setattr(m.find(c.Map), "name", "West"), ['changed Map "West" > name: "Main" -> "West"']),
        (lambda m: m.add(c.DiceButton(name="1d6")), ['added   DiceButton "1d6"']),
        (
            lambda m: m.add_image("unit.svg", svg(fill="red")),
            ["changed images/unit.svg: 110 bytes, with other content"],
        ),
        (lambda m: m.add_image("unit.svg", svg(fill="blue")), ["changed images/unit.svg: 110 -> 111 bytes"]),
        (lambda m: m.add_file("a.txt", "abc"), ["added   a.txt: 3 bytes"]),
        (
            lambda m: m.add_image("a.svg", m.files.pop("images/unit.svg")),
            ["moved   images/a.svg: from images/unit.svg to images/a.svg"],
        ),
    ],
)
def test_one_edit_is_told_in_its_own_terms(edit, lines):
    new = army()
    edit(new)
    assert [str(found) for found in diff(army(), new)] == lines


def test_a_module_is_the_same_as_its_file(tmp_path):
    everything().write(tmp_path / "a.vmod")
    assert diff(everything(), Package.read(tmp_path / "a.vmod")) == []
    assert list(outline(everything())) == list(outline(Package.read(tmp_path / "a.vmod")))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("delete;Delete;D", "delete;Delete;68,130;"),
        ("delete;Delete;57401,0,go", "delete;Delete;57344,0,go;"),
        ("nonRect;,m,1,1", "nonRect2;1.0;,m,1,1"),
        ("return;Back;82,130;Pile", "return;Back;82,130;;Select destination;;2;false;Pile"),
    ],
)
def test_spelling_is_no_difference(old, new):
    before, after = (small(unit("Tank", t.decode_trait(text))) for text in (old, new))
    slot(after).width = 99
    assert diff(before, after) == []


def test_a_piece_inside_a_trait_is_compared_too():
    old, new = (small(unit("Tank", t.Replace(marker=Piece([t.Label(text=text)])))) for text in "ab")
    (found,) = diff(old, new)
    assert found.path[-4:] == ("trait 2 (replace)", "marker", "trait 2 (label)", "text")
    assert (found.change, found.what, found.before, found.after) == ("changed", "field", "a", "b")


def test_a_long_value_is_shown_where_it_differs():
    old, new = (small(unit("Tank", t.Label(text=f"{'a' * 999}{word}{'z' * 999}"))) for word in ("OLD", "NEW"))
    (found,) = diff(old, new)
    assert "OLD" in str(found) and "NEW" in str(found) and len(str(found)) < 600
    assert len(found.to_json()["after"]) == 2001


def test_no_password_is_shown():
    old, new = small(unit("Tank", t.Delete())), small(unit("Tank", t.Mask(masked_by="sesame")))
    assert "sesame" not in repr(diff(old, new)) + "".join(outline(new))


def test_random_edits_are_all_told_and_nothing_else():
    rng = random.Random(0)
    for _ in range(30):
        old, new = (small(*(unit(f"U{n}", t.Label(text="a")) for n in range(12))) for _ in range(2))
        names = rng.sample([f"U{n}" for n in range(12)], 6)
        for name in names[:2]:
            new.remove(slot(new, name))
        for name in names[2:4]:
            slot(new, name).piece.traits[1].text = "b"
        for name in names[4:]:
            new.find(c.Panel).children.insert(rng.randrange(9), unit(f"New {name}", t.Label(text=name)))
        told = {(found.change, found.path[2]) for found in diff(old, new)}
        expected = zip(["removed"] * 2 + ["changed"] * 2, names, strict=False)
        assert told == {
            *((change, f'PieceSlot "{name}"') for change, name in expected),
            *(("added", f'PieceSlot "New {name}"') for name in names[4:]),
        }
