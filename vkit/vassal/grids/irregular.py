"""Grids of named points and of zones."""

from __future__ import annotations

import struct

from vkit.vassal import components as c
from vkit.vassal.expressions import LookUp, evaluate
from vkit.vassal.grids.geometry import Grid, Point, Size, contains, format_parts, squared_distance
from vkit.vassal.grids.regular import HexGrid, SquareGrid


def grid_in(parent: c.Component, size: Size | None) -> Grid | None:
    """The grid of a board, zone or zoned grid whose area has this size."""
    for child in reversed(parent.children):
        if isinstance(child, c.HexGrid | c.SquareGrid):
            return HexGrid(child, size) if isinstance(child, c.HexGrid) else SquareGrid(child, size)
        if isinstance(child, c.RegionGrid | c.ZonedGrid):
            return RegionGrid(child) if isinstance(child, c.RegionGrid) else ZonedGrid(child, size)
    return None


class RegionGrid:
    """Named points. Everything belongs to the nearest."""

    def __init__(self, component: c.RegionGrid) -> None:
        self.component = component
        regions = {(one.x, one.y): one.name for one in component.find_all(c.Region)}
        buckets = 16
        while len(regions) > buckets * 3 // 4:
            buckets *= 2
        self._names = {
            point: regions[point] for point in sorted(regions, key=lambda p: _java_hash(p) % buckets)
        }
        self._points = {name: point for point, name in reversed(self._names.items())}

    def name_at(self, point: Point, look_up: LookUp) -> str | None:
        return self._names.get(self._nearest(point))

    def snap(self, point: Point) -> Point:
        return self._nearest(point) if self.component.snap else point

    def point_of(self, name: str) -> Point | None:
        return self._points.get(name)

    def _nearest(self, point: Point) -> Point:
        if point in self._names:
            return point
        return min(self._names, key=lambda origin: squared_distance(origin, point), default=point)


class Zone:
    def __init__(self, component: c.Zone, background: Grid | None) -> None:
        self.component, self.name, self.corners = component, component.name, component.outline
        xs, ys = [x for x, _ in self.corners] or [0], [y for _, y in self.corners] or [0]
        self._across, self._down = range(min(xs), max(xs)), range(min(ys), max(ys))
        size = len(self._across), len(self._down)
        self.grid = background if component.use_board_grid else grid_in(component, size)

    def __contains__(self, point: Point) -> bool:
        return point[0] in self._across and point[1] in self._down and contains(self.corners, point)

    def name_at(self, point: Point, look_up: LookUp) -> str:
        def value(name: str) -> str | None:
            if name == "gridLocation":
                return (self.grid and self.grid.name_at(point, look_up)) or ""
            return self.name if name == "name" else look_up(name)

        return evaluate(self.component.location_format, value)

    def point_of(self, name: str) -> Point | None:
        around = [""]  # the fixed text on each side of the grid's own name
        for token, named in format_parts(self.component.location_format):
            if named and token == "gridLocation" and self.grid is not None:
                around.append("")
            elif not named or token == "name":
                around[-1] += self.name if named else token
        if self.grid is not None and len(around) > 1:
            if not (name.startswith(around[0]) and name[len(around[0]) :].endswith(around[-1])):
                return None
            inner = name[len(around[0]) : len(name) - len(around[-1])]
            return self.grid.point_of(
                inner.rpartition(around[-2])[2] if len(around) > 2 and around[-2] else inner
            )
        if not name or name != around[0] or not self.corners:
            return None
        x, y = (int(sum(values) / len(self.corners)) for values in zip(*self.corners, strict=True))
        return (x, y) if (x, y) in self else self.corners[0]


class ZonedGrid:
    """Zones over a background grid. Where zones overlap, the first wins."""

    def __init__(self, component: c.ZonedGrid, size: Size | None) -> None:
        self.component, self.background = component, grid_in(component, size)
        self.zones = [Zone(one, self.background) for one in component.children if isinstance(one, c.Zone)]

    def zone_at(self, point: Point) -> Zone | None:
        return next((zone for zone in self.zones if point in zone), None)

    def name_at(self, point: Point, look_up: LookUp) -> str | None:
        place = self.zone_at(point) or self.background
        return None if place is None else place.name_at(point, look_up)

    def snap(self, point: Point) -> Point:
        zone = self.zone_at(point)
        grid = self.background if zone is None else zone.grid
        return point if grid is None else grid.snap(point)

    def point_of(self, name: str) -> Point | None:
        for zone in self.zones:
            if (point := zone.point_of(name)) and point in zone:
                return point
        if self.background and (point := self.background.point_of(name)):
            return point
        for zone in self.zones:  # an at-start stack may name a region without its zone
            if isinstance(zone.grid, RegionGrid) and (point := zone.grid.point_of(name)) and point in zone:
                return point
        return None


def _java_hash(point: Point) -> int:
    """Of two regions equally near, the engine takes the first in a hash table of their points."""
    x, y = struct.unpack(">2Q", struct.pack(">2d", *point))
    bits = (x ^ y * 31) % 2**64
    folded = (bits ^ bits >> 32) % 2**32
    return int(folded ^ folded >> 16)
