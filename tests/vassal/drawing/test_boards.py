"""Boards, grids and the names of locations."""

import re

import pytest

from tests.vassal.drawing.sample import new_module, piece, pixels, seen, stack, table_of
from vkit.vassal import Color
from vkit.vassal import components as c
from vkit.vassal.drawing import Painter, Snapshot
from vkit.vassal.logs import SetProperty, Step
from vkit.vassal.logs.commands import BoardPlace

CORNER = [(0, 0), (100, 0), (100, 100), (0, 100)]


def words(module, **options):
    return re.findall(">([^<]+)</text>", Snapshot.of(module).picture(**options).svg())


def test_boards_lie_side_by_side_inside_the_margin_and_may_be_reversed():
    module = new_module(c.Board(name="A", image="red.png", reversible=True), notch=True)
    map = module.find(c.Map)
    map.padding_x, map.padding_y, map.background = 10, 5, Color(0, 0, 255)
    table = table_of(module)
    table.boards["Main"] = BoardPlace("A", 0, 0), BoardPlace("A", 1, 0, reversed=True)
    image = pixels(Snapshot(table).picture())
    assert image.size == (100, 50)
    points = (9, 5), (10, 5), (50, 5), (89, 44)
    assert [image.getpixel(point) for point in points] == [(0, 0, 255), (0, 0, 0), (255, 0, 0), (0, 0, 0)]


def test_a_new_game_that_asks_for_a_board_gets_the_first_or_the_one_named():
    module = new_module(c.Board(name="Island", image="blue.png"))
    pictures = (Snapshot.of(module, board=board).picture() for board in (None, "island"))
    assert [picture.width for picture in pictures] == [400, 60]


def test_a_map_whose_board_is_missing_is_as_large_as_its_pieces_need():
    module = new_module(stack(700, 500, piece("red")))
    module.find(c.Board).image = "gone.png"
    snapshot = Snapshot.of(module)
    assert pixels(snapshot.picture()).size == (720, 520)
    assert "gone.png" in snapshot.skipped[0]


def test_a_grid_is_drawn_if_vassal_shows_it_or_on_request():
    line, cell = (48, 30), (30, 30)
    assert seen(new_module(board=[c.SquareGrid()]), line) == ["white"]
    assert seen(new_module(board=[c.SquareGrid()]), line, cell, grid=True) == ["black", "white"]
    assert seen(new_module(board=[c.SquareGrid(visible=True)]), line, cell) == ["black", "white"]
    assert seen(new_module(board=[c.HexGrid(sideways=True)]), (64, 5), (60, 5), grid=True) == [
        "black",
        "white",
    ]


def test_names_are_those_that_logs_give():
    squares = c.SquareGrid(children=[c.SquareGridNumbering(columns="letters", first_column=0, row_zeros=0)])
    towns = c.RegionGrid(children=[c.Region(name="Ely & Wells", x=150, y=50)])
    zones = [
        c.Zone(name="Pool", outline=CORNER),
        c.Zone(outline=[(x + 100, y) for x, y in CORNER], location_format="$gridLocation$", children=[towns]),
    ]
    module = new_module(board=[c.ZonedGrid(children=[squares, *zones])], extent=(240, 96))
    assert words(module) == []
    assert words(module, names=True) == ["E1", "E2", "Pool", "Ely &amp; Wells"]


def test_a_zones_highlight_follows_its_property():
    styles = c.ZoneHighlights(children=[c.ZoneHighlight(name="held", color=Color(0, 0, 255))])
    zone = c.Zone(name="Hill", outline=CORNER, highlighted=True, highlight_property="Hill")
    module = new_module(board=[c.ZonedGrid(children=[styles, zone])])
    module.add(c.GlobalProperty(name="Hill", value=""))
    painter, table = Painter(module), table_of(module)
    assert pixels(painter.scene(table, "Main").flatten()).getpixel((50, 50)) == (255, 255, 255)
    table.apply(Step("test", 1, (SetProperty("Hill", "held"),)))
    assert pixels(painter.scene(table, "Main").flatten()).getpixel((50, 50)) == (0, 0, 255)


@pytest.mark.parametrize("size", [0.01, 0.0, float("nan")])
def test_a_grid_of_absurd_cells_takes_no_time(size):
    snapshot = Snapshot.of(new_module(board=[c.HexGrid(visible=True, dx=size, dy=size)]))
    assert len(snapshot.picture().svg()) < 20_000
    assert ("limit of cells" in " ".join(snapshot.skipped)) == (size == 0.01)
