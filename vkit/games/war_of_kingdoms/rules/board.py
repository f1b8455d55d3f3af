"""W1.1: the map. A hex is known everywhere by its name, such as `"C3"`."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from vkit.core.hexes import Hexes, column_name

Hex = str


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

    def __repr__(self) -> str:
        return f"<Map {self.name}: A1 to {self.hexes[-1]}>"

    def place(self, at: Hex) -> tuple[int, int]:
        """A hex's column and row, counted from 0."""
        return self.places[at]

    def sorted(self, hexes: Iterable[Hex]) -> list[Hex]:
        """Hexes column by column, each from the top."""
        return sorted(hexes, key=self.axial.__getitem__)

    def within(self, centre: Hex, reach: int) -> tuple[Hex, ...]:
        """The other hexes at most this far away: the neighbours clockwise, or else column by column."""
        return tuple(self.neighbours[centre]) if reach == 1 else super().within(centre, reach)

    def in_line(self, a: Hex, b: Hex) -> bool:
        """Whether one hex lies on one of the six straight lines from the other."""
        return self.direction(a, b) is not None
