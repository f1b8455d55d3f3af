"""Modules built from source folders, in the real engine."""

import csv
from functools import partial

import pytest

from tests.engine.conftest import COMMANDS
from tests.vassal.source.helpers import (
    SVG,
    built,
    changed_lines,
    edit,
    entries,
    folder_of,
    meaning,
    sources,
    zipped,
)
from vkit.vassal import Package, source
from vkit.vassal.engine import Engine
from vkit.vassal.lint import lint

opened = partial(Engine, commands=COMMANDS)

pytestmark = pytest.mark.usefixtures("vassal")  # each test ends its own engine, so that one runs at a time


@pytest.fixture
def starter(tmp_path):
    source.create(tmp_path / "game")
    return tmp_path / "game"


def test_the_starter_can_be_played(starter):
    with (starter / "counters.csv").open(encoding="utf-8") as file:
        start = {row["name"]: row["location"] for row in csv.DictReader(file) if row["location"]}
    with opened(built(starter), paint=True) as engine:
        engine.new_game("ann", "Blue")
        assert all(slot["built"] for slot in engine.slots())
        assert {piece.name: piece.location for piece in engine.pieces() if not piece.deck} == start
        (guards,) = engine.pieces(BasicName="Guards")
        engine.choose(guards, "Flip")
        engine.drag(guards, 190 + 60 + 5 * 72, 60 + 3 * 84 + 42)
        (guards,) = engine.pieces("Back_Level", "Attack", BasicName="Guards")
        assert (guards.location, guards["Back_Level"], guards["Attack"]) == ("0604", "2", "5")
        card = engine.drag(engine.decks()["Events"], 85, 400)
        engine.choose(card, "Flip")
        assert engine.properties("ObscuredToOthers", piece=card) == {"ObscuredToOthers": "false"}
        engine.choose(engine.pieces(BasicName="Lancers")[0], "Eliminate")
        engine.place("Militia", 190 + 60, 60)
        assert engine.pieces(BasicName="Militia")[0].location == "0101"
        engine.rig([3, 4])
        engine.press("Roll")
        chat = "\n".join(engine.chat())
        assert all(words in chat for words in ("Flip: Guards", "0904 → 0604", "Eliminate: Lancers", "3,4")), (
            chat
        )


def test_a_saved_game_refreshes_after_rows_are_added_reordered_and_edited(starter, tmp_path):
    with opened(built(starter)) as engine:
        engine.new_game("ann", "Blue")
        engine.choose(engine.pieces(BasicName="Guards")[0], "Flip")
        before = {piece.name: piece["Attack"] for piece in engine.pieces("Attack") if not piece.deck}
        engine.save(tmp_path / "game.vsav")
    edit(starter / "counters.csv", "INF,5,3", "INF,9,3")
    heading, *rows = (starter / "counters.csv").read_text("utf-8").splitlines()
    (starter / "counters.csv").write_text(
        "\n".join([heading, "New,Red,red,INF,1,1,1,0101", *rows[::-1]]), "utf-8"
    )
    with opened(built(starter)) as engine:
        engine.load(tmp_path / "game.vsav", "ann")
        engine.call("refresh")
        after = {piece.name: piece["Attack"] for piece in engine.pieces("Attack") if not piece.deck}
        assert after == before | {"Guards": "9"}
        assert engine.pieces("Back_Level", BasicName="Guards")[0]["Back_Level"] == "2"


def test_a_cell_stays_text_in_expressions_and_reports(tmp_path):
    notes = ['a "b" \\ c', "$Attack$ {x}", '" + Attack + "', "007"]
    toml = """name = "Text"
        Map.Board = {}
        [Map.Pieces]
        csv = "units.csv"
        template = "t.svg"
        traits = [
          { trait = "calculated-property", name = "Joined", expression = '{"[" + {{Note}} + "]"}' },
          { trait = "report", keys = ["Ctrl+R"], message = "$Attack$ says {{Note}}." },
        ]"""
    folder = folder_of(tmp_path / "game", {"module.toml": toml, "t.svg": SVG.format("<text>{{Note}}</text>")})
    with (folder / "units.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [[f"u{n}", 50 * n + 30, 30, 4, note] for n, note in enumerate(notes)]
        csv.writer(file).writerows([["name", "x", "y", "Attack", "Note"], *rows])
    with opened(built(folder), paint=True) as engine:
        engine.new_game()
        for number, note in enumerate(notes):
            (piece,) = engine.pieces("Joined", BasicName=f"u{number}")
            engine.key(piece, "ctrl R")
            assert (piece["Joined"], engine.chat()[-1]) == (f"[{note}]", f"* 4 says {note}.")


def test_an_extension_from_a_folder_adds_to_its_module(starter, tmp_path):
    toml = """extension = true
        module = "Crossing at Alder Ford"
        module_version = "0.1"
        id = "navy"
        PrototypeDefinition = { name = "Boat", traits = [{ trait = "clone" }] }
        Palette.name = "Navy"
        Palette.Pieces = { csv = "navy.csv", template = "t.svg", prototypes = ["Unit", "Boat"] }"""
    more = folder_of(tmp_path / "navy", {"module.toml": toml, "navy.csv": "name\nGunboat", "t.svg": SVG})
    source.read(more).package.write(tmp_path / "navy.vmdx")
    with opened(built(starter), [tmp_path / "navy.vmdx"]) as engine:
        engine.new_game("ann", "Blue")
        assert {"Clone", "Eliminate"} <= set(engine.menu(engine.place("Gunboat", 250, 60)))


def test_unpacking_after_a_save_by_vassal_changes_only_the_edited_lines(starter, tmp_path):
    """The edit also makes Vassal number the named commands anew."""
    edit(starter / "module.toml", '"Ctrl+D"]', '"Ctrl+D", "rally"]')
    edit(
        starter / "module.toml",
        '"card-back.svg"',
        '"card-back.svg", traits = [{ trait = "clone", key = "copy" }]',
    )
    module, folder = built(starter), tmp_path / "unpacked"

    def save_in_vassal():
        with opened(module) as engine:
            assert all(slot["built"] for slot in engine.slots())
            zipped(module, entries(module) | {"buildFile.xml": engine.call("buildFile")})
        source.unpack(module, folder)
        assert meaning(built(folder)) == meaning(module)
        return sources(folder), (folder / "unpacked.toml").read_text("utf-8")

    save_in_vassal()  # which adds the defaults that vkit left out
    before, numbers_before = save_in_vassal()
    xml = entries(module)["buildFile.xml"].replace(
        b'hotkey="" icon="/images/die.gif"', b'hotkey="57344,0,roll" icon="/images/die.gif"'
    )
    zipped(module, entries(module) | {"buildFile.xml": xml})
    after, numbers_after = save_in_vassal()
    assert changed_lines(before, after) == ['-hotkey = ""', '+hotkey = "roll"']
    assert numbers_before != numbers_after


def test_the_rebuilt_tour_replays_its_log_as_the_original_does(shared, tmp_path):
    def replay(module):
        with opened(module, strict=False) as engine:
            engine.load(shared / "corpus/games/tour-tour.log")
            return engine.step(), engine.slots(), engine.pieces(definitions=True), engine.errors

    original = shared / "corpus/modules/tour.mod"
    source.unpack(original, tmp_path / "tour")
    steps, slots, pieces, errors = expected = replay(original)
    assert (steps, len(slots), bool(pieces), errors) == (114, 21, True, [])
    assert replay(built(tmp_path / "tour")) == expected
    edit(tmp_path / "tour/module.toml", 'version = "1.3"', 'version = "1.4"')  # which gives it metadata
    with opened(built(tmp_path / "tour")) as engine:
        assert engine.slots() == slots


def test_what_the_lint_says_of_incomplete_parts_is_what_vassal_says(starter):
    with (starter / "module.toml").open("a", encoding="utf-8") as file:
        file.write(
            '[[Map.AtStartStack]]\nPieceSlot = { name = "Nothing" }\n'
            "[[Map.AtStartStack]]\n"
            'PieceSlot.traits = [{ trait = "delete" }, { trait = "basic-piece", name = "Late" }]\n'
            '[[Map]]\nname = "Bare"\n'
        )
    assert [found.identity for found in lint(source.read(starter).package)] == [
        "bad-piece:no piece",
        "bad-piece:late basic piece",
        "missing-board:Bare",
    ]
    with opened(built(starter), strict=False) as engine:
        engine.new_game("ann", "Blue")
        said = "\n".join(engine.errors)
    for words in ("Nothing: Attempting to build", "Unknown type piece;;;;Late", "one board in [Bare]"):
        assert words in said


def test_the_starters_scenario_chart_and_turn_track(starter, tmp_path):
    with opened(built(starter), paint=True) as engine:
        engine.new_game("ann", "Blue", setup="Rearguard")
        pieces = engine.pieces()
        assert sorted(piece.location for piece in pieces if not piece.deck)[:2] == ["0403", "0404"]
        assert (len(pieces), list(engine.decks())) == (17, ["Events"])
        engine.press("Charts")
        engine.screenshot(tmp_path / "starter.png")
        engine.new_game("ann", "Blue", setup="Meeting at the ford")
        assert len(engine.pieces()) == 20


def test_a_fitted_grid_has_the_printed_names(tmp_path):
    """Pointed tops, lettered rows, and the first row shifted: each needs another setting."""
    centres = {"A1": (90, 50), "B1": (60, 102), "K9": (570, 570)}
    given = ", ".join(f"{name} = {list(point)}" for name, point in centres.items())
    text = f'name = "T"\n[Map.Board]\nwidth = 700\nheight = 700\nHexGrid.centres = {{ {given} }}'
    with opened(built(folder_of(tmp_path / "grid", {"module.toml": text}))) as engine:
        engine.new_game()
        found = engine.locations([(x + 9, y - 9) for x, y in (*centres.values(), (300, 310))])
    assert [(one["name"], one["x"], one["y"]) for one in found] == [
        *((name, *point) for name, point in centres.items()),
        ("F5", 300, 310),
    ]


def test_a_module_that_vassal_has_saved_is_pulled(starter):
    module = built(starter)
    with opened(module) as engine:
        saved = engine.call("buildFile").replace("Eliminate", "Rout")
    zipped(module, entries(module) | {"buildFile.xml": saved})
    done = source.pull(starter, Package.read(module))
    assert done.left == ()
    assert '{ trait = "delete", menu_text = "Rout" }' in sources(starter)["module.toml"]
