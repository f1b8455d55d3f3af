"""What terrain costs."""

from __future__ import annotations

from vkit.base.tomlfile import Node
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.figures import POINT, Hex, Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter


class Terrain(Mechanic):
    """Entering a hex costs what its terrain does, or 1 if none is given. A later table overrides an
    earlier.
    """

    repeats = True

    cost: dict[str, int] = parameter(
        kinds.table("terrain", kinds.terrains, kinds.POINTS), "The cost of entering."
    )
    units: frozenset[str] = parameter(kinds.UNITS, "Who pays it.", "all")

    def prepare(self, node: Node) -> None:
        self.cheapest = min(self.cost.values(), default=POINT)

    def price(self, unit: Unit, a: Hex, b: Hex, cost: int) -> int:
        return self.cost.get(self.figures.terrain[b], cost) if unit.id in self.units else cost
