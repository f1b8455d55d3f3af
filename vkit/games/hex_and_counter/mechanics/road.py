"""Roads and trails."""

from __future__ import annotations

from vkit.base.tomlfile import Node
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.figures import POINT, Hex, Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter


class Road(Mechanic):
    """A step along a road costs at most the road's rate, whatever the terrain."""

    repeats = True

    cost: dict[str, int] = parameter(
        kinds.table("hexside", kinds.features, kinds.POINTS), "The rate of each kind of road."
    )
    units: frozenset[str] = parameter(kinds.UNITS, "Who gains by it.", "all")

    def prepare(self, node: Node) -> None:
        self.cheapest = min(self.cost.values(), default=POINT)

    def price(self, unit: Unit, a: Hex, b: Hex, cost: int) -> int:
        met = self.figures.board.between(a, b) if unit.id in self.units else ()
        return min([cost, *(self.cost[feature] for feature in met if feature in self.cost)])
