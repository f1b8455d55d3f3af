"""The pictures that only the table needs: its board, buttons and marks."""

from __future__ import annotations

from vkit.core import svg
from vkit.core.hexes import HexBoard
from vkit.core.pictures import Picture
from vkit.games.war_of_kingdoms.art import counters as art
from vkit.games.war_of_kingdoms.art import maps
from vkit.games.war_of_kingdoms.art.maps import HEX_WIDTH, outline
from vkit.games.war_of_kingdoms.art.style import FRAME, HIGHLIGHT, INK, LIVERIES, PALETTE, PAPER, icon
from vkit.games.war_of_kingdoms.module.controller import most_dice
from vkit.games.war_of_kingdoms.module.layout import COLUMN, PANEL, ROW, STRIP, Panel
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, SIDES, Figures

WIDEST_RANGE = 8
BUTTON = 220, 68
_LEAST_HEIGHT, _LEAST_WIDTH = 1000, 1000


def size(figures: Figures) -> tuple[int, int]:
    """The size of the whole table."""
    field = maps.board(figures)
    return 2 * PANEL + max(field.width, _LEAST_WIDTH), max(STRIP + field.height, _LEAST_HEIGHT)


def panels(figures: Figures) -> dict[str, Panel]:
    width, height = size(figures)
    return {
        side: Panel(left, most_dice(figures), height)
        for side, left in zip(SIDES, (0, width - PANEL), strict=True)
    }


def table(figures: Figures) -> Picture:
    width, height = size(figures)
    parts = [svg.rect(0, 0, width, height, FRAME), svg.group(maps.board(figures).body, x=PANEL, y=STRIP)]
    for side, panel in panels(figures).items():
        top = panel.reserve_top
        parts.append(svg.rect(panel.left + 6, STRIP, PANEL - 12, height - STRIP - 6, PAPER, rx=10))
        parts.append(svg.text(panel.middle, top - 10, "Reserve", 22, LIVERIES[side].rim, bold=True))
        for slot in range(panel.slots):
            x, y = panel.slot(slot)
            parts.append(svg.group(svg.polygon(outline(6), "none", stroke=PALETTE["grid"], line=1), x=x, y=y))
    return Picture(width, height, "".join(parts))


def cover(title: str) -> Picture:
    """Vassal's wizard grows to the size of this picture, and writes its steps over the top of it."""
    capitals = [
        svg.place(art.structure(side, CAPITAL), x, 270, 1.25)
        for side, x in zip(SIDES, (80, 220), strict=True)
    ]
    name = svg.text(150, 380, title, 30, INK, bold=True, fit=280)
    return Picture(300, 420, "".join([svg.rect(0, 0, 300, 420, PAPER), *capitals, name]))


def plate(width: int, height: int, fill: str, *parts: str) -> Picture:
    """A rounded plate on which labels are written."""
    return svg.centred(width, height, svg.rect(-width / 2, -height / 2, width, height, fill, rx=10), *parts)


def purse() -> Picture:
    return plate(PANEL - 32, 56, "#ffffff", svg.place(art.gold(), -100, 0))


def terrain(kind: str) -> Picture:
    forest = kind == "forest"
    ground = svg.polygon(outline(1), PALETTE["forest"] if forest else PALETTE["plain"][0])
    return art.layer(ground, icon("tree", 0, 0, 60) if forest else "")


def cancel() -> Picture:
    cross = svg.lines([[(-6, -39), (6, -27)], [(6, -39), (-6, -27)]], PAPER, 3)
    return art.layer(svg.place(art.marker("attacker"), 0, 0), svg.circle(0, -33, 11, INK), cross)


def reach(hexes: int) -> Picture:
    """The hexes within a range, shaded, with a line round them."""
    grid = HexBoard(4 * hexes + 1, 2 * hexes + 3)
    middle = (hexes + 1) * grid.columns + 2 * hexes
    inside = {middle, *grid.within(middle, hexes)}
    shades, border = [], []
    for number in sorted(inside):
        q, r = (ours - theirs for ours, theirs in zip(grid.axial[number], grid.axial[middle], strict=True))
        corners = svg.hexagon(q * COLUMN, (r + q / 2) * ROW, HEX_WIDTH, ROW)
        shades.append(svg.polygon(corners, HIGHLIGHT, fill_opacity=0.12))
        border += [
            [corners[n], corners[(n + 1) % 6]]
            for n, near in enumerate(grid.steps[number])
            if near not in inside
        ]
    width, height = 2 * hexes * COLUMN + HEX_WIDTH + 8, (2 * hexes + 1) * ROW + 8
    return svg.centred(width, height, *shades, svg.lines(border, INK, 6), svg.lines(border, HIGHLIGHT, 3.5))
