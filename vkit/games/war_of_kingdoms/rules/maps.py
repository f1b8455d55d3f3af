"""W1.1: laying a map from tiles."""

from __future__ import annotations

import re
from functools import lru_cache

from vkit.base import limits
from vkit.base.errors import excerpt, suggest
from vkit.base.tomlfile import Node
from vkit.core.rulesets import OptionError
from vkit.core.words import fold
from vkit.games.war_of_kingdoms.rules.board import Map

_map = lru_cache(maxsize=4)(Map)  # games with other factions or figures share the tables of one map
_TOO_LARGE = f"a map has 1 to {limits.BOARD_SIDE} columns, and as many rows"


def read_map(rules: Node, choice: str) -> Map:
    """The map that a record names. Every tile and map of the rules is checked, used or not."""
    tiles = {fold(name): _tile(node) for name, node in rules["tiles"].items()}
    maps = {fold(name): _layout(node, tiles) for name, node in rules["maps"].items()}
    if choice in maps:
        rows = ["".join(parts) for band in maps[choice] for parts in zip(*band, strict=True)]
        forest = [number for number, mark in enumerate("".join(rows)) if mark == "F"]
        return _map(choice, len(rows[0]), len(rows), tuple(forest))
    if size := re.fullmatch(r"blank ?([0-9]{1,9}) ?[x×*] ?([0-9]{1,9})", choice):
        columns, height = map(int, size.groups())
        if not 0 < min(columns, height) <= max(columns, height) <= limits.BOARD_SIDE:
            raise OptionError("map", f"{_TOO_LARGE}, not {columns}x{height}")
        return Map(f"blank {columns}x{height}", columns, height)
    raise OptionError("map", f"unknown map {excerpt(choice)}.{suggest(choice, [*maps, 'blank 12x10'])}")


def _tile(node: Node) -> list[str]:
    rows = node.elements(1, limits.BOARD_SIDE)
    for row in rows:
        if wrong := row.text().upper().replace(".", "").replace("F", ""):
            raise row.error(f'a hex is "." for plain or "F" for forest, not {excerpt(wrong[0])}')
        if len(row.text()) != len(rows):
            raise row.error(
                f"a tile is square: this one has {len(rows)} rows, and this row {len(row.text())} hexes"
            )
    return [row.text().upper() for row in rows]


def _layout(node: Node, tiles: dict[str, list[str]]) -> list[list[list[str]]]:
    """A map's bands of tiles, each tile as its rows."""
    bands = node.elements(1, limits.BOARD_SIDE)
    width = len(bands[0].elements(1, limits.BOARD_SIDE))
    size = 0
    layout: list[list[list[str]]] = []
    for band in bands:
        layout.append([])
        for entry in band.elements(width, width):
            text = fold(entry.text().strip())
            name = text.removesuffix("*").strip()
            if name not in tiles:
                raise entry.error(f"unknown tile {excerpt(name)}.{suggest(name, tiles)}")
            tile = tiles[name]
            size = size or len(tile)
            if len(tile) != size:
                raise entry.error(f"this tile is {len(tile)} hexes wide, and the map's first is {size}")
            if size * max(width, len(bands)) > limits.BOARD_SIDE:
                raise node.error(f"{_TOO_LARGE}, not {size * width}x{size * len(bands)}")
            layout[-1].append([row[::-1] for row in reversed(tile)] if text.endswith("*") else tile)
    return layout
