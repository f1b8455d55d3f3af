"""Fitting a template's text to a width, which SVG cannot do by itself.

Vassal draws with each player's own fonts, so widths are estimates for a wide sans-serif.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from html import unescape
from xml.sax.saxutils import escape

from vkit.base.errors import InputError

_TEXT = re.compile(r"(<text\s[^<>]*(?<!/)>)((?:[^<]|<(?!/?text\b))*+)</text>")
_NUMBER = r"(-?[0-9]{1,6}(?:\.[0-9]*)?|\.[0-9]+)(?:px)?\s*[;\"']"
_WORD = re.compile(r"\n| +|[^ \n\u2e80-\u9fff]+|.")  # Chinese and Japanese break anywhere
_SHARES = {"ijlIJ.,:;'|! ": 0.33, 'frt()-/"': 0.42, "&<>=+#~": 0.84, "mwMW%@": 0.97}
_LINE_SPACING = 1.2
_SHRINKING = 0.95
_BOLD = 1.14


def fit_texts(svg: str) -> str:
    """The picture with each `<text data-width>` wrapped and shrunk. Raises InputError, with the line."""

    def fitted(text: re.Match[str]) -> str:
        if "data-width" not in text[1]:
            return text[0]
        width, size = _number(text[1], "data-width"), _number(text[1], "font-size")
        if width is None or size is None or width <= 0 or size <= 0:
            cause = "a <text> with data-width needs that and its own font-size as plain numbers above 0"
            raise InputError(cause, None, svg.count("\n", 0, text.start()) + 1)
        words = unescape(re.sub(r"<[^<>]*>", "", text[2])).strip()
        room = width / _BOLD if "bold" in text[1] else width
        size, lines = _fit(words, room, size, max(_number(text[1], "data-lines") or 1, 1))
        start = f'<tspan x="{_number(text[1], "x") or 0:g}" font-size="{size:.2f}"'
        spans = (
            f'{start} dy="{size * _LINE_SPACING * bool(index):.2f}">{escape(line) or "&#160;"}</tspan>'
            for index, line in enumerate(lines)
        )
        return f"{text[1]}{''.join(spans)}</text>"

    return _TEXT.sub(fitted, svg) if "data-width" in svg else svg


def _number(tag: str, name: str) -> float | None:
    """A number in a tag's style, or else in its attribute."""
    found = re.search(rf"[\s;\"']{name}\s*:\s*{_NUMBER}", tag) or re.search(
        rf"\s{name}\s*=\s*[\"']\s*{_NUMBER}", tag
    )
    return float(found[1]) if found else None


def _fit(text: str, width: float, size: float, most_lines: float) -> tuple[float, list[str]]:
    """The largest size at which the text fits the box, and its lines. Smaller letters allow more lines."""
    if most_lines == 1:
        line = " ".join(text.split())
        return min(size, width / (_ems(line) or 1)), [line]
    words = [(word, _ems(word)) for word in _WORD.findall(text)]
    height, size = size * most_lines, min(size, width / max((ems for _, ems in words), default=1))
    while len(lines := list(_wrapped(words, width / size))) * size > height:
        size *= _SHRINKING
    return size, lines


def _wrapped(words: list[tuple[str, float]], room: float) -> Iterator[str]:
    line: list[str] = []
    used = 0.0
    for word, ems in words:
        if word == "\n" or (line and word.strip() and used + ems > room):
            yield "".join(line).strip()
            line, used = [], 0.0
        if line or word.strip():
            line.append(word)
            used += ems
    yield "".join(line).strip()


def _ems(text: str) -> float:
    return sum(map(_share, text))


@cache
def _share(letter: str) -> float:
    """A letter's width, as a share of the font's size."""
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    return next(
        (share for like, share in _SHARES.items() if letter in like), 0.72 if letter.isupper() else 0.62
    )
