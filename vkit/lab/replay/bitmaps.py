"""Images as a page holds them.

A browser makes a whole document of each SVG file, which for the hundreds of counters on a map takes seconds.
So where there are many small ones they become bitmaps, finer than the map so that they bear zooming.
"""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, Future

from vkit.scene import Image, Picture
from vkit.scene.elements import group

_MANY = 100
_LARGEST = 200  # pixels on a side of what counts as small, and of a bitmap
_FINENESS = 2
_COLOURS = 64
_SHEET = 1000  # pixels on a side of what is drawn at once: each drawing has to find its fonts anew


class PageImages:
    """Gathers a page's images. With an executor, bitmaps are drawn while the story goes on."""

    def __init__(self, executor: Executor | None) -> None:
        self._executor = executor
        self._all: dict[str, Image] = {}
        self._small: list[Image] = []
        self._drawing: list[Future[dict[str, Image]]] = []

    def add(self, images: Iterable[Image]) -> None:
        for image in images:
            if image.id not in self._all:
                self._all[image.id] = image
                if image.media_type == "image/svg+xml" and 0 < _side(image) <= _LARGEST:
                    self._small.append(image)
        if self._executor and len(self._small) >= _MANY:
            self._drawing.append(self._executor.submit(_bitmaps, self._small))
            self._small = []

    def to_json(self) -> dict[str, tuple[int, int, str]]:
        """Each image's size on the map and its data URL, by its id."""
        found = dict(self._all)
        if self._drawing or len(self._small) >= _MANY:
            found |= _bitmaps(self._small)
        for drawing in self._drawing:
            found |= drawing.result()
        return {id: (one.width, one.height, one.url()) for id, one in found.items()}


def _side(image: Image) -> int:
    return max(image.width, image.height) if image.width and image.height else 0


def _bitmaps(images: Sequence[Image]) -> dict[str, Image]:
    """Each image's bitmap, by the image's id. A sheet's cells fit its first image, which is its largest."""
    import PIL.Image

    found, images = {}, sorted(images, key=_side, reverse=True)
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
                found[one.id] = Image(one.width, one.height, "image/png", file.getvalue())
    return found
