"""A module's images, checked and made fit for any viewer. Nothing outside the module is ever read."""

from __future__ import annotations

import io
import re
import warnings
from base64 import b64decode, b64encode
from collections.abc import Mapping
from posixpath import dirname, join, normpath
from typing import TYPE_CHECKING
from urllib.parse import unquote, unquote_to_bytes

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.scene import Image
from vkit.scene.elements import element
from vkit.scene.raster import most_pixels
from vkit.vassal.archive import Content, chunks_of
from vkit.vassal.drawing.omissions import Omissions
from vkit.vassal.entries import image_entry
from vkit.vassal.grids import image_size

if TYPE_CHECKING:
    from lxml.etree import _Element

SVG = "image/svg+xml"
_NAMESPACE = "http://www.w3.org/2000/svg"
_AS_THEY_ARE = {"PNG": "image/png", "JPEG": "image/jpeg", "GIF": "image/gif", "WEBP": "image/webp"}
_FORMATS = (*_AS_THEY_ARE, "BMP", "TIFF")
_ACTIVE = {"script", "foreignObject", "animate", "animateColor", "animateMotion", "animateTransform", "set"}
_OUTSIDE_STYLE = re.compile(r"""@import[^;]*;?|url\((?!\s*["']?#)[^)]*\)""", re.IGNORECASE)
_FAMILY = re.compile(r"(font-family\s*:[^;}]*)")
_EXIF_ORIENTATION = 274
_DEEPEST_LINK = 2


class _UnfitError(Exception):
    """An image is not drawn. The message is the cause, as `Omissions` wants it."""


_DAMAGED = "Images that are damaged or in no known format"
_TOO_LARGE = "Images past the limits of size"


class Images:
    """Reads each image of a module once, when it is first drawn."""

    def __init__(self, files: Mapping[str, Content], omissions: Omissions) -> None:
        self._files, self._omissions = files, omissions
        self._read: dict[str, Image | None] = {}
        self._room = limits.DRAWN_IMAGE_BYTES

    def get(self, name: str) -> Image | None:
        """The image of a name, as pieces and boards give it. None if there is none to draw."""
        if name not in self._read:
            try:
                self._read[name] = self._named(name) if name.strip() else None
            except _UnfitError as cause:
                self._omissions.add(str(cause), name)
                self._read[name] = None
        return self._read[name]

    def _named(self, name: str) -> Image:
        entry = image_entry(self._files, name)
        if entry is not None:
            return self._image(self._bytes(entry), entry, 0)
        if name.rpartition("/")[2] in ("moved.gif", "moved"):
            return _moved_mark()
        raise _UnfitError("Images that the module lacks")

    def _bytes(self, entry: str) -> bytes:
        data = bytearray()
        try:
            for chunk in chunks_of(self._files[entry]):
                data += chunk
                if len(data) > min(limits.IMAGE_BYTES, self._room):
                    raise _UnfitError(_TOO_LARGE)
        except InputError:
            raise _UnfitError(_DAMAGED) from None
        self._room -= len(data)
        return bytes(data)

    def _image(self, data: bytes, entry: str, depth: int) -> Image:
        is_svg = re.match(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<", data)
        return self._drawing(data, entry, depth) if is_svg else _bitmap(data)

    def _drawing(self, data: bytes, entry: str, depth: int) -> Image:
        """An SVG file written anew, with no script and no link."""
        from lxml import etree

        if len(data) > limits.SVG_BYTES or data.count(b"<") > 2 * limits.SVG_ELEMENTS:
            raise _UnfitError(_TOO_LARGE)
        parser = etree.XMLParser(
            resolve_entities="internal",  # type: ignore[arg-type]
            no_network=True,
            remove_comments=True,
            remove_pis=True,
            huge_tree=True,
        )
        try:
            root = etree.fromstring(data, parser)
        except etree.XMLSyntaxError:
            raise _UnfitError(_DAMAGED) from None
        _check_extent(root)
        for node in list(root.iter(etree.Element)):
            self._clean(node, entry, depth)
        root.attrib.update({"font-family": root.get("font-family", "sans-serif")})
        root.attrib.update({"font-size": root.get("font-size", "12")})
        size = image_size(etree.tostring(etree.Element("svg", _attributes(root))))
        if size is None or _local(root.tag) != "svg":
            raise _UnfitError(_DAMAGED)
        if root.tag == "svg":
            root.set("xmlns", _NAMESPACE)
        root.attrib.update({"width": str(size[0]), "height": str(size[1])})
        return Image(*size, SVG, etree.tostring(root, encoding="utf-8"))

    def _clean(self, node: _Element, entry: str, depth: int) -> None:
        tag = _local(node.tag)
        if tag in _ACTIVE:
            node.clear()
            node.tag = f"{{{_NAMESPACE}}}desc"
        if tag == "style" and node.text:
            node.text = _style(node.text)
        for name, value in _attributes(node).items():
            local = _local(name)
            if local.startswith("on") or local == "base":
                del node.attrib[name]
            elif local != "href":
                node.set(name, f"{value},sans-serif" if local == "font-family" else _style(value))
            elif not value.startswith("#") or tag == "image":
                del node.attrib[name]
                if tag in ("image", "feImage") and (inner := self._linked(value.strip(), entry, depth)):
                    node.set(name, f"data:{inner.media_type};base64,{b64encode(inner.data).decode()}")
                elif tag != "a":
                    self._omissions.add("What these images link to", entry.removeprefix("images/"))

    def _linked(self, link: str, entry: str, depth: int) -> Image | None:
        """The image that a link holds, or the module's own image that it names."""
        target = normpath(join(dirname(entry), unquote(link))).lstrip("/")
        try:
            if depth >= _DEEPEST_LINK:
                return None
            if link.startswith("data:"):
                kind, _, text = link.partition(",")
                data = b64decode(unquote(text) + "==") if kind.endswith("base64") else unquote_to_bytes(text)
                return _within_reach(self._image(data, entry, depth + 1))
            if target.startswith("images/") and target in self._files:
                return _within_reach(self._image(self._bytes(target), target, depth + 1))
        except (_UnfitError, ValueError):
            pass
        return None


def _attributes(node: _Element) -> dict[str, str]:
    return {str(name): str(value) for name, value in node.items()}


def _local(name: object) -> str:
    return str(name).rpartition("}")[2]


def _style(text: str) -> str:
    """A style with no link, whose fonts fall back on sans-serif as Vassal's do."""
    return _FAMILY.sub(r"\1,sans-serif", _OUTSIDE_STYLE.sub("", text))


def _check_extent(root: _Element) -> None:
    """Refuse an SVG that is too deep, or has too many elements once each `use` stands for what it names."""
    by_id = {node.get("id"): node for node in root.iter("{*}*") if node.get("id")}
    counted: dict[_Element, int] = {}

    def count(node: _Element, depth: int) -> int:
        if depth > limits.XML_NESTING:
            raise _UnfitError(_TOO_LARGE)
        if node not in counted:
            counted[node] = 0
            links = (value[1:] for name, value in node.items() if _local(name) == "href")
            used = [by_id[id] for id in links if id in by_id] if _local(node.tag) == "use" else []
            counted[node] = 1 + sum(count(inner, depth + 1) for inner in (*node, *used))
        return counted[node]

    if count(root, 0) > limits.SVG_ELEMENTS:
        raise _UnfitError(_TOO_LARGE)


def _within_reach(image: Image) -> Image:
    """An image that may be unpacked whatever else the picture holds."""
    if image.width * image.height > most_pixels(len(image.data)):
        raise _UnfitError(_TOO_LARGE)
    return image


def _bitmap(data: bytes) -> Image:
    """A bitmap as it is, or as PNG if a viewer would show it otherwise than Vassal does."""
    import PIL.Image

    width, height = image_size(data) or (0, 0)
    if width * height > limits.PICTURE_PIXELS:
        raise _UnfitError(_TOO_LARGE)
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
            file.convert("RGBA").save(copy := io.BytesIO(), "PNG")
            return Image(*file.size, "image/png", copy.getvalue())
    except PIL.Image.DecompressionBombError:
        raise _UnfitError(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, TypeError):
        raise _UnfitError(_DAMAGED) from None


def _moved_mark() -> Image:
    """Stands for the mark that comes with Vassal: a black tab of the same size, with the same word."""
    strokes = (
        "M2.5 10V5l2 3 2-3v5M2.5 14.5a2 2.2 0 1 0 4 0a2 2.2 0 1 0-4 0M2.5 19l2 5 2-5"
        "M6.5 26.5h-4v4h4m-4-2h3M2.5 33.5v4h2a2 2 0 0 0 0-4z"
    )
    body = element("path", d="M0 2h4a5 5 0 0 1 5 5v34a5 5 0 0 1-5 5H0z")
    body += element("path", d=strokes, fill="none", stroke="#fff", transform="translate(0 2)")
    return Image(9, 48, SVG, element("svg", body, xmlns=_NAMESPACE, width=9, height=48).encode())
