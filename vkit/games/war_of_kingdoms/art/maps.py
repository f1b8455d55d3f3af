"""The map. Its hexes have their centres on whole pixels, where Vassal's hex grid puts them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache

from vkit.core import svg
from vkit.core.hexes import column_name
from vkit.core.pictures import Picture
from vkit.games.war_of_kingdoms.art.style import FAINT, FRAME, INK, LIVERIES, PALETTE, PAPER, icon
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.figures import SIDES, Figures
from vkit.games.war_of_kingdoms.rules.siting import home_columns

HEX_WIDTH, HEX_HEIGHT, COLUMN_STEP = 104, 90, 78
_X, _Y = 76, 90  # the centre of A1


def centre(column: int, row: int) -> tuple[int, int]:
    """The centre of a hex on the board's picture. Columns and rows count from 0."""
    return _X + column * COLUMN_STEP, _Y + row * HEX_HEIGHT + column % 2 * HEX_HEIGHT // 2


def locate(figures: Figures, at: Hex) -> tuple[int, int]:
    """The centre of a hex, by its name."""
    return centre(*figures.map.place(at))


def outline(inset: float = 0) -> list[svg.Point]:
    """The corners of a hex around the origin, moved in from its sides."""
    return svg.hexagon(0, 0, HEX_WIDTH * (1 - 2 * inset / HEX_HEIGHT), HEX_HEIGHT - 2 * inset)


@cache
def _trees() -> str:
    spots = ((-24, 0, 32), (24, -2, 34), (0, 12, 46))
    return "".join(icon("tree", x, y, size) for x, y, size in spots)


def terrain(figures: Figures, hexes: Iterable[Hex], forest: Collection[Hex]) -> Iterator[str]:
    """Some of the map's hexes, each in its place, with its name."""
    for at in hexes:
        column, row = figures.map.place(at)
        x, y = centre(column, row)
        fill = PALETTE["forest"] if at in forest else PALETTE["plain"][(row + column % 2 * 2) % 3]
        yield svg.polygon(svg.hexagon(x, y, HEX_WIDTH, HEX_HEIGHT), fill, stroke=PALETTE["grid"], line=1.5)
        if at in forest:
            yield svg.group(_trees(), x=x, y=y)
        for index, side in enumerate(SIDES):
            if column in home_columns(figures, side):  # a pennant that points at the enemy
                tip = -9 if index else 9
                pennant = [(x - tip / 2, y + 32), (x + tip / 2, y + 36.5), (x - tip / 2, y + 41)]
                yield svg.polygon(pennant, LIVERIES[side].face, stroke=LIVERIES[side].rim, line=1)
        yield svg.text(x, y - 28, at, 14, INK if at in forest else FAINT)


@lru_cache(maxsize=4)
def board(figures: Figures, forest: frozenset[Hex] | None = None) -> Picture:
    """The whole map, framed by column letters, row numbers and the sides' home columns (W2.2)."""
    grid = figures.map
    width = 2 * _X + (grid.columns - 1) * COLUMN_STEP
    height = _Y + grid.rows * HEX_HEIGHT + 36
    parts = [svg.rect(0, 0, width, height, FRAME)]
    parts += terrain(figures, grid.hexes, grid.forest if forest is None else forest)
    for column in range(grid.columns):
        parts.append(svg.text(centre(column, 0)[0], 33, column_name(column), 22, PAPER, bold=True, fit=70))
    for row in range(grid.rows):
        parts.append(svg.text(18, centre(0, row)[1] - 19, row + 1, 18, PAPER, bold=True, fit=30))
        parts.append(
            svg.text(width - 18, centre(grid.columns - 1, row)[1] - 19, row + 1, 18, PAPER, bold=True, fit=30)
        )
    for side in SIDES:
        home, livery = home_columns(figures, side), LIVERIES[side]
        left, right = centre(home[0], 0)[0] - 36, centre(home[-1], 0)[0] + 36
        parts.append(svg.rect(left, height - 29, right - left, 23, livery.face, rx=6))
        words = f"{side.capitalize()}'s home columns"
        parts.append(
            svg.text((left + right) / 2, height - 12, words, 16, livery.figure, bold=True, fit=right - left)
        )
    return Picture(width, height, "".join(parts))
