"""Sets of hexes held as the bits of one number, with which the bot looks at many hexes at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress
from sys import maxsize

from vkit.games.war_of_kingdoms.rules.board import Hex, Map
from vkit.games.war_of_kingdoms.rules.state import State

_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Masks:
    """The hexes of a map as bits."""

    def __init__(self, board: Map) -> None:
        self._stride = board.rows + 2  # the gap keeps a step off one column from ending in the next
        self.bits = {at: q * self._stride + r for at, (q, r) in board.axial.items()}
        self._by_bit = [""] * (board.columns * self._stride)
        for at, bit in self.bits.items():
            self._by_bit[bit] = at

    def mask(self, hexes: Iterable[Hex]) -> int:
        mask, bits = 0, self.bits
        for at in hexes:
            mask |= 1 << bits[at]
        return mask

    def unmask(self, mask: int) -> Iterator[Hex]:
        """The hexes of a mask, sorted."""
        return compress(self._by_bit, bin(mask)[:1:-1].encode().translate(_DIGITS))

    def rings(
        self, start: Hex, ground: Sequence[tuple[int, int]], budget: int = maxsize
    ) -> Iterator[tuple[int, int]]:
        """What `Board.search` finds, as each cost with a mask. `ground` pairs each cost of entry with a mask.

        A step's cost depends only on the hex entered, so the first path to touch a hex is the cheapest.

        >>> masks = Masks(Map("blank", 2, 2))
        >>> rings = masks.rings("A1", [(1, masks.mask(["A2", "B2"])), (3, masks.mask(["B1"]))])
        >>> {cost: list(masks.unmask(ring)) for cost, ring in rings}
        {0: ['A1'], 1: ['A2'], 2: ['B2'], 3: ['B1']}
        """
        stride, touched = self._stride, 1 << self.bits[start]
        waiting = {0: touched}
        while waiting:
            spent = min(waiting)
            ring = waiting.pop(spent)
            yield spent, ring
            if spent < budget:
                up, down = ring | ring >> 1, ring | ring << 1
                fresh = (up | down | up << stride | down >> stride) & ~touched
                touched |= fresh
                for cost, hexes in ground:
                    if (cost := cost + spent) <= budget and (hexes := hexes & fresh):
                        waiting[cost] = waiting.get(cost, 0) | hexes


masks_of = lru_cache(maxsize=8)(Masks)


def ground(state: State, without: int) -> list[tuple[int, int]]:
    """Each cost of entering a hex, with the mask of such hexes."""
    figures = state.figures
    plain, forest = _terrain(figures.map, state.forest)
    return [(figures.plain_cost, plain & ~without), (figures.forest_cost, forest & ~without)]


@lru_cache(maxsize=8)
def _terrain(board: Map, forest: frozenset[Hex]) -> tuple[int, int]:
    return masks_of(board).mask(board.names - forest), masks_of(board).mask(forest)


def goals(state: State, origin: Hex, points: int, side: str) -> list[Hex]:
    """The rules' `destinations` of a unit that is free to move, only quicker."""
    masks, pieces = masks_of(state.figures.map), state.pieces
    bits, closed = masks.bits, masks.mask(state.fires)
    for at, piece in pieces.items():
        if piece.side != side:
            closed |= 1 << bits[at]
    reach = sum([ring for _, ring in masks.rings(origin, ground(state, closed), points)])
    return [at for at in masks.unmask(reach) if at not in pieces]
