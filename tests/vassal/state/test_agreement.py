"""Files that Vassal reads in a way that is easy to miss. The right values were seen in the engine."""

import zipfile

import pytest

from tests.vassal.logs.sample import ANN, BOB, add, change, move, roll, write_log
from vkit import InputError
from vkit.vassal import Extension, Module, Piece, logs
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.expressions import UnknownError
from vkit.vassal.logs import Add, Join, Move, Other, PlayerId, Step, Table, read_log, tell
from vkit.vassal.state import Builder, Catalogue, new_game


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.vlog"


def module_with(*children):
    """A map with the zone Box, whose name shows a global property."""
    box = c.Zone(name="Box", outline=[(0, 0), (99, 0), (99, 99), (0, 99)], location_format="$name$ ($Era$)")
    box.add(c.ZoneProperty(name="Rule", value="zone"))
    map = c.Map(name="Main", children=[c.Board(name="B", children=[c.ZonedGrid(children=[box])])])
    map.add(c.GlobalProperty(name="Rule", value="map"))
    era, rule = c.GlobalProperty(name="Era", value="Old"), c.GlobalProperty(name="Rule", value="module")
    return Module(name="Sample", version="1", children=[map, era, rule, *children])


def put(*traits, name="Blank", at=(200, 200), packages=()):
    builder = Builder(Catalogue(*packages or [module_with()]))
    return builder.table, builder.put(Piece([t.BasicPiece(name=name), *traits]), "Main", at)


def warnings(*paths, **options):
    return [event.text for event in tell(*paths, **options) if event.kind == "warning"]


STEP = t.Layer(name="Step", images=["a", "b"], level_names=["", "+ weak"], follow=True, expression="Hits")


@pytest.mark.parametrize(
    ("traits", "name"),
    [
        ([t.BasicName(name="Tiger")], "Tiger"),
        ([t.Marker(properties={"BasicName": "Panther"})], "Panther"),
        ([t.Label(name_format="Elite $pieceName$", always_use_format=True)], "Elite Blank"),
        ([t.Label(name_format="Elite $pieceName$")], "Blank"),
        ([t.Label(text="3rd", name_format="$label$ $BasicName$")], "3rd Blank"),
        ([STEP, t.Label(text="$Step_Level$"), t.DynamicProperty(name="Hits", value="2")], "Blank weak (2)"),
        ([t.Label(text="$PieceName$!", name_format="$label$")], "Blank!"),
        ([t.CalculatedProperty(name="Hits", expression="1 + 1"), STEP], "Blank weak"),
    ],
)
def test_a_pieces_name(traits, name):
    table, piece = put(*traits)
    assert piece.full_name == table.name(piece) == table.context(piece).property("PieceName") == name


def test_a_pieces_properties_have_vassals_names_and_values():
    turned = t.Rotate(name="Turn", facings=1, angle=-45.0)
    marks = t.Marker(properties={"Str": "4", "Hits": "9"})
    labels = t.Label(text="$Str$", property="Shown"), t.Label(text="$Era$", property="When")
    table, piece = put(turned, STEP, *labels, marks)
    assert piece.properties == {
        "Turn_Degrees": "45",
        "Step_Level": "2",
        "Shown": "4",
        "Str": "4",
        "Hits": "9",
    }
    assert (piece.stored["Shown"], table.context(piece).property("When")) == ("$Str$", "Old")
    assert piece.find(t.Rotate) == [turned] == piece.traits[1:2]


def test_equal_traits_are_shared_and_show_no_password():
    first, second = (put(t.Mask(masked_by="hunter2"), name=name)[1] for name in "AB")
    assert first.traits[1] is second.traits[1]
    assert first.traits[1].masked_by == "hunter2" not in repr(first.traits)


@pytest.mark.parametrize(("at", "rule"), [((50, 50), "zone"), ((200, 200), "map")])
def test_a_property_comes_from_the_outermost_trait_then_the_zone_the_map_and_the_module(at, rule):
    table, piece = put(at=at)
    assert [table.context(piece).property(name) for name in ("Rule", "Era", "None")] == [rule, "Old", None]
    assert table.global_property("Rule") == "module"
    table, piece = put(*(t.Marker(properties={"Rule": word}) for word in ("inner", "outer")), at=at)
    assert table.context(piece).property("Rule") == "outer"


@pytest.mark.parametrize("expression", ["Random(6)", "PlayerSide", "Loop + 1"])
def test_what_cannot_be_known_is_not_guessed(expression):
    table, piece = put(t.CalculatedProperty(name="Loop", expression=expression), t.Label(text="$Loop$"))
    with pytest.raises(UnknownError):
        table.context(piece).name()
    assert table.name(piece) == "Blank"


def test_a_zones_name_shows_global_properties():
    table, piece = put(at=(50, 50))
    assert table.location(piece) == "Box (Old)"
    table.properties["Era"] = "New"
    assert table.location(piece) == "Box (New)"


def test_an_extension_adds_to_any_component():
    module = module_with()
    extension = Extension.of(module, "x")
    port = c.Zone(name="Port", outline=[(150, 150), (250, 150), (250, 250), (150, 250)])
    extension.extend(module, module.find(c.ZonedGrid), port)
    table, piece = put(packages=[extension, module])
    assert table.location(piece) == "Port"
    assert [zone.name for zone in module.find_all(c.Zone)] == ["Box"]


def test_a_new_game_has_the_decks_and_at_start_stacks():
    def slot(cls, name, *traits):
        return cls(piece=Piece([t.BasicPiece(name=name), *traits]))

    module = module_with(c.PrototypeDefinition(name="Fixed", piece=Piece([t.DoesNotStack()])))
    units = [
        slot(c.PieceSlot, "Low"),
        slot(c.PieceSlot, "Fort", t.Prototype(name="Fixed")),
        slot(c.PieceSlot, "Top"),
    ]
    module.find(c.Map).add(c.AtStartStack(x=5, y=6, children=units))
    module.find(c.Map).add(c.Deck(name="Cards", x=300, children=[slot(c.Card, "Ace"), slot(c.Card, "King")]))
    table = new_game(Catalogue(module))
    piles = [[table.pieces[id].name for id in getattr(it, "contents", [it.id])] for it in table.on("Main")]
    assert piles == [["Fort"], ["Low", "Top"], ["Ace", "King"]]
    assert table.global_property("Cards_numPieces", "Main") == "2"
    assert table.properties == {"Era": "Old", "Rule": "module"}


def test_a_zip_with_two_saved_games_is_refused(path):
    with (
        zipfile.ZipFile(write_log(path, [add("1")]), "a") as archive,
        pytest.warns(UserWarning, match="Dupl"),
    ):
        archive.writestr("savedGame", archive.read("savedGame"))
    with pytest.raises(InputError, match="savedGame twice"):
        read_log(path)


@pytest.mark.parametrize(("keep", "verdict"), [("largest", "untestable"), ("greater", "unusual")])
def test_a_button_keeps_the_largest_dice_even_if_keeping_is_off(path, tmp_path, keep, verdict):
    module_with(c.DiceButton(name="Best", keep=keep)).write(tmp_path / "a.vmod")
    best = [max(a, b) for a in range(1, 7) for b in range(1, 7)] * 3
    write_log(path, [], *(roll("Best", [value]) for value in best))
    (tally,) = logs.audit_dice(tell(path, module=tmp_path / "a.vmod"))
    assert tally.verdict == verdict


def test_a_move_onto_a_loose_piece_makes_a_stack():
    table = Table(Step("a", 0, (add("1"), add("2"), add("3"), Add("9", "stack", "Main;50;50;1;2;3"))))
    table.apply(Step("a", 1, tuple(Move(id, "Main", 9, 9) for id in "321")))
    (pile,) = table.on("Main")
    assert (pile.contents, {piece.pile for piece in table.pieces.values()}) == (["1", "2", "3"], {pile.id})


def test_what_follows_a_pieces_state_is_ignored():
    table = Table(Step("a", 0, (Add("1", "cmt;\tcmt;\\\tpiece;;;;A", "\t\\\tMain;5;6;1;0\\\t"),)))
    assert table.pieces["1"].position == ("Main", 5, 6)


def test_a_change_that_leaves_the_place_alone_does_not_move_a_piece():
    table = Table(Step("a", 0, (add("1", x=90), change("1", {}, {"Strength": 7}))))
    assert (table.pieces["1"].x, table.pieces["1"].stored["Strength"]) == (90, "7")


def test_a_stack_joins_another_of_its_layer():
    stacks = Add("8", "stack", "Main;50;50;1;@@0"), Add("9", "stack", "Main;90;50;2;@@0")
    table = Table(Step("a", 0, (add("1"), add("2"), *stacks)))
    table.apply(Step("a", 1, (move("9", 90, 50),)))
    assert [pile.contents for pile in table.on("Main")] == [["1", "2"]]


def test_the_last_delayed_note_of_a_name_and_the_last_clock_of_a_side_are_saved():
    old = ["SNOTE\tPlan\tpw\ttrue\tdusk", "CLOCK\tBlue\tRed\t1\t1\tfalse\tfalse"]
    new = ["SNOTE\tPlan\tpw\ttrue\tdawn", "SNOTE\tB\tpw\ttrue\tx", "CLOCK\tRed\tRed\t5\t5\tfalse\tfalse"]
    new += ["CLOCK\tRed\tBlue\t2\t2\tfalse\tfalse"]
    table = Table().play([Step("a", 1, tuple(map(Other, old + new)))])
    assert sorted(command.encode() for command in table.position(started=False)) == sorted(new)


def test_a_shared_or_blank_password_is_warned_of(tmp_path):
    first = write_log(tmp_path / "1.vlog", [add("1")], [move("1", 50, 90)], saved=1)
    assert warnings(first) == []
    opening = [Join(ANN, "cat", "Red"), Join(BOB, "bob", "Blue"), Join(PlayerId(""), "dan", "Green")]
    second = tmp_path / "2.vlog"
    logs.write_save(
        second, [*opening, add("1", x=90)], logs.Metadata("Sample", saved=2), [[move("1", 90, 9)]]
    )
    shared, blank = warnings(first, second)
    assert shared.startswith("ann and cat share a password")
    assert blank.startswith("dan holds Green with a blank password")


def test_a_missing_extension_is_named(path, tmp_path):
    files = [tmp_path / "a.vmod", tmp_path / "elite.vmdx"]
    module_with().write(files[0])
    Extension.of(module_with(), "e").write(files[1])
    write_log(path, [Other("EXT\telite\t1")])
    assert warnings(path, module=files[0]) == [
        "this game uses the extension elite, version 1, which was not given"
    ]
    assert warnings(path, module=files) == []


def test_a_stack_in_a_stack_is_called_damaged(path):
    write_log(path, [add("1"), Add("8", "stack", "Main;50;50;1"), Add("9", "stack", "Main;50;50;8")])
    assert ["damaged" in text for text in warnings(path)] == [True]


def test_the_nevsky_save_has_vassals_names(shared):
    table = Table(read_log(shared / "corpus/games/nevsky-Scenario_Pleskau_1240.vsav").opening)
    renamed = [piece for piece in table.pieces.values() if piece.name != piece.traits[0].name]
    assert len(renamed) == 164
    assert [piece.name for piece in renamed] == [piece.find(t.BasicName)[-1].name for piece in renamed]
