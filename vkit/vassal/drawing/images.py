"""A module's images, checked and made fit for any viewer. Nothing outside the module is ever read."""

from __future__ import annotations

import io
import re
import warnings
from base64 import b64decode
from collections.abc import Mapping
from posixpath import dirname, join, normpath
from urllib.parse import unquote, unquote_to_bytes

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.scene import SVG, Image
from vkit.scene.elements import element
from vkit.scene.raster import most_pixels
from vkit.vassal.archive import Content, chunks_of
from vkit.vassal.drawing.omissions import DAMAGED, TOO_LARGE, Omissions, UnfitError
from vkit.vassal.drawing.svgs import NAMESPACE, Drawing
from vkit.vassal.entries import image_entry
from vkit.vassal.grids import image_size
from vkit.vassal.module import IMAGES

_AS_THEY_ARE = {"PNG": "image/png", "JPEG": "image/jpeg", "WEBP": "image/webp"}
_FORMATS = (*_AS_THEY_ARE, "GIF", "BMP", "TIFF")  # resvg leaves out, in silence, some GIFs that Java shows
_EXIF_ORIENTATION = 274
_DEEPEST_LINK = 2
_ELEMENT_BYTES = 1000  # the memory that an element takes while a PNG is drawn


class Images:
    """Reads each image of a module once, when it is first drawn."""

    def __init__(self, files: Mapping[str, Content], omissions: Omissions) -> None:
        self._files, self._omissions = files, omissions
        self._read: dict[str, Image | None] = {}
        self._libraries: dict[str, Drawing | None] = {}
        self._room = limits.DRAWN_IMAGE_BYTES

    def get(self, name: str) -> Image | None:
        """The image of a name, as pieces and boards give it. None if there is none to draw."""
        if name not in self._read:
            try:
                self._read[name] = self._named(name) if name.strip() else None
            except UnfitError as cause:
                self._omissions.add(str(cause), name)
                self._read[name] = None
        return self._read[name]

    def _named(self, name: str) -> Image:
        entry = image_entry(self._files, name)
        if entry is not None:
            return self._image(self._bytes(entry), entry, 0)
        if name.rpartition("/")[2] in ("moved.gif", "moved"):
            return _moved_mark()
        raise UnfitError("Images that the module lacks")

    def _bytes(self, entry: str) -> bytes:
        data = bytearray()
        try:
            for chunk in chunks_of(self._files[entry]):
                data += chunk
                if len(data) > min(limits.IMAGE_BYTES, self._room):
                    raise UnfitError(TOO_LARGE)
        except InputError:
            raise UnfitError(DAMAGED) from None
        self._spend(len(data))
        return bytes(data)

    def _image(self, data: bytes, entry: str, depth: int) -> Image:
        if not re.match(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<", data):
            return _bitmap(data)
        drawing = self._drawing(data, entry, depth)
        self._spend(drawing.repeats() * _ELEMENT_BYTES)
        return drawing.image()

    def _drawing(self, data: bytes, entry: str, depth: int, prefix: str = "") -> Drawing:
        """An SVG file that holds what it links to within the module, and no other link."""
        drawing = Drawing(data, prefix)
        if drawing.costly:
            self._omissions.add("Filters past the limit of work, in these images", entry.removeprefix(IMAGES))
        for link in drawing.links:
            file, _, id = link.target.partition("#")
            target = normpath(join(dirname(entry), unquote(file))).lstrip("/")
            is_own = target.startswith(IMAGES) and target in self._files
            try:
                if depth >= _DEEPEST_LINK or not (is_own or (link.is_image and file.startswith("data:"))):
                    raise UnfitError
                if not link.is_image:
                    self._spend(drawing.borrow(link, self._library(target, depth), id))
                    continue
                held = self._bytes(target) if is_own else _unpacked(link.target)
                link.embed(_within_reach(self._image(held, target if is_own else entry, depth + 1)))
            except UnfitError:
                self._omissions.add("What these images link to", entry.removeprefix(IMAGES))
        return drawing

    def _library(self, entry: str, depth: int) -> Drawing:
        """An SVG file whose elements others use."""
        if entry not in self._libraries:
            self._libraries[entry] = None
            prefix = f"used{len(self._libraries)}-"
            self._libraries[entry] = self._drawing(self._bytes(entry), entry, depth + 1, prefix)
        if (library := self._libraries[entry]) is None:
            raise UnfitError
        return library

    def _spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise UnfitError(TOO_LARGE)


def _unpacked(link: str) -> bytes:
    """The file in a `data:` link."""
    kind, _, text = link.partition(",")
    try:
        return b64decode(unquote(text) + "==") if kind.endswith("base64") else unquote_to_bytes(text)
    except ValueError:
        raise UnfitError(DAMAGED) from None


def _within_reach(image: Image) -> Image:
    """An image that may be unpacked whatever else the picture holds."""
    if image.width * image.height > most_pixels(len(image.data)):
        raise UnfitError(TOO_LARGE)
    return image


def _bitmap(data: bytes) -> Image:
    """A bitmap as it is, or as PNG if a viewer would show it otherwise than Vassal does."""
    import PIL.Image

    width, height = image_size(data) or (0, 0)
    if width * height > limits.PICTURE_PIXELS:
        raise UnfitError(TOO_LARGE)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            PIL.Image.open(io.BytesIO(data), "r", _FORMATS) as file,
        ):
            image = Image(*file.size, _AS_THEY_ARE.get(file.format or "", ""), data)
            turned = file.format == "JPEG" and file.getexif().get(_EXIF_ORIENTATION, 1) != 1
            if image.media_type and not (
                turned or file.mode == "CMYK" or getattr(file, "is_animated", False)
            ):
                file.verify()
                return image
            _within_reach(image)
            (file if file.mode == "P" else file.convert("RGBA")).save(copy := io.BytesIO(), "PNG")
            return Image(*file.size, "image/png", copy.getvalue())
    except PIL.Image.DecompressionBombError:
        raise UnfitError(TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, TypeError):
        raise UnfitError(DAMAGED) from None


def _moved_mark() -> Image:
    """Stands for the mark that comes with Vassal: a black tab of the same size, with the same word."""
    strokes = (
        "M2.5 10V5l2 3 2-3v5M2.5 14.5a2 2.2 0 1 0 4 0a2 2.2 0 1 0-4 0M2.5 19l2 5 2-5"
        "M6.5 26.5h-4v4h4m-4-2h3M2.5 33.5v4h2a2 2 0 0 0 0-4z"
    )
    body = element("path", d="M0 2h4a5 5 0 0 1 5 5v34a5 5 0 0 1-5 5H0z")
    body += element("path", d=strokes, fill="none", stroke="#fff", transform="translate(0 2)")
    return Image(9, 48, SVG, element("svg", body, xmlns=NAMESPACE, width=9, height=48).encode())
