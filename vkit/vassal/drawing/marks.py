"""What pieces draw on the map round them: trails, areas of effect and shading."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

from vkit.scene import Box, Image, Sprite
from vkit.scene.elements import element
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.drawing import shapes
from vkit.vassal.drawing.grids import cells_within
from vkit.vassal.drawing.shapes import Shape, bounds, fill, path, sprite, stroke
from vkit.vassal.grids import Surface

_DENSITIES = {"25%": 0.25, "50%": 0.5, "75%": 0.75}
_CIRCLE_CORNERS = 96


def trail(trait: t.MovementTrail, x: int, y: int) -> Sprite:
    """The way by which a piece came to a point."""
    radius, opacity = max(trait.radius, 0), trait.unselected_opacity / 100
    tracks = []
    for (x1, y1), (x2, y2) in pairwise((*trait.points, (x, y))):
        if length := math.hypot(x2 - x1, y2 - y1):
            across, down = int(radius * (x2 - x1) / length), int(radius * (y2 - y1) / length)
            tracks.append([(x1 + across, y1 + down), (x2 - across, y2 - down)])
    width = trait.line_width if 1 < trait.line_width < 1000 else 1
    line = stroke(trait.line_color, width, opacity)
    body = shapes.lines(tracks, **line)
    style = fill(trait.fill_color, opacity) | line
    body += "".join(
        element("circle", cx=a, cy=b, r=radius, **style) for a, b in trait.points if (a, b) != (x, y)
    )
    return sprite(body, shapes.grown(bounds([[*trait.points, (x, y)]]), radius + math.ceil(width)))


def area_shape(surface: Surface | None, x: int, y: int, radius: int) -> Shape:
    """What lies within some cells of a point or, where there is no grid, within some pixels."""
    outline = cells_within(surface, x, y, max(radius, 0)) if surface else None
    if outline is None:
        angles = (math.tau * step / _CIRCLE_CORNERS for step in range(_CIRCLE_CORNERS))
        outline = [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
    return (outline,)


def area(trait: t.AreaOfEffect, shape: Shape) -> Sprite:
    return sprite(path(shape, **fill(trait.color, trait.opacity / 100)), bounds(shape))


def shade(shader: c.MapShader, tile: Image | None, boards: Sequence[tuple[str, Box]], areas: Shape) -> Sprite:
    """A map's shading. A pattern of dots is drawn as the even tint that the eye takes it for."""
    opacity = shader.opacity / 100 if 0 <= shader.opacity <= 100 else 1
    pattern, paint = "", fill(shader.color, opacity * _DENSITIES.get(shader.pattern, 1))
    if tile:
        pattern, reference = shapes.tiled(tile)
        paint = {"fill": reference, "fill_opacity": opacity}
    edge = stroke(shader.border_color if shader.border else None, 2, shader.border_opacity / 100)
    del edge["transform"]  # half of it is hidden, so it must lie on the very edge
    if shader.type == "foreground":
        box = shapes.grown(bounds(areas), 2)
        body = path(areas, **paint) + (
            shapes.without(path(areas, fill="none", **edge), box, areas) if shader.border else ""
        )
    else:
        wanted = (
            box
            for name, box in boards
            if shader.shades == "all-boards" or (name in shader.boards) == (shader.shades == "listed-boards")
        )
        ground = tuple(polygon for box in wanted for polygon in shapes.rectangle(box))
        box = bounds(ground)
        body = shapes.without(path(ground, **paint) + path(areas, fill="none", **edge), box, areas)
    return sprite(pattern + body, box, (tile,) if tile else ())
