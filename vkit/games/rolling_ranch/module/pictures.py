"""The module's own pictures: buttons, highlights and backgrounds around the game's art."""

from __future__ import annotations

from collections.abc import Sequence

from vkit.core import svg
from vkit.core.pictures import Picture
from vkit.games.rolling_ranch.art import pieces as art
from vkit.games.rolling_ranch.art import sheets
from vkit.games.rolling_ranch.art.layout import BOX, COLUMN_STEP, HEX_HEIGHT
from vkit.games.rolling_ranch.art.style import ACCENT, CARD, FAINT, HIGHLIGHT, INK, PAPER, RULE, icon
from vkit.games.rolling_ranch.module import geometry
from vkit.games.rolling_ranch.module.common import BIT
from vkit.games.rolling_ranch.module.geometry import Geometry
from vkit.games.rolling_ranch.rules.state import Match
from vkit.table.parts import Point

FELT = "#5d7f55"


def in_space(picture: Picture | None = None) -> Picture:
    """A picture cut to a space's share of the sheet, so that no click falls on two spaces."""
    return svg.centred(COLUMN_STEP, HEX_HEIGHT, svg.place(picture, 0, 0) if picture else "")


def hint(kinds: int, heart: bool = False) -> Picture:
    """The light on a space where these kinds, or with none a building, may be drawn."""
    shown = [animal for animal, bit in BIT.items() if kinds & bit]
    size = 20 if len(shown) > 1 else 26
    icons = [icon(kind, (n - (len(shown) - 1) / 2) * 17, 13, size) for n, kind in enumerate(shown)]
    return svg.centred(
        COLUMN_STEP,
        HEX_HEIGHT,
        svg.rect(-27, -5, 54, 36, CARD, rx=18, stroke=HIGHLIGHT, line=3.5),
        svg.element("g", "".join(icons), opacity=0.7)
        if icons
        else svg.text(0, 22, "+", 26, HIGHLIGHT, bold=True),
        icon("heart", 23, -5, 18) if heart else "",
    )


def lit_box() -> Picture:
    side = BOX + 2
    light = svg.rect(
        -side / 2, -side / 2, side, side, HIGHLIGHT, rx=6, fill_opacity=0.45, stroke=ACCENT, line=2
    )
    return svg.centred(side + 2, side + 2, light)


def row(picture: Picture, points: Sequence[Point], shown: Sequence[int]) -> Picture:
    """A picture that spans a row of points, with a mark at some of them."""
    x, _ = middle(points)
    width = points[-1][0] - points[0][0] + picture.width
    return svg.centred(width, picture.height, *(svg.place(picture, points[n][0] - x, 0) for n in shown))


def middle(points: Sequence[Point]) -> Point:
    return (points[0][0] + points[-1][0]) // 2, points[0][1]


def button(text: str, live: bool = True, width: int = 150) -> Picture:
    face = svg.rect(
        2, 2, width - 4, 52, ACCENT if live else PAPER, rx=12, stroke=INK if live else RULE, line=2
    )
    words = svg.text(width / 2, 35, text, 20, CARD if live else FAINT, bold=True, fit=width - 18)
    return Picture(width, 56, face + words)


def unrolled() -> Picture:
    return Picture(96, 96, svg.rect(2, 2, 92, 92, PAPER, rx=14, stroke=RULE, line=3))


def secret() -> Picture:
    """Laid over a card that only its holder sees."""
    ribbon = svg.rect(7, 7, 136, 26, INK, rx=6) + svg.text(75, 25, "Your secret mission", 13, CARD, bold=True)
    return Picture(150, 210, ribbon)


def seat(match: Match, plan: Geometry) -> Picture:
    box, sheet = plan.seat(1), sheets.sheet(match.rules, match.sheet)
    x, y = plan.card
    advice = "Click a space or a box to mark it. To correct something, right-click it and choose By hand."
    parts = [
        svg.rect(0, 0, box.width, box.height, CARD, rx=14),
        sheet.body,
        svg.rect(x - 73, y - 103, 146, 206, PAPER, rx=10, stroke=RULE, line=2, stroke_dasharray="6 5"),
        svg.text(x, y + 5, "Mission", 18, FAINT),
        *(svg.text(x, y + 140 + n * 19, line, 14, FAINT) for n, line in enumerate(svg.wrap(advice, 14, 150))),
    ]
    return Picture(box.width, box.height, "".join(parts))


def panel(plan: Geometry, title: str) -> Picture:
    width, top = plan.panel.width, geometry.STANDINGS_TOP - 34
    icons = {"Pens": "cow", "Warehouses": "warehouse", "Greenhouses": "greenhouse"}
    parts = [
        svg.rect(1, 1, width - 2, plan.panel.height - 2, PAPER, rx=14, stroke=INK, line=2),
        svg.text(width / 2, 52, "Rolling Ranch", 38, ACCENT, bold=True),
        svg.text(width / 2, 80, title, 15, FAINT, fit=width - 30),
        *(icon(name, geometry.COLUMNS[column], top, 28) for column, name in icons.items()),
        svg.place(art.mission_back(), geometry.COLUMNS["Goals"], top, 0.135),
        svg.text(geometry.COLUMNS["Score"], top + 6, "Total", 14, INK, bold=True),
        *(
            svg.rect(8, plan.standing(n, 0)[1] - geometry.GAP - 13, width - 16, 26, CARD, rx=6)
            for n in plan.seats
        ),
    ]
    return Picture(width, plan.panel.height, "".join(parts))
