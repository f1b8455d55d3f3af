"""W4: where a unit can go."""

from __future__ import annotations

from functools import lru_cache

from vkit.core.board import Costs
from vkit.core.hexes import headings
from vkit.games.war_of_kingdoms.rules.board import Hex, Map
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
    figures = state.figures
    closed = (
        {at for at, piece in state.pieces.items() if piece.side != side}.union(state.fires) if side else ()
    )
    costs = _costs(figures.map, state.forest, figures.plain_cost, figures.forest_cost)
    return figures.map.search((origin,), costs, points, closed, goal=goal)


@lru_cache(maxsize=8)
def _costs(board: Map, forest: frozenset[Hex], plain: int, wooded: int) -> Costs[Hex]:
    return Costs(board, lambda _, entered: wooded if entered in forest else plain, min(plain, wooded))
