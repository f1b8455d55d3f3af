"""A game's components as a vector PDF, at true size."""

from __future__ import annotations

from typing import TYPE_CHECKING

from vkit.base.errors import InputError, unknown
from vkit.base.files import StrPath

if TYPE_CHECKING:
    from vkit.core.position import Position

__all__ = ["PAPERS", "InputError", "print_pdf"]

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
"""Each paper's width and height in millimetres."""


def print_pdf(position: Position, *, paper: str = "a4", font: StrPath | None = None) -> bytes:
    """What is needed to play a game on paper. `font` is a TrueType file, for names in other scripts."""
    from vkit.lab.printing.document import write
    from vkit.lab.printing.pages import arrange

    if paper.casefold() not in PAPERS:
        raise unknown("paper", paper, PAPERS)
    size = PAPERS[paper.casefold()]
    pages = arrange(position.game.art().components(position.setup), *size)
    return write(position.game.title, pages, size, font)
