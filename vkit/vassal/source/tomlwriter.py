"""TOML laid out for reading and merging: one field a line, and tables of different names in a set order."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import attrs

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": "\\r"}


@attrs.define
class TomlTable:
    """Values, and then named tables. Unlike in a dict, tables of one name need not be neighbours."""

    values: dict[str, Any]
    children: list[tuple[str, "TomlTable"]] = attrs.Factory(list)


def dumps(table: TomlTable, comment: str = "", longest_inline_list: int = 8) -> str:
    """The text of a TOML file. A longer list gets a line for each item."""
    heading = [f"# {line}" for line in comment.splitlines()]
    return "\n".join([*heading, *_lines(table, "", "", longest_inline_list)]) + "\n"


def _lines(table: TomlTable, path: str, indent: str, inline: int) -> Iterator[str]:
    below: list[tuple[str, TomlTable]] = []
    yield from _values(table.values, "", indent, inline, below)
    inner = f"{indent}  " if path else ""
    for name, child in [*below, *table.children]:
        yield f"\n{inner}[[{path}{name}]]"
        yield from _lines(child, f"{path}{name}.", inner, inline)


def _values(
    values: Mapping[str, Any], prefix: str, indent: str, inline: int, below: list[tuple[str, TomlTable]]
) -> Iterator[str]:
    for key, value in values.items():
        name = prefix + key_text(key)
        if isinstance(value, dict) and value and key != "as_written":
            yield from _values(value, f"{name}.", indent, inline, below)
        elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
            below += [(name, TomlTable(item)) for item in value]
        elif isinstance(value, list) and len(value) > inline:
            yield f"{indent}{name} = ["
            yield from (f"{indent}  {value_text(item)}," for item in value)
            yield f"{indent}]"
        else:
            yield f"{indent}{name} = {value_text(value)}"


def key_text(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _string(key)


def value_text(value: Any) -> str:
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key_text(key)} = {value_text(item)}' for key, item in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(value_text, value))}]"
    return str(value).lower()


def _string(text: str) -> str:
    if text.isprintable():
        if '"' not in text and "\\" not in text:
            return f'"{text}"'
        if "'" not in text:
            return f"'{text}'"
    return f'"{"".join(_ESCAPES.get(char) or _printable(char) for char in text)}"'


def _printable(char: str) -> str:
    if char.isprintable():
        return char
    return f"\\u{ord(char):04X}" if ord(char) <= 0xFFFF else f"\\U{ord(char):08X}"
