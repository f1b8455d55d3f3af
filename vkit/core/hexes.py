"""Boards of hexes: in columns or in rows, of any outline, with holes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

from attrs import frozen

from vkit.core.board import Board, Space

if TYPE_CHECKING:
    import networkx as nx

_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))  # in axial coordinates, clockwise from north


def column_name(column: int) -> str:
    """A to Z, then AA, BB, CC and so on, as Vassal letters its grids."""
    return chr(ord("A") + column % 26) * (column // 26 + 1)


@lru_cache(maxsize=1 << 16)
def hex_place(name: str) -> tuple[int, int] | None:
    """The two numbers in a hex's name, of which `A` is 1.

    >>> hex_place("0512"), hex_place("e12"), hex_place("BB3"), hex_place("512")
    ((5, 12), (5, 12), (28, 3), None)
    """
    if re.fullmatch(r"[0-9]{4}|[0-9]{6}", name):
        return int(name[: len(name) // 2]), int(name[len(name) // 2 :])
    if found := re.fullmatch(r"(([A-Z])\2*)([0-9]{1,3})", name.upper()):
        return 26 * (len(found[1]) - 1) + ord(found[2]) - ord("A") + 1, int(found[3])
    return None


Headings = tuple[tuple[int, "Headings"], ...]


@cache
def headings(q: int, r: int) -> Headings:
    """The directions that shorten an axial offset, each with the headings of the offset that is then left.

    The one that keeps nearer to the straight line comes first, for it leaves more ways open.
    """
    length = abs(q) + abs(r) + abs(q + r)
    left = [(direction, q - dq, r - dr) for direction, (dq, dr) in enumerate(_STEPS)]
    left.sort(key=lambda way: way[1] ** 2 + way[1] * way[2] + way[2] ** 2)
    return tuple([(d, headings(a, b)) for d, a, b in left if abs(a) + abs(b) + abs(a + b) < length])


class Hexes(Board[Space]):
    """A board of the hexes that `places` gives a column and a row.

    Flat-topped hexes stand in columns, of which the odd ones, or else the even, sit half a hex lower.
    `pointy` hexes lie in rows, of which those sit half a hex to the right; their directions are
    mirrored, so that north reads as west.

    >>> board = Hexes({name: hex_place(name) for name in ("0101", "0102", "0201", "0202")}, odd=False)
    >>> board.neighbours["0101"], board.distance("0101", "0202")
    (('0201', '0102'), 2)
    """

    def __init__(
        self,
        places: Mapping[Space, tuple[int, int]],
        features: Iterable[tuple[Space, Space, str]] = (),
        *,
        odd: bool = True,
        pointy: bool = False,
    ) -> None:
        self.places, self.odd, self.pointy = places, odd, pointy
        lines = {at: place[::-1] if pointy else place for at, place in places.items()}
        self.axial = {at: (q, along - (q + (not odd)) // 2) for at, (q, along) in lines.items()}
        """Each hex's axial coordinates, in which straight lines are straight."""
        self.at = {axial: at for at, axial in self.axial.items()}
        self.steps = {
            at: tuple([self.at.get((q + dq, r + dr)) for dq, dr in _STEPS])
            for at, (q, r) in self.axial.items()
        }
        """For each hex, the next one in each direction, clockwise from north, or None off the board."""
        beside = {at: tuple([near for near in steps if near is not None]) for at, steps in self.steps.items()}
        super().__init__(beside, features)
        self._discs: dict[tuple[Space, int], tuple[Space, ...]] = {}

    def distance(self, a: Space, b: Space) -> int:
        """The steps from one hex to another as the crow flies, over any holes."""
        (aq, ar), (bq, br) = self.axial[a], self.axial[b]
        q, r = aq - bq, ar - br
        longest = q + r if q * r >= 0 else q if q * q > r * r else r  # of the three axes
        return longest if longest > 0 else -longest

    fewest_steps = distance

    def direction(self, a: Space, b: Space) -> int | None:
        """The index in `steps` of the straight line from one hex to another, if there is one."""
        (aq, ar), (bq, br) = self.axial[a], self.axial[b]
        length = self.distance(a, b)
        if not length or (bq - aq) % length or (br - ar) % length:
            return None
        return _STEPS.index(((bq - aq) // length, (br - ar) // length))

    def beyond(self, a: Space, b: Space) -> Iterator[Space]:
        """The hexes straight behind `b`, seen from `a`, up to the board's edge."""
        direction = self.direction(a, b)
        while direction is not None and (behind := self.steps[b][direction]) is not None:
            yield (b := behind)

    def within(self, centre: Space, reach: int) -> tuple[Space, ...]:
        """The other hexes at most this far away, line by line."""
        if (centre, reach) not in self._discs:
            (q, r), span = self.axial[centre], range(-reach, reach + 1)
            near = self.at if reach**2 > len(self.at) else [(q + a, r + b) for a in span for b in span]
            found = [self.at[axial] for axial in sorted(near) if axial in self.at]
            self._discs[centre, reach] = tuple([at for at in found if 0 < self.distance(centre, at) <= reach])
        return self._discs[centre, reach]


@frozen
class HexBoard:
    """A rectangle of hexes, numbered from 0 row by row. Its tables are derived once, on first use.

    >>> board = HexBoard(columns=4, rows=4)
    >>> [board.names[near] for near in board.neighbours[board.numbers["b1"]]]
    ['C1', 'C2', 'B2', 'A2', 'A1']
    """

    columns: int
    rows: int

    @cached_property
    def _hexes(self) -> Hexes[int]:
        return Hexes(dict(enumerate((c, r) for r in range(self.rows) for c in range(self.columns))))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Each hex's name: `A1` is top left."""
        return tuple(f"{column_name(c)}{r + 1}" for r in range(self.rows) for c in range(self.columns))

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each hex's number, by its name in upper or lower case."""
        return {key: number for number, name in enumerate(self.names) for key in (name, name.lower())}

    @cached_property
    def axial(self) -> tuple[tuple[int, int], ...]:
        """Each hex's axial coordinates, in which straight lines are straight."""
        return tuple(self._hexes.axial.values())

    @cached_property
    def steps(self) -> tuple[tuple[int | None, ...], ...]:
        """For each hex, the next one in each direction, clockwise from north, or None off the board."""
        return tuple(self._hexes.steps.values())

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """For each hex, those beside it."""
        return tuple(map(tuple, self._hexes.neighbours.values()))

    def distance(self, a: int, b: int) -> int:
        return self._hexes.distance(a, b)

    def direction(self, a: int, b: int) -> int | None:
        """The index in `steps` of the straight line from one hex to another, if there is one."""
        return self._hexes.direction(a, b)

    def within(self, centre: int, reach: int) -> list[int]:
        """The other hexes at most this far away."""
        return list(self._hexes.within(centre, reach))

    def graph(self) -> nx.Graph[int]:
        """The board as a networkx graph whose nodes carry their `name`."""
        return self._hexes.graph(name=dict(enumerate(self.names)))
