"""Reading the chat."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable

OBSERVER = "<observer>"

_TAGS = "[abiups]|[bh]r|em|strong|font|span|div|img|html|body|table|t[rdh]|h[1-6]|[uo]l|li|su[bp]|small|big"
_TAG = re.compile(rf"</?(?:{_TAGS})(?:\s[^<>]{{0,2000}})?/?>(?! - )", re.IGNORECASE)
_HUGE_ENTITY = re.compile(r"&#(?=[0-9]{9})")
_COLOUR_MARK = re.compile(r"^(\* ?)[|!?~`](?=\S)")
_TYPED = re.compile(r"(?:<|&lt;)[^<>]{0,200}?(?:>|&gt;) - ")
_SIGNED = re.compile(r"(?:^|\*\*\* {1,9})(?:<|&lt;)([^<>]{1,200}?)(?:>|&gt;)")
_SAID = re.compile(r"<(.{0,200}?)> - (.*)", re.DOTALL)


def is_typed(text: str) -> bool:
    """Whether a line, as it is in a log, is a player's remark and not a report."""
    return bool(_TYPED.match(text))


def plain(text: str) -> str:
    """A line of chat as it is shown. Only reports hold HTML, and a mark that chooses their colour."""
    if "<" in text and not is_typed(text):
        text = _TAG.sub(lambda tag: "" if _is_inline(tag[0]) else " ", text)
    text = text.replace("&rarr;", "→")  # by far the commonest entity
    if "&" in text:
        text = html.unescape(_HUGE_ENTITY.sub("&amp;#", text))
    text = " ".join(text.split())
    return mark[1] + text[mark.end() :] if (mark := _COLOUR_MARK.match(text)) else text


def without_markup(text: str) -> str:
    """A name, label or value as it is shown. Vassal lets each be HTML."""
    return plain(text) if "<" in text and _TAG.search(text) else text


def bare_name(id: str, sides: Iterable[str]) -> str:
    """A player's name, without the brackets and the side that a module's format for it may add."""
    name = without_markup(id).replace("&lt;", "<").replace("&gt;", ">")
    if name.startswith("<") and name.endswith(">"):
        name = name[1:-1]
    for side in (*sides, OBSERVER):
        name = name.removesuffix(f" ({side})")
    return name or id


def speech(line: str) -> tuple[str | None, str]:
    """Who typed a line, and what. A report has no speaker."""
    match = _SAID.match(line)
    return (match[1], match[2]) if match else (None, line)


def signatures(text: str) -> list[str]:
    """The names with which Vassal has signed a line as it is in a log: a remark, or a roll."""
    return _SIGNED.findall(text) if "<" in text or "&lt;" in text else []


def _is_inline(tag: str) -> bool:
    return tag.strip("</>").lower() in ("b", "i", "u", "em", "strong", "span", "font")
