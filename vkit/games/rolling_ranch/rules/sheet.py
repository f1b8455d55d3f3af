"""The sheet: numbered hexes, grouped in pens (R1.1)."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from attrs import field, frozen

from vkit.base import limits
from vkit.base.errors import excerpt
from vkit.base.tomlfile import Node

if TYPE_CHECKING:
    import networkx as nx

SPACE_NAME = re.compile(r"([a-z]{1,2})([0-9]{1,3})")
_GAPS = (".", "-")


@frozen
class Space:
    """One hex. `index` is its place in reading order; `row` and `column` count from 0."""

    index: int
    name: str
    pen: str
    number: int
    row: int
    column: int


@frozen
class Sheet:
    """The spaces in reading order, with tables of their indexes by pen, by name and by printed number."""

    name: str
    spaces: tuple[Space, ...]
    pens: dict[str, tuple[int, ...]] = field(init=False, eq=False, repr=False)
    named: dict[str, tuple[int, ...]] = field(init=False, eq=False, repr=False)
    numbered: dict[int, tuple[int, ...]] = field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        for table, key in (("pens", "pen"), ("named", "name"), ("numbered", "number")):
            groups: dict[object, list[int]] = {}
            for space in self.spaces:
                groups.setdefault(getattr(space, key), []).append(space.index)
            object.__setattr__(self, table, {value: tuple(group) for value, group in groups.items()})

    @property
    def rows(self) -> int:
        return 1 + max(space.row for space in self.spaces)

    @property
    def columns(self) -> int:
        return 1 + max(space.column for space in self.spaces)

    def graph(self) -> nx.Graph[int]:
        """A node for each space's index, and an edge where two touch: a `fence` if it parts two pens."""
        import networkx as nx

        graph: nx.Graph[int] = nx.Graph()
        at = {(space.row, space.column): space for space in self.spaces}
        for space in self.spaces:
            graph.add_node(space.index, name=space.name, pen=space.pen, number=space.number)
        for (row, column), space in at.items():
            lower = row + column % 2
            for place in ((row + 1, column), (lower - 1, column + 1), (lower, column + 1)):
                if other := at.get(place):
                    graph.add_edge(space.index, other.index, fence=other.pen != space.pen)
        return graph


def read_sheet(name: str, node: Node) -> Sheet:
    """A sheet from its rows of space names."""
    spaces: list[Space] = []
    for row, line in enumerate(node.elements(1, limits.SHEET_SIDE)):
        words = line.text().lower().replace(",", " ").split()
        if len(words) > limits.SHEET_SIDE:
            raise line.error(f"a row holds at most {limits.SHEET_SIDE} spaces, not {len(words)}")
        for column, word in enumerate(words):
            if found := SPACE_NAME.fullmatch(word):
                pen, number = found[1], int(found[2])
                spaces.append(Space(len(spaces), f"{pen}{number}", pen, number, row, column))
            elif word not in _GAPS:
                raise line.error(
                    f'{excerpt(word)} is not a pen\'s letter and a number, as "c4", or "." for a gap'
                )
    if not spaces:
        raise node.error("the sheet has no space")
    return Sheet(name, tuple(spaces))
