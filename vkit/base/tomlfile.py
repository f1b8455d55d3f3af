"""TOML files whose errors name the file, the line and the key."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from vkit.base import limits
from vkit.base.errors import InputError, excerpt, suggest
from vkit.base.files import StrPath, read_text

Key = tuple[str | int, ...]
T = TypeVar("T")

_REQUIRED: Any = object()
_KINDS = {
    bool: "true or false",
    int: "a whole number",
    str: "text in quotes",
    list: "a list",
    dict: "a table",
}
_TOKEN = r"""(?xs) \#[^\n]* | \"\"\"(?:\\.|[^\\])*?\"{3,5} | '''.*?'{3,5} | "(?:\\.|[^"\\])*" | '[^']*'
    | [\[\]{}=,.\n] | [^\s\[\]{}=,.\#"']+"""
_QUOTED = r"""(?xs) \#[^\n]* | \"\"\"(?:\\.|[^\\])*?(?:\"{3,5}|\\?\Z) | '''.*?(?:'{3,5}|\Z)
    | "(?:\\.|[^"\\\n])*+"? | '[^'\n]*'?"""

_SLIPS = (
    ("", "[“”„‘’«]", 'Use straight quotes, as in "text"'),
    ("Invalid statement", "```", "Remove the lines of backticks that came with the pasted text"),
    ("Invalid value", r"(?i)(true|false)\b", "Write true and false in small letters"),
    ("Invalid value", r"[^\W\d]", 'Put text in quotes, as in "text"'),
    ("Expected newline", r",\d", "Write a number with a decimal point, and a list in [brackets]"),
    ("Expected '=' after a key", ":", "Write key = value"),
    ("Unescaped|Invalid hex", "", "Write / in a path, or put text with backslashes in 'single quotes'"),
)


class Document:
    """A parsed TOML file that can say on which line a key stands."""

    def __init__(self, text: str, file: StrPath | None = None) -> None:
        self.text = text
        self.file = file
        self._lines: dict[Key, int] | None = None
        _check_keys(text, file)
        try:
            self.data: dict[str, Any] = tomllib.loads(text)
        except RecursionError:
            raise InputError(f"values nest deeper than {limits.TOML_NESTING} levels", file) from None
        except ValueError as error:
            found = re.fullmatch(r"(?s)(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", str(error))
            cause, line = found[1] if found else str(error), text.rstrip().count("\n") + 1
            if found and found[2]:
                line = int(found[2])
                cause += _hint(cause, text.split("\n", line)[line - 1], int(found[3]))
            raise InputError(f"not valid TOML: {cause}", file, line) from None
        if depth(self.data) > limits.TOML_NESTING:
            raise InputError(f"values nest deeper than {limits.TOML_NESTING} levels", file)

    @classmethod
    def read(cls, path: StrPath) -> Document:
        return cls(read_text(path), path)

    def line(self, key: Key) -> int | None:
        """The line on which this key stands, if it is in the file. List items are numbered from 0."""
        if self._lines is None:
            self._lines = _key_lines(self.text)[0]
        return self._lines.get(key)

    def headers(self) -> dict[int, Key]:
        """The key of each table that a `[header]` opens, by its line."""
        return _key_lines(self.text)[1]

    def root(self) -> Node:
        return Node(self.data, (), (self,))


def _check_keys(text: str, file: StrPath | None) -> None:
    """A dotted key costs the parser the square of its length, so it is measured first."""
    if not any(line.count(".") > limits.TOML_NESTING for line in text.split("\n")):
        return
    bare = re.sub(_QUOTED, lambda found: "\n" * found[0].count("\n"), text)
    for key in re.finditer(r"[^\n=,\[\]{}]+", bare):
        if key[0].count(".") > limits.TOML_NESTING:
            line = bare.count("\n", 0, key.start()) + 1
            raise InputError(f"values nest deeper than {limits.TOML_NESTING} levels", file, line)


def _hint(cause: str, line: str, column: int) -> str:
    """How to mend a usual slip, from the parser's complaint and where it stopped."""
    rest = line[column - 1 :]
    if not rest[:1].isascii() and not rest[0].isprintable():
        name = unicodedata.name(rest[0], "character").lower()
        return f". Column {column} holds an invisible {name} (U+{ord(rest[0]):04X}); type the line again"
    for complaint, start, hint in _SLIPS:
        if re.match(complaint, cause) and re.match(start, rest):
            return f". {hint}"
    return ""


def depth(value: object) -> int:
    """How deeply lists and tables nest in a value."""
    level, layer = 0, [value]
    while nested := [item for item in layer if isinstance(item, dict | list)]:
        level += 1
        layer = [item for outer in nested for item in (outer.values() if isinstance(outer, dict) else outer)]
    return level


def _key_lines(text: str) -> tuple[dict[Key, int], dict[int, Key]]:
    """The first line of every key and list item in a valid TOML text, and its headers by line."""
    headers: dict[int, Key] = {}
    lines: dict[Key, int] = {}
    lengths: dict[Key, int] = {}  # of the arrays of tables
    opened: list[tuple[Key, int | None]] = []  # inline lists, with their next index, and inline tables
    table: Key = ()
    value: Key | None = None  # the key whose value is being read; None while a key is
    words: list[str] = []
    header, line = 0, 1
    for token in re.findall(_TOKEN, text):
        if token[0] == "#" or token == ".":
            pass
        elif token == "\n":
            value = value if opened else None
        elif token in ("]", "}") and opened:
            value = opened.pop()[0]
        elif token == "," and opened:
            key, index = opened[-1]
            opened[-1] = (key, None if index is None else index + 1)
            value = None if index is None else (*key, index + 1)
        elif value is not None:
            lines.setdefault(value, line)
            if token in ("[", "{"):
                opened.append((value, 0 if token == "[" else None))
                value = (*value, 0) if token == "[" else None
        elif token == "[":
            header += 1
        elif token in ("=", "]"):
            key = () if header else opened[-1][0] if opened else table
            for number, word in enumerate(words, 1):
                key = (*key, word)
                lines.setdefault(key, line)
                if header == 2 and number == len(words):
                    lengths[key] = lengths.get(key, 0) + 1
                if header and key in lengths:
                    key = (*key, lengths[key] - 1)
                    lines.setdefault(key, line)
            if header:
                headers[line] = key
            table, value = (key if header else table), (key if token == "=" else None)
            words, header = [], 0
        else:
            words.append(tomllib.loads(f"k={token}")["k"] if token[0] in "\"'" else token)
        line += token.count("\n")
    return lines, headers


class Node:
    """A value of a TOML document, read with checks whose errors point at it.

    >>> Document("cost = 3").root()["cost"].integer(0, 9)
    3

    The value may have been merged from several documents: an error names the first that has the key.
    """

    def __init__(self, value: Any, key: Key = (), documents: Sequence[Document] = ()) -> None:
        self.value = value
        self.key = key
        self.documents = documents

    @property
    def name(self) -> str:
        """The key as a person would write it, with list items counted from 1."""
        return "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in self.key).lstrip(".")

    def error(self, cause: str) -> InputError:
        """An error that names this value's file, line and key."""
        cause = f"{self.name}: {cause}" if self.key else cause
        for document in self.documents:
            for length in range(len(self.key), 0, -1):
                if line := document.line(self.key[:length]):
                    return InputError(cause, document.file, line)
        return InputError(cause, self.documents[0].file if self.documents else None)

    def _child(self, part: str | int, value: Any) -> Node:
        return Node(value, (*self.key, part), self.documents)

    def _as(self, kind: type[T]) -> T:
        if type(self.value) is not kind:
            value = self.value
            shown = _KINDS[type(value)] if isinstance(value, list | dict) else str(value).lower()
            raise self.error(
                f"expected {_KINDS[kind]}, not {excerpt(value) if isinstance(value, str) else shown}"
            )
        return self.value

    def __contains__(self, name: str) -> bool:
        return name in self._as(dict)

    def __getitem__(self, name: str) -> Node:
        return self.get(name, _REQUIRED)

    def get(self, name: str, default: Any) -> Node:
        """The table's entry, or the default in its place."""
        value = self._as(dict).get(name, default)
        if value is _REQUIRED:
            raise self.error(f'the key "{name}" is missing')
        return self._child(name, value)

    def only(self, names: Collection[str]) -> Node:
        """This table, once it is seen to have no other keys than these."""
        for name, child in self.items():
            if name not in names:
                raise child.error(f"unknown key.{suggest(name, names)}")
        return self

    def items(self) -> Iterator[tuple[str, Node]]:
        """The entries of a table."""
        return ((name, self._child(name, value)) for name, value in self._as(dict).items())

    def elements(self, least: int = 0, most: int | None = None) -> list[Node]:
        """The items of a list."""
        values = self._as(list)
        if len(values) < least or (most is not None and len(values) > most):
            raise self.error(f"expected {_span(least, most)} items, not {len(values)}")
        return [self._child(index, value) for index, value in enumerate(values)]

    def integer(self, least: int = 0, most: int = 1_000_000) -> int:
        value = self._as(int)
        if not least <= value <= most:
            raise self.error(f"expected {_span(least, most)}, not {value}")
        return value

    def boolean(self) -> bool:
        return self._as(bool)

    def text(self) -> str:
        return self._as(str)

    def choice(self, choices: Collection[str]) -> str:
        """One of the choices, in any letter case."""
        word = self.text()
        for choice in choices:
            if choice.casefold() == word.strip().casefold():
                return choice
        raise self.error(f"unknown value {excerpt(word)}.{suggest(word, choices)}")


def _span(least: int, most: int | None) -> str:
    return f"at least {least}" if most is None else str(least) if least == most else f"{least} to {most}"


@contextmanager
def blaming(node: Node) -> Iterator[None]:
    """Give an error that is raised inside this value's file, line and key."""
    try:
        yield
    except InputError as error:
        raise node.error(error.cause) from None
