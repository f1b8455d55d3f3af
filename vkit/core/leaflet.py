"""A column of headings, paragraphs and tables, such as a play aid."""

from __future__ import annotations

from collections.abc import Sequence

from vkit.core import svg
from vkit.core.pictures import Picture

_MARGIN, _SIZE, _LEADING = 20, 13, 17


class Leaflet:
    """Grows as parts are added. `ink`, `accent` and `tint` colour its text, headings and stripes."""

    def __init__(self, title: str, width: int, ink: str, accent: str, tint: str) -> None:
        self.width, self.ink, self.accent, self.tint = width, ink, accent, tint
        self.parts = [
            svg.text(_MARGIN, 38, title, 22, ink, anchor="start", bold=True, fit=width - 2 * _MARGIN)
        ]
        self.y = 44

    def heading(self, words: str) -> None:
        self.y += 32
        self.parts += [
            svg.text(_MARGIN, self.y - 8, words, 15, self.accent, anchor="start", bold=True),
            svg.rect(_MARGIN, self.y - 3, self.width - 2 * _MARGIN, 1.5, self.accent),
        ]

    def paragraph(self, words: str) -> None:
        for row in svg.wrap(words, _SIZE, self.width - 2 * _MARGIN):
            self.y += _LEADING
            self.parts.append(svg.text(_MARGIN, self.y - 2, row, _SIZE, self.ink, anchor="start"))
        self.y += 4

    def table(
        self, shares: Sequence[float], rows: Sequence[Sequence[str | Picture]], head: bool = True
    ) -> None:
        """Rows of text and pictures, in columns that share the width. The first column is in bold."""
        unit = (self.width - 2 * _MARGIN) / sum(shares)
        for index, row in enumerate(rows):
            cells, height, x = [], 0, float(_MARGIN)
            for column, (share, cell) in enumerate(zip(shares, row, strict=True)):
                room = share * unit - 10
                if isinstance(cell, Picture):
                    cells.append(svg.group(cell.body, x=x + 5, y=self.y + 2))
                    height = max(height, cell.height)
                else:
                    bold = column == 0 or (head and index == 0)
                    wrapped = svg.wrap(cell, _SIZE, room)
                    for number, words in enumerate(wrapped, 1):
                        y = self.y + number * _LEADING - 2
                        cells.append(
                            svg.text(x + 5, y, words, _SIZE, self.ink, anchor="start", bold=bold, fit=room)
                        )
                    height = max(height, len(wrapped) * _LEADING)
                x += share * unit
            if index % 2 == head:
                self.parts.append(svg.rect(_MARGIN, self.y, self.width - 2 * _MARGIN, height + 4, self.tint))
            self.parts += cells
            self.y += height + 4
        self.y += 4

    def picture(self) -> Picture:
        height = self.y + _MARGIN - self.y % 2
        paper = svg.rect(1, 1, self.width - 2, height - 2, "#ffffff", rx=8, stroke=self.accent, line=2)
        return Picture(self.width, height, paper + "".join(self.parts))
