"""The text of a label, plain or in the HTML that Java's Swing knows, set as Vassal sets it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from html.parser import HTMLParser
from typing import NamedTuple

from attrs import frozen

from vkit.base import limits
from vkit.scene import Box, Image, Picture
from vkit.scene.elements import element
from vkit.scene.fonts import Font
from vkit.vassal.drawing.images import Images
from vkit.vassal.drawing.omissions import Omissions
from vkit.vassal.drawing.shapes import fill, path, rectangle
from vkit.vassal.values import Color

_SIZES = (8, 10, 12, 14, 18, 24, 36)  # of <font size=1> to 7
_HEADINGS = {"h1": 24, "h2": 18, "h3": 14, "h4": 12, "h5": 10, "h6": 8}
_BLOCKS = {"p", "div", "center", "tr", "li", "ul", "ol", "table", "pre", *_HEADINGS}
_ROUGH = {"table", "ul", "ol", "hr", "sub", "sup", "style", "pre"}
_UNSHOWN = {"style", "script", "title"}
_PIXELS = {"px": 1.3, "pt": 1.0, "": 1.0}  # Swing takes a CSS pixel for more than a point


def label(text: str, font: Font, color: Color | None, images: Images, omissions: Omissions) -> Picture:
    """A label's text, on a canvas of the size that Vassal gives it."""
    if len(text) > limits.LABEL_CHARS:
        omissions.add("Labels past the limit of length, which are cut short", text)
        text = text[: limits.LABEL_CHARS]
    if text[:6].lower() != "<html>":
        text = re.sub("[\t\r\n]", "", text)
        return Picture(
            font.width(text) + font.overhang(text),
            font.height,
            font.text(text, 0, font.ascent, **fill(color)),
        )
    page = _Page(_Style(font, color), images, omissions)
    with suppress(AssertionError):  # how the parser refuses a marked section that it does not know
        page.feed(text)
        page.close()
    return page.picture()


@frozen
class _Style:
    font: Font
    color: Color | None
    background: Color | None = None
    underlined: bool = False
    align: str = "left"
    tag: str = ""
    width: int = 0  # of the enclosing block, if it states one


class _Run(NamedTuple):
    """Text in one style, or an image."""

    style: _Style
    text: str
    image: Image | None = None
    size: tuple[int, int] = (0, 0)

    @property
    def width(self) -> int:
        return self.size[0] if self.image else self.style.font.width(self.text)

    @property
    def ascent(self) -> int:
        return self.size[1] if self.image else self.style.font.ascent

    @property
    def descent(self) -> int:
        return 0 if self.image else self.style.font.descent

    def drawn(self, x: int, baseline: int) -> Iterator[str]:
        style, top = self.style, baseline - self.ascent
        if style.background:
            yield path(rectangle(Box(x, top, self.width, style.font.height)), **fill(style.background))
        if style.underlined:
            yield path(rectangle(Box(x, baseline + 1, self.width, 1)), **fill(style.color))
        if self.image:
            scale = f"{self.width / self.image.width:.5g} {self.ascent / self.image.height:.5g}"
            yield element("g", self.image.use(), transform=f"translate({x} {top}) scale({scale})")
        yield style.font.text(self.text, x, baseline, **fill(style.color))


class _Page(HTMLParser):
    """Lines of runs. A label is as wide as its longest line, so only a block with a width is wrapped."""

    def __init__(self, style: _Style, images: Images, omissions: Omissions) -> None:
        super().__init__()
        self._styles = [style]
        self._lines: list[list[_Run]] = [[]]
        self._images, self._omissions = images, omissions

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        style = self._styles[-1]
        if tag in _ROUGH:
            self._omissions.add("HTML in labels that is only drawn as plain lines", f"<{tag}>")
        if tag in _BLOCKS and self._lines[-1]:
            self._lines.append([])
        if tag == "br":
            self._lines[-1].append(_Run(style, ""))
            self._lines.append([])
        elif tag == "img":
            self._image(given)
        elif tag != "hr":
            self._styles.append(_styled(style, tag, given))

    def _image(self, given: dict[str, str]) -> None:
        if ":" in (source := given.get("src", "")):
            self._omissions.add("Links in labels", source)
        elif image := self._images.get(source):
            width, height = (_length(given.get(side, "")) for side in ("width", "height"))
            size = width or image.width, height or image.height
            self._lines[-1].append(_Run(self._styles[-1], "", image, size))

    def handle_endtag(self, tag: str) -> None:
        opened = [index for index, style in enumerate(self._styles) if style.tag == tag]
        if opened:
            del self._styles[opened[-1] :]
        if tag in _BLOCKS and self._lines[-1]:
            self._lines.append([])
        elif tag in ("td", "th"):
            self.handle_data(" ")

    def handle_data(self, data: str) -> None:
        line, text = self._lines[-1], re.sub(r"[ \t\r\n]+", " ", data)
        if not line or line[-1].text.endswith(" "):
            text = text.lstrip(" ")
        if not text or (style := self._styles[-1]).tag in _UNSHOWN:
            return
        for word in re.findall("[^ ]+ ?| ", text) if style.width else [text]:
            used = sum(run.width for run in line) if style.width else 0
            if used and line[-1].text.endswith(" ") and used + style.font.width(word.rstrip()) > style.width:
                self._lines.append(line := [])
            line.append(_Run(style, word))

    def picture(self) -> Picture:
        lines = [
            [*line[:-1], line[-1]._replace(text=line[-1].text.rstrip(" "))] for line in self._lines if line
        ]
        widths = [sum(run.width for run in line) for line in lines]
        width = max([*widths, *(line[0].style.width for line in lines)], default=0)
        y, parts = 0, list[str]()
        for line, used in zip(lines, widths, strict=True):
            x = {"center": (width - used) // 2, "right": width - used}.get(line[0].style.align, 0)
            y += max(run.ascent for run in line)
            for run in line:
                parts += run.drawn(x, y)
                x += run.width
            y += max(run.descent for run in line)
        images = dict.fromkeys(run.image for line in lines for run in line if run.image)
        return Picture(width, y, "".join(parts), tuple(images))


def _styled(outer: _Style, tag: str, given: dict[str, str]) -> _Style:
    """The style inside an element."""
    rules = (rule.partition(":") for rule in given.get("style", "").lower().split(";"))
    css = {name.strip(): value.strip() for name, _, value in rules}
    font = outer.font
    weight, slant = css.get("font-weight"), css.get("font-style")
    family = css.get("font-family", given.get("face", font.family)).partition(",")[0].strip("'\" ")
    bold = weight in ("bold", "700") if weight else font.bold or tag in ("b", "strong", "th", *_HEADINGS)
    italic = slant == "italic" if slant else font.italic or tag in ("i", "em", "cite")
    align = css.get("text-align", given.get("align", "center" if tag == "center" else outer.align))
    return _Style(
        Font(
            _size(font.size, tag, given, css), "monospace" if tag in ("tt", "code") else family, bold, italic
        ),
        _color(css.get("color", given.get("color", given.get("text", "")))) or outer.color,
        _color(css.get("background-color", css.get("background", given.get("bgcolor", ""))))
        or outer.background,
        outer.underlined or tag == "u" or css.get("text-decoration") == "underline",
        align.lower() if tag in (*_BLOCKS, "body", "html") else outer.align,
        tag,
        (_width(css.get("width", "")) if tag in (*_BLOCKS, "body") else 0) or outer.width,
    )


def _width(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,4}(?:\.[0-9]*)?) *(px|pt|)", text)
    return round(float(found[1]) * _PIXELS[found[2]]) if found else 0


def _size(outer: int, tag: str, given: dict[str, str], css: dict[str, str]) -> int:
    if found := re.fullmatch(r"([0-9]{1,4}(?:\.[0-9]*)?) *(px|pt|em|%|)", css.get("font-size", "")):
        return round(float(found[1]) * (_PIXELS | {"em": outer, "%": outer / 100})[found[2]])
    size = {"big": "5", "small": "2"}.get(tag, given.get("size", "") if tag == "font" else "")
    if found := re.fullmatch(r"([-+]?)[0-9]{1,4}", size.strip()):
        present = 1 + sum(outer > step for step in _SIZES[:-1])
        return _SIZES[min(max(int(size) + (present if found[1] else 0), 1), len(_SIZES)) - 1]
    return _HEADINGS.get(tag, outer)


def _length(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,4})(px)?", text.strip())
    return int(found[1]) if found else 0


def _color(text: str) -> Color | None:
    from PIL.ImageColor import getrgb

    for spelling in (text.strip(), f"#{text.strip()}"):
        with suppress(ValueError):
            return Color(*getrgb(spelling))
    return None
