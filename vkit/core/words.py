"""The words of a record's line."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from vkit.base.errors import InputError, unknown

KEYWORDS = frozenset({"given", "claim"})
_QUOTES = str.maketrans({"“": '"', "”": '"', "„": '"', "，": ",", "\u200b": None, "\ufeff": None})
_WORD = r'"(?:[^"]|"")*"|#.*|[^\s,"#]+|"'


class Line(NamedTuple):
    """A line's number, and its words after any `given` or `claim`."""

    number: int
    words: list[str]


def fold(text: str) -> str:
    """The form in which words are compared: letter case and Unicode composition make no difference."""
    return text.lower() if text.isascii() else unicodedata.normalize("NFC", text.casefold())


def player_named(players: Collection[str], name: str) -> str:
    """The player of this name, in any letter case."""
    for player in players:
        if fold(player) == fold(name.strip()):
            return player
    raise unknown("player", name, players)


def split(text: str) -> list[str]:
    """The words before any `#`. Spaces and commas part them. A word in double quotes keeps its quotes."""
    if not text.isascii():
        text = text.translate(_QUOTES)
    if '"' not in text:
        return text.partition("#")[0].replace(",", " ").split()
    words = [word for word in re.findall(_WORD, text) if word[0] != "#"]
    if '"' in words:
        raise InputError("a double quote is opened and never closed")
    return words


def splitter(text: str) -> Callable[[str], list[str]]:
    """`split`, or a quicker function that gives the same words for every line of this text."""
    return split if not text.isascii() or any(mark in text for mark in '"#,') else str.split


def unquote(word: str) -> str:
    """A name without the quotes around it. Inside them, `""` is one double quote."""
    return word[1:-1].replace('""', '"') if len(word) > 1 and word[0] == word[-1] == '"' else word


def quote(name: str, keywords: Collection[str] = ()) -> str:
    """A name as one word: in quotes if it holds a separator or is a keyword."""
    if re.fullmatch(r'[^\s,"#:]+', name) and fold(name) not in KEYWORDS and fold(name) not in keywords:
        return name
    return '"' + name.replace('"', '""') + '"'


def quote_text(text: str) -> str:
    """Free text as one word on one line."""
    return '"' + " ".join(text.translate(_QUOTES).split()).replace('"', '""') + '"'


def digest(texts: Iterable[str]) -> str:
    """32 hexadecimal digits that stand for some texts, in every release and on every machine."""
    from hashlib import sha256

    return sha256("\0".join(texts).encode("utf-8", "replace")).hexdigest()[:32]
