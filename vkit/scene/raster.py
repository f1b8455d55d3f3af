"""SVG to PNG."""

from __future__ import annotations

from vkit.base import limits
from vkit.base.errors import InputError


def png(svg: str, width: int, height: int) -> bytes:
    """An SVG document of some size as a PNG file. Its text is set in the fonts of this computer."""
    if width * height > limits.PICTURE_PIXELS:
        raise InputError(
            f"a PNG of {width} by {height} pixels is past the limit of {limits.PICTURE_PIXELS:,} pixels."
            " Draw a part, draw it smaller, or write SVG"
        )
    from resvg_py import svg_to_bytes

    return bytes(svg_to_bytes(svg_string=svg))
