"""Where the hexes of a game lie on a module's map, and what they are called."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.core.hexes import hex_place
from vkit.vassal.grids import LaidBoard, Surface
from vkit.vassal.grids.fitting import fit_axes
from vkit.vassal.grids.irregular import Zone, ZonedGrid
from vkit.vassal.grids.regular import HexGrid

Point = tuple[int, int]

_INSIDE = 0.4  # of a hex: how far from the board's edge the centre of an unnumbered one must be
_GUESSED_COLUMNS = 20


class Lattice(NamedTuple):
    """Named hexes with their centres, and the settings of `[map]` that make the right ones touch."""

    centres: Mapping[str, Point]
    pointy: bool
    odd: bool
    row_first: bool = False
    source: str = "grid"
    """`locations` if the module calls the hexes so, `numbers` if its names were respelled, `grid` if it has
    only a grid, and `guess` if it has none."""

    def cell(self, name: str) -> tuple[float, float]:
        """How many hexes across and down a hex is."""
        first, second = hex_place(name) or (0, 0)
        column, row = (second, first) if self.row_first else (first, second)
        if self.pointy:
            return column + (row % 2 == self.odd) / 2, row
        return column, row + (column % 2 == self.odd) / 2

    @property
    def corners(self) -> dict[str, Point]:
        """Two hexes that are far apart both ways, with their centres."""
        ends = [f(self.centres, key=lambda at: sum(self.centres[at])) for f in (min, max)]
        ends += [
            f(self.centres, key=lambda at: self.centres[at][0] - self.centres[at][1]) for f in (min, max)
        ]

        def area(pair: list[str]) -> int:
            (ax, ay), (bx, by) = (self.centres[at] for at in pair)
            return abs((ax - bx) * (ay - by))

        return {at: self.centres[at] for at in max((ends[:2], ends[2:]), key=area)}

    def misplaced(self) -> bool:
        """Whether some hex is not where its name puts it."""
        if any(len(set(axis)) < 2 for axis in zip(*map(self.cell, self.corners), strict=True)):
            return True
        sizes, origins = self._fit()
        return any(
            abs(origin[0] + step * size - pixel) > abs(size) / 8 + 1
            for at, point in self.centres.items()
            for origin, step, size, pixel in zip(origins, self.cell(at), sizes, point, strict=True)
        )

    def hex_at(self, point: Point) -> str | None:
        """The hex in which a point lies."""
        nearest = min(self.centres, key=lambda at: math.dist(self.centres[at], point))
        (across, _), _ = self._fit()
        return nearest if math.dist(self.centres[nearest], point) < 0.6 * abs(across) else None

    def _fit(self) -> tuple[tuple[float, float], list[list[float]]]:
        corners = self.corners
        return fit_axes(list(map(self.cell, corners)), list(corners.values()))


def hex_grids(surface: Surface) -> Iterator[tuple[LaidBoard, HexGrid]]:
    for laid in surface.boards:
        grid = laid.board.grid
        grids = (
            [grid.background, *(zone.grid for zone in grid.zones)] if isinstance(grid, ZonedGrid) else [grid]
        )
        yield from (
            (laid, one) for one in dict.fromkeys(grids) if isinstance(one, HexGrid) and laid.board.size
        )


def lattice_of(surface: Surface) -> Lattice:
    """The module's hexes under its own names if those make a grid, and else numbered from the top left."""
    found = [(grid, list(_cells(surface, laid, grid))) for laid, grid in hex_grids(surface)]
    if not any(points for _, points in found):
        return _guessed(*surface.size)
    grid, largest = max(found, key=lambda item: len(item[1]))
    everywhere = [
        point for other, points in found for point in points if (other.dx, other.dy) == (grid.dx, grid.dy)
    ]
    for points in (everywhere, largest):
        if named := _named(surface, points, grid.sideways):
            return named
    margin = _INSIDE * abs(grid.dy)
    whole = [
        (x, y)
        for x, y in largest
        if all(surface.board_at(round(x + a), round(y + b)) for a, b in product((-margin, margin), repeat=2))
    ]
    return _numbered(whole or largest, abs(grid.dx), abs(grid.dy), grid.sideways)


def _cells(surface: Surface, laid: LaidBoard, grid: HexGrid) -> Iterator[Point]:
    """The centres, on the map, of the hexes in which pieces snap to a grid."""
    width, height = (laid.board.size or (0, 0))[:: -1 if grid.sideways else 1]
    dx, dy = abs(grid.dx), abs(grid.dy)
    if max(width / dx, height / dy) > limits.BOARD_SIDE:
        raise InputError(f"the map has more than {limits.BOARD_SIDE} columns or rows of hexes")
    for column in range(math.floor(-grid.x0 / dx), math.ceil((width - grid.x0) / dx)):
        for row in range(math.floor(-grid.y0 / dy) - 1, math.ceil((height - grid.y0) / dy)):
            x, y = int(grid.x0 + column * dx), int(grid.y0 + row * dy + column % 2 * int(dy / 2))
            point = laid.on_map((y, x) if grid.sideways else (x, y))
            if laid.holds(point) and _grid_of(laid, surface.zone_at(*point)) is grid:
                yield point


def _grid_of(laid: LaidBoard, zone: Zone | None) -> object:
    grid = laid.board.grid
    return zone.grid if zone else grid.background if isinstance(grid, ZonedGrid) else grid


def _named(surface: Surface, points: list[Point], pointy: bool) -> Lattice | None:
    locations = {point: surface.name_at(*point) or "" for point in points}
    parts = {point: both for point, name in locations.items() if (both := _parts(name))}
    digits = 3 if any(part.isdigit() and int(part) > 99 for both in parts.values() for part in both) else 2
    centres = {}
    for point, (first, second) in parts.items():
        name = f"{int(first):0{digits}}{int(second):0{digits}}" if first.isdigit() else first + second
        if hex_place(name):
            centres[name] = point
    if len(centres) < max(len(points) / 2, 3):
        return None
    source = "locations" if all(locations[point] == name for name, point in centres.items()) else "numbers"
    ways = (
        Lattice(centres, pointy, odd, row_first, source)
        for row_first in (False, True)
        for odd in (True, False)
    )
    return next((lattice for lattice in ways if not lattice.misplaced()), None)


def _parts(location: str) -> tuple[str, str] | None:
    """The two parts of a name such as 0512, E12, 5.12 or "Map 0512". A hex before the first has none."""
    word = location.upper().rpartition(" ")[2].strip("()[]")
    if re.fullmatch("[0-9]{4}|[0-9]{6}", word):
        return word[: len(word) // 2], word[len(word) // 2 :]
    found = re.fullmatch(r"([A-Z]{1,3})[.,/]?([0-9]{1,3})|([0-9]{1,3})[.,/-]([0-9]{1,3})", word)
    return (found[1] or found[3], found[2] or found[4]) if found else None


def _numbered(
    points: list[Point], between: float, along: float, pointy: bool, source: str = "grid"
) -> Lattice:
    """`between` is the distance from one line of hexes to the next, and `along` that within a line."""
    turned = [point[::-1] if pointy else point for point in points]
    left, top = map(min, zip(*turned, strict=True))
    cells = [(round((x - left) / between) + 1, round((y - top) / along * 2)) for x, y in turned]
    places = [(line, halves // 2 + 1)[:: -1 if pointy else 1] for line, halves in cells]
    digits = 3 if max(map(max, places)) > 99 else 2
    centres = {f"{a:0{digits}}{b:0{digits}}": point for (a, b), point in zip(places, points, strict=True)}
    lattice = Lattice(centres, pointy, cells[0][0] % 2 == cells[0][1] % 2, source=source)
    if lattice.misplaced():
        raise InputError("the map has too few hexes for a game")
    return lattice


def _guessed(width: int, height: int) -> Lattice:
    """Any grid, to be aligned by hand."""
    along = max(width, height, 400) / _GUESSED_COLUMNS
    between = along * math.sqrt(3) / 2
    columns, rows = range(1, max(int(width / between), 3)), range(1, max(int(height / along), 3))
    points = [(round(a * between), round((b - a % 2 / 2) * along)) for a, b in product(columns, rows)]
    return _numbered(points, between, along, pointy=False, source="guess")
