"""SVG elements, as text."""

from __future__ import annotations

import re
from html import escape

Value = str | float | None

_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def number(value: float) -> str:
    return f"{round(value, 3) + 0:.10g}"


def element(tag: str, body: str = "", /, **attributes: Value) -> str:
    """An element. Underscores in attributes' names become hyphens, and those that are None are left out."""
    written = "".join(
        f' {name.replace("_", "-")}="{escape(value) if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{body}</{tag}>" if body else f"<{tag}{written}/>"


def group(*parts: str, x: float = 0, y: float = 0, scale: float = 1, turn: float = 0) -> str:
    """Elements scaled and turned clockwise about the origin, which is then moved to a point."""
    transform = f"translate({number(x)} {number(y)})"
    transform += f" rotate({number(turn)})" if turn else ""
    transform += f" scale({number(scale)})" if scale != 1 else ""
    return element("g", "".join(parts), transform=transform)


def legible(text: str) -> str:
    """A text with a replacement character for each one that XML cannot hold."""
    return _NOT_XML.sub("\ufffd", text)
