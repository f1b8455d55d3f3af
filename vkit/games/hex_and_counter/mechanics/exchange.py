"""Exchanges."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations
from math import ceil

from vkit.core.chance import Outcome
from vkit.core.events import IllegalMove, Violation
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.mechanic import Action, Mechanic
from vkit.games.hex_and_counter.rules.parameters import Number, parameter
from vkit.games.hex_and_counter.rules.state import Debt, Move, State


class Exchange(Mechanic):
    """The effect `exchange`: one force is eliminated, and the other must `lose` as much printed strength.

    If it falls short it loses all. Bombarding units neither count nor are lost.
    """

    actions = {"lose": Action("combat", "units")}
    debts = {"exchange": "", "payment": "lose"}  # a payment's amount is the strength to be lost
    results = ("exchange",)

    eliminated: str = parameter(
        kinds.one_of("defenders", "weaker"),
        "The force that goes. With `weaker`, equal forces both go.",
        "defenders",
    )
    share: Number = parameter(kinds.NUMBER, "The part of its strength that the other must match.", 1)
    overpay: bool = parameter(kinds.FLAG, "The units lost may include one that could be spared.", True)

    def worth(self, state: State, names: Iterable[str]) -> int:
        """The printed attack of attackers, or the printed defence of defenders."""
        factors = [(state.factors(name), self.figures.units[name].side) for name in names]
        return sum(shown.attack if side == state.side else shown.defence for shown, side in factors)

    def settle(self, change: Change, debt: Debt) -> None:
        state = change.state
        if debt.kind == "payment":
            left = tuple([name for name in debt.units if name in state.units])
            if left != debt.units or not left:
                change.pay(*[debt._replace(units=left)] * bool(left))
            return
        lost, paying = (
            self.figures.sorted(state.marked(mark) & state.units.keys())
            for mark in ("defenders", "assaulters")
        )
        if self.eliminated == "weaker" and paying and self.worth(state, paying) < self.worth(state, lost):
            lost, paying = paying, lost
        price = ceil(self.worth(state, lost) * self.share)
        if self.eliminated == "weaker" and self.worth(state, paying) == price:
            lost, paying = lost + paying, ()
        change.pay()
        if paying and price:
            change.owe(Debt("payment", self.figures.units[paying[0]].side, paying, (), price))
        change.eliminate(lost)

    def owing(self, state: State, debt: Debt) -> Violation:
        message = (
            f"{debt.side.capitalize()} must first lose {debt.amount} strength, of {', '.join(debt.units)}."
        )
        return self.broken(message, units=list(debt.units), strength=debt.amount)

    def moves(self, state: State, debt: Debt | None) -> Iterator[Move]:
        if debt is None:
            return
        worths = sorted(self.worth(state, [name]) for name in debt.units)
        for size in range(len(debt.units)):
            if not self.overpay and sum(worths[:size]) >= debt.amount:
                return  # so many units always include one to spare
            for units in combinations(debt.units, size + 1):
                with suppress(IllegalMove):
                    self.plan(state, move := Move(debt.side, "lose", units), debt)
                    yield move

    def plan(self, state: State, move: Move, debt: Debt | None) -> None:
        if debt is None:
            raise self.refusal("No loss is owed now.")
        for name in move.units:
            if name not in debt.units or move.units.count(name) > 1:
                raise self.refusal(
                    f"The loss falls on {', '.join(debt.units)}, each once; not on {name}.", unit=name
                )
        paid = self.worth(state, move.units)
        if paid < debt.amount and len(move.units) < len(debt.units):
            raise self.refusal(
                f"The exchange costs {debt.amount}, and this is {paid}.", owed=debt.amount, paid=paid
            )
        for name in move.units:
            if not self.overpay and paid - self.worth(state, [name]) >= debt.amount:
                raise self.refusal(
                    f"The exchange costs {debt.amount}, which is paid without {name}.", unit=name
                )

    def play(self, change: Change, move: Move, plan: None, outcome: Outcome) -> None:
        change.pay()
        change.eliminate(move.units)
