"""The kinds of value that a mechanic's parameter may have in `game.toml`."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from vkit.base.errors import InputError, excerpt, suggest
from vkit.base.tomlfile import Node, blaming
from vkit.core.hexes import hex_place
from vkit.core.words import fold
from vkit.games.hex_and_counter.rules.figures import POINT, Figures, Hex, hex_name

REQUIRED: Any = object()
Number = int | Fraction


class Kind(NamedTuple):
    """How the reference names a kind of value, and how one is read."""

    name: str
    read: Callable[[Node, Figures], Any]


class Parameter(NamedTuple):
    kind: Kind
    doc: str
    default: Any


def parameter(kind: Kind, doc: str, default: Any = REQUIRED) -> Any:
    """Declare a parameter. Its default is written as in TOML, or is None if leaving it out means none."""
    return Parameter(kind, doc, default)


def listed(node: Node) -> list[Node]:
    """The items of a list. One item may stand without brackets."""
    return node.elements() if isinstance(node.value, list) else [node]


def one_of(*choices: str) -> Kind:
    return Kind(" or ".join(f'`"{choice}"`' for choice in choices), lambda node, _: node.choice(choices))


def some_of(*choices: str) -> Kind:
    name = "a list of " + ", ".join(f'`"{choice}"`' for choice in choices)
    return Kind(name, lambda node, _: frozenset(item.choice(choices) for item in listed(node)))


def names(name: str, known: Callable[[Figures], Collection[str]]) -> Kind:
    """A list of names that the game has declared."""
    return Kind(name, lambda node, figures: frozenset(item.choice(known(figures)) for item in listed(node)))


def table(name: str, known: Callable[[Figures], Collection[str]], values: Kind) -> Kind:
    """A table whose keys are names that the game has declared."""

    def read(node: Node, figures: Figures) -> dict[str, Any]:
        keys = {key: Node(key, item.key, item.documents).choice(known(figures)) for key, item in node.items()}
        return {keys[key]: values.read(item, figures) for key, item in node.items()}

    return Kind(f"{values.name} by {name}", read)


def _number(node: Node, _: Figures) -> Number:
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,4}|/[1-9][0-9]?)?", str(node.value)):
        raise node.error(f'expected a number such as 2, 0.5 or "1/3", not {excerpt(str(node.value))}')
    number = Fraction(str(node.value))
    return int(number) if number.denominator == 1 else number


def _points(node: Node, figures: Figures) -> int:
    cost = _number(node, figures) * POINT
    if cost != int(cost):
        raise node.error('a cost is a whole number of sixtieths of a point; write a third as "1/3"')
    return int(cost)


def _units(node: Node, figures: Figures) -> frozenset[str]:
    known, chosen = {"all", *figures.sides, *figures.types, *figures.units}, set()
    for item in listed(node):
        words = set(fold(item.text()).split())
        for word in words - known:
            raise item.error(f"{excerpt(word)} is no side, type or id of a unit.{suggest(word, known)}")
        chosen |= {
            name for name, unit in figures.units.items() if words <= {"all", unit.side, unit.type, name}
        }
    figures.classes.append(frozenset(chosen))
    return figures.classes[-1]


def on_map(word: str, figures: Figures) -> Hex:
    if (name := hex_name(word)) not in figures.terrain:
        raise InputError(f"{name} is not on the map: the terrain file does not list it")
    return name


def hex_range(word: str, figures: Figures) -> list[Hex]:
    """A hex, or all those in the rectangle between two corners, as in `0101-1101`."""
    if "-" not in word:
        return [on_map(word, figures)]
    corners = [hex_place(hex_name(end.strip())) or (0, 0) for end in word.split("-", 1)]
    first, second = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
    places = product(first, second) if len(first) * len(second) < len(figures.named) else figures.named
    found = [figures.named[at] for at in places if at in figures.named and at[0] in first and at[1] in second]
    if not found:
        raise InputError(f"no hex from {word.replace('-', ' to ')} is on the map")
    return found


def terrains(figures: Figures) -> Collection[str]:
    return figures.mechanics[0].settings["terrain"]  # type: ignore[no-any-return]


def features(figures: Figures) -> Collection[str]:
    return figures.mechanics[0].settings["hexsides"]  # type: ignore[no-any-return]


def _hexes(node: Node, figures: Figures) -> frozenset[Hex]:
    chosen: list[Hex] = []
    for item in listed(node):
        if (word := fold(item.text()).strip()) in terrains(figures):
            chosen += [at for at, terrain in figures.terrain.items() if terrain == word]
        elif not re.search(r"[0-9]", word):
            raise item.error(f"unknown terrain {excerpt(word)}.{suggest(word, terrains(figures))}")
        else:
            with blaming(item):
                chosen += hex_range(word, figures)
    return frozenset(chosen)


FLAG = Kind("`true` or `false`", lambda node, _: node.boolean())
TEXT = Kind("text", lambda node, _: node.text())
COUNT = Kind("a whole number", lambda node, _: node.integer(0, 100_000))
POSITIVE = Kind("a whole number from 1", lambda node, _: node.integer(1, 1000))
SIGNED = Kind("a whole number, + or -", lambda node, _: node.integer(-1000, 1000))
NUMBER = Kind("a number", _number)
POINTS = Kind("movement points", _points)
SIDE = Kind("a side", lambda node, figures: node.choice(figures.sides))
UNITS = Kind("units", _units)
HEXES = Kind("hexes", _hexes)
HEXSIDES = names("hexsides", features)
PHASES = names("phases", lambda figures: figures.phases)
TURNS = Kind("turns", lambda node, figures: frozenset(item.integer(1, 1000) for item in listed(node)))
