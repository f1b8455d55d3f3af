"""Plain text in columns."""

from __future__ import annotations

import unicodedata
from collections.abc import Collection, Iterable


def width(text: str) -> int:
    """The columns that text takes in a terminal: two for a wide character, none for a combining mark."""
    if text.isascii():
        return len(text)
    marks = sum(unicodedata.category(char) in ("Mn", "Me", "Cf") for char in text)
    return len(text) - marks + sum(unicodedata.east_asian_width(char) in "WF" for char in text)


def table(rows: Iterable[Iterable[object]], right: Collection[int] = ()) -> str:
    """Rows of equal length, lined up. The columns numbered in `right` are flush right."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]

    def pad(column: int, cell: str) -> str:
        space = " " * (widths[column] - width(cell))
        return space + cell if column in right else cell + space

    return "\n".join("  ".join(pad(*cell) for cell in enumerate(row)).rstrip() for row in cells)
