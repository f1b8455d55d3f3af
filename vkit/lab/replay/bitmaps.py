"""Images as a page holds them.

A browser makes a whole document of each SVG file, which for the hundreds of counters on a map takes seconds.
So where there are many small ones they become bitmaps, finer than the map so that they bear zooming.

A module's boards and cards often come to more than an email may carry. Then the heavy ones become WebP.
"""

from __future__ import annotations

import io
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, Future

from vkit.scene import SVG, Image, Picture
from vkit.scene.elements import group

_MANY = 100
_LARGEST = 200  # pixels on a side of what counts as small, and of a bitmap
_FINENESS = 2
_COLOURS = 64
_SHEET = 1000  # pixels on a side of what is drawn at once: each drawing has to find its fonts anew
_MAILABLE = 10_000_000  # bytes of images, which a page and then an email each make a third larger
_HEAVY = 20_000  # bytes of one image
_WEBP_SIDE, _WEBP_PIXELS, _WEBP_QUALITY = 16_383, 40_000_000, 85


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
                if image.media_type == SVG and 0 < _side(image) <= _LARGEST:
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
        if sum(len(one.data) for one in found.values()) > _MAILABLE:
            found = {id: _lighter(one) for id, one in found.items()}
        return {id: (one.width, one.height, one.url()) for id, one in found.items()}


def _side(image: Image) -> int:
    return max(image.width, image.height) if image.width and image.height else 0


def _lighter(image: Image) -> Image:
    """A heavy bitmap as WebP, if that saves a quarter. One of a bit or less for each pixel is light."""
    import PIL.Image

    pixels = image.width * image.height
    fits = pixels <= _WEBP_PIXELS and _side(image) <= _WEBP_SIDE
    if image.media_type == SVG or not fits or len(image.data) < max(_HEAVY, pixels // 8):
        return image
    try:
        with PIL.Image.open(io.BytesIO(image.data)) as whole:
            if whole.mode.startswith("I"):  # Pillow would cut its 16 bits of grey off, not scale them
                return image
            profile = whole.info.get("icc_profile") if whole.mode.startswith("RGB") else None
            options = {"quality": _WEBP_QUALITY, "method": 2, "icc_profile": profile or b""}
            whole.convert("RGBA").save(file := io.BytesIO(), "WEBP", **options)
    except (OSError, ValueError, SyntaxError):  # a browser shows as much of a damaged file as there is
        return image
    data = file.getvalue()
    return (
        Image(image.width, image.height, "image/webp", data) if len(data) < len(image.data) * 0.75 else image
    )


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
