"""W1.1: the map. A hex is known everywhere by its name, such as `"C3"`."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from vkit.core.hexes import HexBoard

if TYPE_CHECKING:
    import networkx as nx

Hex = str


class Map:
    """A rectangle of hexes and its printed forest, with tables by name for the rules' inner loops.

    >>> Map("blank", 4, 4).neighbours["B1"]
    ('C1', 'C2', 'B2', 'A2', 'A1')
    """

    def __init__(self, name: str, columns: int, rows: int, forest: Collection[int] = ()) -> None:
        self.name = name
        self.columns = columns
        self.rows = rows
        self.grid = grid = HexBoard(columns, rows)
        self.hexes = names = grid.names
        self.names = frozenset(names)
        self.forest = frozenset(names[number] for number in forest)
        self.spellings = {name.lower(): name for name in names}
        self.axial = dict(zip(names, grid.axial, strict=True))
        self.steps = {  # the next hex in each direction, or "" off the board
            name: tuple(["" if near is None else names[near] for near in around])
            for name, around in zip(names, grid.steps, strict=True)
        }
        self.neighbours = {name: tuple(filter(None, around)) for name, around in self.steps.items()}
        self._discs: dict[tuple[Hex, int], tuple[Hex, ...]] = {}

    def __repr__(self) -> str:
        return f"<Map {self.name}: A1 to {self.hexes[-1]}>"

    def place(self, at: Hex) -> tuple[int, int]:
        """A hex's column and row, counted from 0."""
        row, column = divmod(self.grid.numbers[at], self.columns)
        return column, row

    def sorted(self, hexes: Iterable[Hex]) -> list[Hex]:
        """Hexes column by column, each from the top."""
        return sorted(hexes, key=self.axial.__getitem__)

    def distance(self, a: Hex, b: Hex) -> int:
        (aq, ar), (bq, br) = self.axial[a], self.axial[b]
        q, r = aq - bq, ar - br
        return (abs(q) + abs(r) + abs(q + r)) // 2

    def within(self, centre: Hex, reach: int) -> tuple[Hex, ...]:
        """The other hexes at most this far away."""
        if reach == 1:
            return self.neighbours[centre]
        if (centre, reach) not in self._discs:
            around = self.grid.within(self.grid.numbers[centre], reach)
            self._discs[centre, reach] = tuple([self.hexes[near] for near in around])
        return self._discs[centre, reach]

    def in_line(self, a: Hex, b: Hex) -> bool:
        """Whether one hex lies on one of the six straight lines from the other."""
        return self.grid.direction(self.grid.numbers[a], self.grid.numbers[b]) is not None

    def beyond(self, a: Hex, b: Hex) -> Iterator[Hex]:
        """The hexes straight behind `b`, seen from `a`, up to the board's edge."""
        direction = self.grid.direction(self.grid.numbers[a], self.grid.numbers[b])
        while direction is not None and (b := self.steps[b][direction]):
            yield b

    def graph(self) -> nx.Graph[Hex]:
        """The map as a networkx graph whose nodes say whether they are `forest`."""
        import networkx as nx

        graph: nx.Graph[Hex] = nx.Graph()
        graph.add_nodes_from((at, {"forest": at in self.forest}) for at in self.hexes)
        graph.add_edges_from((at, near) for at, around in self.neighbours.items() for near in around)
        return graph
