"""A `PredefinedSetup` with a `csv`: a scenario whose rows say where the module's pieces start."""

from collections.abc import Mapping
from pathlib import Path

from vkit.base import limits
from vkit.base.csvfile import key_of
from vkit.base.errors import InputError, unknown, warn
from vkit.base.tomlfile import Node
from vkit.vassal import components as c
from vkit.vassal.grids import geometry_of
from vkit.vassal.module import Module, Package
from vkit.vassal.setups import Setup
from vkit.vassal.source import paths, sheets
from vkit.vassal.source.origins import Origin

KEYS = (*sheets.KEYS, "map", "at_start", "properties")


def write_scenario(
    folder: Path, node: Node, item: c.PredefinedSetup, module: Package, origins: Mapping[c.Component, Origin]
) -> None:
    """Put the scenario's saved game in the module."""
    if not isinstance(module, Module):
        raise node["csv"].error("only a module, and no extension, can make a set-up from rows")
    module.assign_ids()
    setup = Setup(module, at_start=node.get("at_start", True).boolean())
    maps, slots = module.find_all(c.Map), _slots(module, origins)
    geometries = {map.name: geometry for map, geometry in geometry_of(maps, module.files).items()}
    usual_map = node.get("map", maps[0].name if maps else "").text()
    properties = [name.text() for name in node.get("properties", []).elements()]
    sheet, count = sheets.read_sheet(folder, node, ("name", *map(key_of, properties))), 0
    if not sheet.rows:
        warn("there are no rows under the headings", sheet.path)
    for row in (row for row in sheet.rows if row.line in sheet.wanted):
        cells = row.keyed()
        if "location" not in cells and not {"x", "y"} <= cells.keys():
            raise node["csv"].error(f'{sheet.path.name} needs a column "location", or "x" and "y"')
        try:
            if (at := sheets.start_of(cells)) is None:
                continue
            slot, home = _find(slots, cells), cells.get("map") or usual_map
            if isinstance(at, str) and home in geometries:
                at = sheets.with_zeros(at, geometries[home].boards.values())
            count += (copies := sheets.whole(cells, "count", 1, 0, limits.SOURCE_COPIES))
            if count > limits.SOURCE_PIECES:
                raise ValueError(f"the scenario has more than {limits.SOURCE_PIECES:,} pieces")
            for _ in range(copies):
                setup.place(
                    slot, home, at, {name: text for name in properties if (text := cells[key_of(name)])}
                )
        except InputError as error:
            raise InputError(error.cause, sheet.path, row.line) from None
        except ValueError as error:
            raise InputError(str(error), sheet.path, row.line) from None
    item.file = item.file or paths.free_name(module.files, paths.slug(item.name, "scenario"), ".vsav")
    module.add_file(item.file, setup._content(version=""))  # so that a new version alone does not change it


def _slots(module: Module, origins: Mapping[c.Component, Origin]) -> dict[str, list[c.PieceSlot]]:
    """By name and by a row's id. A palette's slot stands for its copies on the table."""
    found: dict[str, list[c.PieceSlot]] = {}
    in_palettes = [slot for palette in module.find_all(c.Palette) for slot in palette.find_all(c.PieceSlot)]
    for group in (module.find_all(c.PieceSlot), in_palettes):
        named: dict[str, dict[object, c.PieceSlot]] = {}
        for slot in group:
            row = origins[slot].row
            for word in filter(None, [slot.name, row[1].keyed().get("id") if row else None]):
                named.setdefault(word, {}).setdefault((row[0], row[1].line) if row else slot, slot)
        found |= {word: list(slots.values()) for word, slots in named.items()}
    return found


def _find(slots: Mapping[str, list[c.PieceSlot]], cells: Mapping[str, str]) -> c.PieceSlot:
    word = cells["id"] if cells.get("id") in slots else cells["name"]
    if word not in slots:
        alike = [name for name in slots if sheets.plain(name) == sheets.plain(word)]
        if len(alike) != 1:
            raise unknown("piece", word, slots)
        word = alike[0]
    if len(slots[word]) > 1:
        raise ValueError(f'{len(slots[word])} pieces are called "{word}"; name this one by its row\'s id')
    return slots[word][0]
