"""The marks that show a move on the map: where it was aimed, and what it did."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from vkit.core import svg
from vkit.core.events import Event
from vkit.core.pictures import Picture, Sprite
from vkit.games.war_of_kingdoms.art import counters, maps
from vkit.games.war_of_kingdoms.art.style import HIGHLIGHT, INK, PAPER
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.events import Damaged, Moved, Replenished
from vkit.games.war_of_kingdoms.rules.state import Piece, State

Point = tuple[int, int]


def route(points: Sequence[Point]) -> Iterator[Sprite]:
    """An outline for each hex that a move names, solid for the last, and arrows between them."""
    for index, point in enumerate(points, 1):
        yield halo(dashed=index < len(points)).at(*point)
    yield from (_arrow(start, end, HIGHLIGHT) for start, end in pairwise(points) if start != end)


@cache
def halo(*, dashed: bool) -> Picture:
    corners = maps.outline(-2)
    bright = svg.polygon(
        corners, "none", stroke=HIGHLIGHT, line=7, stroke_dasharray="18 9" if dashed else None
    )
    return counters.layer(svg.polygon(corners, "none", stroke=INK, line=13), bright)


@lru_cache(maxsize=256)
def _arrow(start: Point, end: Point, fill: str) -> Sprite:
    """It stays near the hexes' edges, so that it hides no figure."""
    across, down = end[0] - start[0], end[1] - start[1]
    tip = math.hypot(across, down) - 26
    half = [(28, 6), (tip - 22, 6), (tip - 22, 16)]
    shape = svg.polygon([*half, (tip, 0), *((x, -y) for x, y in reversed(half))], fill, stroke=INK, line=3)
    body = svg.group(shape, turn=math.degrees(math.atan2(down, across)))
    return Sprite(Picture(abs(across), abs(down), body), *start)


def effects(state: State, events: Sequence[Event]) -> Iterator[Sprite]:
    """A pale arrow for each piece that an effect moved, a tag for each change of strength, and the fallen."""
    changes: dict[Hex, int] = {}
    for event in events:
        if isinstance(event, Moved) and event.how != "move":
            yield _arrow(
                maps.locate(state.figures, event.origin), maps.locate(state.figures, event.target), PAPER
            )
            changes[event.target] = changes.pop(event.origin, 0)
        elif isinstance(event, Replenished):
            changes[event.at] = event.gain
        elif isinstance(event, Damaged) and event.strength:
            changes[event.at] = changes.get(event.at, 0) - event.loss
        elif isinstance(event, Damaged):
            changes.pop(event.at, None)
            if event.at not in state.pieces:
                yield _ghost(event.piece).at(*maps.locate(state.figures, event.at))
    yield from (_tag(points).at(*maps.locate(state.figures, at)) for at, points in changes.items() if points)


def _ghost(piece: Piece) -> Picture:
    """A destroyed piece: faint, and crossed out."""
    face = counters.structure if piece.ratings is None else counters.unit
    strokes = [[(-20, -20), (20, 20)], [(20, -20), (-20, 20)]]
    faint = svg.element("g", svg.place(face(piece.side, piece.kind), 0, 0, 0.85), opacity=0.55)
    return counters.layer(faint, svg.lines(strokes, PAPER, 11), svg.lines(strokes, INK, 6))


@lru_cache(maxsize=64)
def _tag(points: int) -> Picture:
    words = f"{points:+}".replace("-", "−")
    plate = svg.rect(-21, -57, 42, 26, INK, rx=13, stroke=HIGHLIGHT, line=2)
    return counters.layer(plate, svg.text(0, -36, words, 22, HIGHLIGHT, bold=True, fit=36))
