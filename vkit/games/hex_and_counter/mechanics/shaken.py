"""Units that have just retreated."""

from __future__ import annotations

from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.figures import Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.odds import Attack, Odds
from vkit.games.hex_and_counter.rules.parameters import Number, parameter
from vkit.games.hex_and_counter.rules.state import State


class Shaken(Mechanic):
    """A unit that has retreated in this phase defends worse."""

    times: Number = parameter(kinds.NUMBER, "Multiplies its defence.", 0)
    bombarded_again: bool = parameter(kinds.FLAG, "It may be attacked again, by bombardment alone.", False)

    def again(self, state: State, unit: Unit, attack: Attack) -> bool:
        return self.bombarded_again and not attack.assaulters and unit.id in state.marked("retreated")

    def weigh(self, state: State, odds: Odds) -> None:
        for name in odds.defenders:
            if name in state.marked("retreated"):
                odds.defenders[name] *= self.times
                odds.explain(self.rule, f"{name} has retreated: defence ×{self.times}")
