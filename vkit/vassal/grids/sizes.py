"""The size of an image, from its header."""

from __future__ import annotations

import re
import struct

from vkit.vassal.grids.geometry import Size, nearest

_SVG_TAG = re.compile(rb"<(?:\w{1,20}:)?svg\b[^>]{0,20000}")
_SVG_LENGTH = rb"""\s%s\s*=\s*["']\s*([0-9]{1,9}(?:\.[0-9]*)?)\s*([a-z%%]*)\s*["']"""
_SVG_VIEW = re.compile(rb"""\sviewBox\s*=\s*["']([^"']*)""")
_PIXELS = {
    b"%": 0.01,
    b"": 1,
    b"px": 1,
    b"pt": 96 / 72,
    b"pc": 16,
    b"in": 96,
    b"cm": 96 / 2.54,
    b"mm": 96 / 25.4,
}
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def image_size(data: bytes) -> Size | None:
    """The width and height of a PNG, GIF, JPEG, BMP, WebP or SVG image. Its first megabyte is enough."""
    try:
        width, height = _size(data)
    except (struct.error, ValueError, IndexError, KeyError, OverflowError):
        return None
    return (width, height) if width > 0 and height > 0 else None


def _size(data: bytes) -> tuple[int, ...]:
    if data.startswith(b"\x89PNG"):
        return struct.unpack_from(">II", data, 16)
    if data.startswith(b"GIF8"):
        return struct.unpack_from("<HH", data, 6)
    if data.startswith(b"BM"):
        return tuple(map(abs, struct.unpack_from("<ii", data, 18)))
    if data.startswith(b"\xff\xd8"):
        at = 2
        while data[at + 1] not in _JPEG_FRAMES:
            at += 1 if data[at + 1] == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4])
        return struct.unpack_from(">HH", data, at + 5)[::-1]
    if data.startswith(b"WEBPVP8X", 8):
        return tuple(int.from_bytes(data[at : at + 3], "little") + 1 for at in (24, 27))
    if data.startswith(b"WEBPVP8L", 8):
        bits = int.from_bytes(data[21:25], "little")
        return bits % 2**14 + 1, (bits >> 14) % 2**14 + 1
    if data.startswith(b"WEBPVP8 ", 8):
        return tuple(value % 2**14 for value in struct.unpack_from("<HH", data, 26))
    return _svg_size(_SVG_TAG.findall(data, 0, 200_000)[0])


def _svg_size(tag: bytes) -> Size:
    """A side that is missing, or a percentage, comes from the view box. With none, it is square."""
    found = [re.search(_SVG_LENGTH % name, tag) for name in (b"width", b"height")]
    sides = [float(match[1]) * _PIXELS[match[2]] if match else 0 for match in found]
    if view := _SVG_VIEW.search(tag):
        box = map(float, view[1].replace(b",", b" ").split()[2:])
        sides = [
            whole if not match else side * whole if match[2] == b"%" else side
            for match, side, whole in zip(found, sides, box, strict=True)
        ]
    return nearest(sides[0] or sides[1]), nearest(sides[1] or sides[0])
