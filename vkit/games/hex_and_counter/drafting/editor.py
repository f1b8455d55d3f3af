"""The page on which a game's terrain is painted. It reads a folder that is not yet a whole game."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import Any

from vkit.base import limits
from vkit.base.csvfile import csv_text, key_of, read_rows
from vkit.base.errors import InputError, excerpt, reading
from vkit.base.files import read_text
from vkit.base.tomlfile import Document, Node, blaming
from vkit.base.webpage import webpage
from vkit.core.registry import GAME_FILE
from vkit.core.words import fold
from vkit.games.hex_and_counter.art.layout import read_image
from vkit.games.hex_and_counter.drafting.draft import board_image, hex_map
from vkit.games.hex_and_counter.drafting.lattice import Lattice, lattice_of
from vkit.games.hex_and_counter.drafting.roster import UNKNOWN
from vkit.games.hex_and_counter.folder import COLUMNS
from vkit.games.hex_and_counter.mechanics.map import HEXSIDE_LOOKS, TERRAIN_LOOKS, declared
from vkit.games.hex_and_counter.rules import parameters
from vkit.games.hex_and_counter.rules.figures import hex_name
from vkit.scene import Image
from vkit.vassal.state import Builder, Catalogue

_PAGE = Path(__file__).with_name("page")
_SCRIPTS = ("grid", "files", "suggest", "view", "editor")
_WAYS = ("road", "trail", "rail")


def terrain_page(folder: Path, catalogue: Catalogue | None) -> str:
    """The page, over the folder's own picture of the map or else over a module's."""
    settings = folder / GAME_FILE
    if not settings.is_file():
        raise InputError(f"this is not a game folder: it has no {GAME_FILE}", folder)
    root = Document.read(settings).root()
    ground = root["map"]
    image, lattice = _picture(folder, root, catalogue)
    terrains = declared(ground["terrain"], TERRAIN_LOOKS)
    features = declared(ground.get("hexsides", []), HEXSIDE_LOOKS)
    work = {
        "grid": {
            "pointy": lattice.pointy,
            "odd": lattice.odd,
            "rowFirst": lattice.row_first,
            "anchors": [{"name": at, "x": x, "y": y} for at, (x, y) in lattice.corners.items()],
        },
        "hexes": {row["hex"]: row["terrain"] for row in _rows(folder, "terrain", [*terrains, UNKNOWN])},
        "sides": [
            [row[key] for key in COLUMNS["hexsides"]] for row in _rows(folder, "hexsides", [*features])
        ],
    }
    data = {
        "work": work,
        "key": hashlib.sha256(json.dumps([root["title"].text(), image.id, work]).encode()).hexdigest(),
        "size": [image.width, image.height],
        "terrains": terrains,
        "features": features,
        "looks": TERRAIN_LOOKS,
        "sideLooks": HEXSIDE_LOOKS,
        "ways": [name for name, look in features.items() if look in _WAYS],
        "oneWay": [fold(item.text()) for item in parameters.listed(ground.get("one_way", []))],
        "settings": read_text(settings),
        "aligns": ["map"] * ("image" in ground) + ["module"] * ("module" in root),
        "units": _units(folder / "units.csv"),
        "mostSide": limits.BOARD_SIDE,
    }
    return webpage(_PAGE, _SCRIPTS, root["title"].text(), data, image=image.url())


def _picture(folder: Path, root: Node, catalogue: Catalogue | None) -> tuple[Image, Lattice]:
    ground, binding = root["map"], root.get("module", {})
    pointy, row_first = (ground.get(key, False).boolean() for key in ("pointy", "row_first"))
    lattice = Lattice({}, pointy, ground["shifted"].choice(("odd", "even")) == "odd", row_first)
    if "image" in ground:
        return read_image(folder, ground["image"].text()), _anchored(lattice, ground["centres"])
    if catalogue is None:
        raise ground.error("there is no image of the map; give the module that has it with --module")
    table = Builder(catalogue).table
    map = hex_map(table, binding["map"].text() if "map" in binding else None)
    surface = table.surface(map)
    assert surface is not None
    if "centres" in binding:
        return board_image(table, map), _anchored(lattice, binding["centres"])
    return board_image(table, map), lattice._replace(centres=lattice_of(surface).corners)


def _anchored(lattice: Lattice, node: Node) -> Lattice:
    centres = {}
    for at, pixel in node.items():
        x, y = (number.integer(-100_000, 100_000) for number in pixel.elements(2, 2))
        with blaming(pixel):
            centres[hex_name(at)] = x, y
    if len(centres) < 2 or len((lattice := lattice._replace(centres=centres)).corners) < 2:
        raise node.error("give the centres of two hexes that differ in both column and row")
    return lattice


def _rows(folder: Path, kind: str, choices: list[str]) -> list[dict[str, str]]:
    """A file's rows, with the names of hexes as vkit spells them. Its last column is one of some choices."""
    path, (*hexes, last) = folder / f"{kind}.csv", COLUMNS[kind]
    rows = []
    for line, cells in read_rows(csv_text(path), path, COLUMNS[kind]) if path.exists() else ():
        row = {key_of(heading): cell for heading, cell in cells.items()}
        with reading(path, line):
            if (choice := fold(row[last]) or UNKNOWN) not in choices:
                raise InputError(f"{excerpt(row[last])} is not declared by [map] in {GAME_FILE}")
            rows.append({**{key: hex_name(row[key].removeprefix("'")) for key in hexes}, last: choice})
    return rows


def _units(path: Path) -> list[Any]:
    """The headings and rows of a roster that says at which pixel each unit starts."""
    rows = read_rows(csv_text(path), path, ("id",)) if path.exists() else []
    if not rows or not {"pixel", "hex"} <= rows[0].cells.keys():
        return []
    return [list(rows[0].cells), *(list(row.cells.values()) for row in rows)]
