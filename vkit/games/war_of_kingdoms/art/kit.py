"""The game on paper: map tiles, counters that are turned to show their strength, markers and the play aid."""

from __future__ import annotations

import math
from collections.abc import Iterator
from itertools import cycle, product

from vkit.core import svg
from vkit.core.pictures import Component, Picture
from vkit.games.war_of_kingdoms.art import counters, maps
from vkit.games.war_of_kingdoms.art.aid import play_aid, table_aid
from vkit.games.war_of_kingdoms.art.maps import COLUMN_STEP, HEX_HEIGHT, HEX_WIDTH
from vkit.games.war_of_kingdoms.art.style import FACTION_LIVERIES, INK, LIVERIES, PAPER, Livery, icon
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, FORTIFICATIONS, LOCATIONS, SIDES, Figures

_MM = 1 / 3  # a pixel on paper: a hex is 30 mm from side to side
_TILE = 6
_EDGES = 6
_MOST_TURNED = 24  # a greater strength would take more than four counters, and is written down instead
_MOST_COPIES = 20
_SHARED = "Fortifications, markers and gold"
_CORNERS = tuple((x + HEX_WIDTH / 2, y + HEX_HEIGHT / 2) for x, y in maps.outline(1))


def components(figures: Figures) -> Iterator[Component]:
    """The map's tiles, the counters of the sides' factions or else of all, and what both sides share."""
    yield from _tiles(figures)
    liveries = {faction: LIVERIES[side] for side, faction in figures.sides.items() if faction}
    if len(liveries) < len(SIDES):  # any faction may play either side, so each has a colour of its own
        liveries = dict(zip(figures.factions, cycle(FACTION_LIVERIES)))
    for faction, livery in liveries.items():
        yield from _faction(figures, faction, livery)
    for kind in (kind for kind in FORTIFICATIONS if kind in figures.prices):
        face = counters.structure_face(LIVERIES[None], kind, 0)
        yield from _turning(_SHARED, LIVERIES[None], face, figures.structure_strength, 5)
    yield from _markers()
    yield Component(_SHARED, table_aid(figures), 180)
    aid = play_aid(figures)  # it shrinks to stay on one page, for as long as it can be read
    yield Component("Play aid", aid, max(min(180, 235 * aid.width / aid.height), 120))


def _faction(figures: Figures, faction: str, livery: Livery) -> Iterator[Component]:
    group = f"Counters of {faction.capitalize()}: turn the edge with its strength to the enemy"
    yield from _turning(group, livery, counters.structure_face(livery, CAPITAL, 0), figures.capital_strength)
    for unit in figures.factions[faction]:
        face = counters.unit_face(livery, unit.kind) + counters.ratings_face(unit.ratings)
        yield from _turning(group, livery, face + counters.id_face(livery, unit.id), figures.unit_strength)
    most = min(figures.max_locations, _MOST_COPIES)
    for kind in (kind for kind in LOCATIONS if kind in figures.prices):
        copies = most if kind == "village" else math.ceil(most * 2 / len(LOCATIONS))
        yield from _turning(
            group, livery, counters.structure_face(livery, kind, 0), figures.structure_strength, copies
        )


def _tiles(figures: Figures) -> Iterator[Component]:
    grid = figures.map
    for top, left in product(range(0, grid.rows, _TILE), range(0, grid.columns, _TILE)):
        columns, rows = range(grid.columns)[left : left + _TILE], range(grid.rows)[top : top + _TILE]
        hexes = [grid.hexes[row * grid.columns + column] for row in rows for column in columns]
        x, y = maps.centre(left, top)
        body = svg.group(
            *maps.terrain(figures, hexes, grid.forest), x=HEX_WIDTH / 2 - x, y=HEX_HEIGHT / 2 - y
        )
        width = (len(columns) - 1) * COLUMN_STEP + HEX_WIDTH
        tile = Picture(width, len(rows) * HEX_HEIGHT + HEX_HEIGHT // 2, body)
        yield Component(
            f"Map {grid.name}, {hexes[0]} to {hexes[-1]}: cut along the outer hexes", tile, width * _MM
        )


def _turning(group: str, livery: Livery, face: str, full: int, copies: int = 1) -> Iterator[Component]:
    """W1.3: a counter with a strength on each edge, the full one on top. Past six, it takes several."""
    for top in range(full, 0, -_EDGES) if full <= _MOST_TURNED else (0,):
        edges = (
            svg.group(_edge(points, livery), turn=60 * side)
            for side, points in enumerate(range(top, max(top - _EDGES, 0), -1))
        )
        outline = svg.polygon(maps.outline(1), livery.face, stroke=livery.rim, line=0.8)
        inner = svg.polygon(maps.outline(10.5), "none", stroke=livery.figure, line=0.6)
        picture = counters.layer(outline, inner, svg.group(face, scale=0.82), *edges)
        yield Component(group, picture, HEX_WIDTH * _MM * 0.96, copies, _CORNERS)


def _edge(points: int, livery: Livery) -> str:
    """A strength along the top edge: strokes in threes up to six, and a numeral above that."""
    if points > _EDGES:
        return svg.text(0, -36, "9." if points == 9 else points, 9, livery.figure, bold=True)
    places = [index * 4.6 + index // 3 * 3.5 for index in range(points)]
    return "".join(svg.rect(x - places[-1] / 2 - 1.2, -42, 2.4, 6, livery.figure) for x in places)


def _markers() -> Iterator[Component]:
    for side in SIDES:
        livery = LIVERIES[side]
        flame = svg.circle(0, 0, 23, livery.face, stroke=livery.rim) + svg.circle(0, 0, 18, PAPER)
        yield Component(_SHARED, svg.centred(48, 48, flame, icon("fire", 0, 0, 29)), 16, 18)
    for name, copies in (("moved", 18), ("acted", 18), ("confused", 9)):
        sign = counters.badge(name, 0, 0, 21) + svg.circle(0, 0, 23, "none", stroke=INK, line=0.5)
        yield Component(_SHARED, svg.centred(48, 48, sign), 16, copies)
    for value, copies in ((1, 18), (5, 9), (20, 9)):
        plate = svg.rect(-11, -11, 22, 22, PAPER, stroke=INK) + svg.text(0, 6, value, 17, INK, bold=True)
        yield Component(_SHARED, svg.centred(48, 48, icon("gold", 0, 0, 48), plate), 16, copies)
