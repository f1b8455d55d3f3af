"""The geometry of a module's maps, worked out from its components."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress

from vkit.base.errors import InputError
from vkit.vassal import components as c
from vkit.vassal import grids
from vkit.vassal.archive import Content, chunks_of
from vkit.vassal.module import IMAGES
from vkit.vassal.xmlfile import Element


def geometry_of(maps: Iterable[c.Map], files: Mapping[str, Content]) -> dict[c.Map, grids.Map]:
    """The boards and grids of each map. One whose boards cannot be written is left out."""

    def size_of(image: str) -> tuple[int, int] | None:
        content = files.get(IMAGES + image, files.get(f"{IMAGES}{image}.gif", b""))
        return grids.image_size(next(chunks_of(content), b""))

    found = {}
    for one in maps:
        with suppress(InputError):
            pickers = [child.to_element() for child in one.children if isinstance(child, c.BoardPicker)]
            sizes = {"edgeWidth": str(one.padding_x), "edgeHeight": str(one.padding_y)}
            found[one] = grids.Map(
                Element(one.tag, {"mapName": one.name, **sizes}, children=pickers), size_of
            )
    named = {one.name: geometry for one, geometry in reversed(found.items())}
    for one, geometry in found.items():
        if isinstance(one, c.PrivateMap) and one.same_boards_as and one.same_boards_as in named:
            geometry.boards = named[one.same_boards_as].boards
    return found
