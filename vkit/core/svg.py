"""Plain SVG 1.1 elements, as text. Vassal, browsers and the printer all draw them alike."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from html import escape
from pathlib import Path

from vkit.base.files import read_text
from vkit.scene import Picture
from vkit.scene.elements import Value, element, group, legible
from vkit.scene.elements import number as number

__all__ = ["centred", "circle", "element", "group", "lines", "place", "polygon", "rect", "text"]

Point = tuple[float, float]

FONT = "Arial,Helvetica,Liberation Sans,sans-serif"
_WIDTHS = {
    **dict.fromkeys(" .,:;'!|ijlI", 0.28),
    **dict.fromkeys("()-/frt", 0.36),
    **dict.fromkeys("mwMW", 0.9),
}


def centred(width: int, height: int, *parts: str) -> Picture:
    """A picture of elements that were drawn around the origin."""
    return Picture(width, height, group(*parts, x=width / 2, y=height / 2))


def place(picture: Picture, x: float, y: float, scale: float = 1) -> str:
    """A picture as part of another, with its centre at a point."""
    return group(picture.body, x=x - picture.width * scale / 2, y=y - picture.height * scale / 2, scale=scale)


def rect(x: float, y: float, width: float, height: float, fill: str, **style: Value) -> str:
    """A rectangle. Other keywords are attributes, and `line` is the width of the stroke."""
    return element("rect", x=x, y=y, width=width, height=height, fill=fill, **_style(style))


def circle(x: float, y: float, radius: float, fill: str, **style: Value) -> str:
    """A circle, styled as a rectangle is."""
    return element("circle", cx=x, cy=y, r=radius, fill=fill, **_style(style))


def polygon(points: Iterable[Point], fill: str, **style: Value) -> str:
    """A closed shape, styled as a rectangle is."""
    corners = " ".join(f"{number(x)},{number(y)}" for x, y in points)
    return element("polygon", points=corners, fill=fill, stroke_linejoin="round", **_style(style))


def lines(paths: Iterable[Iterable[Point]], stroke: str, width: float, **style: Value) -> str:
    """Open lines with round ends."""
    data = "".join("M" + "L".join(f"{number(x)} {number(y)}" for x, y in path) for path in paths)
    ends = {"stroke_linecap": "round", "stroke_linejoin": "round", **style}
    return element("path", d=data, fill="none", stroke=stroke, stroke_width=width, **ends) if data else ""


def _style(style: dict[str, Value]) -> dict[str, Value]:
    """`line` is short for the stroke's width."""
    return {"stroke_width" if name == "line" else name: value for name, value in style.items()}


def hexagon(x: float, y: float, width: float, height: float) -> list[Point]:
    """The corners of a flat-topped hexagon, clockwise from the top left: side n faces direction n."""
    steps = ((-1, -2), (1, -2), (2, 0), (1, 2), (-1, 2), (-2, 0))
    return [(x + across * width / 4, y + down * height / 4) for across, down in steps]


def measure(words: str, size: float, bold: bool = False) -> float:
    """About how wide a text is drawn, erring on the wide side."""
    ems = sum(
        _WIDTHS.get(c) or (1 if unicodedata.east_asian_width(c) in "WF" else 0.72 if c.isupper() else 0.57)
        for c in words
    )
    return ems * size * (1.06 if bold else 1)


def text(
    x: float,
    y: float,
    words: object,
    size: float,
    fill: str,
    *,
    anchor: str = "middle",
    bold: bool = False,
    fit: float | None = None,
) -> str:
    """Text on a baseline. One wider than `fit` shrinks, to half its size at most, and is then cut short."""
    shown = legible(" ".join(str(words).split()))
    if not shown:
        return ""
    if fit is not None and (width := measure(shown, size, bold)) > fit:
        size = round(size * max(fit / width, 0.5), 1)
        if width > 2 * fit:
            shown = shown[: max(int(len(shown) * 2 * fit / width) - 2, 1)] + "…"
    return element(
        "text",
        escape(shown, quote=False),
        x=x,
        y=y,
        font_family=FONT,
        font_size=size,
        font_weight="bold" if bold else None,
        text_anchor=None if anchor == "start" else anchor,
        fill=fill,
    )


def wrap(words: str, size: float, width: float) -> list[str]:
    """A text broken into lines that fit a width."""
    rows: list[str] = []
    for word in words.split():
        if rows and measure(f"{rows[-1]} {word}", size) <= width:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    return rows


class Style:
    """The static art in a folder: the colours of `palette.toml`, and `icons/*.svg`, each 100 units square."""

    def __init__(self, folder: Path) -> None:
        self.palette = tomllib.loads(read_text(folder / "palette.toml"))
        self.icons = {
            path.stem: re.sub(r"</?svg[^>]*>|\n *", "", read_text(path))
            for path in folder.glob("icons/*.svg")
        }

    def icon(
        self,
        name: str,
        x: float,
        y: float,
        size: float,
        ink: str = "#000",
        paper: str = "#fff",
        mirror: bool = False,
    ) -> str:
        """An icon with its centre at a point. Its `#000` is drawn in `ink`, and its `#fff` in `paper`."""
        colours = {'"#000"': f'"{ink}"', '"#fff"': f'"{paper}"'}
        body = re.sub(r'"#(?:000|fff)"', lambda found: colours[found[0]], self.icons[name])
        if mirror:
            body = element("g", body, transform="matrix(-1 0 0 1 100 0)")
        return group(body, x=x - size / 2, y=y - size / 2, scale=size / 100)
