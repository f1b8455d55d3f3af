"""From a folder's data to its figures. Every mistake is named with its file and line."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection
from difflib import get_close_matches
from functools import lru_cache
from itertools import cycle
from typing import Any

from vkit.base import limits
from vkit.base.csvfile import whole_number
from vkit.base.errors import InputError, excerpt, unknown
from vkit.base.tomlfile import Node, blaming
from vkit.core import rulesets
from vkit.core.hexes import Hexes, hex_place
from vkit.core.words import fold
from vkit.games.hex_and_counter.folder import FILES, Lines
from vkit.games.hex_and_counter.mechanics import BUILT_IN
from vkit.games.hex_and_counter.mechanics.map import Map, declared
from vkit.games.hex_and_counter.mechanics.stacking import Stacking
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.mechanics.turns import Turns
from vkit.games.hex_and_counter.rules.figures import Factors, Figures, Hex, Unit, hex_name
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import hex_range, listed, on_map

GROUP = "vkit.mechanics"
SYMBOLS = ("infantry", "cavalry", "artillery", "armour", "mechanised", "engineers", "headquarters", "supply")
SETTINGS = ("title", "credit", "sides", "types", "units", "scenarios", "module", FILES)
_NEEDED = ("map", "turns", "table")
_IMPLIED = ("movement", "combat")
_KEYWORDS = ("vs", "at", "roll", "all", "turn", "over", "owed", "empty", "arrived", "begun", "mark")
_ALSO_CALLED = {"zoc": "zones", "crt": "table", "reinforcements": "arrivals", "weather": "night"}

Row = dict[str, str]


def read_figures(root: Node, scenario: str, lines: Lines) -> Figures:
    """The figures of one scenario, or for "" of the game as its own settings have it."""
    if scenario:
        root = _overlay(root, root["scenarios"][scenario])
    sides = declared(root["sides"], ())
    sides = {
        name: colour or usual for (name, colour), usual in zip(sides.items(), cycle(("#86aee0", "#e39282")))
    }
    if len(sides) != 2:
        raise root["sides"].error(f"a game has two sides, not {len(sides)}")
    types = declared(root["types"], SYMBOLS, colours=False)
    for name in types.keys() & sides.keys():
        raise root["types"].error(f"{name} is a side already")
    recipe = (
        _again,
        json.dumps({key: value for key, value in root.value.items() if key != "module"}, default=str),
    )
    figures = Figures(root["title"].text(), root.get("credit", "").text(), sides, types, recipe)
    kinds = _kinds(root)
    figures.add(ground := Map("map", root["map"], figures))
    files = _Files(root, lines)
    _read_map(figures, ground, files, root["map"])
    figures.units = {}
    files.each(root.get("units", "units.csv").text(), lambda row: _add_unit(figures, row))
    _check_set_up(figures, files, root)
    for name, kind in kinds.items():
        if name != "map" and (name in root or name in _IMPLIED):
            node = root.get(name, {})
            if isinstance(node.value, list) and not kind.repeats:
                raise node.error(f"a game has one such table; write [{name}], with single brackets")
            for table in listed(node):
                if len(figures.mechanics) == limits.GAME_MECHANICS:
                    raise table.error(f"there are more than {limits.GAME_MECHANICS} tables")
                figures.add(kind(name, table, figures))
    _check_together(figures, root)
    with blaming(root["turns"]):
        figures.machine = figures.the(Turns).machine()
    return figures


@lru_cache(maxsize=8)
def _again(data: str) -> Figures:
    """Figures that were pickled."""
    return read_figures(Node(json.loads(data)), "", {})


class _Within:
    """A scenario's table, as a document whose keys are those of the whole game."""

    def __init__(self, document: Any, scenario: Node) -> None:
        self.file, self.document, self.scenario = document.file, document, scenario

    def line(self, key: tuple[str | int, ...]) -> int | None:
        if len(key) == 1 and isinstance(self.scenario.value.get(key[0]), dict):
            return None  # the table is merged, so the key at fault may be the game's own
        return self.document.line((*self.scenario.key, *key))  # type: ignore[no-any-return]


def _overlay(root: Node, scenario: Node) -> Node:
    changes = {key: value.value for key, value in scenario.items()}
    documents: list[Any] = [_Within(document, scenario) for document in root.documents]
    merged = {key: value for key, value in rulesets.merge(root.value, changes).items() if value is not False}
    return Node(merged, (), [*documents, *root.documents])


def _hint(name: str, known: list[str]) -> str:
    if near := get_close_matches(_ALSO_CALLED.get(fold(name), fold(name)[:100]), known, 1, 0.75):
        return f' Did you mean "{near[0]}"?'
    return f" Those built in are: {', '.join(BUILT_IN)}."


def _kinds(root: Node) -> dict[str, type[Mechanic]]:
    """The mechanics that come with vkit, and then those from other packages that the game names."""
    kinds = dict(BUILT_IN)
    for name, node in root.items():
        if name not in kinds and name not in SETTINGS:
            from importlib.metadata import entry_points

            offered = {entry.name: entry for entry in entry_points(group=GROUP)}
            if name not in offered:
                hint = _hint(name, [*SETTINGS, *kinds, *offered])
                raise node.error(f"no such mechanic is built in or installed.{hint}")
            try:
                kinds[name] = offered[name].load()
            except (ImportError, AttributeError) as error:
                raise node.error(f"the mechanic is installed, but does not load: {error}") from error
            if not (isinstance(kinds[name], type) and issubclass(kinds[name], Mechanic)):
                raise node.error(f"{offered[name].value} is installed, but is not a Mechanic")
    for name in _NEEDED:
        if name not in root:
            raise root.error(f"the table [{name}] is missing")
    return kinds


class _Files:
    def __init__(self, root: Node, lines: Lines) -> None:
        self.root, self.lines = root, lines

    def error(self, name: str, index: int, cause: str) -> InputError:
        if name in self.lines:
            return InputError(cause, self.lines[name][0], self.lines[name][1][index])
        return self.root.error(f"{name}, row {index + 1}: {cause}")

    def each(self, name: str, read: Callable[[Row], None]) -> None:
        if name not in self.root.get(FILES, {}):
            raise self.root.error(f"the game needs the file {name} beside this one")
        node = self.root[FILES][name]
        if not (
            node.elements(1) and all(type(row) is list and {*map(type, row)} <= {str} for row in node.value)
        ):
            raise node.error("expected rows of text")
        headings, *rows = node.value
        blank = dict.fromkeys(("hex", "terrain", "from", "to", "feature", "id", "side", "type"), "")
        for index, cells in enumerate(rows, 1):
            try:
                read(blank | dict(zip(headings, cells, strict=False)))
            except InputError as error:
                raise self.error(name, index, error.cause) from None


def _choice(what: str, cell: str, choices: Collection[str], table: str) -> str:
    if (word := fold(cell)) not in choices:
        raise InputError(
            f"{unknown(what, cell, choices).cause} The choices are declared by {table} in game.toml."
        )
    return word


def _hex(cell: str) -> str:
    """A cell that names a hex, which a spreadsheet may have taken for a number."""
    number = whole_number(cell) if not cell.isalnum() else None
    return cell.removeprefix("'") if number is None else str(number)


def _read_map(figures: Figures, ground: Map, files: _Files, node: Node) -> None:
    terrain: dict[Hex, str] = {}
    places: dict[tuple[int, int], Hex] = {}

    def add_hex(row: Row) -> None:
        name = hex_name(_hex(row["hex"]))
        kind = _choice("terrain", row["terrain"], ground.terrain, "map.terrain")
        first, second = hex_place(name) or (0, 0)
        same = places.setdefault((second, first) if ground.row_first else (first, second), name)
        if same != name or terrain.setdefault(name, kind) != kind:
            raise InputError(f"{name} is listed already, as {same} {terrain[same]}; a hex has one terrain")
        if len(terrain) > limits.GAME_HEXES:
            raise InputError(f"the map has more than {limits.GAME_HEXES:,} hexes")

    files.each("terrain.csv", add_hex)
    if not terrain:
        raise files.error("terrain.csv", 0, "the map has no hexes")
    for axis in zip(*places, strict=True):
        if max(axis) - min(axis) >= limits.BOARD_SIDE:
            raise files.error("terrain.csv", 0, f"the map has more than {limits.BOARD_SIDE} columns or rows")
    figures.terrain = terrain
    by_name = {name: place for place, name in places.items()}
    figures.board = board = Hexes(by_name, odd=ground.shifted == "odd", pointy=ground.pointy)

    def add_hexside(row: Row) -> None:
        a, b = on_map(_hex(row["from"]), figures), on_map(_hex(row["to"]), figures)
        feature = _choice("feature", row["feature"], ground.hexsides, "map.hexsides")
        if b not in board.neighbours[a]:
            other = Hexes({at: by_name[at] for at in (a, b)}, odd=not board.odd, pointy=board.pointy)
            hint = " They would if map.shifted were the other way." * (b in other.neighbours[a])
            hint += " If the letters name rows, see map.pointy and map.row_first." * (
                a[0].isalpha() and not (ground.pointy and ground.row_first)
            )
            raise InputError(
                f"{a} and {b} do not touch: {a} touches {', '.join(sorted(board.neighbours[a]))}.{hint}"
            )
        for step in ((a, b),) if feature in ground.one_way else ((a, b), (b, a)):
            board.features[step] = board.between(*step) | {feature}

    if ground.hexsides or "hexsides.csv" in files.root[FILES]:
        files.each("hexsides.csv", add_hexside)
    for at, centre in node.get("centres", {}).items():
        try:
            on_map(at, figures)
        except InputError as error:
            hint = "Give the centre of another hex, or save game.toml from the page of `vkit terrain`"
            raise centre.error(f"{error.cause}. {hint}") from None
    if len(ground.centres) == 2:
        (q, r), (to_q, to_r) = (board.axial[hex_name(at)] for at in ground.centres)
        if (
            q == to_q
            or 2 * r + q == 2 * to_r + to_q
            or any(a == b for a, b in zip(*ground.centres.values(), strict=True))
        ):
            raise node["centres"].error(
                "choose two hexes that differ in both column and row, such as far corners"
            )


def _number(row: Row, column: str, least: int = 0) -> int:
    number = whole_number(cell := row.get(column, ""))
    if number is None or not least <= number <= 1000:
        raise InputError(f"{column} must be a whole number from {least} to 1000, not {excerpt(cell)}")
    return number


def _add_unit(figures: Figures, row: Row) -> None:
    name = fold(_hex(row["id"]))
    if not re.fullmatch(r"\w[\w./-]{0,39}", name) or name in (*_KEYWORDS, *figures.sides, *figures.types):
        raise InputError(f"the id {excerpt(row['id'])} must be one word that means nothing else, such as 101")
    if name in figures.units:
        raise InputError(f"another unit has the id {name}")
    if len(figures.units) == limits.GAME_UNITS:
        raise InputError(f"there are more than {limits.GAME_UNITS:,} units")
    side = _choice("side", row["side"], figures.sides, "sides")
    kind = _choice("type", row["type"], figures.types, "types")
    steps = [Factors(*(_number(row, column) for column in Factors._fields))]
    for word in row.get("reduced", "").split()[:20]:
        if not re.fullmatch(r"[0-9]{1,3}(-[0-9]{1,3}){2}", word):
            raise InputError(
                f"reduced gives attack-defence-move for each step, as 2-3-4, not {excerpt(word)}"
            )
        steps.append(Factors(*map(int, word.split("-"))))
    start = row["hex"] and on_map(_hex(row["hex"]), figures)
    words = re.split(r"[\s,;]+", _hex(row.get("entry", "")))
    entry = tuple(dict.fromkeys(at for word in words if word for at in hex_range(word, figures)))
    if len(entry) > limits.GAME_ENTRY_HEXES:
        raise InputError(f"a unit has at most {limits.GAME_ENTRY_HEXES} entry hexes")
    if bool(start) == bool(entry) or (start and row.get("turn")):
        raise InputError("give a unit either its hex, or the turn on which it is due and its entry hexes")
    turn = _number(row, "turn", 1) if entry else 0
    images = tuple(filter(None, map(str.strip, row.get("image", "").split("|"))))
    figures.units[name] = Unit(
        name, " ".join(row.get("name", "").split()), side, kind, tuple(steps), start, turn, entry, images
    )


def _check_set_up(figures: Figures, files: _Files, root: Node) -> None:
    roster, sides = root.get("units", "units.csv").text(), dict[Hex, str]()
    for index, unit in enumerate(figures.units.values(), 1):
        if unit.hex and sides.setdefault(unit.hex, unit.side) != unit.side:
            raise files.error(roster, index, f"{unit.id} starts in {unit.hex}, where an enemy does")
        if unit.entry and "arrivals" not in root:
            raise files.error(
                roster, index, f"{unit.id} is a reinforcement, so game.toml needs an [arrivals] table"
            )


def _check_together(figures: Figures, root: Node) -> None:
    for phase in figures.phases.values():
        if phase.kind == "replacement" and "replacements" not in root:
            raise root["turns"]["phases"].error(f'"{phase.name}" needs a [replacements] table')
    if "displacement" in root and any(one.by_points for one in figures.every(Stacking)):
        raise root["displacement"].error(
            "this pushes one unit aside, so it cannot go with stacking by points"
        )
    known = [kind for mechanic in figures.mechanics for kind in mechanic.results]
    for code, effects in figures.the(Table).meanings.items():
        for effect in effects:
            if effect.kind not in known:
                offers = {kind: name for name, mechanic in BUILT_IN.items() for kind in mechanic.results}
                node = root["table"]["meanings"][code]
                if effect.kind in offers:
                    raise node.error(f'"{effect.kind}" needs a [{offers[effect.kind]}] table')
                raise node.error(unknown("effect", effect.kind, [*offers, *known]).cause)
