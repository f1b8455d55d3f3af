"""Step losses."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

from vkit.base.wording import counted
from vkit.core.chance import Outcome
from vkit.core.events import IllegalMove, Violation
from vkit.core.frozenmap import FrozenMap
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.mechanic import Action, Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import Debt, Move, State


class Steps(Mechanic):
    """The effect `reduce`: a force loses steps. Its owner's `lose` line names a unit once for each.

    A unit takes the factors of its `reduced` column, and with its last step is eliminated. There is no line
    if the force is one unit, or loses every step.
    """

    actions = {"lose": Action("combat", "units")}
    debts = {"reduce": "lose"}  # the amount is the number of steps
    results = ("reduce",)

    start_reduced: frozenset[str] = parameter(kinds.UNITS, "Units that are set up with one step lost.", [])

    def beyond_modules(self, published: bool) -> str:
        return "steps.start_reduced" if self.start_reduced else ""

    def start(self, change: Change) -> None:
        state = change.state
        names = [name for name in state.units if name in self.start_reduced and self.left(state, name) > 1]
        change.state = state.but(lost=FrozenMap(dict.fromkeys(names, 1)))

    def left(self, state: State, name: str) -> int:
        return len(self.figures.units[name].steps) - state.lost.get(name, 0)

    def settle(self, change: Change, debt: Debt) -> None:
        state = change.state
        units = self.figures.sorted([name for name in debt.units if name in state.units])
        steps = [name for name in units for _ in range(self.left(state, name))]
        if len(units) < 2 or len(steps) <= debt.amount or not debt.amount:
            self.play(change, Move(debt.side, "lose", tuple(steps[: debt.amount])), None, ())
        elif units != debt.units:
            change.pay(debt._replace(units=units))

    def owing(self, state: State, debt: Debt) -> Violation:
        steps = counted(debt.amount, "step")
        return self.broken(f"{debt.side.capitalize()} must first lose {steps}, of {', '.join(debt.units)}.")

    def moves(self, state: State, debt: Debt | None) -> Iterator[Move]:
        if debt is not None:
            for units in combinations_with_replacement(debt.units, debt.amount):
                if all(units.count(name) <= self.left(state, name) for name in units):
                    yield Move(debt.side, "lose", units)

    def plan(self, state: State, move: Move, debt: Debt | None) -> None:
        if debt is None:
            raise self.refusal("No loss is owed now.")
        if len(move.units) != debt.amount or not set(move.units) <= set(debt.units):
            raise IllegalMove([self.owing(state, debt)])
        for name, steps in Counter(move.units).items():
            if steps > self.left(state, name):
                raise self.refusal(
                    f"{self.figures.units[name]} has only {self.left(state, name)} to lose.", unit=name
                )

    def play(self, change: Change, move: Move, plan: None, outcome: Outcome) -> None:
        change.pay()
        losses = Counter(move.units)
        gone = [name for name, steps in losses.items() if steps >= self.left(change.state, name)]
        for name in losses:
            if name not in gone:
                change.state = change.state.with_lost(name, change.state.lost.get(name, 0) + losses[name])
                change.announce(self.rule, f"{name} is reduced to {change.state.factors(name)}.")
        change.eliminate(gone)
