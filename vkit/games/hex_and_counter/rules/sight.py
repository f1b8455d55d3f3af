"""The hexes on the straight line between two centres."""

from __future__ import annotations

from functools import cache

from vkit.core.hexes import Hexes
from vkit.games.hex_and_counter.rules.figures import Hex

_AROUND = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def lines(board: Hexes[Hex], a: Hex, b: Hex) -> list[list[Hex | None]]:
    """The hexes from `a` to `b`, with None off the map: just left of the line, and just right of it.

    The two differ only where the line runs along a hexside or through a corner.
    """
    (q, r), (to_q, to_r) = board.axial[a], board.axial[b]
    return [[board.at.get((q + x, r + y)) for x, y in _line(to_q - q, to_r - r, side)] for side in (-1, 1)]


def _dot(a: tuple[float, float], b: tuple[float, float]) -> float:
    """The scalar product of two axial vectors, in which neighbours are one apart."""
    return a[0] * b[0] + a[1] * b[1] + (a[0] * b[1] + a[1] * b[0]) / 2


@cache
def _line(q: int, r: int, side: int) -> list[tuple[int, int]]:
    start = (-side * (q + 2 * r) * 1e-7, side * (2 * q + r) * 1e-7)
    onward, path = [step for step in _AROUND if _dot(step, (q, r)) > 0], [(0, 0)]
    while path[-1] != (q, r):
        x, y = path[-1]
        exits = {
            step: (0.5 + _dot((x - start[0], y - start[1]), step)) / _dot((q, r), step) for step in onward
        }
        step = min(exits, key=exits.__getitem__)  # the hexside by which the line leaves this hex first
        path.append((x + step[0], y + step[1]))
    return path
