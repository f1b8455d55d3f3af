"""This computer's fonts: which one sets a text, and how much room the text takes."""

from __future__ import annotations

import math
from functools import cache, lru_cache
from html import escape
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import evolve, frozen

from vkit.scene.elements import Value, element, legible, number

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

# The files of each family: plain, bold, italic, bold italic. Java takes the same on Linux, Windows and macOS.
_DEJAVU, _WINDOWS = ("", "-Bold", "-Oblique", "-BoldOblique"), ("", "bd", "i", "bi")
_MAC, _LIBERATION = ("", " Bold", " Italic", " Bold Italic"), ("-Regular", "-Bold", "-Italic", "-BoldItalic")
_ARIAL = (("arial", _WINDOWS), ("Arial", _MAC))
_TIMES = (("times", _WINDOWS), ("Times New Roman", _MAC))
_COURIER = (("cour", _WINDOWS), ("Courier New", _MAC))
_SANS = (("DejaVuSans", _DEJAVU), *_ARIAL, ("LiberationSans", _LIBERATION))
_FAMILIES = {
    "sans-serif": _SANS,
    "serif": (("DejaVuSerif", ("", *_LIBERATION[1:])), *_TIMES, ("LiberationSerif", _LIBERATION)),
    "monospace": (("DejaVuSansMono", _DEJAVU), *_COURIER, ("LiberationMono", _LIBERATION)),
    "arial": (*_ARIAL, *_SANS),
    "times new roman": (*_TIMES, *_SANS),
    "courier new": (*_COURIER, *_SANS),
}
_SYNONYMS = {"monospaced": "monospace", "dialoginput": "monospace", "timesroman": "serif"}
_SPARE = ("Vera.ttf", "VeraBd.ttf", "VeraIt.ttf", "VeraBI.ttf")
_LARGEST, _UNHINTED = 2000, 200
_FIRST_JOINING = "\u0300"  # from here on, a letter's place or form may depend on its neighbours


@frozen(cache_hash=True)
class Font:
    """A font, whose size is in pixels. A family that this computer lacks is sans-serif."""

    size: int
    family: str = "sans-serif"
    bold: bool = False
    italic: bool = False

    @property
    def ascent(self) -> int:
        return _loaded(self).getmetrics()[0]

    @property
    def descent(self) -> int:
        return _loaded(self).getmetrics()[1]

    @property
    def height(self) -> int:
        return self.ascent + self.descent

    def width(self, text: str) -> int:
        """Each letter takes a whole number of pixels, and none is kerned."""
        return sum(_advance(self, letter) for letter in legible(text))

    def overhang(self, text: str) -> int:
        """How far the last letter reaches past the width, as one in italics may."""
        last = legible(text[-1:])
        return max(
            math.ceil(_ink(evolve(self, size=_UNHINTED), last) * self.size / _UNHINTED) - self.width(last), 0
        )

    def text(self, text: str, x: float, y: float, **style: Value) -> str:
        """A text that starts at a point of its baseline. It keeps its width in a viewer with other fonts."""
        shown = text.strip()
        if not shown:
            return ""
        x += self.width(text[: text.index(shown)])
        is_simple = all(letter < _FIRST_JOINING for letter in shown)
        starts = accumulate(map(self.width, shown[:-1]), initial=x)
        face, family = _loaded(self), _family(self.family)
        generic = family if family in ("serif", "monospace") else "sans-serif"
        return element(
            "text",
            escape(legible(shown).replace("  ", " \N{NO-BREAK SPACE}"), quote=False),
            x=" ".join(map(number, starts)) if is_simple else x,
            y=y,
            font_family=f"{face.getname()[0]},{generic}",
            font_size=face.size,
            font_weight="bold" if self.bold else None,
            font_style="italic" if self.italic else None,
            textLength=None if is_simple else self.width(shown),
            **style,
        )


def installed(family: str) -> str:
    """The name of the font that stands for a family here."""
    return _loaded(Font(12, family)).getname()[0] or ""


def spare_files() -> list[str]:
    """Fonts for a computer that has none. They come with ReportLab."""
    package = find_spec("reportlab")
    assert package is not None and package.origin is not None
    return [str(Path(package.origin).parent / "fonts" / name) for name in _SPARE]


def _family(name: str) -> str:
    name = name.strip().lower()
    return name if name in _FAMILIES else _SYNONYMS.get(name, "sans-serif")


@cache
def _file(family: str, style: int) -> str:
    from PIL.ImageFont import truetype

    for stem, endings in _FAMILIES[family]:
        for ending in (endings[style], endings[style & 1]):
            try:
                return str(truetype(f"{stem}{ending}.ttf").path)
            except OSError:
                continue
    return spare_files()[style]


@lru_cache(maxsize=256)
def _loaded(font: Font) -> FreeTypeFont:
    from PIL.ImageFont import Layout, truetype

    file = _file(_family(font.family), font.bold + 2 * font.italic)
    return truetype(file, min(max(font.size, 1), _LARGEST), layout_engine=Layout.BASIC)


@lru_cache(maxsize=4096)
def _ink(font: Font, letter: str) -> int:
    """Where a letter's last pixel is."""
    mask, (left, _) = _loaded(font).getmask2(letter)
    box = mask.getbbox()
    return left + box[2] if box else 0


@lru_cache(maxsize=65_536)
def _advance(font: Font, letter: str) -> int:
    return round(_loaded(font).getlength(letter, mode="1"))  # hinted as Java hints it
