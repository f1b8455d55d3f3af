"""Blocks, tables and lines of styled text, laid out as Java's Swing lays them out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from attrs import Factory, define, frozen

from vkit.scene import Box, Image
from vkit.scene.elements import element, group
from vkit.scene.fonts import Font
from vkit.vassal.drawing.shapes import fill, path, rectangle
from vkit.vassal.values import Color


@frozen
class Style:
    font: Font
    color: Color | None
    background: Color | None = None
    underlined: bool = False
    align: str = "left"
    tag: str = ""


class Run(NamedTuple):
    """Text in one style, or an image."""

    style: Style
    text: str
    image: Image | None = None
    size: tuple[int, int] = (0, 0)

    @property
    def width(self) -> int:
        return self.size[0] if self.image else self.style.font.width(self.text)

    @property
    def ascent(self) -> int:
        return self.size[1] if self.image else self.style.font.ascent

    @property
    def descent(self) -> int:
        return 0 if self.image else self.style.font.descent

    def drawn(self, x: int, baseline: int) -> Iterator[str]:
        style, top = self.style, baseline - self.ascent
        yield _filled(Box(x, top, self.width, style.font.height), style.background)
        yield _filled(Box(x, baseline + 1, self.width, 1), style.color if style.underlined else None)
        if self.image:
            scale = f"{self.width / self.image.width:.5g} {self.ascent / self.image.height:.5g}"
            yield element("g", self.image.use(), transform=f"translate({x} {top}) scale({scale})")
        yield style.font.text(self.text, x, baseline, **fill(style.color))


class Span(NamedTuple):
    """The width that something needs, and the width that it would like."""

    least: int
    liked: int


@define
class Paragraph:
    """Runs up to a line break."""

    runs: list[Run] = Factory(list)

    def span(self) -> Span:
        words = self._words()
        return Span(max(_width(_trimmed(word)) for word in words), sum(map(_width, words)))

    def drawn(self, width: int) -> tuple[str, int]:
        """Its elements and its height. The space after a word must fit too, unless the word is alone."""
        lines: list[list[Run]] = []
        used = 0
        for word in self._words():
            if not lines or used + _width(word) > width:
                spilt = [lines[-1][-1]._replace(text=" ")] if used > width else []
                lines.append(spilt)
                used = _width(spilt)
            lines[-1] += word
            used += _width(word)
        y, parts = 0, list[str]()
        for line in lines:
            x = _indent(self.runs[0].style.align, width - _width(line))
            y += max(run.ascent for run in line)
            for run in line:
                parts += run.drawn(x, y)
                x += run.width
            y += max(run.descent for run in line)
        return "".join(parts), y

    def _words(self) -> list[list[Run]]:
        """Each with the space after it. A word may change its style midway."""
        words: list[list[Run]] = []
        for run in _trimmed(self.runs):
            for text in re.findall("[^ ]+ ?| ", run.text) or [""]:
                if not words or words[-1][-1].text.endswith(" "):
                    words.append([])
                words[-1].append(run._replace(text=text))
        return words


@define
class Block:
    """Paragraphs and blocks, one under another. A table's parts are rows, and theirs are cells."""

    style: Style
    background: Color | None = None
    width: int = 0
    """If it states one."""
    margin: int = 0
    """Above it and below it."""
    padding: int = 0
    """On every side of its contents."""
    valign: str = ""
    parts: list[Block | Paragraph] = Factory(list)

    def span(self) -> Span:
        least, liked = (width + 2 * self.padding for width in self._inner())
        return Span(*[max(self.width, least)] * 2) if self.width else Span(least, liked)

    def drawn(self, width: int) -> tuple[str, int]:
        """Its elements and its height."""
        body, height = self.contents(width)
        return _filled(Box(0, 0, width, height), self.background) + body, height

    def contents(self, width: int) -> tuple[str, int]:
        y, parts, room = self.padding, [], width - 2 * self.padding
        for part in self.parts:
            is_narrow = isinstance(part, Table) or (isinstance(part, Block) and part.width)
            own = min(part.span().liked, room) if is_narrow else room
            body, taken = part.drawn(own)
            margin = part.margin if isinstance(part, Block) else 0
            parts.append(_at(body, self.padding + _indent(self.style.align, room - own), y + margin))
            y += taken + 2 * margin
        return "".join(parts), y + self.padding

    def _inner(self) -> Span:
        return _widest([part.span() for part in self.parts])


@define
class Table(Block):
    spacing: int = 0
    """Round each cell."""
    cell_padding: int = 0

    def contents(self, width: int) -> tuple[str, int]:
        columns = self._columns()
        room = width - self.spacing * (len(columns) + 1)
        widths = [column.least for column in columns]
        wishes = [column.liked - column.least for column in columns]
        if room > sum(column.liked for column in columns):
            wishes = widths = [column.liked for column in columns]
        spare, total = room - sum(widths), max(sum(wishes), 1)
        widths = [one + spare * wish // total for one, wish in zip(widths, wishes, strict=True)]
        y, parts = self.spacing, list[str]()
        for row in self._rows():
            cells, x = list(zip(row, widths, strict=False)), self.spacing
            drawn = [cell.contents(across) for cell, across in cells]
            height = max((taken for _, taken in drawn), default=0)
            for (cell, across), (body, taken) in zip(cells, drawn, strict=True):
                drop = {"top": 0, "bottom": height - taken}.get(cell.valign, (height - taken) // 2)
                parts += _filled(Box(x, y, across, height), cell.background), _at(body, x, y + drop)
                x += across + self.spacing
            y += height + self.spacing
        return "".join(parts), y

    def _rows(self) -> list[list[Block]]:
        rows = (row for row in self.parts if isinstance(row, Block))
        return [[cell for cell in row.parts if isinstance(cell, Block)] for row in rows]

    def _columns(self) -> list[Span]:
        return [_widest([cell.span() for cell in cells if cell]) for cells in zip_longest(*self._rows())]

    def _inner(self) -> Span:
        columns = self._columns()
        gaps = self.spacing * (len(columns) + 1)
        return Span(gaps + sum(one.least for one in columns), gaps + sum(one.liked for one in columns))


def _widest(spans: Sequence[Span]) -> Span:
    return Span(max((one.least for one in spans), default=0), max((one.liked for one in spans), default=0))


def _width(runs: Sequence[Run]) -> int:
    return sum(run.width for run in runs)


def _trimmed(runs: Sequence[Run]) -> list[Run]:
    return [*runs[:-1], runs[-1]._replace(text=runs[-1].text.rstrip(" "))]


def _indent(align: str, spare: int) -> int:
    return max({"center": spare // 2, "right": spare}.get(align, 0), 0)


def _at(body: str, x: int, y: int) -> str:
    return group(body, x=x, y=y) if body and (x or y) else body


def _filled(box: Box, color: Color | None) -> str:
    return path(rectangle(box), **fill(color)) if color else ""
