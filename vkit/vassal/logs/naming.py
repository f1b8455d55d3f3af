"""How layers and labels change a piece's name. An expression is never evaluated, so it changes nothing."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from vkit.vassal.codec import decode
from vkit.vassal.grids.geometry import fill, format_parts
from vkit.vassal.logs.commands import integer


class Levels(NamedTuple):
    """A layer's levels. With `follows`, a property chooses the level, counting from `first`."""

    names: list[str]
    images: str = ""
    follows: str | None = None
    first: int = 1

    def rename(self, name: str, state: str, properties: Mapping[str, str]) -> str:
        level = self._level(state, properties, len(self.names)) or 0
        if not 0 < level <= len(self.names) or not self.names[level - 1]:
            return name
        first, *rest = decode(self.names[level - 1], "+")
        return first if not rest else first + name if first else name + rest[0]

    def image(self, state: str, properties: Mapping[str, str]) -> str:
        """The image that it shows or, if an expression chooses, its first."""
        images = decode(self.images, ",")
        level = self._level(state, properties, len(images))
        return images[0] if level is None else images[level - 1] if 0 < level <= len(images) else ""

    def _level(self, state: str, properties: Mapping[str, str], count: int) -> int | None:
        """From 1 while the layer is on. None if it rests on something other than the piece."""
        level = integer(state.partition(";")[0])
        if level <= 0 or self.follows is None:
            return level
        value = properties.get(self.follows.strip("{$} "))
        return None if value is None else min(max(integer(value, self.first) - self.first + 1, 1), count)


class Label(NamedTuple):
    """A text label, with the format of the name that it gives its piece."""

    format: str

    def rename(self, name: str, state: str, properties: Mapping[str, str]) -> str:
        label = filled(state, properties)
        if not label or label.startswith("<html"):
            return name
        return filled(self.format, {**properties, "pieceName": name, "label": label}) or name


def filled(text: str, values: Mapping[str, str]) -> str:
    """A format's text, or nothing if that rests on more than these values."""
    known = all(token in values for token, named in format_parts(text) if named)
    return fill(text, values, "") if known else ""
