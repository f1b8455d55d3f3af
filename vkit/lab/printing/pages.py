"""Where components go on pages. Lengths are in millimetres, from a page's top left corner."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from itertools import groupby, product
from typing import NamedTuple

from vkit.core.pictures import Component

MARGIN, TOP, BOTTOM = 10, 20, 22
GAP = 4
"""Between components: room for their cut marks."""


class Cutout(NamedTuple):
    """A rectangle of the page that shows a component or, from `left` and `top` on, a part of one."""

    component: Component
    x: float
    y: float
    width: float
    height: float
    left: float = 0
    top: float = 0


class Page(NamedTuple):
    title: str
    items: list[Cutout]


def arrange(components: Iterable[Component], paper_width: float, paper_height: float) -> list[Page]:
    """Components in rows, in their order. One larger than a page is split over several, never shrunk."""
    room_x, room_y = paper_width - 2 * MARGIN, paper_height - TOP - BOTTOM
    pages: list[Page] = []
    for title, group in groupby(components, lambda component: component.group):
        x, y, row = 0.0, math.inf, 0.0
        for component in (each for each in group for _ in range(each.copies)):
            width = component.width_mm
            height = width * component.picture.height / component.picture.width
            if width > room_x or height > room_y:
                pages += _split(component, width, height, room_x, room_y)
                y = math.inf
                continue
            if x + width > room_x or abs(height - row) > 0.01:  # a row's pieces are cut out together
                x, y, row = 0, y + row + GAP, height
            if y + height > room_y:
                x, y = 0, 0
                pages.append(Page(title, []))
            pages[-1].items.append(Cutout(component, MARGIN + x, TOP + y, width, height))
            x += width + GAP
    return pages


def _split(component: Component, width: float, height: float, room_x: float, room_y: float) -> Iterator[Page]:
    columns, rows = math.ceil(width / room_x), math.ceil(height / room_y)
    width, height = width / columns, height / rows
    for row, column in product(range(rows), range(columns)):
        title = f"{component.group}: row {row + 1} of {rows}, part {column + 1} of {columns}"
        yield Page(title, [Cutout(component, MARGIN, TOP, width, height, column * width, row * height)])
