"""Turns that differ from the rest."""

from __future__ import annotations

from vkit.games.hex_and_counter.mechanics.zones import Zones
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.figures import POINT, How, Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic, Obstacle
from vkit.games.hex_and_counter.rules.parameters import Number, parameter
from vkit.games.hex_and_counter.rules.state import State


class Night(Mechanic):
    """In some turns there is no combat, or units move less, or keep out of enemy zones. It serves for mud
    too.
    """

    repeats = True

    turns: frozenset[int] = parameter(kinds.TURNS, "The turns.")
    combat: bool = parameter(kinds.FLAG, "They keep their combat phases.", False)
    into_zones: bool = parameter(kinds.FLAG, "Units may move or arrive into enemy zones.", False)
    move_times: Number = parameter(kinds.NUMBER, "Multiplies each unit's `move`, rounding down.", 1)

    def skips(self, turn: int, phase: str) -> bool:
        return turn in self.turns and not self.combat and self.figures.phases[phase].kind == "combat"

    def allowance(self, state: State, unit: Unit, points: int) -> int:
        return points * self.move_times // POINT * POINT if state.turn in self.turns else points

    def closed(self, state: State, unit: Unit, how: How) -> Obstacle | None:
        zones = self.figures.find(Zones)
        if state.turn not in self.turns or self.into_zones or how not in ("move", "enter") or not zones:
            return None
        return Obstacle(
            zones.all(state, unit.side), self.rule, f"is in an enemy zone, closed in turn {state.turn}"
        )
