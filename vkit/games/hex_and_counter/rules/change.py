"""A move being carried out."""

from __future__ import annotations

from collections.abc import Iterable

from vkit.core.events import Event
from vkit.core.frozenmap import FrozenMap
from vkit.games.hex_and_counter.rules.events import Announced, Eliminated, Moved
from vkit.games.hex_and_counter.rules.figures import OVER, POINT, Hex
from vkit.games.hex_and_counter.rules.state import Debt, State


class Change:
    """The state so far, which each method replaces, and the events so far."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[Event] = []

    def go(self, unit: str, how: str, path: tuple[Hex, ...], cost: int = 0) -> None:
        """Take a unit along a path. One that exits then leaves the map."""
        self.state = self.state.put(unit, None if how == "exit" else path[-1])
        self.events.append(Moved(unit, how, path, cost / POINT))
        figures = self.state.figures
        if how == "exit":
            self.state = self.state.with_lost(unit, 0).but(exited=self.state.exited | {unit})
        for mechanic in figures.having["moved"]:
            mechanic.moved(self, figures.units[unit], how, path, cost)
        self.review("loss" if how == "exit" else "move")

    def eliminate(self, units: Iterable[str], why: str = "") -> None:
        """Remove units together."""
        gone = [unit for unit in dict.fromkeys(units) if unit in self.state.units]
        for unit in gone:
            self.events.append(Eliminated(unit, self.state.units[unit], why))
            self.state = (
                self.state.put(unit, None).with_lost(unit, 0).but(eliminated=self.state.eliminated | {unit})
            )
        if gone:
            self.review("loss")

    def announce(self, rule: str, words: str) -> None:
        self.events.append(Announced(rule, words))

    def mark(self, name: str = "", words: Iterable[str] = (), **more: Iterable[str]) -> None:
        """Add to a mark, or to several."""
        marks = dict(self.state.marks)
        for key, added in ((name, words), *more.items()):
            if grown := marks[key].union(added) if key in marks else frozenset(added):
                marks[key] = grown
        self.state = self.state.but(marks=FrozenMap(marks))

    def spend(self, unit: str, cost: int) -> None:
        self.state = self.state.but(
            spent=FrozenMap({**self.state.spent, unit: self.state.spent.get(unit, 0) + cost})
        )

    def expire(self, span: str) -> None:
        """Drop the marks that last only this long."""
        marks, over = self.state.marks, self.state.figures.lasting[span]
        if not over.isdisjoint(marks):
            self.state = self.state.but(
                marks=FrozenMap({name: marks[name] for name in marks if name not in over})
            )

    def owe(self, *debts: Debt) -> None:
        """Put debts before all others."""
        if self.state.phase != OVER:
            self.state = self.state.but(owed=(*debts, *self.state.owed))

    def pay(self, *rest: Debt) -> None:
        """Strike out the first debt, leaving these in its place."""
        self.state = self.state.but(owed=rest + self.state.owed[1:])

    def review(self, moment: str) -> None:
        """Let mechanics see who has won, after a `move`, a `loss` or exit, a `turn` or the whole `game`."""
        for mechanic in self.state.figures.having[f"review {moment}"]:
            if self.state.phase != OVER:
                mechanic.review(self, moment)

    def finish(self, *winners: str) -> None:
        self.state = self.state.but(phase=OVER, owed=(), winners=winners)
