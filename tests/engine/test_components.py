"""The real engine judges our components, piece ids, set-ups, extensions and expression parser."""

import random
import re

import pytest

from tests.vassal.components.samples import STANDARD, everything, small, unit
from tests.vassal.test_expressions import INVALID, VALID, mutated
from vkit.vassal import Expression, Extension, Package, Piece, Setup, ctrl, expressions
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.components.base import CLASSES, can_hold, from_element
from vkit.vassal.diff import diff
from vkit.vassal.fields import fields_of
from vkit.vassal.lint.survey import Survey
from vkit.vassal.xmlfile import read_xml


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("components")


@pytest.fixture(scope="module")
def module():
    return everything()


@pytest.fixture(scope="module")
def engine(vassal, module, folder):
    module.write(folder / "everything.vmod")
    return vassal(folder / "everything.vmod")


def test_vassal_would_save_every_field_as_we_wrote_it(engine, module):
    root = read_xml(engine.call("buildFile").encode(), "Vassal's build file").root
    differences = diff(module, Package.from_element(root, module.files))
    lost = [found for found in differences if found.change in ("changed", "removed")]
    assert [str(found) for found in lost if not any(step.startswith("trait ") for step in found.path)] == []


def test_a_game_starts_with_every_component_and_trait(engine):
    engine.new_game(side="Red")
    assert all(slot["built"] for slot in engine.slots())
    assert len([piece for piece in engine.pieces() if piece.location == "C3"]) >= 45
    assert engine.errors == []


def test_we_have_all_that_the_editor_offers(engine):
    offers = [line.split() for line in engine.call("offeredComponents")]
    assert len(offers) > 150
    assert [child for _, child in offers if child not in CLASSES] == []
    assert [pair for pair in offers if not can_hold(*map(CLASSES.get, pair))] == []


def test_an_absent_attribute_means_what_it_means_to_vassal(engine):
    classes = [
        cls
        for cls in STANDARD
        if "." in cls.tag and not issubclass(cls, c.Map | c.PieceSlot | c.PrototypeDefinition)
    ]
    wrong = []
    for cls, text in zip(
        classes, engine.call("newComponents", classes=[cls.tag for cls in classes]), strict=True
    ):
        made = from_element(read_xml(text.encode(), cls.tag).root)
        wrong += [
            (cls.__name__, n, getattr(made, n))
            for n, f in fields_of(cls).items()
            if getattr(made, n) != f.absent
        ]
    worked_out = {"minimum", "maximum", "tab", "side"}  # "null", the module's name, the first side
    texts = {("ChessClock", "text"), ("Palette", "tooltip")}  # made from other fields
    assert [entry for entry in wrong if entry[1] not in worked_out and entry[:2] not in texts] == []


def disagreements(engine, codes):
    def parses(code):
        try:
            expressions.parse(code)
        except expressions.ExpressionError:
            return False
        return True

    verdicts = engine.call("parses", expressions=codes)
    return [(code, verdict) for code, verdict in zip(codes, verdicts, strict=True) if parses(code) != verdict]


def test_expressions_get_the_engines_verdict(engine):
    rng = random.Random(1)
    codes = [*VALID, *INVALID, *(mutated(rng) for _ in range(3000))]
    unjudged = re.compile(r";|\bnew\b|^\s*$|^=")  # statements, allocations, and "=" joining Vassal's own
    assert disagreements(engine, [code for code in codes if code in VALID or not unjudged.search(code)]) == []


def test_the_expressions_of_real_modules_get_the_engines_verdict(engine, shared):
    surveys = (Survey([Package.read(path)]) for path in sorted(shared.glob("corpus/no-images/*")))
    codes = {Expression(use.value).code for survey in surveys for use in survey.expressions}
    codes = sorted(code for code in codes if code and code.strip())
    assert len(codes) > 500
    assert disagreements(engine, codes) == []


def army(names, mark):
    smoke = t.PlaceMarker(marker=Piece([t.BasicPiece(name="Smoke"), t.Marker(properties={"Mark": mark})]))
    return small(*(unit(name, t.Marker(properties={"Mark": f"{name} {mark}"}), smoke) for name in names))


def test_a_saved_game_refreshes_after_pieces_are_added_and_reordered(vassal, folder):
    army(["Tank", "Gun", "Truck"], "old").write(folder / "old.vmod")
    army(["Plane", "Truck", "Ship", "Tank", "Gun"], "new").write(folder / "new.vmod")
    with vassal(folder / "old.vmod") as old:
        old.new_game()
        old.place("Tank", 100, 100)
        old.key(old.place("Truck", 300, 300), "ctrl M")
        old.save(folder / "game.vsav")
    with vassal(folder / "new.vmod") as new:
        new.load(folder / "game.vsav")
        new.call("refresh")
        marks = {piece.name: piece["Mark"] for piece in new.pieces("Mark")}
    assert marks == {"Tank": "Tank new", "Truck": "Truck new", "Smoke": "new"}


def test_a_set_up_and_an_extension_written_without_vassal(vassal, folder):
    tank = unit("Tank", t.Prototype(name="Unit"))
    module = small(tank)
    module.add(c.GlobalProperty(name="Turn", value="1"))
    module.add(
        c.PrototypeDefinition(
            name="Unit", piece=Piece([t.DynamicProperty(name="Steps", value="4"), t.Delete()])
        )
    )
    module.find(c.Deck).add(c.Card(piece=Piece([t.BasicPiece(name="Ace", image="unit.svg")])))
    setup = Setup(module)
    setup.place(tank, "Main", "C3", {"Steps": 2})
    setup.place(tank, "Main", "C3")
    setup.properties["Turn"] = "7"
    setup.add("Late war")
    module.write(folder / "base.vmod")
    extension = Extension.of(module, "air")
    by_path = t.PlaceMarker(marker=module.path_to(tank), key=ctrl("T"))
    extension.extend(module, module.find(c.Panel), unit("Plane", t.Prototype(name="Unit"), by_path))
    extension.write(folder / "air.vmdx")

    with vassal(folder / "base.vmod", [folder / "air.vmdx"]) as engine:
        engine.new_game(setup="Late war")
        tanks = engine.pieces("Steps", "StackSize", BasicName="Tank")
        assert [(it.location, it["Steps"], it["StackSize"]) for it in tanks] == [
            ("C3", "2", "2"),
            ("C3", "4", "2"),
        ]
        assert [piece.deck for piece in engine.pieces(BasicName="Ace")] == ["Pile"]
        assert engine.properties("Turn") == {"Turn": "7"}
        engine.choose(tanks[0], "Delete")
        engine.key(engine.place("Plane", 300, 300), "ctrl T")
        assert sorted(piece.name for piece in engine.pieces()) == ["Ace", "Plane", "Tank", "Tank"]
