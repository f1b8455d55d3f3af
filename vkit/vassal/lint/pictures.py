"""Finds images that Vassal cannot draw. It is stricter about SVG than a browser is."""

from __future__ import annotations

import io
import re
import struct
import warnings
from collections.abc import Collection, Iterator
from posixpath import dirname, join, normpath
from typing import NamedTuple
from urllib.parse import unquote
from xml.parsers import expat

from vkit.base import limits
from vkit.base.errors import InputError, excerpt
from vkit.vassal.archive import Content, bytes_of, chunks_of
from vkit.vassal.entries import image_entry
from vkit.vassal.fields import Role
from vkit.vassal.grids import image_size
from vkit.vassal.lint.files import images_in_html
from vkit.vassal.lint.findings import Sighting
from vkit.vassal.lint.index import Index
from vkit.vassal.lint.spelling import Allowance

_BITMAPS = (b"\x89PNG", b"GIF8", b"\xff\xd8", b"BM", b"II*\0", b"MM\0*")
_FORMATS = ("PNG", "GIF", "JPEG", "BMP", "TIFF")
_DECODED_PIXELS = 40_000_000  # of a larger image, only the start and the end are looked at
_VAST_PIXELS = 250_000_000  # a gigabyte, once Vassal has read it
_ELEMENTS = frozenset(
    """a altGlyph altGlyphDef altGlyphItem animate animateColor animateMotion animateTransform circle
    clipPath color-profile cursor definition-src defs desc ellipse feBlend feColorMatrix
    feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap feDistantLight
    feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge feMergeNode feMorphology
    feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence filter font font-face
    font-face-format font-face-name font-face-src font-face-uri foreignObject g glyph glyphRef hkern
    image line linearGradient marker mask metadata missing-glyph mpath path pattern polygon polyline
    radialGradient rect script set stop style svg switch symbol text textPath title tref tspan use view
    vkern
    """.split()  # noqa: SIM905
)
"""Those of SVG 1.1. Vassal refuses a picture that has any other, even where it is not drawn."""
_NAMESPACE = "http://www.w3.org/2000/svg"
_COLOURS = """aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet
    brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue
    darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange
    darkorchid darkred darksalmon darkseagreen darkslateblue darkslategray darkslategrey darkturquoise
    darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia
    gainsboro ghostwhite gold goldenrod gray green greenyellow grey honeydew hotpink indianred indigo ivory
    khaki lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan lightgoldenrodyellow
    lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen lightskyblue lightslategray
    lightslategrey lightsteelblue lightyellow lime limegreen linen magenta maroon mediumaquamarine mediumblue
    mediumorchid mediumpurple mediumseagreen mediumslateblue mediumspringgreen mediumturquoise mediumvioletred
    midnightblue mintcream mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid
    palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum powderblue purple
    red rosybrown royalblue saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue slateblue
    slategray slategrey snow springgreen steelblue tan teal thistle tomato turquoise violet wheat white
    whitesmoke yellow yellowgreen""".split()  # noqa: SIM905
_DESKTOP_COLOURS = r"(in)?active\w+|appworkspace|background|(button|info|menu|threed|window|highlight)\w*"
_PAINT = re.compile(
    rf"(#(?:[0-9a-f]{{3}}){{1,2}}|none|inherit|currentcolor|{'|'.join(_COLOURS)}|{_DESKTOP_COLOURS}"
    r"|captiontext|graytext|scrollbar)(\s*[!/].*|\s+[a-z-]+\(.*)?|(url|rgb)\(.*",
    re.IGNORECASE | re.DOTALL,
)
_NEWER_PAINT = re.compile(r"(?i)#(?:[0-9a-f]{4}){1,2}|transparent|context-\w+|rebeccapurple|[a-z-]+\(.*")
_PAINTED = ("fill", "stroke", "stop-color")
_STYLED = re.compile(rf"(?:^|;)\s*({'|'.join(_PAINTED)})\s*:([^;]+)")
_DRAWN_IF_USED = {"defs", "symbol", "marker", "pattern", "clipPath", "mask", "switch", "metadata"}


class _Flaw(NamedTuple):
    cause: str
    fix: str
    subject: str | None = None
    """The value at fault, if many images may share it."""
    harmless: bool = False
    choices: Collection[str] = ()


def broken_images(index: Index) -> Iterator[Sighting]:
    flaws: dict[str, _Flaw | None] = {}
    pixels = Allowance(limits.LINTED_PIXELS)
    for name, place in (*((use.value, use.place) for use in index.uses[Role.IMAGE]), *images_in_html(index)):
        entry = image_entry(index.files, name)
        if entry and entry not in flaws:
            flaws[entry] = _flaw_of(entry, index, pixels)
        if entry and (flaw := flaws[entry]):
            message = f"the image {excerpt(name, 100)} {flaw.cause}"
            subject = name if flaw.subject is None else flaw.subject[:100]
            yield Sighting("bad-image", subject, message, flaw.fix, place, flaw.harmless, flaw.choices)


def _flaw_of(entry: str, index: Index, pixels: Allowance) -> _Flaw | None:
    content = index.files[entry]
    try:
        head = next(chunks_of(content), b"")
        if head.startswith(b"version https://git-lfs"):
            return _Flaw("is only Git LFS's pointer to the picture", "Fetch it with `git lfs pull`.")
        width, height = image_size(head) or (0, 0)
        if entry.endswith(".svg"):
            return _SvgReader(entry, index.files if index.module else None).flaw(content) or _vast(
                width, height
            )
        if head.startswith(_BITMAPS):
            small = width * height <= _DECODED_PIXELS
            pixels.left -= width * height if small else 0
            return _vast(width, height) or _damage(content, whole=small and pixels.left > 0)
    except InputError as error:
        return _Flaw(f"cannot be read: {error.cause}", "Add the image again.")
    if b"<svg" in head[:4096]:
        return _Flaw("is SVG, which Vassal tells only by the ending .svg", "Rename it, in small letters.")
    cause = "is in no format that Vassal reads" if head else "is empty"
    return _Flaw(cause, "Save it as PNG, JPEG or GIF.", harmless=index.has_classes)  # which may read more


def _vast(width: int, height: int) -> _Flaw | None:
    cause = f"is {width:,} by {height:,} pixels, which may be too large for Vassal to open"
    return (
        _Flaw(cause, "Scale it down, or cut it into boards.", harmless=True)
        if width * height > _VAST_PIXELS
        else None
    )


def _damage(content: Content, *, whole: bool) -> _Flaw | None:
    """Vassal minds no checksum, and shows as much of a JPEG as there is."""
    from PIL import Image, UnidentifiedImageError

    data = bytes_of(content)
    cause, harmless = "is cut short or damaged", False
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            harmless = image.format == "JPEG"
            if whole:
                image.load()
            elif image.format == "PNG" and b"IEND" not in data[-4096:]:
                return _Flaw(cause, "Add the image again.")
    except Image.DecompressionBombError:
        return None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error) as error:
        harmless |= (
            isinstance(error, UnidentifiedImageError)
            and image_size(data) is not None
            and b"IEND" in data[-4096:]
        )
        return _Flaw(cause, "Add the image again.", harmless=harmless)
    return None


class _DoneError(Exception):
    """Ends the reading: at a sure flaw, or where going on would take entities or too much memory."""


class _SvgReader:
    """Streams an SVG picture for its worst flaw."""

    def __init__(self, entry: str, files: Collection[str] | None) -> None:
        self._entry, self._files = entry, files
        self._has_doctype = False
        self._certain: list[bool] = []  # for each open element, whether Vassal is sure to draw it
        self._strict: list[bool] = []  # and whether it is SVG 1.1
        self._worst: _Flaw | None = None

    def flaw(self, content: Content) -> _Flaw | None:
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda tag: (self._certain.pop(), self._strict.pop())
        try:
            for chunk in chunks_of(content):
                parser.Parse(chunk)
            parser.Parse(b"", True)
        except expat.ExpatError as error:
            return _Flaw(f"is not well-formed SVG: {error}", "Correct it, or save it again as SVG.")
        except InputError:
            raise
        except (_DoneError, LookupError, ValueError):  # or an encoding that expat lacks
            pass
        return self._worst

    def _doctype(self, name: str, system: str | None, public: str | None, has_subset: bool) -> None:
        if has_subset:
            raise _DoneError
        self._has_doctype = True

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        style = attributes.get("style", "")
        hidden = attributes.get("display") == "none" or "display:none" in style.replace(" ", "")
        flaws = [] if self._certain or ":" in tag else [*self._root_flaws(attributes)]
        certain = all(self._certain[-1:]) and not (hidden or tag in _DRAWN_IF_USED)
        self._certain.append(certain and ":" not in tag)
        strict = attributes["xmlns"] == _NAMESPACE if "xmlns" in attributes else any(self._strict[-1:])
        self._strict.append(strict and attributes.get("version") != "1.2")
        if self._strict[-1] and ":" not in tag and tag not in _ELEMENTS:
            fix = "Remove it. In Inkscape, Text > Convert to Text mends a flowRoot."
            self._worst = _Flaw(
                f"has a <{tag[:40]}>, which SVG 1.1 lacks, so Vassal cannot read it", fix, tag
            )
            raise _DoneError
        if ":" not in tag:
            paints = {name: attributes[name] for name in _PAINTED if name in attributes}
            for name, paint in (*paints.items(), *_STYLED.findall(style)):
                if not _PAINT.fullmatch(paint.strip()):
                    flaws.append(_paint_flaw(name, paint.strip()))
            if tag in ("image", "use"):
                flaws += self._link_flaws(tag, attributes)
        for flaw in flaws:
            harmless = flaw.harmless or not certain
            if self._worst is None or not harmless:
                self._worst = flaw._replace(harmless=harmless)
            if not harmless:
                raise _DoneError
        if len(self._certain) > limits.XML_NESTING:
            raise _DoneError

    def _root_flaws(self, attributes: dict[str, str]) -> Iterator[_Flaw]:
        if attributes.get("xmlns") != _NAMESPACE and not self._has_doctype:
            yield _Flaw("lacks SVG's namespace", f'Start it with <svg xmlns="{_NAMESPACE}" …>.')
        if attributes.keys().isdisjoint(("width", "height", "viewBox")):
            yield _Flaw(
                "has no size, so it is not shown", "Give its <svg> a width and a height.", harmless=True
            )

    def _link_flaws(self, tag: str, attributes: dict[str, str]) -> Iterator[_Flaw]:
        link = next((value for name, value in attributes.items() if name.endswith(":href")), None)
        if link is None and "href" in attributes:
            fix = 'Write xlink:href, and xmlns:xlink="http://www.w3.org/1999/xlink" in the <svg>.'
            yield _Flaw(f"has a <{tag} href>, which is newer than SVG 1.1, so nothing is drawn", fix, "href")
        elif link and tag == "image" and ":" not in link and self._files is not None:
            name = unquote(link.partition("#")[0])
            if normpath(join(dirname(self._entry), name)).lstrip("/") not in self._files:
                fix = "Add that under images/, or correct its name."
                yield _Flaw(f"shows {excerpt(name, 100)}, which is not in the archive", fix, name)


def _paint_flaw(name: str, paint: str) -> _Flaw:
    has = f"has the {name} {excerpt(paint)}"
    if _NEWER_PAINT.fullmatch(paint):
        fix = 'Write a colour like #c08040, or "none"; for opacity there are fill-opacity and stroke-opacity.'
        return _Flaw(f"{has}, which is newer than SVG 1.1", fix, paint, harmless=True)
    near = [f"#{paint}"] if _PAINT.fullmatch(f"#{paint}") else _COLOURS
    return _Flaw(
        f"{has}, which is no colour", "Write one like #c08040, or its English name.", paint, choices=near
    )
