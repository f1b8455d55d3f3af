"""Grids, against answers that the engine gave in tests/engine/test_grids.py."""

import struct

import pytest

from tests.vassal.grids import sample
from tests.vassal.logs.sample import BOARD, map_of, node, write_module
from vkit.vassal.grids import OFF_BOARD, Map, image_size
from vkit.vassal.logs.guide import Guide

ANSWERS = sample.recorded()


@pytest.fixture(scope="module")
def maps(tmp_path_factory):
    path = tmp_path_factory.mktemp("grids") / "grids.vmod"
    return Guide(write_module(path, *sample.maps(), images=sample.IMAGES)).maps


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
    assert Map(map_of("Main", [board]), lambda _: None).lay_out().name_at(24, 24) == name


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
    ],
    ids=["png", "gif", "bmp", "jpeg", "webp", "lossless webp", "lossy webp", "svg", "view box"],
)
def test_an_images_size_is_read_from_its_header(data):
    assert image_size(data) == (96, 48)
    assert {image_size(data[:length]) for length in range(10)} == {None}
