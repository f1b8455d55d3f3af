"""Reading a rules file's data into `Figures`. Every wrong key or value is named."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from vkit.base.errors import InputError, excerpt, suggest
from vkit.base.tomlfile import Node
from vkit.core.rulesets import OptionError, merge
from vkit.core.words import fold, unquote
from vkit.games.war_of_kingdoms.rules.figures import (
    AREAS,
    FORTIFICATIONS,
    LOCATIONS,
    SIDES,
    STRUCTURES,
    Figures,
    Hay,
    Span,
    Special,
    Tower,
    UnitType,
)
from vkit.games.war_of_kingdoms.rules.maps import read_map
from vkit.games.war_of_kingdoms.rules.moves import ACTIONS
from vkit.games.war_of_kingdoms.rules.roster import check_name, read_factions, read_roster

_NUMBERS = {
    "unit_strength": (1, 20),
    "capital_strength": (1, 999),
    "structure_strength": (1, 999),
    "home_columns": (1, 999),
    "max_locations": (0, 999),
    "start_gold": (0, 1_000_000),
    "start_units": (0, 500),
    "village_income": (0, 9999),
    "barracks_draws": (0, 99),
    "location_deployments": (0, 99),
    "type_bonus": (0, 99),
    "forest_penalty": (0, 99),
    "min_price": (0, 9999),
    "confuse_cost": (0, 9999),
    "confuse_base": (-99, 99),
    "ignite_base": (-99, 99),
}
_HAY = ("haystack", "hayball")
_TABLES = ("location_distance", "move_cost", "threshold", "fire_damage", "tower", *_HAY)
_CATALOGUES = ("types", "specials", "prices", "tiles", "maps", "factions")
_KEYS = (*_NUMBERS, *_TABLES, *_CATALOGUES, "structure_damage")
_DIRECTIVES = ("rename", "roster")
_RESERVED = frozenset(
    (*STRUCTURES, *SIDES, "strength", "confused", "moved", "acted", "fire", "forest", "plain")
)


def extend(base: dict[str, Any], changes: Node, folder: Path) -> dict[str, Any]:
    """Lay a rules file over its base. Its `rename` and `roster` are carried out, and leave no trace."""
    changes.only((*_KEYS, *_DIRECTIVES, "extends", "remove", "format"))
    if "rename" in changes:
        base = _renamed(base, changes["rename"])
    own = {key: node.value for key, node in changes.items() if key not in _DIRECTIVES}
    if "roster" in changes:
        path = folder / changes["roster"].text().replace("\\", "/")
        types = [*base.get("types", {}), *(name for name, _ in changes.get("types", {}).items())]
        try:
            base = {**base, "factions": {**base.get("factions", {}), **read_roster(path, types)}}
        except InputError as error:
            raise error if error.line else changes["roster"].error(str(error)) from None
    return merge(base, own)


def _renamed(base: dict[str, Any], node: Node) -> dict[str, Any]:
    """W10.1: give types of unit other names, wherever they are named."""
    types = _read_types(Node(base, (), node.documents)["types"])
    names = {name: name for name in types} | {old: new.text() for old, new in node.only(types).items()}
    for old, new in node.items():
        try:
            check_name(names[old], {*_RESERVED, *(names[other] for other in types if other != old)})
        except InputError as error:
            raise new.error(error.cause) from None
    root = Node(base, (), node.documents)
    factions = read_factions(root["factions"], types, ())
    return base | {
        "types": {
            names[name]: base["types"][name] | {"beats": [names[beaten] for beaten in kind.beats]}
            for name, kind in types.items()
        },
        "specials": {
            name: base["specials"][name] | {"type": names[special.type]}
            for name, special in _read_specials(root["specials"], types).items()
        },
        "factions": {
            faction: {unit.id: f"{names[unit.kind]} {unit.ratings}" for unit in units}
            for faction, units in factions.items()
        },
    }


def read_figures(rules: Node, options: Mapping[str, str]) -> Figures:
    """The figures of a game with this `map`, and these factions as `red` and `blue`."""
    rules.only(_KEYS)
    chosen = {name: " ".join(fold(unquote(value.strip())).split()) for name, value in options.items()}
    types = _read_types(rules["types"])
    factions = read_factions(rules["factions"], types, {*_RESERVED, *types})
    for side in SIDES:
        if (name := chosen.get(side)) and name not in factions:
            raise OptionError(side, f"unknown faction {excerpt(name)}.{suggest(name, factions)}")
    prices = rules["prices"].only((*LOCATIONS, *FORTIFICATIONS))
    plain_cost, forest_cost = _numbers(rules["move_cost"], plain=(1, 99), forest=(1, 99))
    unit_damage, structure_damage = _numbers(rules["fire_damage"], unit=(0, 999), structure=(0, 999))
    return Figures(
        map=read_map(rules, chosen["map"]),
        sides={side: chosen.get(side) or None for side in SIDES},
        factions=factions,
        units={unit.id: unit for units in factions.values() for unit in units},
        types=types,
        specials=_read_specials(rules["specials"], types),
        prices={kind: price.integer(0, 9999) for kind, price in prices.items()},
        hay={kind: Hay(*_numbers(rules[kind], range=(1, 20), flames=(0, 20))) for kind in _HAY},
        tower=Tower(*_numbers(rules["tower"], dice=(1, 20), base=(-99, 99), range=(1, 20))),
        location_distance=_span(rules["location_distance"], 1, 400),
        threshold=_span(rules["threshold"], 0, 10),
        plain_cost=plain_cost,
        forest_cost=forest_cost,
        damage_per_hit=rules["structure_damage"].choice(("once", "per-hit")) == "per-hit",
        unit_fire_damage=unit_damage,
        structure_fire_damage=structure_damage,
        **{key: rules[key].integer(*bounds) for key, bounds in _NUMBERS.items()},
    )


def _numbers(node: Node, **bounds: tuple[int, int]) -> list[int]:
    return [node.only(bounds)[key].integer(*span) for key, span in bounds.items()]


def _span(node: Node, least: int, most: int) -> Span:
    span = Span(*_numbers(node, min=(least, most), max=(least, most)))
    if span.min > span.max:
        raise node.error(f"min is {span.min}, which is more than max, {span.max}")
    return span


def _entries(table: Node, taken: Collection[str], needed: Collection[str]) -> Iterator[tuple[str, Node]]:
    """A table of tables. One that lacks a needed key is most likely a mistyped name, so that is offered."""
    for name, node in table.items():
        try:
            check_name(name, taken)
        except InputError as error:
            raise node.error(error.cause) from None
        if missing := [key for key in needed if key not in node]:
            hint = suggest(name, [other for other in table.value if other != name])
            raise node.error(f"a new entry needs {' and '.join(missing)}.{hint if '?' in hint else ''}")
        yield name, node


def _read_types(table: Node) -> dict[str, UnitType]:
    types = {}
    for name, node in _entries(table, _RESERVED, ("move", "range")):
        node.only(("move", "range", "needs", "beats", "siege"))
        needs = node.get("needs", False)
        types[name] = UnitType(
            name,
            node["move"].integer(0, 99),
            node["range"].integer(1, 20),
            None if needs.value is False else needs.choice(LOCATIONS),
            tuple(beaten.choice(table.value) for beaten in node.get("beats", []).elements()),
            node.get("siege", False).boolean(),
        )
    return types


def _read_specials(table: Node, types: Collection[str]) -> dict[str, Special]:
    specials = {}
    for name, node in _entries(table, ACTIONS, ("type", "cost")):
        node.only(("type", "cost", "bonus", "area", "push", "follow", "pull", "pass", "fire"))
        area = node.get("area", False)
        specials[name] = Special(
            name,
            node["type"].choice(types),
            node["cost"].integer(0, 9999),
            node.get("bonus", 0).integer(-99, 99),
            None if area.value is False else area.choice(AREAS),
            node.get("push", 0).integer(0, 20),
            *(node.get(effect, False).boolean() for effect in ("follow", "pull", "pass", "fire")),
        )
    return specials
