"""The text of a label, plain or in the HTML that Java's Swing knows, set as Vassal sets it."""

from __future__ import annotations

import re
from array import array
from contextlib import suppress
from html.parser import HTMLParser

from attrs import evolve

from vkit.base import limits
from vkit.scene import Image, Picture
from vkit.scene.fonts import Font
from vkit.vassal.drawing.images import Images
from vkit.vassal.drawing.omissions import Omissions
from vkit.vassal.drawing.shapes import fill
from vkit.vassal.drawing.typesetting import Block, Paragraph, Run, Style, Table
from vkit.vassal.values import Color

_SIZES = (8, 10, 12, 14, 18, 24, 36)  # of <font size=1> to 7
_HEADINGS = {"h1": 24, "h2": 18, "h3": 14, "h4": 12, "h5": 10, "h6": 8}
_CELLS = {"td", "th"}
_BLOCKS = {"body", "p", "div", "center", "li", "ul", "ol", "pre", "table", "tr", *_CELLS, *_HEADINGS}
_ROUGH = {"ul", "ol", "hr", "sub", "sup", "style", "pre", "caption"}
_ROUGH_IN_TABLES = {"border", "colspan", "rowspan", "height"}
_DEEPEST = 40  # elements inside one another; the tags of further ones are ignored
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
    page = _Page(Style(font, color), images, omissions)
    with suppress(AssertionError):  # how the parser refuses a marked section that it does not know
        page.feed(text)
        page.close()
    return page.picture()


class _Page(HTMLParser):
    """Reads HTML into blocks. A label is as wide as it likes, so only a block with a width is wrapped."""

    def __init__(self, style: Style, images: Images, omissions: Omissions) -> None:
        super().__init__()
        self._open = [(style, Block(style))]
        """The style inside each open element, and the block that it is or lies in."""
        self._paragraph: Paragraph | None = None
        self._used: dict[Image, None] = {}
        self._images, self._omissions = images, omissions

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        rough = [f"<{tag}>"] * (tag in _ROUGH)
        if tag in ("table", *_CELLS):
            rough += [name for name in given if name in _ROUGH_IN_TABLES and given[name] != "0"]
        for name in rough:
            self._omissions.add("HTML in labels that is ignored", name)
        if tag == "br":
            self._add("")
            self._paragraph = None
        elif tag == "img":
            self._image(given)
        elif tag != "hr" and len(self._open) < _DEEPEST:
            self._enter(tag, given)

    def _enter(self, tag: str, given: dict[str, str]) -> None:
        """A row or a cell ends the one before it."""
        table = next((block for _, block in reversed(self._open) if isinstance(block, Table)), None)
        if table and tag in ("tr", *_CELLS):
            while self._open[-1][0].tag not in (("table",) if tag == "tr" else ("table", "tr")):
                self._open.pop()
            if tag != "tr" and self._open[-1][1] is table:
                self._enter("tr", {})
        outer, parent = self._open[-1]
        rules = (rule.partition(":") for rule in given.get("style", "").lower().split(";"))
        css = {name.strip(): value.strip() for name, _, value in rules}
        style = _styled(outer, tag, given, css)
        if tag not in _BLOCKS:
            return self._open.append((style, parent))
        width = _width(css.get("width", given.get("width", "")))
        block = (Table if tag == "table" else Block)(style, style.background, width, 10 * (tag in _HEADINGS))
        block.valign = given.get("valign", parent.valign).lower()
        if isinstance(block, Table):
            block.spacing = _length(given.get("cellspacing", "2"))
            block.cell_padding = _length(given.get("cellpadding", "3"))
        elif table and tag in _CELLS:
            block.padding, block.background = table.cell_padding, block.background or parent.background
        parent.parts.append(block)
        self._paragraph = None
        return self._open.append((evolve(style, background=None), block))

    def _image(self, given: dict[str, str]) -> None:
        if ":" in (source := given.get("src", "")):
            self._omissions.add("Links in labels", source)
        elif image := self._images.get(source):
            width, height = (_length(given.get(side, "")) for side in ("width", "height"))
            self._used[image] = None
            self._add("", image, (width or image.width, height or image.height))

    def handle_endtag(self, tag: str) -> None:
        if opened := [index for index, (style, _) in enumerate(self._open) if style.tag == tag]:
            if self._open[opened[-1] - 1][1] is not self._open[-1][1]:
                self._paragraph = None
            del self._open[opened[-1] :]

    def handle_data(self, data: str) -> None:
        text = re.sub(r"[ \t\r\n]+", " ", data)
        if not self._paragraph or self._paragraph.runs[-1].text.endswith(" "):
            text = text.lstrip(" ")
        if text and self._open[-1][0].tag not in _UNSHOWN:
            self._add(text)

    def _add(self, text: str, image: Image | None = None, size: tuple[int, int] = (0, 0)) -> None:
        if self._open[-1][1].style.tag in ("table", "tr"):
            self._enter("td", {})
        style, block = self._open[-1]
        if self._paragraph is None:
            self._paragraph = Paragraph()
            block.parts.append(self._paragraph)
        self._paragraph.runs.append(Run(style, text, image, size))

    def picture(self) -> Picture:
        whole = self._open[0][1]
        body, height = whole.drawn(width := whole.span().liked)
        return Picture(width, height, body, tuple(self._used))


def _styled(outer: Style, tag: str, given: dict[str, str], css: dict[str, str]) -> Style:
    """The style inside an element."""
    font = outer.font
    weight, slant = css.get("font-weight"), css.get("font-style")
    family = css.get("font-family", given.get("face", font.family)).partition(",")[0].strip("'\" ")
    bold = weight in ("bold", "700") if weight else font.bold or tag in ("b", "strong", "th", *_HEADINGS)
    italic = slant == "italic" if slant else font.italic or tag in ("i", "em", "cite")
    usual = {"center": "center", "th": "center", "table": "left"}.get(tag, outer.align)
    align = usual if tag == "table" else css.get("text-align", given.get("align", usual))
    return Style(
        Font(
            _size(font.size, tag, given, css), "monospace" if tag in ("tt", "code") else family, bold, italic
        ),
        _color(css.get("color", given.get("color", given.get("text", "")))) or outer.color,
        _color(css.get("background-color", css.get("background", given.get("bgcolor", ""))))
        or outer.background,
        outer.underlined or tag == "u" or css.get("text-decoration") == "underline",
        align.lower() if tag in (*_BLOCKS, "html") else outer.align,
        tag,
    )


def _width(text: str) -> int:
    """Swing works it out in single precision, and drops the fraction."""
    found = re.fullmatch(r"([0-9]{1,4}(?:\.[0-9]*)?) *(px|pt|)", text)
    return int(array("f", [float(found[1]) * array("f", [_PIXELS[found[2]]])[0]])[0]) if found else 0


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
