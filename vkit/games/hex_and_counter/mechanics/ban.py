"""Terrain and hexsides that are closed."""

from __future__ import annotations

from vkit.base.tomlfile import Node
from vkit.core.events import Violation
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.figures import Hex, How, Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter

_VERBS = {"supply": "trace supply", "zone": "extend its zone"}


class Ban(Mechanic):
    """Some units never get into some hexes, or across some hexsides."""

    repeats = True

    units: frozenset[str] = parameter(kinds.UNITS, "Who is barred.", "all")
    into: frozenset[Hex] = parameter(kinds.HEXES, "Hexes that are closed.", [])
    across: frozenset[str] = parameter(kinds.HEXSIDES, "Hexsides that are closed.", [])
    only_along: frozenset[str] = parameter(kinds.HEXSIDES, "Every hexside but these is closed.", [])
    unless: frozenset[str] = parameter(kinds.HEXSIDES, "Features that lift the ban, such as a bridge.", [])
    both_ways: bool = parameter(kinds.FLAG, "A one-way feature counts against its direction too.", False)
    what: frozenset[str] = parameter(
        kinds.some_of("move", "retreat", "advance", "supply", "zone", "attack"),
        "What is barred. Units across a hexside that bars attacks are not in contact.",
        ["move", "retreat", "advance", "supply"],
    )

    def prepare(self, node: Node) -> None:
        if not any(key in node for key in ("into", "across", "only_along")):
            raise node.error("a ban needs one of the keys into, across and only_along")

    def bars(self, unit: Unit, a: Hex, b: Hex, how: How) -> Violation | None:
        if how not in self.what or unit.id not in self.units:
            return None
        between = self.figures.board.between
        met = between(a, b) | between(b, a) if self.both_ways else between(a, b)
        if met & self.unless:
            return None
        if b in self.into:
            where = f"into {b}, which is {self.figures.terrain[b]}"
        elif met & self.across:
            where = f"across the {min(met & self.across)} between {a} and {b}"
        elif self.only_along and not met & self.only_along:
            where = f"from {a} to {b}, which no {' or '.join(sorted(self.only_along))} joins"
        else:
            return None
        return self.broken(f"{unit} cannot {_VERBS.get(how, how)} {where}.", unit=unit.id, hex=b)
