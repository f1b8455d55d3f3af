"""How layers and labels change a piece's name. An expression is never evaluated, so it changes nothing."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from vkit.vassal.codec import decode
from vkit.vassal.grids.geometry import fill, format_parts
from vkit.vassal.logs.commands import integer


class Levels(NamedTuple):
    """A layer's names for its levels. With `follows`, a property chooses the level, counting from `first`."""

    names: list[str]
    follows: str | None = None
    first: int = 1

    def rename(self, name: str, state: str, properties: Mapping[str, str]) -> str:
        level = integer(state.partition(";")[0])
        if level > 0 and self.follows is not None:
            value = properties.get(self.follows.strip("{$} "))
            chosen = integer(value or "", self.first) - self.first + 1
            level = 0 if value is None else min(max(chosen, 1), len(self.names))
        if not 0 < level <= len(self.names) or not self.names[level - 1]:
            return name
        first, *rest = decode(self.names[level - 1], "+")
        return first if not rest else first + name if first else name + rest[0]


class Label(NamedTuple):
    """A text label, with the format of the name that it gives its piece."""

    format: str

    def rename(self, name: str, state: str, properties: Mapping[str, str]) -> str:
        label = _filled(state, properties)
        if not label or label.startswith("<html"):
            return name
        return _filled(self.format, {**properties, "pieceName": name, "label": label}) or name


def _filled(text: str, values: Mapping[str, str]) -> str:
    """A format's text, or nothing if that rests on more than these values."""
    known = all(token in values for token, named in format_parts(text) if named)
    return fill(text, values, "") if known else ""
