"""Images as a page holds them.

A browser makes a whole document of each SVG file, which for the hundreds of counters on a map takes seconds.
So where there are many small ones they become bitmaps, finer than the map so that they bear zooming.
"""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence

from vkit.scene import Image, Picture
from vkit.scene.elements import group

_MANY = 100
_LARGEST = 200  # pixels on a side of what counts as small, and of a bitmap
_FINENESS = 2
_COLOURS = 128
_SHEET = 2000  # pixels on a side of what is drawn at once: each drawing has to find its fonts anew


def definitions(images: Sequence[Image]) -> dict[str, str]:
    """The SVG element of each image, by its id."""
    found = {image.id: image for image in images}
    small = [one for one in images if one.media_type == "image/svg+xml" and 0 < _side(one) <= _LARGEST]
    if len(small) >= _MANY:
        found.update(_bitmaps(sorted(small, key=_side, reverse=True)))
    return {id: image.definition().replace(image.id, id, 1) for id, image in found.items()}


def _side(image: Image) -> int:
    return max(image.width, image.height) if image.width and image.height else 0


def _bitmaps(images: Sequence[Image]) -> Iterator[tuple[str, Image]]:
    """The largest come first, and each sheet's cells fit its first."""
    import PIL.Image

    while images:
        cell = min(_side(images[0]) * _FINENESS, _LARGEST)
        across = _SHEET // cell
        batch, images = images[: across**2], images[across**2 :]
        cells = [
            (one, index % across * cell, index // across * cell, min(_FINENESS, cell / _side(one)))
            for index, one in enumerate(batch)
        ]
        body = "".join(group(one.use(), x=x, y=y, scale=scale) for one, x, y, scale in cells)
        drawn = Picture(across * cell, cells[-1][2] + cell, body, tuple(batch)).png()
        with PIL.Image.open(io.BytesIO(drawn)) as sheet:
            for one, x, y, scale in cells:
                part = sheet.crop((x, y, x + round(one.width * scale), y + round(one.height * scale)))
                part.quantize(_COLOURS).save(file := io.BytesIO(), "PNG")
                yield one.id, Image(one.width, one.height, "image/png", file.getvalue())
