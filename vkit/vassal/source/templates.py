"""Filling `{{column}}` in pictures, names and traits from a row. A cell's text always stays text."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from vkit.base import files, limits
from vkit.base.csvfile import key_of
from vkit.base.errors import InputError, excerpt, reading, suggest
from vkit.vassal.fields import FieldError, Kind, fields_of
from vkit.vassal.source.fitting import fit_texts
from vkit.vassal.traits.base import trait_class
from vkit.vassal.values import Expression, literal, quote
from vkit.vassal.xmlfile import check_text, read_xml

Cells = Mapping[str, str]
"""A row, by the `key_of` its headings."""

_PLACEHOLDER = re.compile(r"\{\{ *([^{}\s][^{}]{0,200})\}\}")
_UNESCAPED = re.compile(r"<!\[CDATA\[(.*?)\]\]>|<!--.*?-->|<\?.*?\?>", re.DOTALL)
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,8})(\.[0-9]+)?")
_YES = {"true", "yes", "y", "x", "1", "wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar", "истина"}
_NO = {"false", "no", "n", "", "0", "falsch", "faux", "falso", "onwaar", "ложь"}


def fill(text: str, cells: Cells, protect: Callable[[str], str] = str) -> str:
    """The text with each placeholder replaced. Raises InputError, with the line, for an unknown column."""

    size = len(text)

    def cell(match: re.Match[str]) -> str:
        nonlocal size
        if key_of(match[1]) not in cells:
            line = text.count("\n", 0, match.start()) + 1
            hint = " Give the whole placeholder one style." if "<" in match[1] else suggest(match[1], cells)
            raise InputError(f"there is no column {excerpt(match[1])}.{hint}", None, line)
        filling = protect(cells[key_of(match[1])])
        size += len(filling)
        if size > limits.TEXT_FILE_BYTES:
            raise InputError(f"filled in, this is longer than {limits.TEXT_FILE_BYTES // limits.MB} MB")
        return filling

    return _PLACEHOLDER.sub(cell, text)


class Template:
    """An SVG file with placeholders."""

    def __init__(self, path: Path) -> None:
        self.path = path
        declared = re.match(rb"""<\?xml[^>]*?encoding=["']([\w.-]+)""", files.read_bytes(path))
        code_page = declared[1].decode() if declared and not declared[1].lower().startswith(b"utf") else ""
        with reading(path, 1):
            text = files.read_text(path, files.check_encoding(code_page))
        # Drawing programs name the SVG grammar by its web address, which nothing here needs or fetches.
        text = re.sub(r"<!DOCTYPE[^>\[]*>", lambda match: "\n" * match[0].count("\n"), text, count=1)
        text = re.sub(r"""^(<\?xml[^>]*?encoding=)["'][^"']*["']""", r'\1"UTF-8"', text)
        if read_xml(text.encode("utf-8"), path).root.tag.rpartition(":")[2] != "svg":
            raise InputError("a template must be an SVG picture", path, 1)
        self._text = _UNESCAPED.sub(_escapable, text)
        with reading(path):
            fit_texts(_PLACEHOLDER.sub("1", self._text))  # names the line of a fault, before cells add lines

    def picture(self, cells: Cells) -> bytes:
        """The picture for a row."""
        with reading(self.path):
            return fit_texts(fill(self._text, cells, _as_xml)).encode("utf-8")


def _escapable(part: re.Match[str]) -> str:
    """What stands for a comment, a CDATA section or an instruction, in which a cell could not be escaped."""
    if not _PLACEHOLDER.search(part[0]):
        return part[0]
    return escape(part[1]) if part[1] else "\n" * part[0].count("\n")


def _as_xml(text: str) -> str:
    return escape(check_text(text), {'"': "&quot;", "'": "&apos;"})


def fill_trait(data: Any, cells: Cells) -> Any:
    """A trait's table, filled in as the kind of each field needs. Raises FieldError."""
    return _fill_table(data, trait_class(data), cells)


def _fill_table(data: dict[str, Any], cls: type, cells: Cells) -> dict[str, Any]:
    declared, filled = fields_of(cls), {}
    for name, value in data.items():
        try:
            filled[name] = _fill_value(value, declared[name].kind, cells) if name in declared else value
        except InputError as error:
            raise FieldError(error.cause, name) from None
        except ValueError as error:
            raise FieldError.inside(error, name) from None
    return filled


def _fill_value(value: Any, kind: Kind[Any], cells: Cells) -> Any:
    if isinstance(value, list) and kind.item:
        return [_fill_value(item, kind.item, cells) for item in value]
    if isinstance(value, dict):
        if kind.record:
            return _fill_table(value, kind.record, cells)
        if kind.item:
            return {name: _fill_value(item, kind.item, cells) for name, item in value.items()}
        if isinstance(value.get("traits"), list):
            return value | {"traits": [fill_trait(trait, cells) for trait in value["traits"]]}
    if not isinstance(value, str) or not _PLACEHOLDER.search(value):
        return value
    if kind.syntax:
        return _fill_expression(value, kind, cells)
    text = fill(value, cells)
    if kind.name == "boolean" and text.casefold() in _YES | _NO:
        return text.casefold() in _YES
    return kind.decode(text) if kind.name in ("integer", "number") else text


def _fill_expression(text: str, kind: Kind[Any], cells: Cells) -> str:
    shape = Expression(_PLACEHOLDER.sub("x", text))
    if shape.code is not None or kind.syntax == "beanshell":
        if any("{{" in string for string in re.findall(r'"(?:\\.|[^"\\])*"', text)):
            raise ValueError("a placeholder brings its own quotes: write {Side == {{side}} }, without any")
        return fill(text, cells, lambda cell: cell if _NUMBER.fullmatch(cell) else quote(cell))
    if "$" not in shape:
        return literal(fill(text, cells))
    filled = fill(text, cells, _in_format)
    if Expression(filled).code is not None:
        raise ValueError(f"Vassal would take {excerpt(filled)} for BeanShell")
    return filled


def _in_format(cell: str) -> str:
    if cell.endswith("\\"):
        raise ValueError(f"beside a $property$, a cell cannot end in a backslash, as {excerpt(cell)} does")
    return cell.replace("$", "\\$")
