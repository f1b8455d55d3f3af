"""Points, polygons and formats, with Java's arithmetic."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Protocol

from vkit.vassal.codec import decode
from vkit.vassal.expressions import LookUp, UnknownError

Point = tuple[int, int]
Size = tuple[int, int]


class Grid(Protocol):
    """Any grid. Points are in the pixels of its board."""

    def name_at(self, point: Point, look_up: LookUp) -> str | None: ...

    def snap(self, point: Point) -> Point: ...

    def point_of(self, name: str) -> Point | None: ...


def no_properties(name: str) -> str | None:
    """Stands for the module's properties where no game is at hand."""
    raise UnknownError(name)


def nearest(value: float) -> int:
    """Round halves up, as Java does."""
    return math.floor(value + 0.5)


def squared_distance(a: Point, b: Point) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def contains(corners: Sequence[Point], point: Point) -> bool:
    """Whether a polygon holds a point. Its left and top edges count, and its right and bottom do not."""
    x, y = point
    inside = False
    for index, (x1, y1) in enumerate(corners):
        x0, y0 = corners[index - 1]
        if y0 <= y < y1:
            inside ^= (x - x0) * (y1 - y0) < (y - y0) * (x1 - x0)
        elif y1 <= y < y0:
            inside ^= (x - x1) * (y0 - y1) < (y - y1) * (x0 - x1)
    return inside


def format_parts(text: str) -> list[tuple[str, bool]]:
    """The pieces of a `$name$` format, each with whether it names a property."""
    tokens = decode(text, "$")
    return [
        (token, index % 2 == 1 and index < len(tokens) - 1) for index, token in enumerate(tokens) if token
    ]
