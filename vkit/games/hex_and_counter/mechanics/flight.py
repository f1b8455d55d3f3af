"""Units that retreat when touched."""

from __future__ import annotations

from vkit.base.tomlfile import Node
from vkit.games.hex_and_counter.mechanics.retreat import Retreat
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import Hex, Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import Debt


class Flight(Mechanic):
    """In its side's combat phase, whenever nothing else is owed, such a unit must retreat from a
    neighbouring enemy.

    It never goes to a hex that it has left in that phase, and nobody advances.
    """

    units: frozenset[str] = parameter(kinds.UNITS, "Who flees.")

    def prepare(self, node: Node) -> None:
        if not self.figures.find(Retreat):
            raise node.error("flight needs a [retreat] table")
        self._fleers = self.figures.sorted(self.units)
        self.marks = {f"left-by-{name}": ("hex", "phase") for name in self.units}

    def rest(self, change: Change) -> None:
        state = change.state
        if self.figures.phases[state.phase].kind != "combat":
            return
        for name in self._fleers:
            if name in state.units and self.figures.units[name].side == state.side:
                at = state.units[name]
                if any(near in state.enemies(state.side) for near in self.figures.board.neighbours[at]):
                    change.announce(self.rule, f"{name} is next to an enemy, and must retreat.")
                    left = tuple(sorted(state.marked(f"left-by-{name}")))
                    change.owe(Debt("retreat", state.side, (name,), left, 1))
                    return

    def moved(self, change: Change, unit: Unit, how: str, path: tuple[Hex, ...], cost: int) -> None:
        if how == "retreat" and unit.id in self.units:
            change.mark(f"left-by-{unit.id}", path[:-1])
