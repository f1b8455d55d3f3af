"""What hexsides cost."""

from __future__ import annotations

from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.figures import Hex, Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter


class Crossing(Mechanic):
    """Crossing a hexside adds to the cost of a step, after terrain and roads."""

    repeats = True

    cost: dict[str, int] = parameter(kinds.table("hexside", kinds.features, kinds.POINTS), "What each adds.")
    unless: frozenset[str] = parameter(kinds.HEXSIDES, "Features that cancel it, such as a bridge.", [])
    both_ways: bool = parameter(kinds.FLAG, "A one-way feature costs as much against its direction.", False)
    once: bool = parameter(kinds.FLAG, "A hexside with several features adds only the dearest.", False)
    units: frozenset[str] = parameter(kinds.UNITS, "Who pays it.", "all")

    def price(self, unit: Unit, a: Hex, b: Hex, cost: int) -> int:
        between = self.figures.board.between
        met = between(a, b) | between(b, a) if self.both_ways else between(a, b)
        if not met or unit.id not in self.units or met & self.unless:
            return cost
        extras = [self.cost.get(feature, 0) for feature in met]
        return cost + (max(extras) if self.once else sum(extras))
