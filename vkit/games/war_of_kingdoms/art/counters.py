"""Counters, and the layers that go on them. All are the size of a hex, and share its centre."""

from __future__ import annotations

from functools import cache, lru_cache

from vkit.core import svg
from vkit.core.pictures import Picture
from vkit.games.war_of_kingdoms.art.maps import HEX_HEIGHT, HEX_WIDTH, outline
from vkit.games.war_of_kingdoms.art.style import (
    HIGHLIGHT,
    ICONS,
    INK,
    LIVERIES,
    PALETTE,
    PAPER,
    Livery,
    icon,
)
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, SIDES, Ratings

RATING_CENTRES = ((-26, 18), (-9, 18), (9, 18), (26, 18))
"""Where ATK, WAR, INT and CHA stand, from the counter's centre."""
_BAND = ((-45, 2.5), (45, 2.5), (30.5, 27.5), (-30.5, 27.5))


def layer(*parts: str) -> Picture:
    return svg.centred(HEX_WIDTH, HEX_HEIGHT, *parts)


def blank(livery: Livery) -> str:
    return svg.polygon(outline(4), livery.face, stroke=livery.rim, line=3)


def _figure(kind: str, x: float, y: float, size: float, livery: Livery, mirror: bool = False) -> str:
    """A kind's icon or, for a type that a rules file adds, a banner with its initial."""
    if kind in ICONS:
        return icon(kind, x, y, size, livery.figure, livery.face, mirror)
    initial = svg.text(x + size / 40, y - size / 50, kind[:1].upper(), size * 0.4, livery.face, bold=True)
    return icon("banner", x, y, size, livery.figure) + initial


def unit_face(livery: Livery, kind: str, mirror: bool = False) -> str:
    """A unit's type, and the band for its ratings."""
    labels = (
        svg.text(x, 10, name.upper(), 7, INK)
        for (x, _), name in zip(RATING_CENTRES, Ratings._fields, strict=True)
    )
    return "".join(
        [
            _figure(kind, -2, -18.5, 38, livery, mirror),
            svg.polygon(_BAND, PAPER),
            *labels,
            svg.text(0, 36.5, kind, 10, livery.figure, bold=True, fit=48),
        ]
    )


def ratings_face(values: Ratings) -> str:
    return "".join(
        svg.text(x, y + 6.5, value, 16, INK, bold=True, fit=16)
        for (x, y), value in zip(RATING_CENTRES, values, strict=True)
    )


def id_face(livery: Livery, name: str) -> str:
    """A roster id, on two lines: `wei` over `07`."""
    faction, _, serial = name.rpartition("-")
    return svg.text(-28, -12, faction, 8, livery.figure, fit=15) + svg.text(
        -31, -2, serial, 10, livery.figure, bold=True, fit=20
    )


def structure_face(livery: Livery, kind: str, shift: float = -5) -> str:
    """A structure's name and icon. The icon is shifted to leave room for a strength."""
    rim = svg.polygon(outline(8), "none", stroke=HIGHLIGHT, line=2.5) if kind == CAPITAL else ""
    name = svg.text(0, 31, kind.capitalize(), 12, livery.figure, bold=True, fit=54)
    return rim + _figure(kind, shift, -7, 48, livery) + name


@lru_cache(maxsize=1024)
def unit(side: str | None, kind: str, values: Ratings | None = None, name: str | None = None) -> Picture:
    """A unit, with its ratings and its id if they are given. The sides' figures face each other."""
    livery = LIVERIES[side]
    parts = [blank(livery), unit_face(livery, kind, mirror=side == SIDES[1])]
    return layer(*parts, ratings_face(values) if values else "", id_face(livery, name or ""))


def ratings(values: Ratings) -> Picture:
    """The layer that gives its ratings to a unit drawn without them."""
    return layer(ratings_face(values))


@cache
def structure(side: str | None, kind: str) -> Picture:
    """A Capital, a Location or, with no side, a fortification."""
    return layer(blank(LIVERIES[side]), structure_face(LIVERIES[side], kind))


@lru_cache(maxsize=256)
def strength(side: str | None, points: int) -> Picture:
    """The layer that shows a piece's strength: in a square for blue, in a disc for others."""
    rounding = 3 if side == SIDES[1] else 12
    badge = svg.rect(19, -22.5, 24, 24, "#ffffff", rx=rounding, stroke=LIVERIES[side].rim, line=2)
    return layer(badge, svg.text(31, -4, points, 20 if points < 10 else 17, INK, bold=True, fit=21))


@cache
def fire(side: str | None = None) -> Picture:
    """A burning hex, drawn under any piece in it. A dot shows the side that lit it."""
    ground = svg.polygon(outline(1), PALETTE["fire"], fill_opacity=0.6, stroke="#d9480f", line=2)
    flames = (icon("fire", x, y, size) for x, y, size in ((-26, 8, 30), (26, 8, 30), (0, 4, 54)))
    owner = svg.circle(0, 37, 5, LIVERIES[side].face, stroke=LIVERIES[side].rim, line=1.5) if side else ""
    return layer(ground, *flames, owner)


@cache
def marker(name: str) -> Picture:
    """A layer: one of the signs of `badge`, or the outline of an "attacker" or a "target"."""
    if name in ("attacker", "target"):
        dashes = "9 7" if name == "attacker" else None
        under = svg.polygon(outline(2.5), "none", stroke=INK, line=5.5)
        return layer(
            under, svg.polygon(outline(2.2), "none", stroke=HIGHLIGHT, line=4, stroke_dasharray=dashes)
        )
    spots = {"confused": (25, -33, 10.5), "burning": (-42, 14, 9), "forest": (42, 14, 9)}
    return layer(badge(name, *spots.get(name, (-27, -33, 10.5))))


def badge(name: str, x: float, y: float, radius: float) -> str:
    """The round sign for "moved", "acted", "confused", "burning" or "forest"."""
    picture, fill, ink = {
        "moved": ("moved", "#ffffff", INK),
        "acted": ("acted", INK, "#ffffff"),
        "confused": ("confusion", PALETTE["confusion"], "#ffffff"),
        "burning": ("fire", "#ffffff", INK),
        "forest": ("tree", "#e3f3d0", INK),
    }[name]
    return svg.circle(x, y, radius, fill, stroke=ink, line=radius / 8) + icon(
        picture, x, y, radius * 1.45, ink
    )


@cache
def gold() -> Picture:
    return svg.centred(48, 48, icon("gold", 0, 0, 46))


@cache
def d10(face: int, hit: bool | None = None) -> Picture:
    """A ten-sided die. A hit is dark, and a miss is pale."""
    fill, ink = {True: (PALETTE["accent"], PAPER), False: ("#e6e2d8", "#6f6a5e"), None: (PAPER, INK)}[hit]
    facets = [
        [(0, -22), (15, 8), (0, 16), (-15, 8), (0, -22)],
        [(15, 8), (22, 7)],
        [(-15, 8), (-22, 7)],
        [(0, 16), (0, 22)],
    ]
    return svg.centred(
        48,
        48,
        svg.polygon([(0, -22), (21, -6), (22, 7), (0, 22), (-22, 7), (-21, -6)], fill, stroke=INK, line=2),
        svg.lines(facets, ink, 1, stroke_opacity=0.5),
        svg.text(0, 8, face, 19 if face < 10 else 17, ink, bold=True),
    )
