"""Units that may not act."""

from __future__ import annotations

from vkit.core.events import Violation
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.figures import Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import State


class Idle(Mechanic):
    """Some units cannot move, attack or advance: ever, or in some turns or phases."""

    repeats = True

    units: frozenset[str] = parameter(kinds.UNITS, "Who is idle.", "all")
    but: frozenset[str] = parameter(kinds.UNITS, "Those of them who are not.", [])
    what: frozenset[str] = parameter(kinds.some_of("move", "attack", "advance"), "What they cannot do.")
    turns: frozenset[int] = parameter(kinds.TURNS, "Only in these turns.", [])
    phases: frozenset[str] = parameter(kinds.PHASES, "Only in these phases.", [])

    def prevents(self, state: State, unit: Unit, action: str) -> Violation | None:
        if action not in self.what or unit.id not in self.units or unit.id in self.but:
            return None
        if (self.turns and state.turn not in self.turns) or (self.phases and state.phase not in self.phases):
            return None
        when = f" in the {state.phase} phase of turn {state.turn}" if self.turns or self.phases else ""
        return self.broken(f"{unit} cannot {action}{when}.", unit=unit.id)
