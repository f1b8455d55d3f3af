"""What is drawn on a sheet, and the dice and cards beside it."""

from __future__ import annotations

from functools import cache, lru_cache

from vkit.core import svg
from vkit.core.pictures import Picture
from vkit.games.rolling_ranch.art.layout import BONUS_HEIGHT, BONUS_WIDTH, BOX, HEX_HEIGHT, HEX_WIDTH
from vkit.games.rolling_ranch.art.style import ACCENT, CARD, FAINT, INK, PALETTE, PAPER, PENCIL, RULE, icon
from vkit.games.rolling_ranch.rules.figures import ANIMALS, RESOURCES, Face, Figures, Goal

_CARD_SIZE = 150, 210


@cache
def animal(kind: str) -> Picture:
    """An animal in a space, clear of the space's number."""
    return svg.centred(HEX_WIDTH, HEX_HEIGHT, icon(kind, 0, 10, 46))


def building_icon(name: str, x: float, y: float, size: float) -> str:
    return icon(name.rstrip("0123456789"), x, y, size)


@cache
def building(name: str, bonus: str | None = None) -> Picture:
    """A building in a space. A badge gives its number or, for a barn, the bonus that was chosen."""
    disc = svg.circle(21, 4, 10.5, CARD, stroke=INK, line=1.5)
    badge = icon(bonus, 21, 4, 16) if bonus else svg.text(21, 9, name[-1], 14, INK, bold=True)
    return svg.centred(HEX_WIDTH, HEX_HEIGHT, building_icon(name, 0, 9, 46), disc, badge)


@cache
def cross() -> Picture:
    """The mark in a box."""
    strokes = [[(-10, -10), (10, 10)], [(10, -10), (-10, 10)]]
    veil = svg.rect(-12, -12, 24, 24, CARD, rx=12, fill_opacity=0.6)
    return svg.centred(BOX + 2, BOX + 2, veil, svg.lines(strokes, PENCIL, 4))


@cache
def ring() -> Picture:
    """The mark around a barn's chosen bonus."""
    width, height = BONUS_WIDTH, BONUS_HEIGHT
    oval = svg.rect(-width / 2, -height / 2, width, height, "none", rx=height / 2, stroke=PENCIL, line=3.5)
    return svg.centred(width + 6, height + 6, oval)


@lru_cache(maxsize=256)
def die(colour: str, face: Face) -> Picture:
    """A face of the "blue" or the "yellow" die. Blue's number is in a disc, and yellow's in a square."""
    edge = PALETTE["dice"][colour]["edge"]
    parts = [
        svg.rect(2, 2, 92, 92, PALETTE["dice"][colour]["face"], rx=14, stroke=edge, line=4),
        svg.rect(
            8, 10, 34, 34, edge if colour == "blue" else CARD, rx=17 if colour == "blue" else 5, stroke=edge
        ),
        svg.text(25, 37, face.number, 28, CARD if colour == "blue" else INK, bold=True, fit=28),
        icon(face.animal, 66, 33, 46),
    ]
    counts = [(kind, getattr(face, kind)) for kind in RESOURCES] + [("heart", int(face.heart))]
    if sum(count for _, count in counts) <= 3:
        counts = [(kind, 1) for kind, count in counts for _ in range(count)]
    shown = [(kind, count) for kind, count in counts if count]
    for index, (kind, count) in enumerate(shown):
        x = 48 + (index - (len(shown) - 1) / 2) * 28
        parts.append(icon(kind, x, 73, 27))
        if count > 1:
            parts += [svg.circle(x + 8, 82, 7.5, INK), svg.text(x + 8, 86.5, count, 12, CARD, bold=True)]
    return Picture(96, 96, "".join(parts))


def mission(figures: Figures, number: int) -> Picture:
    """The face of a mission card."""
    parts = [
        _card(PAPER),
        svg.rect(7, 7, 136, 26, ACCENT, rx=6),
        svg.text(75, 25.5, f"Mission {number}", 15, CARD, bold=True),
        *(svg.group(_goal(goal), x=7, y=38 + row * 84) for row, goal in enumerate(figures.missions[number])),
    ]
    return Picture(*_CARD_SIZE, "".join(parts))


def _goal(goal: Goal) -> str:
    parts = [svg.rect(0, 0, 136, 80, CARD, rx=6, stroke=RULE)]
    if goal.counts == "pens":
        corners = svg.hexagon(28, 30, 50, 44)
        parts.append(svg.polygon(corners, PALETTE["pens"][0], stroke=PALETTE["fence"], line=3))
    parts += [
        icon(goal.animal or "barn", 28, 30, 31 if goal.counts == "pens" else 42),
        svg.text(74, 38, f"{goal.at_least}+", 21, INK, bold=True, fit=38),
        svg.circle(114, 30, 17, ACCENT),
        svg.text(114, 33, goal.points, 19, CARD, bold=True, fit=26),
        svg.text(114, 42, "points", 7, CARD),
        svg.text(68, 71, goal.text, 13, FAINT, bold=True, fit=128),
    ]
    return "".join(parts)


@cache
def mission_back() -> Picture:
    parts = [
        _card(ACCENT),
        svg.rect(9, 9, 132, 192, "none", rx=6, stroke=PAPER, line=1.5),
        svg.polygon(svg.hexagon(75, 76, 104, 90), PAPER, stroke=PALETTE["rail"], line=5),
        icon("barn", 75, 73, 58),
        svg.text(75, 151, "Mission", 21, PAPER, bold=True),
        *(icon(kind, 41 + 34 * index, 177, 28) for index, kind in enumerate(ANIMALS)),
    ]
    return Picture(*_CARD_SIZE, "".join(parts))


def _card(fill: str) -> str:
    return svg.rect(1, 1, _CARD_SIZE[0] - 2, _CARD_SIZE[1] - 2, fill, rx=10, stroke=INK, line=1.5)
