"""The map."""

from __future__ import annotations

import math
from collections.abc import Iterator
from random import Random

from vkit.core import svg
from vkit.games.hex_and_counter import aims
from vkit.games.hex_and_counter.art.layout import Layout
from vkit.games.hex_and_counter.mechanics.exits import Exits
from vkit.games.hex_and_counter.mechanics.map import Map
from vkit.scene import Picture

INK, PAPER = "#2b2a26", "#f7f3e8"
_GROUND = {
    "clear": "#ece6cc",
    "sand": "#efdfb4",
    "woods": "#b4cc96",
    "rough": "#d9c39a",
    "wooded-rough": "#a9b67f",
    "hills": "#dcc08c",
    "town": "#ddd3c4",
    "marsh": "#c6dac6",
    "water": "#a5cbe6",
    "fort": "#cfc8c0",
}
_SPARE = ("#e3d0d8", "#cfd9e6", "#e6dcae", "#cde0d6", "#e4c9b4", "#d8d2e6")  # for what is given no look
_SIDES = {  # colour, width and dashes, from the bottom up
    "slope": ("#9a6b38", 4, None),
    "trench": ("#3b3630", 3, None),
    "wall": ("#6d6a66", 7, None),
    "stream": ("#5b9fd1", 3.5, None),
    "river": ("#5b9fd1", 8, None),
}
_WAYS = {"trail": ("#8a6a44", 2.5, "6 6"), "road": ("#a5763f", 5, None), "rail": ("#33312e", 3, "10 4")}
_SPOTS = [(-22, -12), (22, -12), (-26, 10), (26, 10), (-11, 26), (12, 25), (0, 2)]


def ground(look: str, index: int) -> str:
    """A terrain's colour."""
    return _GROUND.get(look) or look or _SPARE[index % len(_SPARE)]


def decoration(look: str, x: float, y: float, seed: str) -> str:
    """A terrain's trees, houses and the like, as a path or two."""
    rng = Random(seed)
    spots = [(round(x + a + rng.uniform(-3, 3)), round(y + b + rng.uniform(-3, 3))) for a, b in _SPOTS]

    def marks(shape: str, places: list[tuple[int, int]], fill: str, stroke: str) -> str:
        data = "".join(f"M{a} {b}{shape}" for a, b in places)
        return svg.element("path", d=data, fill=fill, stroke=stroke, stroke_width=1.4)

    tree, peak = "m-7 6l7-15l7 15z", "m-8 4l5-8l4 5l3-3l4 6"
    drawn = {
        "woods": [(tree, spots, "#6f9a58", "#557c42")],
        "rough": [(peak, spots, "none", "#93753f")],
        "wooded-rough": [(tree, spots[::2], "#5d8449", "#466838"), (peak, spots[1::2], "none", "#6f5a30")],
        "hills": [("m-14 6q14-22 28 0", [spots[0], spots[3], spots[4]], "#cfab6c", "#9c7a42")],
        "town": [("m-6 6v-8l6-5l6 5v8z", spots, "#b5705a", "#74463a")],
        "marsh": [("m-8 4h16m-8 0v-9m-3 9l-3-7m9 7l3-7", spots[:6], "none", "#55877a")],
        "water": [("m-10 0q5-6 10 0q5 6 10 0", spots[::2], "none", "#6ea4cc")],
        "fort": [
            ("m-30-22h12v7h12v-7h12v7h12v-7h12v46h-60z", [(round(x), round(y) + 3)], "#b4aca2", "#6d6a66")
        ],
    }
    return "".join(marks(*part) for part in drawn.get(look, ()))


def hexside(look: str, a: svg.Point, b: svg.Point, ends: list[svg.Point], one_way: bool) -> str:
    """A feature between the hexes with these centres. One that acts one way has ticks on the side of `a`."""
    middle = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    back = [(one - other) / math.dist(a, b) for one, other in zip(a, b, strict=True)]
    if look in _WAYS:
        colour, width, dashes = _WAYS[look]
        return svg.lines([[a, b]], colour, width, stroke_dasharray=dashes)
    if look in ("bridge", "ford"):
        span = [[(middle[0] + back[0] * n, middle[1] + back[1] * n) for n in (-11, 11)]]
        if look == "ford":
            return svg.lines(span, "#e9f3fa", 11, stroke_linecap="butt", stroke_dasharray="3 3")
        return svg.lines(span, INK, 14, stroke_linecap="butt") + svg.lines(
            span, "#d9c9a8", 8, stroke_linecap="butt"
        )
    colour, width, _ = _SIDES.get(look, (look or "#8a5a9a", 5, None))
    (x, y), (to_x, to_y) = ends
    feet = [(x + (to_x - x) * n / 10, y + (to_y - y) * n / 10) for n in (1, 3, 5, 7, 9) if one_way]
    ticks = [[foot, (foot[0] + back[0] * 9, foot[1] + back[1] * 9)] for foot in feet]
    return svg.lines([ends], colour, width) + svg.lines(ticks, colour, 2)


def star(x: float, y: float) -> str:
    turns = [(math.pi * n / 5, 3.6 if n % 2 else 8.5) for n in range(10)]
    points = [(x + math.sin(angle) * far, y - math.cos(angle) * far) for angle, far in turns]
    return svg.polygon(points, "#f2c230", stroke=INK, line=1)


def board(layout: Layout) -> Picture:
    """The author's picture of the map, or else a drawing of it."""
    if layout.image:
        return Picture(layout.width, layout.height, layout.image.use(), (layout.image,))
    figures, declared = layout.figures, layout.figures.the(Map)
    parts = [svg.rect(0, 0, layout.width, layout.height, PAPER)]
    for index, (terrain, look) in enumerate(declared.terrain.items()):
        hexes = [at for at, kind in figures.terrain.items() if kind == terrain]
        data = "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in layout.corners(at)) + "z" for at in hexes)
        if hexes:
            parts.append(
                svg.element("path", d=data, fill=ground(look, index), stroke="#a39c84", stroke_width=1)
            )
    parts += [
        decoration(declared.terrain[kind], *layout.centre(at), at) for at, kind in figures.terrain.items()
    ]
    order = {look: index for index, look in enumerate([*_SIDES, *_WAYS, "ford", "bridge"])}
    met = [(name, a, b) for (a, b), names in figures.board.features.items() for name in names]
    for name, a, b in sorted(met, key=lambda one: (order.get(declared.hexsides[one[0]], -1), one)):
        if a < b or name in declared.one_way:
            centres = layout.centre(a), layout.centre(b)
            parts.append(
                hexside(declared.hexsides[name], *centres, layout.hexside(a, b), name in declared.one_way)
            )
    return Picture(layout.width, layout.height, "".join([*parts, *_labels(layout)]))


def _labels(layout: Layout) -> Iterator[str]:
    """Each hex's name, a star on objectives, and where units enter and exit."""
    figures = layout.figures
    starred = {at for side in figures.sides for at in aims.objectives(figures, side)}
    entries = {at: unit.side for unit in figures.units.values() for at in unit.entry}
    exits = {at for table in figures.every(Exits) for at in table.hexes}
    for at in figures.terrain:
        x, y = layout.centre(at)
        yield svg.text(x, y - 31, at, 10, "#5d594c")
        if at in starred:
            yield star(x + 35, y)
        if at in entries or at in exits:
            words = " · ".join(word for word, hexes in (("in", entries), ("exit", exits)) if at in hexes)
            colour, width = figures.sides[entries[at]] if at in entries else PAPER, 6 + 5 * len(words)
            yield svg.rect(x - width / 2, y + 29, width, 11, colour, rx=5, stroke=INK, line=0.7)
            yield svg.text(x, y + 37.5, words, 9, INK, bold=True)
