"""Retreats."""

from __future__ import annotations

from collections.abc import Container, Iterator
from itertools import pairwise

from vkit.base import limits
from vkit.core.chance import Outcome
from vkit.core.events import Violation
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import Hex, Unit
from vkit.games.hex_and_counter.rules.mechanic import Action, Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import Debt, Move, State

Path = tuple[Hex, ...]


class Retreat(Mechanic):
    """The effect `retreat`: each unit goes so many hexes away, by open hexes, to one that has room for it.

    Its line names the hex where it ends, or the path. It may be left out if there is one hex to end in.
    """

    parts = {
        "chooser": "One side chooses the order and the hexes.",
        "trapped": "A unit with no retreat is eliminated.",
    }
    actions = {"retreat": Action("combat", "unit path")}
    # The amount is the distance, and its hexes are forbidden.
    debts = {"retreat": "retreat", "displaced": "retreat"}
    results = ("retreat",)
    marks = {"retreated": ("unit", "phase"), "fled": ("unit", "attack"), "chain": ("unit", "attack")}

    chooser: str = parameter(kinds.one_of("owner", "opponent"), "Who writes the lines.", "owner")

    def paths(
        self, state: State, unit: Unit, debt: Debt, among: Container[Hex] | None = None
    ) -> Iterator[Path]:
        """A path to each hex at the right distance, or to each `among` some, with room or without."""
        origin, distance = state.units[unit.id], self.figures.board.distance
        if debt.amount <= 1:
            return (
                (origin, to)
                for to in ways.steps(state, unit, origin, "retreat", among)
                if to not in debt.hexes
            )
        paths: dict[Hex, Path] = {origin: (origin,)}
        for away in range(1, min(debt.amount, limits.BOARD_SIDE) + 1):
            paths = {
                to: (*path, to)
                for at, path in paths.items()
                for to in ways.steps(state, unit, at, "retreat")
                if to not in debt.hexes and distance(origin, to) == away
            }
        return (path for to, path in paths.items() if among is None or to in among)

    def _open(self, state: State, unit: Unit, path: Path, debt: Debt) -> bool:
        return all(
            b in ways.steps(state, unit, a, "retreat")
            and b not in debt.hexes
            and self.figures.board.distance(path[0], b) == away
            for away, (a, b) in enumerate(pairwise(path), 1)
        )

    def options(self, state: State, name: str, debt: Debt) -> list[Hex]:
        """Where a unit may retreat to."""
        unit, helpers = self.figures.units[name], self.figures.having["can_make_room"]
        ends = sorted([path[-1] for path in self.paths(state, unit, debt)])
        if (roomy := [at for at in ends if ways.has_room(state, unit, at)]) or debt.optional:
            return roomy
        state = self._chained(state, debt)
        return [at for at in ends if any(helper.can_make_room(state, unit, at) for helper in helpers)]

    def _can_go(self, state: State, name: str, debt: Debt) -> bool:
        """Whether it has `options`, which the first hex with room settles."""
        unit = self.figures.units[name]
        for path in self.paths(state, unit, debt):
            if ways.has_room(state, unit, path[-1]):
                return True
        return bool(self.options(state, name, debt))

    def _chained(self, state: State, debt: Debt) -> State:
        """A retreat that is no displacement starts a new chain."""
        return (
            state if debt.kind == "displaced" or "chain" not in state.marks else state.with_mark("chain", ())
        )

    def settle(self, change: Change, debt: Debt) -> None:
        state = change.state
        present = [name for name in debt.units if name in state.units]
        free = tuple([name for name in present if self._can_go(state, name, debt)])
        if not free:
            change.pay()
        elif free != debt.units:
            change.pay(debt._replace(units=free))
        elif debt.side != (side := self._decider(state, debt)):
            change.pay(debt._replace(side=side))
        if len(free) < len(present) and not debt.optional:
            why = f"it has no retreat ({self.number('trapped')})"
            change.eliminate([name for name in present if name not in free], why)

    def _decider(self, state: State, debt: Debt) -> str:
        owner = self.figures.units[debt.units[0]].side
        forced = not debt.optional and "defenders" in state.marks
        return self.figures.enemy[owner] if forced and self.chooser == "opponent" else owner

    def unwritten(self, state: State, debt: Debt) -> Move | None:
        options = self.options(state, debt.units[0], debt)
        return Move(debt.side, "retreat", debt.units[:1], (options[0],)) if len(options) == 1 else None

    def owing(self, state: State, debt: Debt) -> Violation:
        each = [f"{name} (to {' or '.join(self.options(state, name, debt))})" for name in debt.units]
        verb = "may" if debt.optional else "must first"
        return self.broken(
            f"{debt.side.capitalize()} {verb} retreat {', '.join(each)}.", units=list(debt.units)
        )

    def moves(self, state: State, debt: Debt | None) -> Iterator[Move]:
        if debt is not None:
            for name in debt.units:
                yield from (
                    Move(debt.side, "retreat", (name,), (to,)) for to in self.options(state, name, debt)
                )

    def plan(self, state: State, move: Move, debt: Debt | None) -> Path:
        unit, to = self.figures.units[move.units[0]], move.hexes[-1]
        if debt is None or unit.id not in debt.units:
            due = f" {self.owing(state, debt).message}" if debt else ""
            raise self.refusal(f"No retreat of {unit} is due now.{due}", unit=unit.id)
        origin, path = state.units[unit.id], next(self.paths(state, unit, debt, (to,)), ())
        if len(move.hexes) > 1:
            path = (origin, *move.hexes)
            if len(move.hexes) != debt.amount or not self._open(state, unit, path, debt):
                message = f"{unit} must go {debt.amount} from {origin} by open hexes, ever further."
                raise self.refusal(message, unit=unit.id)
        if path and ways.has_room(state, unit, to):
            return path
        if to in (options := self.options(state, unit.id, debt)):
            return path
        if to in self.figures.board.neighbours[origin]:
            ways.refuse(self.figures.barred(unit, origin, to, "retreat"))
        ways.refuse(ways.blocked(ways.closed(state, unit, "retreat"), unit, to, "retreat to"))
        full = ", which is full" if path else ""
        message = f"{unit} cannot retreat from {origin} to {to}{full}; it may go to {' or '.join(options)}."
        judge = next(iter(self.figures.having["can_make_room"]), self) if full else self
        raise judge.refusal(message, unit=unit.id, hex=to, options=options)

    def play(self, change: Change, move: Move, plan: Path, outcome: Outcome) -> None:
        unit, debt = self.figures.units[move.units[0]], change.state.owed[0]
        roomy = ways.has_room(change.state, unit, plan[-1])
        change.state = self._chained(change.state, debt)
        others = tuple([name for name in debt.units if name != unit.id])
        change.pay(*[debt._replace(units=others)] if others else ())
        change.mark(retreated=move.units, fled=move.units)
        change.go(unit.id, "retreat", plan)
        for helper in () if roomy else self.figures.having["make_room"][:1]:
            helper.make_room(change, unit)
