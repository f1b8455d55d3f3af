"""SVG to PNG."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.scene import fonts

_ADVICE = "Draw a part, draw it smaller, or write SVG"
# Unless an SVG image is clipped, resvg lets it spill, and draws it on a canvas as large as the whole picture.
_SVG_IMAGE = ' preserveAspectRatio="none" href="data:image/svg+xml'
_OWN_BOUNDS = '<clipPath id="own-bounds" clipPathUnits="objectBoundingBox"><path d="M0 0H1V1H0Z"/></clipPath>'


def most_pixels(size: int) -> int:
    """The most pixels that some bytes may be unpacked to."""
    return limits.PICTURE_PIXELS if size > limits.MB else limits.SMALL_PICTURE_PIXELS


def png(svg: str, pixels: int, images: Mapping[str, int]) -> bytes:
    """An SVG document as a PNG file of so many pixels. `images` gives each image's pixels, by its id."""
    most = most_pixels(len(svg) * 3 // 4)
    if pixels > most:
        raise InputError(f"a PNG of {pixels:,} pixels is past the limit of {most:,}. {_ADVICE}")
    uses = Counter(re.findall('<use href="#(i[0-9a-f]+)"', svg))
    unpacked = sum(images.get(id, 0) * count for id, count in uses.items())
    if max(images.values(), default=0) > most or unpacked > limits.UNPACKED_PIXELS:
        raise InputError("the images of this picture are past the limit of pixels for a PNG. Write SVG")
    from resvg_py import svg_to_bytes

    svg = (
        svg.replace(_SVG_IMAGE, f' clip-path="url(#own-bounds)"{_SVG_IMAGE}').removesuffix("</svg>")
        + _OWN_BOUNDS
    )
    svg += "<text/></svg>"  # without a text in the document, those of its SVG images get no fonts

    try:
        return bytes(
            svg_to_bytes(
                svg,
                dpi=96,
                font_files=fonts.spare_files(),
                sans_serif_family=fonts.installed("sans-serif"),
                serif_family=fonts.installed("serif"),
                monospace_family=fonts.installed("monospace"),
            )
        )
    except ValueError as error:
        raise InputError(f"the picture cannot be drawn as PNG: {error}") from None
