"""Where hexes are in the picture of the map."""

from __future__ import annotations

import io
import math
from pathlib import Path

from vkit.base.errors import InputError
from vkit.base.files import read_bytes
from vkit.core import svg
from vkit.games.hex_and_counter.folder import inside
from vkit.games.hex_and_counter.mechanics.map import Map
from vkit.games.hex_and_counter.rules.figures import Figures, Hex, hex_name
from vkit.scene import Image

_ACROSS, _ALONG, _MARGIN = 72, 84, 16
"""Pixels between lines of hexes, between hexes of a line, and around all."""


def read_image(folder: Path, name: str) -> Image:
    """One of the author's pictures."""
    import PIL.Image

    data = read_bytes(path := inside(folder, name))
    try:
        with PIL.Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF")) as opened:
            return Image(*opened.size, PIL.Image.MIME[str(opened.format)], data)
    except (OSError, PIL.Image.DecompressionBombError):
        raise InputError("this is not a PNG, JPEG or GIF picture of a usable size", path) from None


class Layout:
    """The grid. `dx` and `dy` are the pixels from column to column and from row to row.

    With no folder, as for rules that a log carried, the author's images are not to be had and all is drawn,
    unless the grid is to lie as `pictured` all the same.
    """

    def __init__(self, figures: Figures, folder: Path | None = None, pictured: bool = False) -> None:
        self.figures, self.folder, self.pointy = figures, folder, figures.board.pointy
        ground = figures.the(Map)
        self.image = read_image(folder, ground.image) if folder and ground.image else None
        self.dx: float
        self.dy: float
        if self.image or (pictured and ground.image):
            (a, (ax, ay)), (b, (bx, by)) = (
                (self._cell(hex_name(at)), xy) for at, xy in ground.centres.items()
            )
            self.dx, self.dy = (bx - ax) / (b[0] - a[0]), (by - ay) / (b[1] - a[1])
            self._origin = ax - a[0] * self.dx, ay - a[1] * self.dy
            self.width, self.height = (self.image.width, self.image.height) if self.image else (0, 0)
        else:
            self.dx, self.dy = (_ALONG, _ACROSS) if self.pointy else (_ACROSS, _ALONG)
            across, down = zip(*map(self._cell, figures.terrain), strict=True)
            left, top = (_MARGIN + size / 2 for size in self.size)
            self._origin = left - min(across) * self.dx, top - min(down) * self.dy
            self.width = round(2 * left + (max(across) - min(across)) * self.dx)
            self.height = round(2 * top + (max(down) - min(down)) * self.dy)
        self.scale = min(self.size) / _ALONG
        """How much larger the hexes are than drawn ones."""

    @property
    def size(self) -> tuple[float, float]:
        """A hex's width and height."""
        return (abs(self.dx), abs(self.dy) * 4 / 3) if self.pointy else (abs(self.dx) * 4 / 3, abs(self.dy))

    def _cell(self, at: Hex) -> svg.Point:
        q, r = self.figures.board.axial[at]
        return (r + q / 2, q) if self.pointy else (q, r + q / 2)

    def centre(self, at: Hex) -> tuple[int, int]:
        column, row = self._cell(at)
        return round(self._origin[0] + column * self.dx), round(self._origin[1] + row * self.dy)

    def corners(self, at: Hex) -> list[svg.Point]:
        (x, y), (width, height) = self.centre(at), self.size
        if self.pointy:
            return [corner[::-1] for corner in svg.hexagon(y, x, height, width)]
        return svg.hexagon(x, y, width, height)

    def hexside(self, a: Hex, b: Hex) -> list[svg.Point]:
        """The two ends of the side that neighbours share."""
        return sorted(self.corners(a), key=lambda corner: math.dist(corner, self.centre(b)))[:2]
