"""Vassal's way of packing a list of strings into one string, which all its formats are made of.

A backslash goes before each delimiter inside a token. A token that starts with a backslash, or that
starts and ends with a single quote, is wrapped in single quotes. Backslashes themselves are never
escaped, so a token that ends in one would swallow the delimiter after it: such a token is refused.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat

__all__ = ["UnwritableError", "decode", "encode", "escape", "nest", "unnest"]


class UnwritableError(ValueError):
    """A value that Vassal's format cannot hold. `index` is its place in the list being written."""

    def __init__(self, message: str, index: int = 0) -> None:
        super().__init__(message)
        self.index = index


def escape(token: str, delimiter: str) -> str:
    """One token as it stands between delimiters."""
    text = token.replace(delimiter, "\\" + delimiter)
    if token and (token[0] == "\\" or token[0] == "'" == token[-1]):
        return f"'{text}'"
    return text


def encode(tokens: Sequence[str], delimiter: str) -> str:
    """Join tokens exactly as Vassal does."""
    text = delimiter.join(tokens)
    if "'" not in text and text.count(delimiter) < len(tokens):
        if "\\" not in text:
            return text
        if text[0] != "\\" and "\\" + delimiter not in text and delimiter + "\\" not in text:
            return text
    parts = [escape(token, delimiter) for token in tokens]
    for index, part in enumerate(parts[:-1]):
        if part.endswith("\\"):
            raise _ends_in_backslash(tokens[index], index)
    return delimiter.join(parts)


def decode(text: str, delimiter: str) -> list[str]:
    """Split text exactly as Vassal does. There is always one token at least."""
    if "\\" + delimiter not in text:
        tokens = text.split(delimiter)
    elif "\0" not in text:
        hidden = text.replace("\\" + delimiter, "\0")
        tokens = [token.replace("\0", delimiter) for token in hidden.split(delimiter)]
    else:
        tokens = _rejoin(text.split(delimiter), delimiter)
    if "'" in text:
        return [t[1:-1] if len(t) > 1 and t[0] == "'" == t[-1] else t for t in tokens]
    return tokens


def nest(tokens: Sequence[str]) -> str:
    """Put each token around all that follow it, with tabs, as the traits of a piece are."""
    whole = "".join(tokens)
    if "\t" in whole or (
        ("\\" in whole or "'" in whole) and any(t[0] in "\\'" or t[-1] == "\\" for t in tokens if t)
    ):
        return _nest_by_levels(tokens)
    return _nesting(len(tokens)) % tuple(tokens)


def unnest(text: str, limit: int = 1000) -> list[str]:
    """The tokens that `nest` was given, outermost first. Raises ValueError if there are more than `limit`.

    A tab in the innermost token is taken for one more level, as Vassal takes it in a piece's type.
    """
    tokens = _unnest_plain(text, limit)
    if tokens is None:
        tokens = _unnest_by_levels(text, limit)
        if len(tokens) > limit:
            raise ValueError(f"a piece may have {limit} traits at most")
    return tokens


def unnest_exactly(text: str, count: int) -> list[str]:
    """The `count` tokens that `nest` was given, as Vassal reads a piece's state. Missing ones are empty."""
    tokens = _unnest_plain(text, count)
    if tokens is None:
        tokens = _unnest_by_levels(text, count - 1)
    return tokens + [""] * (count - len(tokens))


def _unnest_plain(text: str, limit: int) -> list[str] | None:
    """The tokens, if none is quoted or holds a tab: then the tab at each depth has that many backslashes."""
    parts = text.split("\t", limit)
    if len(parts) > limit:
        return None
    tokens = list(map(str.rstrip, parts, repeat("\\")))
    tokens[-1] = parts[-1]
    if "'" in text and any(token.startswith("'") for token in tokens):
        return None
    escapes = len(parts) * (len(parts) - 1) // 2
    return tokens if len(text) >= escapes and _nesting(len(parts)) % tuple(tokens) == text else None


@lru_cache(maxsize=64)
def _nesting(count: int) -> str:
    """The format for tokens that need no escapes."""
    return "%s" + "".join("\\" * depth + "\t%s" for depth in range(count - 1))


def _nest_by_levels(tokens: Sequence[str]) -> str:
    text = tokens[-1]
    for index in range(len(tokens) - 2, -1, -1):
        outer = escape(tokens[index], "\t")
        if outer.endswith("\\"):
            raise _ends_in_backslash(tokens[index], index)
        text = outer + "\t" + escape(text, "\t")
    return text


def _unnest_by_levels(text: str, levels: int) -> list[str]:
    """Up to `levels` tokens, and then whatever is left.

    Each level takes one backslash from before each tab. Counting them instead keeps the time linear.
    """
    parts = text.split("\t")
    escapes = [len(part) - len(part.rstrip("\\")) for part in parts]
    tokens = []
    first, last = 0, len(parts) - 1

    def joined(end: int, depth: int) -> str:
        return "\t".join([*(part[: len(part) - depth] for part in parts[first:end]), parts[end]])

    for depth in range(levels):
        ends = [at for at in range(first, last) if escapes[at] == depth][:2]
        for at in ends:
            parts[at] = parts[at][: len(parts[at]) - depth]
        ends.append(last)
        outer = joined(ends[0], depth + 1)
        tokens.append(outer[1:-1] if len(outer) > 1 and outer[0] == "'" == outer[-1] else outer)
        if len(ends) == 1:
            return tokens
        first, last = ends[0] + 1, ends[1]
        if parts[first][:1] == "'" == parts[last][-1:] and (first < last or len(parts[first]) > 1):
            parts[first] = parts[first][1:]
            parts[last] = parts[last][:-1]
    return [*tokens, joined(last, levels)]


def _rejoin(parts: list[str], delimiter: str) -> list[str]:
    tokens: list[str] = []
    pending: list[str] = []
    for part in parts[:-1]:
        if part.endswith("\\"):
            pending.append(part[:-1])
        else:
            tokens.append(delimiter.join([*pending, part]))
            pending.clear()
    tokens.append(delimiter.join([*pending, parts[-1]]))
    return tokens


def _ends_in_backslash(token: str, index: int) -> UnwritableError:
    shown = token if len(token) <= 40 else "..." + token[-37:]
    return UnwritableError(
        f'"{shown}" ends in a backslash, which Vassal cannot store here; add a space after it', index
    )
