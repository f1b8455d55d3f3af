"""Distances, which the bot asks for more often than for anything else."""

from __future__ import annotations

from functools import lru_cache

from vkit.games.war_of_kingdoms.rules.board import Hex, Map


class _From(dict[Hex, int]):
    def __init__(self, board: Map, centre: Hex) -> None:
        self.board, self.centre = board, centre

    def __missing__(self, at: Hex) -> int:
        return self.setdefault(at, self.board.distance(self.centre, at))


@lru_cache(maxsize=1024)
def distances(board: Map, centre: Hex) -> dict[Hex, int]:
    """Each hex's distance from this one. On a large board it is worked out when first looked up."""
    if len(board.hexes) <= 1000:  # a plain dict is the quicker to read
        return {at: board.distance(centre, at) for at in board.hexes}
    return _From(board, centre)
