"""Attacks that must be made."""

from __future__ import annotations

from vkit.core.events import Violation
from vkit.games.hex_and_counter.mechanics.combat import Combat
from vkit.games.hex_and_counter.rules import engine, ways
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import Move, State


class Compulsory(Mechanic):
    """The phase cannot end while a unit that could still attack is in contact with an enemy not yet attacked.

    Units that have advanced are ignored.
    """

    parts = {"stranded": "An attack is refused if it takes the last such opponent from a unit outside it."}
    vetoes = ("attack", "end")

    ignore: frozenset[str] = parameter(kinds.UNITS, "Units that need neither attack nor be attacked.", [])

    def _unfought(self, state: State, name: str) -> bool:
        unit = self.figures.units[name]
        if name in self.ignore or name in state.marked("advanced"):
            return False
        if unit.side == state.side:
            return not ways.prevented(state, unit, "attack")
        return name not in state.marked("defended")

    def opponents(self, state: State, name: str) -> list[str]:
        """Those with whom a unit could meet its duty. It has none if this is empty."""
        touched = ways.touching(state, self.figures.units[name]) if self._unfought(state, name) else ()
        return [other for other in touched if self._unfought(state, other)]

    def duties(self, state: State) -> dict[str, list[str]]:
        """Each unit that has yet to attack, with its opponents."""
        own = state.stacks[state.side]
        around = self.figures.board.neighbours
        enemies = state.enemies(state.side).keys()
        close = [name for at in own if not enemies.isdisjoint(around[at]) for name in own[at]]
        unfought = self.figures.sorted(set(close) - state.marked("attacked"))
        return {name: found for name in unfought if (found := self.opponents(state, name))}

    def veto(self, state: State, move: Move) -> Violation | None:
        units = self.figures.units
        if move.action == "attack":
            inside = {*move.units, *move.targets}
            touched = [
                other for name in inside for other in ways.touching(state, units[name]) if other not in inside
            ]
            for other in self.figures.sorted(set(touched)):
                if (left := self.opponents(state, other)) and inside.issuperset(left):
                    lack = "no enemy to attack" if units[other].side == move.side else "nobody to attack it"
                    return self.broken(
                        f"This would leave {units[other]} with {lack}.", "stranded", unit=other
                    )
        elif self.figures.phases[state.phase].kind == "combat" and (duties := self.duties(state)):
            # A duty that no attack can meet lapses.
            for attack in self.figures.the(Combat).moves(state, None):
                if duties.keys() & attack.units and not engine.vetoes(state, attack):
                    name = next(iter(duties))
                    message = (
                        f"The phase cannot end: {units[name]} has yet to attack {' or '.join(duties[name])}."
                    )
                    return self.broken(message, units=list(duties))
        return None
