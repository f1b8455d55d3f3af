"""Stacks that fight as one."""

from __future__ import annotations

from collections.abc import Sequence

from vkit.core.events import Violation
from vkit.games.hex_and_counter.mechanics.compulsory import Compulsory
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.figures import Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import Move, State


class Together(Mechanic):
    """The units in a hex are attacked together. Those that have advanced are ignored."""

    vetoes = ("attack",)

    attack: bool = parameter(
        kinds.FLAG,
        "A unit also cannot attack without a stackmate that is in contact, nor after a stackmate has "
        "attacked.",
        False,
    )

    def _mates(self, state: State, unit: Unit) -> Sequence[str]:
        if (at := state.units[unit.id]) not in state.crowded:
            return ()
        advanced = state.marked("advanced")
        return [name for name in state.stacks[unit.side][at] if name != unit.id and name not in advanced]

    def companions(self, state: State, unit: Unit) -> Sequence[str]:
        mates = self._mates(state, unit)
        if unit.side != state.side or not mates:
            return mates
        duty, units = self.figures.find(Compulsory), self.figures.units
        ignored = state.marked("advanced") | (duty.ignore if duty else frozenset())
        able = [name for name in mates if self.attack and not ways.prevented(state, units[name], "attack")]
        return [name for name in able if not ignored.issuperset(ways.touching(state, units[name]))]

    def prevents(self, state: State, unit: Unit, action: str) -> Violation | None:
        if self.attack and action == "attack":
            for name in self._mates(state, unit):
                if name in state.marked("attacked"):
                    return self.broken(f"{unit} cannot attack after its stackmate {name} has.", unit=unit.id)
        return None

    def veto(self, state: State, move: Move) -> Violation | None:
        for force, verb in ((move.targets, "be attacked"), (move.units, "attack")):
            for unit in map(self.figures.units.__getitem__, force):
                if not set(force).issuperset(self._mates(state, unit)):
                    for name in self.companions(state, unit):
                        if name not in force:
                            return self.broken(
                                f"{unit} cannot {verb} without its stackmate {name}.", unit=name
                            )
        return None
