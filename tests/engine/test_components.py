"""The real engine judges our components, piece ids, set-ups, extensions and expression parser."""

import json
import random
import re
from collections import defaultdict
from contextlib import suppress

import pytest

from tests.vassal.components.samples import RECORDED, STANDARD, everything, small, unit, with_wrong_values
from tests.vassal.lint.pictures import BROKEN, SOUND
from tests.vassal.test_expressions import INVALID, VALID, mutated
from vkit.vassal import Expression, Extension, Package, Piece, Setup, ctrl, expressions, named
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.components.base import can_hold, from_element
from vkit.vassal.diff import diff
from vkit.vassal.engine import EngineError
from vkit.vassal.fields import fields_of
from vkit.vassal.lint import lint
from vkit.vassal.lint.index import Index
from vkit.vassal.xmlfile import read_xml, write_xml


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
    assert all(slot["built"] for slot in engine.slots())
    root = read_xml(engine.call("buildFile").encode(), "Vassal's build file").root
    differences = diff(module, Package.from_element(root, module.files))
    ours = [found for found in differences if found.change in ("changed", "removed") or found.what == "trait"]
    assert [str(found) for found in ours if 'PieceSlot "old-layer"' not in found.path] == []  # it is upgraded


def test_a_game_starts_with_every_component_and_trait(engine):
    engine.new_game(side="Red")
    assert all(slot["built"] for slot in engine.slots())
    assert len([piece for piece in engine.pieces() if piece.location == "C3"]) >= 45
    assert engine.errors == []


def test_the_fixtures_are_what_the_engine_says(engine, derived):
    offers = defaultdict(list)
    for parent, child in map(str.split, engine.call("offeredComponents")):
        offers[parent].append(child)
    unloadable = {}
    engine.strict = False  # it logs what it cannot build
    for cls in (cls for cls in STANDARD if "." in cls.tag):
        elements = with_wrong_values(cls)
        verdicts = engine.call("loads", elements=[write_xml(one).decode() for one in elements.values()])
        if refused := [case for case, loads in zip(elements, verdicts, strict=True) if not loads]:
            unloadable[cls.tag] = refused
    engine.strict = True
    engine.errors.clear()
    found = {"classes": {"all": engine.call("buildableClasses")}, "offers": offers, "unloadable": unloadable}
    packed = {topic: {key: " ".join(words) for key, words in table.items()} for topic, table in found.items()}
    derived(RECORDED, json.dumps(packed, indent=1).replace("VASSAL.build.module.", "~") + "\n")


def new_components(engine, classes, furnished):
    tags = [cls.tag for cls in classes]
    texts = engine.call("newComponents", classes=tags, furnished=tags if furnished else [])
    return [from_element(read_xml(text.encode(), "a new component").root) for text in texts]


def test_a_new_component_is_what_the_editor_adds_but_for_placeholders(engine):
    placeholders = {"name", "text", "tooltip", "file", "side"}
    worked_out = {"minimum", "maximum", "tab"}  # "null" for none, and the module's name
    set_later = {"image", "version", "width", "height", "divider"}
    set_later_in = (c.AboutScreen, c.MouseOverViewer, c.PieceSlot, c.ScrollList)
    for made in new_components(engine, [cls for cls in STANDARD if "." in cls.tag], furnished=True):
        differing = {n for n, field in fields_of(type(made)).items() if getattr(made, n) != field.default}
        allowed = placeholders | worked_out | (set_later if isinstance(made, set_later_in) else set())
        assert (made.label, differing - allowed, made.extra) == (made.label, set(), {})
        optional = {c.Option, c.HelpFile, c.ChessClock}
        assert {*map(type, made.children)} - optional == {*map(type, type(made)().children)}


def test_an_absent_attribute_means_what_it_means_to_vassal(engine):
    classes = [
        cls
        for cls in STANDARD
        if "." in cls.tag and not issubclass(cls, c.Map | c.PieceSlot | c.PrototypeDefinition)
    ]
    wrong = []
    for cls, made in zip(classes, new_components(engine, classes, furnished=False), strict=True):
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
    indexes = (Index([Package.read(path)]) for path in sorted(shared.glob("corpus/no-images/*")))
    codes = {Expression(use.value).code for index in indexes for use in index.expressions}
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


def test_every_component_works_as_it_comes(vassal, folder):
    module = small()
    module.add(c.Side(name="Red"))
    module.add_file("Module_en.properties", "")
    homes = list(module.walk())
    needs_more = (c.PieceSlot, c.Card, c.Board, c.BoardSetup, c.HandStacking)
    waiting = [cls for cls in STANDARD if cls not in needs_more and not (cls.single and module.find_all(cls))]
    while waiting:
        cls, home = next((cls, home) for cls in waiting for home in homes if can_hold(type(home), cls))
        waiting.remove(cls)
        if issubclass(cls, c.grids.Grid):
            home = module.add(c.Map(name=cls.__name__)).add(c.Board())
        made = home.add(cls(**{"name": cls.__name__} if "name" in fields_of(cls) else {}))
        if isinstance(made, c.Map):
            made.add(c.Board())
        homes += made.walk()
    assert [str(found) for found in lint(module) if found.severity == "error"] == []
    module.write(folder / "defaults.vmod")
    engine = vassal(folder / "defaults.vmod")
    engine.new_game(side="Red")
    engine.press("Symbols")
    assert "[DieFace]" in engine.chat()[-1]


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


def test_vassal_complains_of_the_lints_errors_and_not_of_its_warnings(vassal, folder):
    def going(**where):
        return t.SendToLocation(key=ctrl("R"), **where)

    faults = {
        "deck": t.ReturnToDeck(deck="Pyle"),
        "zone": going(destination="zone", zone="Port"),
        "region": going(destination="region", region="Rome"),
        "location": going(destination="grid-location", map="Main", board="Field", grid_location="Paris"),
        "expression": t.Trigger(key=ctrl("R"), condition="{(1 > }"),
        "function": t.Trigger(key=ctrl("R"), condition='{GetPropety("a")}'),
        "property": t.SetGlobalProperty(name="Scor", changes=[t.Change(key=ctrl("R"))]),
        "sound": t.PlaySound(key=ctrl("R"), sound="bang.wav"),
        "map": going(map="Mian", x="99", y="99"),
        "board": going(board="Feld", x="99", y="99"),
        "prototype": t.Prototype(name="Unti"),
        "command": t.Trigger(key=ctrl("R"), actions=[named("fier")]),
        "fast match": t.GlobalKeyCommand(
            key=ctrl("R"), target=t.Target(by_location=True, where="deck", deck="X")
        ),
    }
    module = small(*(unit(name, trait) for name, trait in faults.items()))
    module.find(c.Map).add(c.AtStartStack(board="Sky", children=[unit("Plane")]))
    severities = {found.component.name: found.severity for found in lint(module)}
    module.write(folder / "faulty.vmod")
    with vassal(folder / "faulty.vmod", strict=False) as engine:
        engine.new_game()
        assert (engine.pieces(), severities.pop("")) == ([], "warning")
        heard = {}
        for number, name in enumerate(faults):
            engine.errors.clear()
            engine.key(engine.place(name, 40 + 60 * (number % 7), 180 + 140 * (number // 7)), "ctrl R")
            heard[name] = "error" if engine.errors else "warning"
    assert heard == severities


def test_vassal_fails_on_just_the_images_that_the_lint_calls_broken(vassal, folder):
    images = SOUND | {name: content for name, (content, _) in BROKEN.items()}
    module = small(*(unit(name, image=name) for name in images))
    for name, content in images.items():
        module.add_image(name, content)
    module.write(folder / "images.vmod")
    failed = []
    with vassal(folder / "images.vmod", strict=False) as engine:
        for name in images:
            engine.new_game()
            engine.errors.clear()
            with suppress(EngineError):
                engine.place(name, 100, 100)
                engine.screenshot(folder / "map.png", "Main")
                if not engine.errors:
                    continue
            failed.append(name)
    assert failed == list(BROKEN)
