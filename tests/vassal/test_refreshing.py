"""Refreshing saves. `tests/engine/test_refresh.py` holds the result to Vassal's own refresher."""

import json

import pytest

from vkit.vassal import Module, Piece, Setup, ctrl, refresh, source
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.lint import lint
from vkit.vassal.logs import Metadata, Other, Table, read_log, write_save
from vkit.vassal.state import Builder, Catalogue, new_game


@pytest.fixture
def module():
    traits = [
        t.Marker(properties={"Attack": "4"}),
        t.DynamicProperty(name="Hits", value="0"),
        t.Layer(name="Side", images=["", ""]),
        t.Label(description="Note", key=ctrl("L"), property="Note"),
        t.Mask(),
    ]
    made = Module(
        name="Sample", version="1", children=[c.PrototypeDefinition(name="Unit", piece=Piece(traits))]
    )
    slots = [
        c.PieceSlot(gpid=str(gpid), piece=Piece([t.BasicPiece(name=name), t.Prototype(name="Unit")]))
        for gpid, name in enumerate(("Tank", "Spy"), 1)
    ]
    made.add(c.Palette(children=slots))
    made.add(c.Map(name="Main", children=[c.Board(name="B"), c.Deck(name="Cards", x=300)]))
    return made


@pytest.fixture
def save(module, tmp_path):
    """A tank that has been played with, under a masked spy."""
    builder = Builder(Catalogue(module))
    builder.start()
    builder.put(module.find(c.PieceSlot, "Tank"), "Main", (5, 5), {"Hits": 2, "Side_Level": 2, "Note": "hi"})
    builder.put(module.find(c.PieceSlot, "Spy"), "Main", (5, 5), {"Hits": 7, "ObscuredToOthers": "secret-pw"})
    write_save(tmp_path / "a.vsav", [*builder.table.position(), Other("MINE\t1")], Metadata("Sample", "1"))
    return tmp_path / "a.vsav"


def unit(module, cls):
    return module.find(c.PrototypeDefinition).piece.find(cls)[0]


def refreshed(save, module, **options):
    module.version = "2"
    report = refresh(save, Catalogue(module), output := save.with_name("new.vsav"), **options)
    table = Table(read_log(output).opening)
    return report, table, {piece.name: piece for piece in table.pieces.values()}


def test_with_no_change_every_piece_stays_as_it_is(save, module):
    report, table, pieces = refreshed(save, module)
    old = Table(read_log(save).opening)
    assert (report.pieces, report.changed, report.unmatched, report.warnings) == (2, (), (), ())
    assert {p.id: p.state for p in pieces.values()} == {p.id: p.state for p in old.pieces.values()}
    assert [table.pieces[id].name for id in table.piles[pieces["Spy"].pile].contents] == ["Tank", "Spy"]
    assert Other("MINE\t1") in table.position()
    assert read_log(save.with_name("new.vsav")).metadata.module_version == "2"


def test_markers_take_the_new_value_and_named_layers_and_labels_keep_their_state(save, module):
    unit(module, t.Marker).properties = {"Attack": "5"}
    unit(module, t.Layer).increase_text, unit(module, t.Label).font_size = "Turn over", 30
    report, _, pieces = refreshed(save, module)
    wanted = {"Attack": "5", "Hits": "2", "Side_Level": "2", "Note": "hi", "ObscuredToOthers": "false"}
    assert pieces["Tank"].stored == wanted
    assert pieces["Tank"].find(t.Layer)[0].increase_text == "Turn over"
    assert {'the layer "Side" changes', 'Attack goes from "4" to "5"'} <= set(report.changed[0].changes)


@pytest.mark.parametrize(
    ("keep", "hits", "resets"), [(False, "0", ('Hits goes from "2" to "0"',)), (True, "2", ())]
)
def test_a_redefined_property_is_reset_as_in_vassal_and_that_is_said(save, module, keep, hits, resets):
    unit(module, t.DynamicProperty).maximum = 9
    report, _, pieces = refreshed(save, module, keep_values=keep)
    assert (pieces["Tank"].stored["Hits"], report.changed[0].resets) == (hits, resets)
    assert not any(secret in repr(report) for secret in ("Spy", '"7"', "secret-pw"))


@pytest.mark.parametrize(("keep", "levels"), [(False, [2, 2]), (True, [1, 2])])
def test_layers_with_no_name_take_the_outermost_ones_level_as_in_vassal(module, tmp_path, keep, levels):
    module.find(c.PieceSlot, "Tank").piece.traits[1:] = [t.Layer(images=["", ""], x=x) for x in (1, 2)]
    setup = Setup(module)
    setup.place(module.find(c.PieceSlot, "Tank"), "Main", (5, 5), {"Layer_Level": 2})
    setup.write(tmp_path / "a.vsav")
    setup.add("Start")
    tank = refreshed(tmp_path / "a.vsav", module, keep_values=keep)[2]["Tank"]
    assert [layer.level for layer in tank.find(t.Layer)] == levels
    assert "stale-setup" not in [finding.code for finding in lint(module)]


def test_a_hidden_piece_is_never_revealed(save, module):
    unit(module, t.Mask).menu_text = "Conceal"
    report, _, pieces = refreshed(save, module)
    assert (pieces["Spy"].mask, pieces["Tank"].find(t.Mask)[0].menu_text) == ("?", "Conceal")
    assert [(one.piece, "would reveal" in one.unmatched) for one in report.unmatched] == [
        ("a hidden piece", True)
    ]


def test_a_piece_whose_id_is_gone_stays_unless_it_is_matched_by_name(save, module):
    module.find(c.PieceSlot, "Tank").gpid = "9"
    report, _, pieces = refreshed(save, module)
    assert [(one.piece, one.unmatched) for one in report.unmatched] == [("Tank", "no slot has its id")]
    report, _, pieces = refreshed(save, module, by_name=True)
    assert (report.unmatched, pieces["Tank"].gpid) == ((), "9")


def test_an_id_that_two_slots_have_matches_neither(save, module):
    module.find(c.PieceSlot, "Spy").gpid = "1"
    assert "several different slots" in refreshed(save, module)[0].unmatched[0].unmatched


def test_decks_follow_the_module_on_request(save, module):
    module.find(c.Deck).x = 200
    module.find(c.Map).add(c.Deck(name="Discards", x=400))
    assert {name: deck.x for name, deck in refreshed(save, module)[1].decks.items()} == {"Cards": 300}
    decks = refreshed(save, module, decks=True)[1].decks
    assert {name: deck.x for name, deck in decks.items()} == {"Cards": 200, "Discards": 400}


def test_the_command_refreshes_a_folder_and_goes_on_past_a_damaged_save(vkit, save, module, tmp_path):
    unit(module, t.Marker).properties = {"Attack": "5"}
    module.write(new := tmp_path / "new.vmod")
    (tmp_path / "bad.vsav").write_bytes(b"nonsense")
    result = vkit("refresh", tmp_path, "--module", new, "-o", tmp_path / "out", "--json")
    assert (result.exit_code, "bad.vsav" in result.stderr) == (2, True)
    assert len(json.loads(result.stdout)["changed"]) == 2
    again = vkit("refresh", tmp_path / "out", "--module", new)
    assert (again.exit_code, "2 pieces, 0 changed, 0 not matched" in again.stdout) == (0, True)
    assert vkit("refresh", save, "--module", new, "-o", save).exit_code == 2


def test_lint_says_whether_a_game_still_opens(vkit, save, module, tmp_path):
    unit(module, t.Marker).properties = {"Attack": "5"}
    module.write(tmp_path / "2.vmod")
    result = vkit("lint", save, "--module", tmp_path / "2.vmod")
    assert (result.exit_code, "still opens" in result.stdout, "vkit refresh" in result.stdout) == (
        0,
        True,
        True,
    )
    module.find(c.Map).name = "Front"
    module.write(tmp_path / "3.vmod")
    result = vkit("lint", save, "--module", tmp_path / "3.vmod")
    assert (result.exit_code, 'on the map "Main", which the module lacks' in result.stdout) == (1, True)


def test_build_says_that_a_set_up_is_stale_and_refreshes_it_on_request(vkit, module, tmp_path):
    setup = Setup(module)
    setup.place(module.find(c.PieceSlot, "Tank"), "Main", (5, 5))
    setup.add("Start")
    assert "stale-setup" not in [finding.code for finding in lint(module)]
    unit(module, t.Marker).properties = {"Attack": "5"}
    module.write(tmp_path / "a.vmod")
    source.unpack(tmp_path / "a.vmod", tmp_path / "folder")
    assert "--refresh-setups" in vkit("build", tmp_path / "folder", "-o", tmp_path / "b.vmod").stderr
    result = vkit("build", tmp_path / "folder", "-o", tmp_path / "b.vmod", "--refresh-setups")
    assert (result.exit_code, "stale" in result.stderr) == (0, False)
    table = new_game(Catalogue.read(tmp_path / "b.vmod"), "Start")
    assert ([piece.stored["Attack"] for piece in table.pieces.values()], list(table.decks)) == (
        ["5"],
        ["Cards"],
    )
