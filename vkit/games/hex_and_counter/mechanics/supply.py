"""Supply by a traced path."""

from __future__ import annotations

from collections.abc import Container
from sys import maxsize

from vkit.base.tomlfile import Node
from vkit.core.board import Costs
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import POINT, Hex, Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.odds import Odds
from vkit.games.hex_and_counter.rules.parameters import Number, parameter
from vkit.games.hex_and_counter.rules.state import State


class Supply(Mechanic):
    """A unit is in supply if a path, free of enemies and of what bans `supply`, joins it to a source.

    Its effects go by the position at the start of each phase.
    """

    repeats = True
    marks = {"unsupplied": ("unit", "phase")}

    units: frozenset[str] = parameter(kinds.UNITS, "Who traces to these sources.")
    but: frozenset[str] = parameter(kinds.UNITS, "Those of them who need not.", [])
    sources: frozenset[Hex] = parameter(kinds.HEXES, "Where supply comes from.", [])
    depots: frozenset[str] = parameter(kinds.UNITS, "Units whose hexes are sources too.", [])
    along: frozenset[str] = parameter(
        kinds.HEXSIDES, "Roads that carry a source any distance, while open.", []
    )
    length: int | None = parameter(
        kinds.COUNT, "The most steps from the unit to a source or such a road.", None
    )
    capturable: bool = parameter(
        kinds.FLAG, "A source that is closed, as by an enemy in it, feeds no road.", True
    )
    attack_times: Number = parameter(kinds.NUMBER, "Multiplies the attack of a unit out of supply.", 1)
    defence_times: Number = parameter(kinds.NUMBER, "Multiplies its defence.", 1)
    move_times: Number = parameter(kinds.NUMBER, "Multiplies its `move`, rounding down.", 1)

    def prepare(self, node: Node) -> None:
        if "sources" not in node and "depots" not in node:
            raise node.error("give sources or depots")
        self.needy = self.units - self.but
        board = self.figures.board
        self._roads = Costs(board, lambda a, b: 0 if board.between(a, b) & self.along else None)
        self._outwards: dict[str, Costs[Hex]] = {}

    def supplied(self, state: State, unit: Unit) -> Container[Hex]:
        """The hexes in which a unit would be in supply, apart from the zone that it may stand in."""
        figures, closed = self.figures, set(ways.union(ways.closed(state, unit, "supply")))
        starts = {*self.sources, *(state.units[name] for name in self.depots if name in state.units)}
        fed = figures.board.search(
            [at for at in starts if not (self.capturable and at in closed)], self._roads, 0, closed
        )
        costs = self._outwards.setdefault(
            figures.likeness[unit.id],
            Costs(figures.board, lambda a, b: 1 if figures.allows(unit, b, a, "supply") else None, 1),
        )
        budget, own = maxsize if self.length is None else self.length, state.stacks[unit.side]
        passable = [at for at in fed if at not in closed]
        shut = closed - own.keys()
        return {
            *figures.board.search(passable, costs, budget, shut, closed),
            *(at for at in starts if at in own),
        }

    def cut_off(self, state: State) -> list[str]:
        """The units that are out of supply now."""
        likeness, units = self.figures.likeness, self.figures.units
        present = [name for name in self.figures.sorted(self.needy) if name in state.units]
        areas = {like: self.supplied(state, units[like]) for like in {likeness[name] for name in present}}
        return [name for name in present if state.units[name] not in areas[likeness[name]]]

    def begin(self, change: Change) -> None:
        if (self.attack_times, self.defence_times, self.move_times) != (1, 1, 1):
            change.mark("unsupplied", self.cut_off(change.state))

    def _lacks(self, state: State, name: str) -> bool:
        return name in self.needy and name in state.marked("unsupplied")

    def allowance(self, state: State, unit: Unit, points: int) -> int:
        return points * self.move_times // POINT * POINT if self._lacks(state, unit.id) else points

    def weigh(self, state: State, odds: Odds) -> None:
        for force, times in ((odds.attackers, self.attack_times), (odds.defenders, self.defence_times)):
            for name in force:
                if times != 1 and self._lacks(state, name):
                    force[name] *= times
                    odds.explain(self.rule, f"{name} is out of supply: ×{times}")
