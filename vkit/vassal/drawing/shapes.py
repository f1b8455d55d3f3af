"""Outlines and colours, as Java has them and as SVG wants them.

The replay page's `canvas.js` draws these elements itself, so a new kind of element must be added there too.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import pairwise

from vkit.scene import Box, Image, Picture, Sprite
from vkit.scene.elements import Value, element, group, number
from vkit.vassal.values import Color

Point = tuple[float, float]
Polygon = Sequence[Point]
Shape = tuple[Polygon, ...]
"""The area that some polygons cover together."""

NOWHERE = Box(0, 0, 0, 0)
BLACK, WHITE = Color(0, 0, 0), Color(255, 255, 255)
_NUMBER = re.compile(r"-?[0-9]{1,7}(?:\.[0-9]*)?(?:E-[0-9]+)?")
_CURVE_STEPS = 8


def sprite(body: str, box: Box, images: tuple[Image, ...] = ()) -> Sprite:
    """Elements that lie within a box."""
    moved = group(body, x=-box.x, y=-box.y) if body and (box.x or box.y) else body
    return Sprite(Picture(box.width, box.height, moved, images), box.x, box.y)


def centred(width: int, height: int) -> Box:
    return Box(-(width // 2), -(height // 2), width, height)


def shifted(box: Box, x: int, y: int) -> Box:
    return Box(box.x + x, box.y + y, box.width, box.height)


def grown(box: Box, margin: int) -> Box:
    return Box(box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin)


def corners(box: Box) -> Polygon:
    x, y, width, height = box
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def rectangle(box: Box) -> Shape:
    return (corners(box),) if box.width > 0 and box.height > 0 else ()


def parsed(text: str, scale: float) -> Shape:
    """The shape of a non-rectangular piece, as its trait stores it. Curves become short lines."""
    polygons: list[list[Point]] = [[]]
    for command, rest in re.findall("([MmLlCQ])([^MmLlCQ]*)", re.sub(" N .*|(?:^|,)n[^,]*", "", text)):
        numbers = [scale * float(number) for number in _NUMBER.findall(rest)]
        points = list(zip(numbers[::2], numbers[1::2], strict=False))
        if command in "Mm":
            polygons.append(points)
        elif command in "CQ" and points:
            controls = polygons[-1][-1:] + points[:3]
            polygons[-1] += (_on_curve(controls, (step + 1) / _CURVE_STEPS) for step in range(_CURVE_STEPS))
        else:
            polygons[-1] += points
    return tuple(filter(None, polygons))


def _on_curve(points: list[Point], share: float) -> Point:
    while len(points) > 1:
        points = [(x + (u - x) * share, y + (v - y) * share) for (x, y), (u, v) in pairwise(points)]
    return points[0]


def bounds(shape: Iterable[Polygon]) -> Box:
    """The smallest rectangle of whole pixels round a shape."""
    points = [point for polygon in shape for point in polygon]
    if not points:
        return NOWHERE
    xs, ys = zip(*points, strict=True)
    x, y = math.floor(min(xs)), math.floor(min(ys))
    return Box(x, y, math.ceil(max(xs)) - x, math.ceil(max(ys)) - y)


def around(*boxes: Box) -> Box:
    return bounds(polygon for box in boxes for polygon in rectangle(box))


def joined(shape: Shape, other: Shape) -> Shape:
    """Two shapes as one, without the parts that lie within the other's bounds."""
    first, second = bounds(shape), bounds(other)
    both = around(first, second)
    return shape if both == first else other if both == second else shape + other


def turned(shape: Shape, degrees: float, about: Point = (0, 0)) -> Shape:
    """A shape turned clockwise."""
    cos, sin = (round(part(math.radians(degrees)), 12) for part in (math.cos, math.sin))
    a, b = about
    return tuple(
        [(a + (x - a) * cos - (y - b) * sin, b + (x - a) * sin + (y - b) * cos) for x, y in polygon]
        for polygon in shape
    )


def path(polygons: Iterable[Polygon], /, **style: Value) -> str:
    """Polygons as one element."""
    data = "".join(f"{_route(polygon)}Z" for polygon in polygons if polygon)
    return element("path", d=data, **style) if data else ""


def lines(routes: Iterable[Polygon], /, **style: Value) -> str:
    """Open lines as one element."""
    data = "".join(map(_route, routes))
    return element("path", d=data, fill="none", stroke_linecap="square", **style) if data else ""


def _route(points: Polygon) -> str:
    return "M" + " ".join(f"{number(x)} {number(y)}" for x, y in points)


def fill(color: Color | None, opacity: float = 1) -> dict[str, Value]:
    """The attributes that fill a shape."""
    return _paint("fill", color, opacity)


def stroke(color: Color | None, width: float = 1, opacity: float = 1) -> dict[str, Value]:
    """The attributes that draw a line. Java draws it half a pixel down and to the right."""
    return _paint("stroke", color, opacity) | {"stroke_width": width, "transform": "translate(.5 .5)"}


def _paint(what: str, color: Color | None, opacity: float) -> dict[str, Value]:
    if color is None:
        return {what: "none"}
    opacity = min(max(opacity * color.alpha / 255, 0), 1)
    code = f"#{color.red:02x}{color.green:02x}{color.blue:02x}"
    return {what: code, f"{what}_opacity": None if opacity == 1 else opacity}


def defined(tag: str, body: str, **attributes: Value) -> tuple[str, str]:
    """A clip path, mask or pattern, and the value that refers to it. Pictures may share a document."""
    id = "d" + blake2b(element(tag, body, **attributes).encode(), digest_size=8).hexdigest()
    return element(tag, body, id=id, **attributes), f"url(#{id})"


def clipped(body: str, shape: Shape) -> str:
    """What lies inside a shape."""
    if not body or not shape:
        return ""
    definition, reference = defined("clipPath", path(shape))
    return definition + element("g", body, clip_path=reference)


def without(body: str, box: Box, holes: Shape) -> str:
    """What lies inside a box and outside a shape."""
    if not body or not holes:
        return body
    stencil = path(rectangle(box), fill="#fff") + "".join(path([hole], fill="#000") for hole in holes)
    definition, reference = defined("mask", stencil, maskUnits="userSpaceOnUse", **box._asdict())
    return definition + element("g", body, mask=reference)


def tiled(tile: Image) -> tuple[str, str]:
    """A pattern, and the value that fills a shape with it."""
    return defined("pattern", tile.use(), width=tile.width, height=tile.height, patternUnits="userSpaceOnUse")
