"""What lies under a map's pieces: its boards, their grids and the highlights of zones."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache

from attrs import evolve

from vkit.scene import Box, Image, Picture, Sprite
from vkit.vassal import components as c
from vkit.vassal.drawing import shapes
from vkit.vassal.drawing.grids import GridArt
from vkit.vassal.drawing.images import Images
from vkit.vassal.drawing.omissions import Omissions
from vkit.vassal.drawing.shapes import WHITE, fill, path, rectangle, sprite, stroke
from vkit.vassal.expressions import UnknownError
from vkit.vassal.grids import LaidBoard, Surface
from vkit.vassal.grids.irregular import Zone, ZonedGrid
from vkit.vassal.state import Table
from vkit.vassal.values import Color

_HATCHES = {"striped": [[(0, 6), (6, 0)]], "crosshatched": [[(0, 6), (6, 0)], [(0, 0), (6, 6)]]}


class Ground:
    """The boards of one map, as a table has them."""

    def __init__(self, map: c.Map, images: Images, omissions: Omissions, *, grid: bool, names: bool) -> None:
        self.size = 0, 0
        self.grows = True
        """Whether the map is as large as its pieces need: a hand is, and one whose boards are not known."""
        self.boards: list[tuple[str, Box]] = []
        self.under: list[Sprite] = []
        self.over: list[Sprite] = []
        self._map, self._images, self._omissions = map, images, omissions
        self._grid, self._names = grid, names
        self._laid: list[LaidBoard] | None = None
        self._fixed: list[Sprite] = []
        self._zones: list[tuple[LaidBoard, Zone]] = []
        self._highlights: list[str | None] = []

    def follow(self, table: Table) -> bool:
        """Take the table's choice of boards and its highlights. Says whether anything changed."""
        surface = table.surface(self._map.name)
        assert surface is not None
        if is_new := surface.boards != self._laid:
            self._laid = surface.boards
            self._lay_out(surface)
        highlights = [self._highlight_of(table, zone) for _, zone in self._zones]
        if not is_new and highlights == self._highlights:
            return False
        self._highlights = highlights
        self.under = self._fixed + [
            self._highlight(laid, zone, style)
            for (laid, zone), name in zip(self._zones, highlights, strict=True)
            for style in [it for it in laid.board.component.find_all(c.ZoneHighlight) if it.name == name][:1]
        ]
        return True

    def backdrop(self, width: int, height: int) -> Sprite:
        return _backdrop(width, height, self._map.background or WHITE)

    def _lay_out(self, surface: Surface) -> None:
        self.size, self.boards, self.over, self._fixed, self._zones = surface.size, [], [], [], []
        sized = surface.boards and all(laid.board.size for laid in surface.boards)
        self.grows = isinstance(self._map, c.PlayerHand) or not sized
        if not surface.known:
            self._omissions.add(
                "The boards of these maps, which are not chosen or lack images", self._map.name
            )
        for one in self._map.children:
            if isinstance(one, c.Custom):
                self._omissions.add(
                    "Custom Java components of maps, if they draw", one.class_name.rpartition(".")[2]
                )
        for laid in surface.boards:
            board, image = laid.board.component, self._images.get(laid.board.component.image)
            if laid.board.size is None:
                continue
            box = Box(0, 0, *laid.board.size)
            self.boards.append((board.name, shapes.shifted(box, laid.x, laid.y)))
            plain = (
                path(rectangle(box), **fill(board.color)) if board.color and not board.image.strip() else ""
            )
            art = GridArt(laid, self._omissions, forced=self._grid)
            for body, images in ((image.use(), (image,)) if image else (plain, ()), (art.lines(), ())):
                self._fixed += [_on(laid, body, images)] if body else []
            if self._names and (names := art.names(surface)):
                self.over.append(sprite(names, self.boards[-1][1]))
            if isinstance(laid.board.grid, ZonedGrid):
                self._zones += [(laid, zone) for zone in laid.board.grid.zones if zone.component.highlighted]

    def _highlight_of(self, table: Table, zone: Zone) -> str | None:
        with suppress(UnknownError):
            return table.global_property(zone.component.highlight_property, self._map.name, zone.name)
        return None

    def _highlight(self, laid: LaidBoard, zone: Zone, style: c.ZoneHighlight) -> Sprite:
        """A zone's highlight. Its border is drawn only inside the zone."""
        what, opacity = "fill" if style.coverage == "zone" else "stroke", style.opacity / 100
        tile = self._images.get(style.image) if style.style == "image" else None
        pattern, paint = "", fill(style.color, opacity)
        if what == "stroke":
            paint = {"fill": "none", "stroke_linejoin": "round"} | stroke(style.color, style.width, opacity)
        if tile:
            pattern, paint[what] = shapes.tiled(tile)
        elif style.style in _HATCHES:
            hatch = shapes.lines(_HATCHES[style.style], **stroke(style.color, 0.7) | {"transform": None})
            pattern, paint[what] = shapes.defined(
                "pattern", hatch, width=6, height=6, patternUnits="userSpaceOnUse"
            )
        body = path([zone.corners], **paint | {f"{what}_opacity": opacity})
        return _on(laid, pattern + shapes.clipped(body, (zone.corners,)), (tile,) if tile else ())


def _on(laid: LaidBoard, body: str, images: tuple[Image, ...]) -> Sprite:
    """Elements in a board's pixels, where the board lies."""
    assert laid.board.size is not None
    return Sprite(Picture(*laid.board.size, body, images), laid.x, laid.y, angle=180 * laid.reversed)


@lru_cache(maxsize=256)
def _backdrop(width: int, height: int, color: Color) -> Sprite:
    box = Box(0, 0, width, height)
    return sprite(path(rectangle(box), **fill(evolve(color, alpha=255))), box)
