"""A font for each text. A text that would print wrongly is refused by name."""

from __future__ import annotations

import hashlib
import io
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import groupby

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from vkit.base.errors import InputError, excerpt
from vkit.base.files import StrPath, read_bytes

_INSTALLED = (  # usual on Linux, Windows and macOS; ReportLab knows their folders
    *(
        "DejaVuSans.ttf",
        "NotoSans-Regular.ttf",
        "wqy-microhei.ttc",
        "wqy-zenhei.ttc",
        "DroidSansFallbackFull.ttf",
    ),
    *("arial.ttf", "msyh.ttc", "msgothic.ttc", "malgun.ttf"),
    *("Arial.ttf", "Arial Unicode.ttf"),
)


class Fonts:
    """PDF's own Helvetica for Western European text; for any other, the user's font or an installed one."""

    def __init__(self, path: StrPath | None) -> None:
        self._own = None if path is None else _read(path)

    def runs(self, text: str, bold: bool) -> list[tuple[str, str]]:
        """The text as it is to be set: its parts, each with the name of its font. One, if it can be."""
        text = unicodedata.normalize("NFC", text).replace("−", "–")
        for letter in text:
            if unicodedata.bidirectional(letter) in ("R", "AL") or unicodedata.category(letter)[0] == "M":
                raise _refusal(text, letter, "needs a layout that vkit cannot print. Use another name")
        if font := self._font(text, bold):
            return [(text, font)]
        runs = []
        for font, letters in groupby(text, lambda letter: self._font(letter, bold)):
            part = "".join(letters)
            if font is None:
                cause = "is in no font that vkit found. Name a TrueType font that has it with --font"
                raise _refusal(text, part[0], cause)
            runs.append((part, font))
        return runs

    def _font(self, text: str, bold: bool) -> str | None:
        with suppress(UnicodeEncodeError):
            text.encode("cp1252")
            return "Helvetica-Bold" if bold else "Helvetica"
        for font in self._candidates():
            if all(font.face.charToGlyph.get(ord(letter)) for letter in text):
                pdfmetrics.registerFont(font)
                return font.fontName
        return None

    def _candidates(self) -> Iterator[TTFont]:
        if self._own is not None:
            yield self._own
        yield from filter(None, map(_installed, _INSTALLED))


def _refusal(text: str, letter: str, cause: str) -> InputError:
    return InputError(
        f"cannot print {excerpt(text)}: U+{ord(letter):04X} {unicodedata.name(letter, '')} {cause}"
    )


def _read(path: StrPath) -> TTFont:
    data = read_bytes(path)
    try:
        return TTFont(hashlib.sha256(data).hexdigest(), io.BytesIO(data))
    except Exception as error:  # a damaged font fails in many ways inside ReportLab
        raise InputError(f"this is not a TrueType font that can be embedded ({error})", path) from None


@cache
def _installed(file: str) -> TTFont | None:
    try:
        return TTFont(file, file)
    except TTFError:
        return None
