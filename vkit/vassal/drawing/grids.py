"""Grids, their numbers and the names of locations. Points are in the pixels of a board."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterator
from itertools import product

from vkit.base import limits
from vkit.scene import Box
from vkit.scene.elements import Value, element, group
from vkit.scene.fonts import Font
from vkit.vassal import components as c
from vkit.vassal.drawing import shapes
from vkit.vassal.drawing.omissions import Omissions
from vkit.vassal.drawing.shapes import BLACK, Polygon, bounds, fill, path, rectangle, stroke
from vkit.vassal.grids import LaidBoard, Surface
from vkit.vassal.grids.geometry import Grid, Point, nearest, no_properties
from vkit.vassal.grids.irregular import RegionGrid, ZonedGrid
from vkit.vassal.grids.numbering import Numbering
from vkit.vassal.grids.regular import HexGrid, SquareGrid

Regular = HexGrid | SquareGrid

_LARGEST_RADIUS = 1000
_HALO: dict[str, Value] = {
    "stroke": "#fff",
    "stroke_width": 3,
    "stroke_linejoin": "round",
    "paint_order": "stroke",
}


class GridArt:
    """Draws the grids of one board: what Vassal shows of them or, if `forced`, all their lines."""

    def __init__(self, laid: LaidBoard, omissions: Omissions, *, forced: bool) -> None:
        self._laid, self._omissions, self._forced = laid, omissions, forced
        self._box = Box(0, 0, *(laid.board.size or (0, 0)))
        self._cells_left = limits.DRAWN_CELLS

    def lines(self) -> str:
        grid = self._laid.board.grid
        if not isinstance(grid, ZonedGrid):
            return shapes.clipped(self._grid(grid, self._box), rectangle(self._box))
        zones = [zone for zone in grid.zones if len(zone.corners) > 2]
        outside = self._grid(grid.background, self._box) if self._shows(grid.background) else ""
        parts = [shapes.without(outside, self._box, tuple(zone.corners for zone in zones))]
        for zone in zones:
            if self._shows(zone.grid):
                parts.append(
                    shapes.clipped(self._grid(zone.grid, self._within(zone.corners)), (zone.corners,))
                )
        if self._forced:
            parts.append(path([zone.corners for zone in zones], fill="none", **stroke(BLACK, 2)))
        return shapes.clipped("".join(parts), rectangle(self._box))

    def names(self, surface: Surface) -> str:
        """The name of each location, as logs give it. Points are in the pixels of the map."""
        grid, parts = self._laid.board.grid, []
        zones = grid.zones if isinstance(grid, ZonedGrid) else []
        areas = [(None, grid.background if isinstance(grid, ZonedGrid) else grid, self._box)]
        for zone, inner, box in (*areas, *((it, it.grid, self._within(it.corners)) for it in zones)):
            places = list(self._places(inner, box))
            if zone and not places and zone.corners:
                places = [((box.x + box.width // 2, box.y + box.height // 2), 14, 5)]
            for point, size, below in places:
                x, y = self._laid.on_map(point)
                if (
                    surface.zone_at(x, y) is zone
                    and self._laid.holds((x, y))
                    and (name := surface.name_at(x, y))
                ):
                    font = Font(size)
                    parts.append(font.text(name, x - font.width(name) // 2, y + below))
        return element("g", "".join(parts), **_HALO) if parts else ""

    def _places(self, grid: Grid | None, box: Box) -> Iterator[tuple[Point, int, int]]:
        """Each named point, the size of its name, and how far below it the name's baseline is."""
        if isinstance(grid, RegionGrid):
            yield from (((one.x, one.y), 12, 5) for one in grid.component.find_all(c.Region))
        elif isinstance(grid, Regular) and grid.numbering:
            size = min(max(round(abs(grid.dy) / 6), 8), 40)
            for x, y in self._centres(grid, box):
                yield _swapped(grid, nearest(x), nearest(y)), size, size - int(abs(grid.dy) / 2)

    def _within(self, corners: Polygon) -> Box:
        x, y, width, height = bounds([corners])
        left, top = max(x, 0), max(y, 0)
        return Box(left, top, min(x + width, self._box.width) - left, min(y + height, self._box.height) - top)

    def _shows(self, grid: Grid | None) -> bool:
        """Whether a grid among zones is drawn, with its dots and numbers."""
        if isinstance(grid, Regular):
            numbered = grid.numbering is not None and grid.numbering.component.visible
            return self._forced or grid.component.visible or grid.component.dots_visible or numbered
        return isinstance(grid, RegionGrid)

    def _grid(self, grid: Grid | None, box: Box) -> str:
        if isinstance(grid, RegionGrid):
            return _regions(grid.component, self._forced)
        if not isinstance(grid, Regular) or not self._shows(grid):
            return ""
        look, centres, parts = grid.component, self._centres(grid, box), []
        color = look.color or (BLACK if self._forced else None)
        if look.visible or self._forced:
            sides = (_sides(grid, x, y) for x, y in centres)
            parts.append(shapes.lines(sides, **stroke(color)))
        if look.dots_visible:
            dots = (Box(*_swapped(grid, nearest(x), nearest(y)), 2, 2) for x, y in centres)
            parts.append(path(map(shapes.corners, dots), **fill(color)))
        return "".join(parts) + _numbers(grid, centres)

    def _centres(self, grid: Regular, box: Box) -> list[tuple[float, float]]:
        """The middle of each cell that may reach into a box, before a sideways grid is turned."""
        (left, top), (width, height) = _swapped(grid, box.x, box.y), _swapped(grid, box.width, box.height)
        dx, dy, drop = abs(grid.dx), abs(grid.dy), abs(grid.dy) / 2 if isinstance(grid, HexGrid) else 0
        columns = range(math.floor((left - grid.x0) / dx) - 1, math.ceil((left + width - grid.x0) / dx) + 2)
        rows = range(math.floor((top - grid.y0) / dy) - 1, math.ceil((top + height - grid.y0) / dy) + 2)
        if len(columns) * len(rows) > self._cells_left:
            self._omissions.add(
                "The grids of these boards, which are past the limit of cells", self._laid.board.name
            )
            return []
        self._cells_left -= len(columns) * len(rows)
        return [(grid.x0 + i * dx, grid.y0 + j * dy + i % 2 * drop) for i, j in product(columns, rows)]


def cells_within(surface: Surface, x: int, y: int, radius: int) -> Polygon | None:
    """The outline of the cells within some steps of a point of a map. None if there are no cells there."""
    board, zone = surface.board_at(x, y), surface.zone_at(x, y)
    grid = board and board.grid
    if isinstance(grid, ZonedGrid):
        grid = zone.grid if zone and isinstance(zone.grid, Regular) else grid.background
    if not isinstance(grid, Regular):
        return None
    radius, dx, dy = min(radius, _LARGEST_RADIUS), abs(grid.dx), abs(grid.dy)
    if isinstance(grid, SquareGrid):
        width, height = int((2 * radius + 1) * dx), int((2 * radius + 1) * dy)
        return shapes.corners(shapes.shifted(shapes.centred(width, height), x, y))
    half = [  # clockwise, along the top and down the right
        (column * dx + side * dx / 3, (abs(column) / 2 - radius - 0.5) * dy)
        for column in range(-radius, radius + 1)
        for side in (-1, 1)
    ]
    half += [((radius + (2 - step % 2) / 3) * dx, (step - radius) * dy / 2) for step in range(2 * radius + 1)]
    outline = [_swapped(grid, nearest(sign * a), nearest(sign * b)) for sign in (1, -1) for a, b in half]
    return [(x + a + (a > 0), y + b + (b > 0)) for a, b in outline]


def _swapped(grid: Regular, x: int, y: int) -> Point:
    return (y, x) if isinstance(grid, HexGrid) and grid.sideways else (x, y)


def _sides(grid: Regular, x: float, y: float) -> Polygon:
    """Half the sides of a cell. Its neighbours draw the rest."""
    dx, top = abs(grid.dx), y - abs(grid.dy) / 2
    line = [(x - dx / 2, y + abs(grid.dy) / 2), (x - dx / 2, top), (x + dx / 2, top)]
    if isinstance(grid, HexGrid):
        line = [(x - 2 * dx / 3, y), (x - dx / 3, top), (x + dx / 3, top), (x + 2 * dx / 3, y)]
    return [_swapped(grid, nearest(a), nearest(b)) for a, b in line]


def _numbers(grid: Regular, centres: list[tuple[float, float]]) -> str:
    if grid.numbering is None or not (look := grid.numbering.component).visible or look.font_size < 5:
        return ""
    bare, plain = copy.copy(grid), copy.copy(look)
    plain.location_format = "$gridLocation$"
    bare.numbering = Numbering(plain)
    font, parts = Font(look.font_size), []
    is_centred = isinstance(grid, HexGrid) and (grid.sideways or look.text_rotation)
    top = -(font.height // 2) if is_centred else -nearest(abs(grid.dy) / 2)
    for centre in centres:
        x, y = _swapped(grid, nearest(centre[0]), nearest(centre[1]))
        name = f" {bare.name_at((x, y), no_properties)} "
        words = font.text(name, look.text_x - font.width(name) // 2, look.text_y + top + font.ascent)
        parts.append(group(words, x=x, y=y, turn=look.text_rotation))
    return element("g", "".join(parts), **fill(look.color))


def _regions(grid: c.RegionGrid, forced: bool) -> str:
    """A dot on each point of an irregular grid, with its name under it if Vassal shows that."""
    font, parts = Font(grid.font_size), []
    for region in grid.find_all(c.Region) if grid.visible or forced else ():
        x, y, name = region.x - 1, region.y - 1, f" {region.name} "
        parts.append(path(rectangle(Box(x, y, 3, 3)), fill="#fff", **stroke(BLACK)))
        if grid.visible:
            box = Box(x - font.width(name) // 2, y + 7, font.width(name), font.height)
            parts += (
                path(rectangle(box), fill="#fff", **stroke(BLACK)),
                font.text(name, box.x, box.y + font.ascent),
            )
    return "".join(parts)
