"""W4: where a unit can go."""

from __future__ import annotations

from functools import lru_cache

from vkit.core.hexes import headings
from vkit.games.war_of_kingdoms.rules.board import Hex, Map
from vkit.games.war_of_kingdoms.rules.state import State


def reaches(state: State, origin: Hex, points: int, goal: Hex, side: str) -> bool:
    """Whether a path is open and within the points. Most moves go straight, so that is tried first."""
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
    return (at == goal and left >= 0) or bool(_reach(state, origin, points, side) >> board.bits[goal] & 1)


def goals(state: State, origin: Hex, points: int, side: str) -> list[Hex]:
    """The empty hexes that `reaches` allows, sorted."""
    pieces = state.pieces
    return [at for at in state.figures.map.unmask(_reach(state, origin, points, side)) if at not in pieces]


def _reach(state: State, origin: Hex, points: int, side: str) -> int:
    """W4.1, W4.2: the mask of the hexes to which a side has an open path within so many points."""
    board = state.figures.map
    return sum([ring for _, ring in board.rings(origin, ground(state, _closed(state, side)), points)])


def _closed(state: State, side: str) -> int:
    """W4.2"""
    board = state.figures.map
    bits, closed = board.bits, board.mask(state.fires)
    for at, piece in state.pieces.items():
        if piece.side != side:
            closed |= 1 << bits[at]
    return closed


def ground(state: State, without: int) -> list[tuple[int, int]]:
    """W4.1: each cost of entering a hex, with the mask of such hexes."""
    figures = state.figures
    plain, forest = _masks(figures.map, state.forest)
    return [(figures.plain_cost, plain & ~without), (figures.forest_cost, forest & ~without)]


@lru_cache(maxsize=8)
def _masks(board: Map, forest: frozenset[Hex]) -> tuple[int, int]:
    return board.mask(board.names - forest), board.mask(forest)


def cheapest(state: State, origin: Hex, goal: Hex, side: str | None = None) -> int | None:
    """The cost of the cheapest path that is open to a side, if it has one. With no side, all are open."""
    board = state.figures.map
    rings = board.rings(origin, ground(state, _closed(state, side) if side else 0))
    return next((cost for cost, ring in rings if ring >> board.bits[goal] & 1), None)
