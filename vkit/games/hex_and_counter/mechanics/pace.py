"""Phases and turns in which units move otherwise."""

from __future__ import annotations

from collections.abc import Callable

from vkit.base.tomlfile import Node
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.figures import POINT, Hex, Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import Number, parameter
from vkit.games.hex_and_counter.rules.state import State


class Pace(Mechanic):
    """In some phases or turns, units have another allowance or keep to some hexsides, as in rail movement."""

    repeats = True

    units: frozenset[str] = parameter(kinds.UNITS, "Who moves so.", "all")
    turns: frozenset[int] = parameter(kinds.TURNS, "Only in these turns.", [])
    phases: frozenset[str] = parameter(kinds.PHASES, "Only in these phases.", [])
    move: int | None = parameter(kinds.POINTS, "Replaces the `move` of each unit that has any.", None)
    move_times: Number = parameter(kinds.NUMBER, "Multiplies it, rounding down.", 1)
    only_along: frozenset[str] = parameter(kinds.HEXSIDES, "Every step of a move crosses one of these.", [])
    flat: bool = parameter(kinds.FLAG, "Each step costs 1, whatever the terrain, roads and hexsides.", False)

    def prepare(self, node: Node) -> None:
        if not any(key in node for key in ("move", "move_times", "only_along", "flat")):
            raise node.error("give an effect: move, move_times, only_along or flat")

    def beyond_modules(self, published: bool) -> str:
        return "[[pace]]" if published else ""

    def applies(self, state: State, unit: Unit) -> bool:
        return (
            unit.id in self.units
            and (not self.turns or state.turn in self.turns)
            and (not self.phases or state.phase in self.phases)
        )

    def allowance(self, state: State, unit: Unit, points: int) -> int:
        if not points or not self.applies(state, unit):
            return points
        points = points if self.move is None else self.move
        return points if self.move_times == 1 else points * self.move_times // POINT * POINT

    def toll(self, state: State, unit: Unit) -> Callable[[Hex, Hex], int | None] | None:
        if not (self.only_along or self.flat) or not self.applies(state, unit):
            return None
        usual = self.figures.costs(unit)
        flat = [one for one in self.figures.every(Pace) if one.flat and one.applies(state, unit)]

        def extra(a: Hex, b: Hex) -> int | None:
            if self.only_along and not self.only_along & self.figures.board.between(a, b):
                return None
            return POINT - dict(usual[a])[b] if flat[:1] == [self] else 0  # tolls add up, so only one refunds

        return extra

    def forbidden(self, unit: Unit, a: Hex, b: Hex) -> str:
        return f"{unit} must keep to the {' or '.join(sorted(self.only_along))} now; none joins {a} to {b}."
