"""Grids, against the engine. With VKIT_RECORD set, its answers are kept for the tests that run without it."""

import json
import os

import pytest

from tests.vassal.grids import sample
from tests.vassal.logs.sample import MODULE, node, slot, write_module
from vkit.vassal.state import Catalogue


@pytest.fixture(scope="module")
def opened(vassal, tmp_path_factory):
    """Each map also has at-start stacks, at locations that its grid names."""
    path = tmp_path_factory.mktemp("grids") / "grids.vmod"
    maps = list(sample.maps())
    catalogue = Catalogue.read(write_module(path, *maps, images=sample.IMAGES))
    stacks = {}
    for element in maps[:-1]:
        map = catalogue.geometry(element.attributes["mapName"])
        for point in sample.points(12):
            name = map.lay_out().name_at(*point)
            if expected := map.boards["Only"].point_of(name):
                gpid = str(len(stacks))
                stacks[gpid] = expected
                place = {"owningBoard": "Only", "useGridLocation": "true", "location": name}
                element.children.append(
                    node(MODULE + "map.SetupStack", slot("PieceSlot", gpid, gpid, {}), **place)
                )
    engine = vassal(write_module(path.with_name("stacks.vmod"), *maps, images=sample.IMAGES))
    engine.new_game()
    return engine, catalogue, stacks


def test_names_and_snapping_agree(opened):
    engine, catalogue, _ = opened
    points = sample.points(3000)
    answers = {}
    for name, map in {map.name: catalogue.geometry(map.name) for map in catalogue.maps.values()}.items():
        surface = map.lay_out()
        answers[name] = [(found["name"], found["x"], found["y"]) for found in engine.locations(points, name)]
        ours = [(surface.name_at(*point), *surface.snap(*point)) for point in points]
        assert [row for row in zip(points, answers[name], ours, strict=True) if row[1] != row[2]] == [], name
    if os.environ.get("VKIT_RECORD"):
        lines = [f"{json.dumps(name)}: {json.dumps(found[:41])}" for name, found in answers.items()]
        sample.ANSWERS.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def test_at_start_stacks_stand_where_we_say(opened):
    engine, _, stacks = opened
    assert len(stacks) > 200
    assert {piece.name: (piece.x, piece.y) for piece in engine.pieces()} == stacks
