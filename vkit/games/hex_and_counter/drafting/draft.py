"""A game folder, drafted from a module."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from string import Template

from vkit.base.errors import InputError, excerpt, unknown
from vkit.base.files import read_text
from vkit.games.hex_and_counter.drafting.lattice import Lattice, hex_grids, lattice_of
from vkit.games.hex_and_counter.drafting.roster import UNKNOWN, Counter, counters, sides_of
from vkit.scene import Image
from vkit.vassal import components as c
from vkit.vassal.drawing import Painter, Snapshot
from vkit.vassal.source.writing import FolderUpdate
from vkit.vassal.state import Builder, Catalogue, Table

_ENDINGS = {"image/png": "png", "image/jpeg": "jpg", "image/gif": "gif"}
_PLAIN_NAME = re.compile(r"\w.*\S|\w")  # which no spreadsheet takes for a formula, and no reader trims
_GRID_NOTES = {
    "locations": "The hexes have the module's names.",
    "numbers": "The hexes have the module's numbers, in vkit's spelling.",
    "grid": "The module does not number its hexes, so they are counted from the top left.",
    "guess": "The module has no hex grid. Align this guess before you paint.",
}


def draft(folder: Path, catalogue: Catalogue, map: str | None, setup: str | None) -> list[str]:
    """Write the folder, which must be new or empty. Gives what was found, and what is left to a person."""
    if folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise InputError("the folder is not empty; choose a new one", folder)
    table, map, origin = _start(catalogue, map, setup)
    surface = table.surface(map)
    assert surface is not None
    lattice, image = lattice_of(surface), board_image(table, map)
    sides = sides_of(catalogue, table)
    units = sorted(
        counters(table, map, lattice, sides), key=lambda one: (one.side, one.hex is None, one.name)
    )
    ids = [str(number) for number in range(101, 101 + len(units))]
    picture = f"map.{_ENDINGS[image.media_type]}"
    named = dict(zip(ids, units, strict=True))
    with FolderUpdate(folder) as update:
        update.write("game.toml", _settings(catalogue, map, lattice, sides, named, picture).encode())
        update.write(
            "terrain.csv", _csv(("hex", "terrain"), ((at, UNKNOWN) for at in sorted(lattice.centres)))
        )
        update.write("hexsides.csv", _csv(("from", "to", "feature"), ()))
        update.write("units.csv", _roster(named, lattice.source in ("grid", "guess")))
        update.write(picture, image.data)
    naming = _GRID_NOTES[lattice.source]
    lacking = sum(UNKNOWN in (one.side, *one.factors) or not one.hex for one in units)
    return [
        f"terrain.csv: {len(lattice.centres)} hexes of {excerpt(map)}, to paint. {naming}",
        f"units.csv: {len(units)} pieces of {origin}, {lacking} of them with a {UNKNOWN} to fill in.",
        "game.toml: the rules are yours to state; see each TODO.",
        f"{picture}: the module's own art, which may not be yours to publish.",
    ]


def board_image(table: Table, map: str) -> Image:
    """A map without its pieces. It is the board's own file if that is all there is."""
    assert table.catalogue is not None
    bare = Builder(table.catalogue).table
    bare.boards.update(table.boards)
    scene = Painter(table.catalogue, secrets=True).scene(bare, map)
    _, *boards = scene.sprites
    for image in boards[0].picture.images if len(boards) == 1 and not boards[0].angle else ():
        if image.media_type in _ENDINGS and (image.width, image.height) == (scene.width, scene.height):
            return image
    return Image(scene.width, scene.height, "image/png", scene.flatten().png())


def hex_map(table: Table, name: str | None) -> str:
    """The map of a name or, with none, the largest that has hexes, or else the largest."""
    assert table.catalogue is not None
    names = [one.name for one in table.catalogue.find_all(c.Map)]
    if name is not None and name not in names:
        raise unknown("map", name, names)
    ranks = {
        one: (any(hex_grids(surface)), surface.size[0] * surface.size[1])
        for one in (names if name is None else [name])
        if (surface := table.surface(one)) and surface.boards and all(it.board.size for it in surface.boards)
    }
    if not ranks:
        raise InputError("no map has its board laid out, with its image; name a set-up that has with --setup")
    return max(ranks, key=ranks.__getitem__)


def _start(catalogue: Catalogue, map: str | None, setup: str | None) -> tuple[Table, str, str]:
    """The position to draft from, its map, and where it comes from.

    Unasked, that is a new game if it has pieces on the map, or else the first set-up.
    """
    setups = [one.name for one in catalogue.find_all(c.PredefinedSetup) if one.use_file and not one.is_menu]
    if setup is not None and setup not in setups and Path(setup).is_file():
        table = Snapshot.of(catalogue, setup, step=0).table
        return table, hex_map(table, map), setup
    table = Snapshot.of(catalogue, setup=setup).table
    if setup is None and setups:
        chosen = [hex_map(table, map)] if table.boards else []
        if not any(piece.map in chosen and piece.body.kind.stacks for piece in table.pieces.values()):
            return _start(catalogue, map, setups[0])
    return table, hex_map(table, map), "a new game" if setup is None else f"the set-up {excerpt(setup)}"


def _csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([headings, *rows])
    return text.getvalue().encode()


def _roster(units: Mapping[str, Counter], with_pixels: bool) -> bytes:
    """With their pixels, units can be given other hexes when the grid is aligned anew."""
    rows = []
    for id, one in units.items():
        name = one.name if _PLAIN_NAME.fullmatch(one.name) else re.sub(r"^\W+|\s+$|\n", "", one.name)
        where = (one.hex, "", "") if one.hex else ("", UNKNOWN, UNKNOWN)
        pixel = ["{} {}".format(*one.point) if one.hex else ""] if with_pixels else []
        rows.append([id, name, one.side, one.type, *one.factors, *where, *pixel, one.note])
    headings = ["id", "name", "side", "type", "attack", "defence", "move", "hex", "turn", "entry"]
    return _csv([*headings, *["pixel"] * with_pixels, "note"], rows)


def _toml(value: object) -> str:
    """A value on one line."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_toml(key)} = {_toml(one)}" for key, one in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _settings(
    catalogue: Catalogue,
    map: str,
    lattice: Lattice,
    sides: Mapping[str, str],
    units: Mapping[str, Counter],
    picture: str,
) -> str:
    buttons = [
        one.configure_name
        for one in (*catalogue.find_all(c.DiceButton), *catalogue.find_all(c.SymbolicDiceButton))
    ]
    seats = {one.name for one in catalogue.find_all(c.Side)}
    binding = {
        "map": map,
        "centres": None if lattice.source == "locations" else lattice.corners,
        "dice": next(iter(buttons), UNKNOWN),
        "seats": {side: name for side, name in sides.items() if name in seats},
        "pieces": {
            id: one.name for id, one in units.items() if one.name and not _PLAIN_NAME.fullmatch(one.name)
        },
    }
    others = f"# The module's other dice buttons are {_toml(buttons[1:])}.\n" if buttons[1:] else ""
    return Template(read_text(Path(__file__).with_name("game.toml"))).substitute(
        title=_toml(catalogue.module.name or "Untitled"),
        sides=_toml(list(sides) or [UNKNOWN, UNKNOWN]),
        types=_toml(sorted({one.type for one in units.values()}) or ["infantry"]),
        shifted=_toml("odd" if lattice.odd else "even"),
        pointy=_toml(lattice.pointy),
        row_first=_toml(lattice.row_first),
        image=_toml(picture),
        centres=_toml(lattice.corners),
        arrivals='[arrivals]\nrule = "arrivals"\n\n' if any(not one.hex for one in units.values()) else "",
        binding="".join(f"{key} = {_toml(value)}\n" for key, value in binding.items() if value) + others,
    )
