"""Grids, against answers that the engine gave in tests/engine/test_grids.py."""

import struct

import pytest

from tests.vassal.grids import sample
from tests.vassal.logs.sample import BOARD, map_of, node, write_module
from vkit.vassal import Module
from vkit.vassal import components as c
from vkit.vassal.components.base import from_element
from vkit.vassal.grids import OFF_BOARD, MapGeometry, geometry_of, image_size

ANSWERS = sample.recorded()


@pytest.fixture(scope="module")
def maps(tmp_path_factory):
    path = tmp_path_factory.mktemp("grids") / "grids.vmod"
    module = Module.read(write_module(path, *sample.maps(), images=sample.IMAGES))
    return {map.name: found for map, found in geometry_of(module.find_all(c.Map), module.files).items()}


@pytest.mark.parametrize("name", ANSWERS)
def test_names_and_snapping_are_the_engines(maps, name):
    surface = maps[name].lay_out()
    assert [[surface.name_at(*point), *surface.snap(*point)] for point in sample.points(40)] == ANSWERS[name]


def test_a_name_leads_back_to_its_place(maps):
    surface = maps["Map 0"].lay_out()
    names = {surface.name_at(*point) for point in sample.points(40) if 60 < min(point) <= max(point) < 340}
    assert len(names) > 5
    assert {surface.name_at(*surface.point_of(name)) for name in names} == names
    assert surface.point_of("nowhere") is None


@pytest.mark.parametrize(("descends", "name"), [("false", "0101"), ("true", OFF_BOARD)])
def test_without_a_boards_image_nothing_is_guessed_that_rests_on_its_size(descends, name):
    numbering = node(BOARD + "board.mapgrid.SquareGridNumbering", vDescend=descends)
    board = node(BOARD + "Board", node(BOARD + "board.SquareGrid", numbering), name="A", image="lost.png")
    assert MapGeometry(from_element(map_of("Main", [board])), {}).lay_out().name_at(24, 24) == name


@pytest.mark.parametrize(
    "data",
    [
        sample.png(96, 48),
        b"GIF89a" + struct.pack("<HH", 96, 48),
        b"BM" + bytes(16) + struct.pack("<ii", 96, -48),
        b"\xff\xd8\xff\xe0\x00\x04ab\xff\xc0\x00\x11\x08" + struct.pack(">HH", 48, 96),
        b"RIFF....WEBPVP8X" + bytes(8) + b"\x5f\0\0\x2f\0\0",
        b"RIFF....WEBPVP8L" + bytes(5) + struct.pack("<I", 95 | 47 << 14),
        b"RIFF....WEBPVP8 " + bytes(10) + struct.pack("<HH", 96, 48),
        b"<svg width='1in' height='36pt'/>",
        b'<?xml version="1.0"?><svg viewBox="0 0 96,48"/>',
        b'<svg width="96" viewBox="0 0 500 48"/>',
        b'<svg width="50%" height="100%" viewBox="0 0 192 48"/>',
    ],
    ids=[
        "png",
        "gif",
        "bmp",
        "jpeg",
        "webp",
        "lossless webp",
        "lossy webp",
        "svg",
        "view box",
        "one side",
        "percent",
    ],
)
def test_an_images_size_is_read_from_its_header(data):
    assert image_size(data) == (96, 48)
    assert {image_size(data[:length]) for length in range(10)} == {None}


def plain_map(grid, name="Main", **options):
    return c.Map(name=name, children=[c.Board(name="A", width=800, height=400, children=[grid])], **options)


def test_a_boards_image_is_found_under_its_decomposed_name():
    map = c.Map(children=[c.Board(name="A", image="caf\xe9.png")])
    assert MapGeometry(map, {"images/cafe\u0301.png": sample.png(96, 48)}).lay_out().size == (96, 48)


def test_a_private_window_borrows_boards_and_margins_only_from_an_earlier_map():
    main = plain_map(c.SquareGrid(children=[c.SquareGridNumbering()]), padding_x=100)
    early, late = (c.PrivateMap(name=name, same_boards_as="Main") for name in ("Early", "Late"))
    found = geometry_of([early, main, late], {})
    assert found[early].boards == {}
    assert (found[late].chooser, found[late].lay_out().name_at(124, 24)) == ("Main", "0101")


def test_a_location_format_may_use_properties_and_expressions():
    numbering = c.SquareGridNumbering(location_format='{"r" + row + Age}')
    outline = [(0, 0), (99, 0), (99, 99), (0, 99)]
    grid = c.SquareGrid(children=[numbering])
    zone = c.Zone(
        name="Box", outline=outline, location_format="$name$ ($Age$) $gridLocation$", children=[grid]
    )
    surface = MapGeometry(plain_map(c.ZonedGrid(children=[zone])), {}).lay_out()
    assert surface.name_at(24, 24, {"Age": "Old"}.get) == "Box (Old) r1Old"
    assert surface.name_at(24, 24) is None
    assert (surface.zone_at(24, 24).name, surface.zone_at(200, 24), surface.board_at(200, 24).name) == (
        "Box",
        None,
        "A",
    )


@pytest.mark.parametrize(
    ("stagger", "names"),
    [(True, ["0101", "0203", "0302", "0704"]), (False, ["0102", "0203", "0301", "07-01"])],
)
def test_oblique_rows_slant(stagger, names):
    grid = c.HexGrid(x0=30, y0=30, dx=60, dy=70, children=[c.ObliqueHexGridNumbering(stagger=stagger)])
    surface = MapGeometry(plain_map(grid), {}).lay_out()
    found = [surface.name_at(*point) for point in [(30, 30), (90, 65 + 70), (150, 30), (390, 30)]]
    assert found == names
