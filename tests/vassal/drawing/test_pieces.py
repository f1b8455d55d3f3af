"""How pieces, stacks and decks are drawn. `tests/engine/test_drawing.py` holds the same to Vassal."""

import pytest

from tests.vassal.drawing.sample import deck, gallery, new_module, piece, pixels, seen, size, stack, table_of
from vkit.vassal import Color, expr, named
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.drawing import Painter, Snapshot
from vkit.vassal.logs import Change, Metadata, Move, Remove, SetProperty, Step, write_save

BLUE = Color(0, 0, 255)


def alone(*traits, **options):
    return new_module(stack(100, 100, piece("red", *traits)), **options)


def play(table, *commands):
    table.apply(Step("test", 1, commands))


def tagged(scene):
    return {sprite.tag.name: sprite for sprite in scene.sprites if sprite.tag}


def test_a_piece_is_centred_on_its_place():
    assert seen(alone(), (79, 100), (80, 80), (119, 119), (120, 100)) == ["white", "red", "red", "white"]


def test_a_stack_lines_up_the_lower_left_corners():
    module = new_module(stack(100, 100, piece("red"), piece("yellow")))
    top = tagged(Painter(module).scene(table_of(module), "Main"))["yellow"]
    assert (top.x, top.y + top.picture.height) == (80 + 2, 120 - 4)


def test_lower_pieces_may_be_blank():
    module = new_module(stack(100, 100, piece("red"), piece("green")), c.Stacking(color=BLUE))
    assert seen(module, (100, 118), (100, 100)) == ["blue", "green"]


def test_piece_layers_count_for_more_than_the_order_of_arrival():
    high, low = (t.Marker(properties={"Layer": name}) for name in ("High", "Low"))
    stacks = stack(100, 100, piece("red", high)), stack(110, 100, piece("green", low))
    assert seen(new_module(*stacks), (105, 100)) == ["green"]
    assert seen(new_module(*stacks, c.PieceLayers(layers=["Low", "High"])), (105, 100)) == ["red"]


@pytest.mark.parametrize(
    "later", [stack(110, 100, piece("green", t.DoesNotStack())), deck(110, 100, piece("green"))]
)
def test_decks_and_what_does_not_stack_lie_under_stacks_unless_the_map_has_layers(later):
    parts = stack(100, 100, piece("red")), later
    assert seen(new_module(*parts), (105, 100)) == ["red"]
    assert seen(new_module(*parts, c.PieceLayers(layers=["Low"])), (105, 100)) == ["green"]


def test_a_deck_rises_two_pixels_a_card_up_to_its_most():
    module = new_module(deck(100, 100, *(piece("red") for _ in range(9)), max_shown=4, face_down="never"))
    assert seen(module, (125, 74), (126, 74), (125, 73), (80, 119)) == ["red", "white", "white", "red"]


def test_a_layer_follows_a_property_as_the_game_goes_on():
    module = alone(t.Layer(images=["green.png", "blue.png"], follow=True, expression=expr("Turn - 1")))
    module.add(c.GlobalProperty(name="Turn", value="2"))
    painter, table = Painter(module), table_of(module)
    colours = []
    for turn in ("2", "3", "2"):
        play(table, SetProperty("Turn", turn))
        colours.append(pixels(painter.scene(table, "Main").flatten()).getpixel((100, 100)))
    assert colours == [(0, 160, 0), (0, 0, 255), (0, 160, 0)]


def test_a_label_follows_the_size_of_a_deck_on_which_no_property_is_set():
    module = new_module(
        stack(100, 100, piece("red", t.Label(text="$Deck 200_numPieces$ left"))),
        deck(200, 200, piece("green")),
    )
    painter, table = Painter(module), table_of(module)
    assert ">1 left<" in painter.scene(table, "Main").flatten().svg()
    play(table, Remove(table.decks["Deck 200"].contents[0]))
    assert ">0 left<" in painter.scene(table, "Main").flatten().svg()


def test_a_label_totals_other_pieces_as_they_come_and_go():
    counting = piece(
        "red", t.Label(text=expr('"<" + SumLocation("Size") + "/" + CountMap("{Size>1}") + ">"'))
    )
    others = stack(100, 100, piece("green", size(2))), stack(200, 100, piece("blue", size(5)))
    module = new_module(
        stack(101, 101, counting), *others, board=[c.SquareGrid(children=[c.SquareGridNumbering()])]
    )
    painter, table = Painter(module), table_of(module)
    assert "&lt;2/2&gt;" in painter.scene(table, "Main").flatten().svg()
    play(table, Move(list(table.pieces)[-1], "Main", 110, 110))
    assert "&lt;7/2&gt;" in painter.scene(table, "Main").flatten().svg()


def test_a_preference_has_its_first_value():
    module = alone(t.Layer(images=["green.png", "blue.png"], follow=True, expression=expr("Dark ? 2 : 1")))
    module.add(c.BooleanPreference(name="Dark", default=True))
    assert seen(module, (100, 100)) == ["blue"]


def test_a_label_of_the_place_follows_the_piece():
    grid = c.SquareGrid(children=[c.SquareGridNumbering()])
    module = alone(t.Label(text="$LocationName$"), board=[grid])
    painter, table = Painter(module), table_of(module)
    assert ">0303<" in painter.scene(table, "Main").flatten().svg()
    play(table, Move(next(iter(table.pieces)), "Main", 24, 72))
    assert ">0102<" in painter.scene(table, "Main").flatten().svg()


def test_rotation_turns_only_the_traits_inside_it():
    bar, turn = t.Layer(images=["blue.png"]), t.Rotate(facings=4, facing=1)
    assert seen(alone(bar, turn), (100, 73), (73, 100)) == ["blue", "white"]
    assert seen(alone(turn, bar), (100, 73), (73, 100)) == ["white", "blue"]


def test_cargo_turns_with_its_mat():
    mat = piece("green", t.Mat(name="Raft"), t.Rotate(facings=4, name="Way"))
    module = new_module(stack(200, 200, mat), stack(100, 100, piece("blue", t.MatCargo())))
    painter, table = Painter(module), table_of(module)
    raft, cargo = table.pieces.values()
    play(table, Change(cargo.id, cargo.state.replace("noMat", raft.id)))
    assert tagged(painter.scene(table, "Main"))["blue"].picture.width == 60
    play(table, Change(raft.id, "1" + raft.state[1:]))
    assert tagged(painter.scene(table, "Main"))["blue"].picture.width == 20


def test_a_label_hangs_from_the_shape_which_layers_enlarge():
    label = t.Label(text="I I", background=BLUE, font_size=20)
    assert seen(alone(label), (100, 78)) == ["blue"]
    assert seen(alone(t.Layer(images=["green.png"], y=-20), label), (100, 78), (100, 58)) == ["green", "blue"]


@pytest.mark.parametrize(
    "text", ['<b>&"x\x07', "<html><b>&lt;script&gt;</b><script>x</script><![oops[", "<html>"]
)
def test_a_label_stays_text(text):
    picture = Snapshot.of(alone(t.Label(text=text))).picture()
    assert "<script" not in picture.svg() and "<b>" not in picture.svg()
    assert pixels(picture).getpixel((100, 100)) == (255, 0, 0)


def test_a_label_in_html_has_lines_and_colours():
    module = alone(t.Label(text="<html>One<br><font color=blue>two</font></html>", font_size=20))
    sprite = tagged(Painter(module).scene(table_of(module), "Main"))[
        "red (<html>One<br><font color=blue>two</font></html>)"
    ]
    assert 80 <= sprite.picture.height <= 95
    assert 'fill="#0000ff">two<' in sprite.picture.body


def test_a_label_in_html_wraps_in_a_block_that_has_a_width():
    def picture(style):
        module = alone(t.Label(text=f'<html><div style="{style}">{"word " * 12}</div>', font_size=12))
        (sprite,) = tagged(Painter(module).scene(table_of(module), "Main")).values()
        return sprite.picture

    wide, narrow = picture(""), picture("width: 100px")
    assert wide.width > 250 and narrow.width == 130 and narrow.height > wide.height + 20


@pytest.mark.parametrize(("curve", "top"), [("Q 0 -80 40 0", 60), ("C -40 -80 40 -80 40 0", 40)])
def test_a_border_follows_the_curves_of_a_shape(curve, top):
    shape = t.NonRectangular(shape=f"dM -40 0 {curve} Z N Cl.svg")
    module = alone(shape, t.BorderOutline(thickness=6, color=BLUE))
    assert seen(module, (100, top), (100, 20)) == ["blue", "white"]


def test_a_moved_mark_is_drawn_once_the_piece_has_moved():
    assert seen(alone(t.MarkMoved(image="yellow.png", x=20)), (125, 105)) == ["white"]
    assert seen(alone(t.MarkMoved(image="yellow.png", x=20, moved=True)), (125, 105)) == ["yellow"]
    assert seen(alone(t.MarkMoved(x=20, moved=True)), (120, 105)) == ["black"]


def test_a_trail_is_drawn_on_the_map_where_it_began():
    trail = {"visible": True, "points": [(200, 100)], "fill_color": BLUE, "unselected_opacity": 100}
    assert seen(alone(t.MovementTrail(map="Map0", **trail)), (200, 100), (150, 100)) == ["blue", "black"]
    assert seen(alone(t.MovementTrail(map="Map7", **trail)), (200, 100)) == ["white"]


def test_an_area_of_effect_counts_cells_or_else_pixels():
    def area(radius):
        return t.AreaOfEffect(color=BLUE, opacity=100, radius=radius)

    assert seen(alone(area(50)), (148, 100), (140, 140), (100, 100)) == ["blue", "white", "red"]
    assert seen(alone(area(1), board=[c.SquareGrid()]), (170, 170), (174, 100)) == ["blue", "white"]
    assert seen(alone(area(1), board=[c.HexGrid()]), (100, 190), (170, 175), (155, 132)) == [
        "blue",
        "white",
        "blue",
    ]


def test_an_area_may_cut_a_hole_in_the_maps_shading():
    fog = c.MapShader(name="Fog", starts_on=True, type="background", pattern="solid", color=BLUE)
    module = new_module(stack(100, 100, piece("red", t.AreaOfEffect(radius=50, shader="Fog"))), fog)
    assert seen(module, (140, 100), (160, 100)) == ["white", "blue"]


def test_what_cannot_be_drawn_is_named_once():
    odd = t.Custom(type="glow;1"), t.Layer(images=["gone.png"]), t.Label(text=expr("Random(6)"))
    module = new_module(*(stack(x, 100, piece("red", *odd)) for x in (100, 200)))
    painter = Painter(module)
    painter.scenes(table_of(module))
    told = " ".join(painter.skipped)
    assert [told.count(word) for word in ("glow", "gone.png", "Random")] == [1, 1, 1]


def test_a_new_game_names_the_start_up_commands_that_may_change_it(tmp_path):
    module = alone()
    module.add(c.GlobalProperty(name="Id", children=[c.ChangePropertyButton(hotkey=named("id"))]))
    module.add(c.StartupKeyCommand(name="Flags", key=named("flags")))
    module.add(c.StartupKeyCommand(name="Deal", sends="hotkey", global_hotkey=named("deal")))
    module.add(c.StartupKeyCommand(name="Id", sends="hotkey", global_hotkey=named("id")))
    module.add(c.StartupKeyCommand(name="Welcome", report="Hello"))
    (sentence,) = Snapshot.of(module).skipped
    assert sentence.endswith(': "Flags", "Deal".')
    write_save(tmp_path / "a.vsav", table_of(module).position(), Metadata("Sample", "1"))
    assert Snapshot.of(module, tmp_path / "a.vsav").skipped == []


def test_a_piece_without_its_image_shows_its_name():
    assert ">Tank<" in Snapshot.of(new_module(stack(100, 100, piece("gone", name="Tank")))).picture().svg()


def test_a_step_draws_only_what_changed():
    module = new_module(stack(100, 100, piece("red")), stack(200, 100, piece("green")))
    painter, table = Painter(module), table_of(module)
    first = painter.scene(table, "Main")
    play(table, SetProperty("Unused", "1"))
    assert painter.scene(table, "Main") is first
    play(table, Move(tagged(first)["red"].tag.id, "Main", 50, 50))
    second = tagged(painter.scene(table, "Main"))
    assert second["green"] is tagged(first)["green"]
    assert second["red"].picture is tagged(first)["red"].picture and second["red"].x == 30


def test_a_painter_that_follows_a_game_gives_what_a_new_one_would():
    module = gallery()
    painter, table = Painter(module, "North"), table_of(module)
    for number, id in enumerate(list(table.pieces)):
        command = Remove(id) if number % 5 == 0 else Move(id, "Main", 90 + number % 3 * 130, 90)
        play(table, command, SetProperty("Turn", str(number % 4)))
        scenes = painter.scenes(table)
        assert number % 6 or scenes == Painter(table.catalogue, "North").scenes(table)


def test_a_table_in_a_label_has_columns_and_names_what_it_ignores():
    cells = (
        "<tr><td bgcolor=blue width=30>a<td bgcolor=black width=50 colspan=1>b<tr><td bgcolor=yellow>c<br>d"
    )
    look = {"horizontal_align": "left", "vertical": "center", "vertical_align": "top"}
    module = new_module(
        stack(100, 100, piece("", t.Label(text=f"<html><table>{cells}", font_size=12, **look)))
    )
    points = (102, 102), (131, 102), (132, 102), (134, 102), (183, 102), (102, 150), (134, 150)
    assert seen(module, *points) == ["blue", "blue", "white", "black", "black", "yellow", "white"]
    (snapshot := Snapshot.of(module)).picture()
    assert snapshot.skipped == ['HTML in labels that is ignored: "colspan".']


@pytest.mark.parametrize("tags", ["<div>", "<table><td>", "<table>x", "<td><tr></table>", "<table><b><tr>"])
def test_a_label_of_any_depth_is_drawn(tags):
    assert "deep<" in Snapshot.of(alone(t.Label(text=f"<html>{tags * 500}deep"))).picture().body


@pytest.mark.parametrize(("enabled", "front"), [(True, "red"), (False, "green")])
def test_what_moved_last_comes_to_the_front_where_the_map_marks_it(enabled, front):
    marking = c.LastMoveHighlighter(enabled=enabled)
    table = table_of(new_module(stack(50, 100, piece("red")), stack(110, 100, piece("green")), marking))
    red = next(one for one in table.pieces.values() if one.name == "red")
    play(table, Move(red.pile, "Main", 100, 100))
    names = [
        sprite.tag.name for sprite in Painter(table.catalogue).scene(table, "Main").sprites if sprite.tag
    ]
    assert names[-1] == front


@pytest.mark.parametrize(
    ("count", "name", "front"), [(1, "Hits", "red"), (1, "Size", "green"), (2, "Hits", "green")]
)
def test_a_lone_piece_comes_to_the_front_when_its_dynamic_property_changes(count, name, front):
    reds = [piece("red", t.DynamicProperty(name="Hits"), size(1)) for _ in range(count)]
    table = table_of(new_module(stack(100, 100, *reds), stack(110, 100, piece("green"))))
    painter, red = Painter(table.catalogue), next(iter(table.pieces.values()))
    painter.scene(table, "Main")
    play(table, Change(red.id, red.body.with_values({name: 2}).state, red.state))
    assert [sprite.tag.name for sprite in painter.scene(table, "Main").sprites if sprite.tag][-1] == front


def test_an_invisible_piece_does_not_bring_a_stack_to_the_front():
    spy = piece("blue", t.Invisible(hidden_by="South"))
    table = table_of(
        new_module(stack(50, 100, piece("red")), stack(60, 100, piece("green")), stack(9, 9, spy))
    )
    painter = Painter(table.catalogue)
    before = painter.scene(table, "Main")
    play(table, Move(next(id for id, one in table.pieces.items() if one.invisible), "Main", 50, 100))
    assert painter.scene(table, "Main") == before
