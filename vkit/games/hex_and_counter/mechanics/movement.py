"""Moving along a path."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from sys import maxsize
from typing import NamedTuple

from vkit.core.board import Costs
from vkit.core.chance import Outcome
from vkit.core.events import Violation
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import POINT, Hex, How, Unit, points
from vkit.games.hex_and_counter.rules.mechanic import Action, Mechanic, Obstacle
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import Debt, Move, State


class Route(NamedTuple):
    """A path, from where the unit stands, and its cost."""

    path: tuple[Hex, ...]
    cost: int


class Movement(Mechanic):
    """A unit moves at most once in its side's movement phase, to another hex, spending up to its `move`."""

    parts = {
        "cost": "A path costs no more than the unit has left.",
        "enemy": "No unit enters an enemy's hex.",
    }
    actions = {"move": Action("movement", "unit path")}
    marks = {"moved": ("unit", "phase")}

    always_one_hex: bool = parameter(kinds.FLAG, "A unit may move one hex whatever that costs.", False)

    def prevents(self, state: State, unit: Unit, action: str) -> Violation | None:
        if action == "move" and unit.id in state.marked("moved"):
            return self.broken(f"{unit} has already moved in this phase.", unit=unit.id)
        return None

    def closed(self, state: State, unit: Unit, how: How) -> Obstacle | None:
        return Obstacle(state.enemies(unit.side), self.number("enemy"), "holds an enemy")

    def reach(self, state: State, unit: Unit) -> dict[Hex, int]:
        """The other hexes that a unit's move could get to, with their costs. Vetoes are not heard."""
        if ways.prevented(state, unit, "move"):
            return {}
        origin = state.units[unit.id]
        found: dict[Hex, int] = ways.search(state, unit, ways.allowance(state, unit))
        if self._owed_a_hex(state, unit):
            found = self.first_steps(state, unit) | found
        del found[origin]
        return found

    def first_steps(self, state: State, unit: Unit) -> dict[Hex, int]:
        """The neighbours that a unit's move could step to, with their costs."""
        origin = state.units[unit.id]
        left = maxsize if self._owed_a_hex(state, unit) else ways.allowance(state, unit)
        free = set(ways.steps(state, unit, origin, "move"))
        return {to: cost for to, cost in ways.costs(state, unit)[origin] if to in free and cost <= left}

    def _owed_a_hex(self, state: State, unit: Unit) -> bool:
        return self.always_one_hex and state.factors(unit.id).move > 0 and unit.id not in state.spent

    def moves(self, state: State, debt: Debt | None) -> Iterator[Move]:
        for unit in state.army(state.side):
            yield from (Move(unit.side, "move", (unit.id,), (to,)) for to in sorted(self.reach(state, unit)))

    def plan(self, state: State, move: Move, debt: Debt | None) -> Route:
        unit = self.figures.units[move.units[0]]
        ways.refuse(ways.prevented(state, unit, "move"))
        if move.hexes[-1] == state.units[unit.id]:
            raise self.refusal(f"{unit} is in {move.hexes[-1]} already.", unit=unit.id)
        return self.route(state, unit, move.hexes)

    def play(self, change: Change, move: Move, plan: Route, outcome: Outcome) -> None:
        change.mark("moved", move.units)
        change.go(move.units[0], "move", *plan)

    def route(self, state: State, unit: Unit, hexes: tuple[Hex, ...], extra: int = 0) -> Route:
        """The route along these hexes, or the cheapest to a single one, leaving `extra` to spend."""
        origin, goal, left = state.units[unit.id], hexes[-1], ways.allowance(state, unit)
        if len(hexes) > 1:
            route = self._walk(state, unit, (origin, *hexes))
        elif goal in (found := ways.search(state, unit, left - extra, goal)):
            route = Route(tuple(found.path(goal)), found[goal])
        elif not extra and self._owed_a_hex(state, unit) and goal in self.first_steps(state, unit):
            return self._walk(state, unit, (origin, goal))
        else:
            route = self._nearest(state, unit, goal, left - extra)
        if route.cost + extra > left:
            way = "this path" if len(hexes) > 1 else f"the cheapest path to {goal}"
            cost = points(route.cost) + (f", and leaving costs {points(extra)} more" if extra else "")
            message = f"{unit} has {points(left)} movement points; {way} costs {cost}."
            raise self.refusal(
                message, "cost", unit=unit.id, points=left / POINT, cost=(route.cost + extra) / POINT
            )
        return route

    def _walk(self, state: State, unit: Unit, path: Sequence[Hex]) -> Route:
        closed = ways.closed(state, unit, "move")
        stops = ways.stops(state, unit)
        costs = ways.costs(state, unit)
        total = 0
        for index, (a, b) in enumerate(pairwise(path)):
            if b not in self.figures.board.neighbours[a]:
                raise self.refusal(
                    f"The path of {unit} jumps from {a} to {b}, which do not touch.", unit=unit.id
                )
            if index:
                ways.refuse(ways.blocked(stops, unit, a, "go on from"))
            ways.refuse(ways.blocked(closed, unit, b))
            if (cost := dict(costs[a]).get(b)) is None:
                ways.refuse(self.figures.barred(unit, a, b, "move"))
                tolls = ((one, one.toll(state, unit)) for one in self.figures.having["toll"])
                judge = next(one for one, toll in tolls if toll and toll(a, b) is None)
                raise judge.refusal(judge.forbidden(unit, a, b), unit=unit.id)
            total += cost
        return Route(tuple(path), total)

    def _nearest(self, state: State, unit: Unit, goal: Hex, left: int) -> Route:
        """The cheapest route to a hex that is out of reach, unless something other than its cost is to
        blame.
        """
        board, origin = self.figures.board, state.units[unit.id]
        closed = ways.closed(state, unit, "move")
        ways.refuse(ways.blocked(closed, unit, goal))
        ends, fewest = ways.union(ways.stops(state, unit)), min(board.distance(origin, goal), left // POINT)
        if goal in (found := board.search([origin], budget=fewest, closed=ways.union(closed), stops=ends)):
            for a, b in pairwise(found.path(goal)):  # the way that anybody would take is barred to this unit
                ways.refuse(self.figures.barred(unit, a, b, "move"))
        for shut in (ways.union(closed), ()):
            if goal in (found := board.search([origin], self.figures.costs(unit), left, shut, goal=goal)):
                self._walk(state, unit, found.path(goal))
        if goal in board.neighbours[origin]:
            self._walk(state, unit, (origin, goal))
        if goal in (found := ways.search(state, unit, maxsize, goal)):
            return Route(tuple(found.path(goal)), found[goal])
        for costs in (self.figures.costs(unit), Costs(board, lambda a, b: 1, 1)):
            if goal in (found := board.search([origin], costs, goal=goal)):
                self._walk(state, unit, found.path(goal))
        raise self.refusal(f"No path leads {unit} from {origin} to {goal}.", unit=unit.id)
