"""The sheet: numbered hexes, grouped in pens (R1.1)."""

from __future__ import annotations

import re
from functools import cached_property

from attrs import field, frozen

from vkit.base import limits
from vkit.base.errors import excerpt
from vkit.base.tomlfile import Node
from vkit.core.hexes import Hexes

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


@frozen(slots=False)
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

    @cached_property
    def board(self) -> Hexes[int]:
        """The spaces by their indexes, with a `fence` between two that are of different pens."""
        board = Hexes({space.index: (space.column, space.row) for space in self.spaces})
        pairs = ((a, b) for a, around in board.neighbours.items() for b in around)
        return Hexes(
            board.places, [(a, b, "fence") for a, b in pairs if self.spaces[a].pen != self.spaces[b].pen]
        )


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
