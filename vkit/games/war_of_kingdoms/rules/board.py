"""W1.1: the map. A hex is known everywhere by its name, such as `"C3"`."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import compress
from sys import maxsize

from vkit.core.hexes import Hexes, column_name

Hex = str

_DIGITS = bytes.maketrans(b"01", b"\0\1")


class Map(Hexes[Hex]):
    """A rectangle of hexes and its printed forest, which is given by numbers that count row by row.

    >>> Map("blank", 4, 4).neighbours["B1"]
    ('C1', 'C2', 'B2', 'A2', 'A1')
    """

    def __init__(self, name: str, columns: int, rows: int, forest: Collection[int] = ()) -> None:
        super().__init__({f"{column_name(c)}{r + 1}": (c, r) for r in range(rows) for c in range(columns)})
        self.name = name
        self.columns = columns
        self.rows = rows
        self.hexes = tuple(self.places)
        self.names = frozenset(self.hexes)
        self.forest = frozenset(self.hexes[number] for number in forest)
        self.spellings = {name.lower(): name for name in self.hexes}
        self._stride = rows + 2  # the gap keeps a step off one column from ending in the next
        self.bits = {at: q * self._stride + r for at, (q, r) in self.axial.items()}
        """Each hex's bit in a mask, which is a set of hexes held as one number."""
        self._by_bit = [""] * (columns * self._stride)
        for at, bit in self.bits.items():
            self._by_bit[bit] = at

    def __repr__(self) -> str:
        return f"<Map {self.name}: A1 to {self.hexes[-1]}>"

    def place(self, at: Hex) -> tuple[int, int]:
        """A hex's column and row, counted from 0."""
        return self.places[at]

    def sorted(self, hexes: Iterable[Hex]) -> list[Hex]:
        """Hexes column by column, each from the top."""
        return sorted(hexes, key=self.bits.__getitem__)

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
        """What `search` finds, as each cost with a mask. `ground` pairs each cost of entry with its mask.

        A step's cost depends only on the hex entered, so the first path to touch a hex is the cheapest.

        >>> board = Map("blank", 2, 2)
        >>> rings = board.rings("A1", [(1, board.mask(["A2", "B2"])), (3, board.mask(["B1"]))])
        >>> {cost: list(board.unmask(ring)) for cost, ring in rings}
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

    def within(self, centre: Hex, reach: int) -> tuple[Hex, ...]:
        """The other hexes at most this far away: the neighbours clockwise, or else column by column."""
        return tuple(self.neighbours[centre]) if reach == 1 else super().within(centre, reach)

    def in_line(self, a: Hex, b: Hex) -> bool:
        """Whether one hex lies on one of the six straight lines from the other."""
        return self.direction(a, b) is not None
