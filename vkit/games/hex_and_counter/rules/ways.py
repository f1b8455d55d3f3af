"""Where a unit can go, with every mechanic heard."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterable, Iterator
from typing import Any, cast

from vkit.core.board import Costs, Reach
from vkit.core.events import IllegalMove, Violation
from vkit.games.hex_and_counter.rules.figures import POINT, Hex, How, Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic, Obstacle
from vkit.games.hex_and_counter.rules.state import State


class Where:
    """The hexes that pass a test, for when listing them all would take too long."""

    def __init__(self, test: Callable[[Hex], bool]) -> None:
        self.test = test

    def __contains__(self, at: Any) -> bool:
        return self.test(at)


def refuse(violation: Violation | None) -> None:
    if violation:
        raise IllegalMove([violation])


def prevented(state: State, unit: Unit, action: str) -> Violation | None:
    asked: list[Mechanic] = state.figures.having["prevents"]
    for mechanic in asked:
        if violation := mechanic.prevents(state, unit, action):
            return violation
    return None


def allowance(state: State, unit: Unit) -> int:
    """What a unit has left to spend."""
    points = state.factors(unit.id).move * POINT
    for mechanic in state.figures.having["allowance"]:
        points = mechanic.allowance(state, unit, points)
    return points - state.spent.get(unit.id, 0)


def closed(state: State, unit: Unit, how: How) -> list[Obstacle]:
    return [found for one in state.figures.having["closed"] if (found := one.closed(state, unit, how))]


def stops(state: State, unit: Unit) -> list[Obstacle]:
    return [found for one in state.figures.having["stops"] if (found := one.stops(state, unit))]


def blocked(obstacles: Iterable[Obstacle], unit: Unit, at: Hex, verb: str = "enter") -> Violation | None:
    for hexes, rule, why in obstacles:
        if at in hexes:
            return Violation(rule, f"{unit} cannot {verb} {at}, which {why}.", {"unit": unit.id, "hex": at})
    return None


def has_room(state: State, unit: Unit, at: Hex) -> bool:
    if at in state.stacks[unit.side]:
        for mechanic in state.figures.having["has_room"]:
            if not mechanic.has_room(state, unit, at):
                return False
    return True


def steps(state: State, unit: Unit, at: Hex, how: How, among: Container[Hex] | None = None) -> Iterator[Hex]:
    """The neighbours of a hex, or of those `among` some, that the unit could get into in this way."""
    obstacles = None
    for to in state.figures.near(unit.id, how)[at]:
        if among is None or to in among:
            obstacles = obstacles or closed(state, unit, how)
            for obstacle in obstacles:
                if to in obstacle.hexes:
                    break
            else:
                yield to


def union(obstacles: list[Obstacle]) -> Collection[Hex]:
    """All the hexes of obstacles to a move or to supply."""
    each = [cast(Collection[Hex], obstacle.hexes) for obstacle in obstacles]
    return each[0] if len(each) == 1 else set().union(*each)


class _Tolled(Costs[Hex]):
    """The map's costs with tolls on top."""

    def __init__(self, table: Costs[Hex], tolls: list[Callable[[Hex, Hex], int | None]]) -> None:
        self.table, self.tolls, self.least = table, tolls, table.least

    def __missing__(self, at: Hex) -> list[tuple[Hex, int]]:
        priced = self.table[at]
        for toll in self.tolls:
            priced = [(near, cost + extra) for near, cost in priced if (extra := toll(at, near)) is not None]
        return self.setdefault(at, priced)


def costs(state: State, unit: Unit) -> Costs[Hex]:
    """What each step of the unit's move costs now."""
    table = state.figures.costs(unit)
    asked = state.figures.having["toll"]
    tolls = [toll for one in asked if (toll := one.toll(state, unit))]
    return _Tolled(table, tolls) if tolls else table


def search(state: State, unit: Unit, budget: int, goal: Hex | None = None) -> Reach[Hex]:
    """The cheapest paths of a move from where the unit stands."""
    shut, ends = union(closed(state, unit, "move")), union(stops(state, unit))
    return state.figures.board.search((state.units[unit.id],), costs(state, unit), budget, shut, ends, goal)


def touching(state: State, unit: Unit) -> list[str]:
    """The enemies in contact: those that a unit could attack or, out of its phase, that could attack it."""
    figures, at, enemies = state.figures, state.units[unit.id], state.enemies(unit.side)
    if unit.side == state.side:
        return [
            other
            for near in figures.near(unit.id, "attack")[at]
            if near in enemies
            for other in enemies[near]
        ]
    beside = [near for near in figures.board.neighbours[at] if near in enemies]
    return [other for near in beside for other in enemies[near] if at in figures.near(other, "attack")[near]]
