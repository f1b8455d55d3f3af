"""W4: where a unit can go."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from sys import maxsize

from vkit.core.board import Costs
from vkit.core.hexes import headings
from vkit.games.war_of_kingdoms.rules.board import Hex, Map
from vkit.games.war_of_kingdoms.rules.state import State


def reaches(state: State, origin: Hex, points: int, goal: Hex, side: str) -> bool:
    """Whether `reach` holds the goal. Most moves go straight there, so that is tried before a search."""
    figures, pieces, fires, forest = state.figures, state.pieces, state.fires, state.forest
    board = figures.map
    q, r = board.axial[origin]
    goal_q, goal_r = board.axial[goal]
    if not (-points <= goal_q - q <= points and -points <= goal_r - r <= points):
        return False
    at, left, ways = origin, points, headings(goal_q - q, goal_r - r)
    while ways:
        around, at = board.steps[at], ""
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
    return (at == goal and left >= 0) or cheapest(state, origin, goal, side, points) is not None


def reach(state: State, origin: Hex, points: int, side: str) -> dict[Hex, int]:
    """W4.1, W4.2: the cost of the cheapest path, open to a side, to each hex within so many points."""
    return state.figures.map.spread(origin, entry_costs(state), points, _closed(state, side))


def cheapest(
    state: State, origin: Hex, goal: Hex, side: str | None = None, most: int = maxsize
) -> int | None:
    """The cost of the cheapest path that is open to a side, if it has one. With no side, all are open."""
    figures, closed = state.figures, _closed(state, side) if side else ()
    _, steps = _costs(figures.map, state.forest, figures.plain_cost, figures.forest_cost)
    return figures.map.search((origin,), steps, most, closed, goal=goal).get(goal)


def _closed(state: State, side: str) -> set[Hex]:
    return {at for at, piece in state.pieces.items() if piece.side != side}.union(state.fires)


def entry_costs(state: State) -> Mapping[Hex, int]:
    """W4.1: what it costs to enter each hex."""
    return _costs(state.figures.map, state.forest, state.figures.plain_cost, state.figures.forest_cost)[0]


@lru_cache(maxsize=8)
def _costs(board: Map, forest: frozenset[Hex], plain: int, wooded: int) -> tuple[dict[Hex, int], Costs[Hex]]:
    entry = dict.fromkeys(board.hexes, plain) | dict.fromkeys(forest, wooded)
    return entry, Costs(board, lambda _, entered: entry[entered], min(plain, wooded))
