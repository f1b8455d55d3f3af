"""Hex and square grids. Every rounding is the engine's, so that a point on a border falls the same way."""

from __future__ import annotations

from math import floor, sqrt

from vkit.vassal import components as c
from vkit.vassal.components.grids import GridNumbering
from vkit.vassal.expressions import LookUp, parse_int
from vkit.vassal.grids.geometry import Point, Size, contains, nearest, squared_distance
from vkit.vassal.grids.numbering import Numbering


class _Regular:
    def __init__(self, component: c.HexGrid | c.SquareGrid, size: Size | None) -> None:
        self.component, self.x0, self.y0 = component, component.x0, component.y0
        self.edges, self.corners = component.snap_to_edges, component.snap_to_corners
        self.dx, self.dy = (
            d if 1e-3 < abs(d) < 2**31 else 48 for d in (component.dx, component.dy)
        )  # linted
        self.width, self.height = size or (0, 0)
        last = next((one for one in reversed(component.children) if isinstance(one, GridNumbering)), None)
        # Counting down starts from the far edge, which is unknown without the board's image.
        known = last and (size or not (last.rows_descend or last.columns_descend))
        self.numbering = Numbering(last) if last and known else None


class SquareGrid(_Regular):
    def name_at(self, point: Point, look_up: LookUp) -> str | None:
        if self.numbering is None:
            return None
        column, row = nearest((point[0] - self.x0) / self.dx), int((point[1] - self.y0) / self.dy + 0.5)
        return self.numbering.name(*self._counted(self.numbering, column, row), look_up)

    def point_of(self, name: str) -> Point | None:
        if self.numbering is None or (cell := self.numbering.cell(name)) is None:
            return None
        column, row = self._counted(self.numbering, *cell)
        return int(column * self.dx + self.x0), int(row * self.dy + self.y0)

    def snap(self, point: Point) -> Point:
        if not self.component.snap:
            return point
        x, y = (point[0] - self.x0) / self.dx, (point[1] - self.y0) / self.dy
        across, down = nearest(2 * x), nearest(2 * y)  # in half cells
        if not self.edges and not self.corners:
            across, down = 2 * nearest(x), 2 * nearest(y)
        elif not self.edges:
            across = 1 + 2 * nearest(x - 0.5) if down % 2 else 2 * nearest(x)
        elif not self.corners and (down % 2 or not across % 2):
            across = 2 * nearest(x)
        return self.x0 + nearest(across * self.dx / 2), self.y0 + nearest(down * self.dy / 2)

    def _counted(self, numbering: Numbering, column: int, row: int) -> tuple[int, int]:
        return (
            int(self.width / self.dx + 0.5) - column if numbering.component.columns_descend else column,
            int(self.height / self.dy + 0.5) - row if numbering.component.rows_descend else row,
        )


class HexGrid(_Regular):
    """Columns of flat-topped hexes, the odd ones half a hex lower. A sideways grid swaps x and y."""

    def __init__(self, component: c.HexGrid, size: Size | None) -> None:
        super().__init__(component, size)
        if self.dx == sqrt(3) / 2 * 64:
            self.dx = sqrt(3) / 2 * self.dy
        self.sideways = component.sideways
        self.subdivisions = parse_int(component.extra.get("snapscale", "")) or 0
        far, near = 2 * self.dx / 3, self.dx / 3
        top, bottom = nearest(-self.dy / 2), nearest(self.dy / 2) + 1
        left, right = nearest(-near), nearest(near) + 1
        self._outline = [
            (nearest(-far), 0),
            (left, top),
            (right, top),
            (nearest(far) + 1, 0),
            (right, bottom),
            (left, bottom),
        ]

    def name_at(self, point: Point, look_up: LookUp) -> str | None:
        if self.numbering is None:
            return None
        x, y = self._turned(point)
        column = nearest((x - self.x0) / self.dx)
        row = nearest((y - self.y0 - column % 2 * self.dy / 2) / self.dy)
        shift = self._shift(self.numbering, column)
        column, row = self._counted(self.numbering, column, row)
        if isinstance(oblique := self.numbering.component, c.ObliqueHexGridNumbering):
            shift += (
                int(column / 2) if oblique.stagger else 1 - int(column / 2)
            )  # Vassal's way back lacks this
        return self.numbering.name(column, row + shift, look_up)

    def point_of(self, name: str) -> Point | None:
        if self.numbering is None or (cell := self.numbering.cell(name)) is None:
            return None
        column, row = self._counted(self.numbering, cell[0], cell[1] - self._shift(self.numbering, cell[0]))
        y = int(row * self.dy + column % 2 * self.dy / 2)
        return self._turned((int(column * self.dx) + self.x0, y + self.y0))

    def snap(self, point: Point) -> Point:
        if not self.component.snap:
            return point
        point = self._turned(point)
        centre = self._centre_near(point)
        options = [self._vertex_near(point)] * self.corners + [self._side_near(point)] * self.edges
        if self.subdivisions > 0:
            options = [
                min(centre, o, key=lambda p: abs(p[0] - point[0]) + abs(p[1] - point[1])) for o in options
            ]
        best = min(options, key=lambda option: squared_distance(option, point), default=centre)
        return self._turned(centre if squared_distance(best, centre) <= 2 else best)

    def _turned(self, point: Point) -> Point:
        return (point[1], point[0]) if self.sideways else point

    def _shift(self, numbering: Numbering, column: int) -> int:
        descends = numbering.component.columns_descend if self.sideways else numbering.component.rows_descend
        return (-1 if descends else 1) if getattr(numbering.component, "stagger", False) and column % 2 else 0

    def _counted(self, numbering: Numbering, column: int, row: int) -> tuple[int, int]:
        across = nearest(self.width / self.dy) if numbering.component.columns_descend else None
        down = nearest(self.height / self.dx) if numbering.component.rows_descend else None
        last_column, last_row = (down, across) if self.sideways else (across, down)
        return (
            column if last_column is None else last_column - column,
            row if last_row is None else last_row - row,
        )

    def _centre(self, column: int, row: int) -> Point:
        return int(self.dx * column + self.x0), int(self.dy * row + column % 2 * int(self.dy / 2) + self.y0)

    def _centre_near(self, point: Point) -> Point:
        x, y = point
        column = floor((x - self.x0 + self.dx / 2) / self.dx)
        odd = column % 2
        row = floor((y - self.y0 + (0 if odd else self.dy / 2)) / self.dy)
        cells = [(column, row)] + [(column + a, row + odd + b) for a in (-1, 1) for b in (-1, 0)]
        centres = [self._centre(*cell) for cell in cells]
        cx, cy = next((p for p in centres if contains(self._outline, (x - p[0], y - p[1]))), centres[0])
        return cx + self._subdivided(x - cx, self.dx), cy + self._subdivided(y - cy, self.dy)

    def _subdivided(self, offset: int, spacing: float) -> int:
        parts = self.subdivisions
        if parts <= 0:
            return 0
        index = min(max(nearest(offset / (0.5 * spacing / parts)), 1 - parts), parts - 1)
        return nearest(index * 0.5 * spacing / parts)

    def _side_near(self, point: Point) -> Point:
        x, y = point[0] - self.x0, point[1] - self.y0
        across = floor((x + self.dx / 4) * 2 / self.dx)
        if across % 2:
            down = self.dy / 2 * floor(y * 2 / self.dy) + int(self.dy / 4)
        else:
            down = self.dy / 2 * floor((y + self.dy / 4) * 2 / self.dy)
        return int(self.dx / 2 * across + self.x0), int(down + self.y0)

    def _vertex_near(self, point: Point) -> Point:
        x, y = point[0] - self.x0, point[1] - self.y0
        down = floor((y + self.dy / 4) * 2 / self.dy)
        third = self.dx / 3
        across = int(floor(x + third + down % 2 * third) * 3 / (2 * self.dx))
        return int(2 * self.dx / 3 * across - down % 2 * int(third) + self.x0), int(
            self.dy / 2 * down + self.y0
        )
