"""Boards of flat-topped hexes, on which every second column sits half a hex lower."""

from __future__ import annotations

from functools import cache, cached_property
from typing import TYPE_CHECKING

from attrs import frozen

if TYPE_CHECKING:
    import networkx as nx

DIRECTIONS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))  # in axial coordinates


def column_name(column: int) -> str:
    """A to Z, then AA, BB, CC and so on, as Vassal letters its grids."""
    return chr(ord("A") + column % 26) * (column // 26 + 1)


Headings = tuple[tuple[int, "Headings"], ...]


@cache
def headings(q: int, r: int) -> Headings:
    """The directions that shorten an axial offset, each with the headings of the offset that is then left."""
    length = abs(q) + abs(r) + abs(q + r)
    left = [(direction, q - dq, r - dr) for direction, (dq, dr) in enumerate(_STEPS)]
    return tuple([(d, headings(a, b)) for d, a, b in left if abs(a) + abs(b) + abs(a + b) < length])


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
        return tuple((c, r - c // 2) for r in range(self.rows) for c in range(self.columns))

    @cached_property
    def steps(self) -> tuple[tuple[int | None, ...], ...]:
        """For each hex, the next one in each of `DIRECTIONS`, or None off the board."""
        return tuple(tuple(self._at(q + dq, r + dr) for dq, dr in _STEPS) for q, r in self.axial)

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """For each hex, those beside it."""
        return tuple(tuple(near for near in around if near is not None) for around in self.steps)

    def _at(self, q: int, r: int) -> int | None:
        row = r + q // 2
        return row * self.columns + q if 0 <= q < self.columns and 0 <= row < self.rows else None

    def distance(self, a: int, b: int) -> int:
        (aq, ar), (bq, br) = self.axial[a], self.axial[b]
        return (abs(aq - bq) + abs(ar - br) + abs(aq + ar - bq - br)) // 2

    def direction(self, a: int, b: int) -> int | None:
        """The index in `DIRECTIONS` of the straight line from one hex to another, if there is one."""
        (aq, ar), (bq, br) = self.axial[a], self.axial[b]
        length = self.distance(a, b)
        if not length or (bq - aq) % length or (br - ar) % length:
            return None
        return _STEPS.index(((bq - aq) // length, (br - ar) // length))

    def within(self, centre: int, reach: int) -> list[int]:
        """The other hexes at most this far away."""
        q, r = self.axial[centre]
        reach = min(reach, self.columns + self.rows)
        around = (
            self._at(q + dq, r + dr)
            for dq in range(-reach, reach + 1)
            for dr in range(max(-reach, -dq - reach), min(reach, reach - dq) + 1)
        )
        return [near for near in around if near is not None and near != centre]

    def graph(self) -> nx.Graph[int]:
        """The board as a networkx graph whose nodes carry their `name`."""
        import networkx as nx

        graph: nx.Graph[int] = nx.Graph()
        graph.add_nodes_from((number, {"name": name}) for number, name in enumerate(self.names))
        graph.add_edges_from((a, b) for a, around in enumerate(self.neighbours) for b in around if a < b)
        return graph
