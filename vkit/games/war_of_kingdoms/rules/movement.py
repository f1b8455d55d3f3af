"""W4: where a unit can go."""

from __future__ import annotations

from vkit.core.hexes import headings
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.state import State


def reaches(state: State, origin: Hex, points: int, goal: Hex, side: str) -> bool:
    """Whether `paths` finds the goal. Most moves go straight there, so that is tried before a search."""
    figures, pieces, fires, forest = state.figures, state.pieces, state.fires, state.forest
    steps, axial = figures.map.steps, figures.map.axial
    (q, r), (goal_q, goal_r) = axial[origin], axial[goal]
    if not (-points <= goal_q - q <= points and -points <= goal_r - r <= points):
        return False
    at, left, ways = origin, points, headings(goal_q - q, goal_r - r)
    while ways:
        around, at = steps[at], ""
        for direction, onward in ways:
            near = around[direction]
            if near and near not in fires and (near not in pieces or pieces[near].side == side):
                at, ways = near, onward
                if near not in forest:
                    left -= figures.plain_cost
                    break
        else:
            if not at:
                break
            left -= figures.forest_cost
    return (at == goal and left >= 0) or goal in paths(state, origin, points, goal, side)


def paths(
    state: State, origin: Hex, points: int, goal: Hex | None = None, side: str | None = None
) -> dict[Hex, int]:
    """W4.1, W4.2: the cost of the cheapest path, open to `side`, to each hex within so many points.

    With no side nothing closes a path. With a goal the search heads for it, and only its cost is sure.
    """
    figures, pieces, fires, forest = state.figures, state.pieces, state.fires, state.forest
    neighbours, axial = figures.map.neighbours, figures.map.axial
    plain, wooded = figures.plain_cost, figures.forest_cost
    least = min(plain, wooded) if goal else 0
    goal_q, goal_r = axial[goal or origin]
    costs = {origin: 0}
    waiting = {0: [origin]}  # by the least that a whole path through the hex can cost
    while waiting:
        stack = waiting[bound := min(waiting)]
        while stack:
            at = stack.pop()
            if at == goal:
                return costs
            spent = costs[at]
            for near in neighbours[at]:
                cost = total = spent + (wooded if near in forest else plain)
                if least:
                    q, r = axial[near]
                    q, r = q - goal_q, r - goal_r
                    total += (abs(q) + abs(r) + abs(q + r)) // 2 * least
                if total > points or (near in costs and costs[near] <= cost):
                    continue
                if side and (near in fires or (near in pieces and pieces[near].side != side)):
                    continue
                costs[near] = cost
                waiting.setdefault(total, []).append(near)
        del waiting[bound]
    return costs
