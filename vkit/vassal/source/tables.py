"""One component's own values as a TOML table, and back."""

import re
from collections.abc import Mapping
from typing import Any

import vkit.vassal.module  # noqa: F401  (declares the root components)
from vkit.vassal import fields
from vkit.vassal.components.base import CLASSES, TEXT_INSIDE, Component, Custom, by_attribute
from vkit.vassal.fields import FieldError, Role, fields_of
from vkit.vassal.kinds import TEXT, TEXTS, expect
from vkit.vassal.pieces import Piece
from vkit.vassal.traits.piece import DATA_KEYS
from vkit.vassal.xmlfile import Element, check_name, check_text

BY_NAME: dict[str, type[Component]] = {cls.__name__: cls for cls in (*CLASSES.values(), Custom)}

CLASS = "class"
"""The key for the Java class. A component that has it is built exactly as written, with no defaults."""

_SPACE = " \t\r\n"


def table_of(cls: type[Component], element: Element) -> dict[str, Any]:
    """Every value that the element stores. One that would not be written back the same stays as XML text."""
    table: dict[str, Any] = {CLASS: element.tag}
    raw = dict(element.attributes)
    if element.text.strip(_SPACE) or (element.text and (cls is Custom or TEXT_INSIDE in by_attribute(cls))):
        raw[TEXT_INSIDE] = element.text
    piece: dict[str, Any] = {}
    for attribute, field in by_attribute(cls).items():
        if attribute not in raw:
            continue
        text = raw[attribute]
        try:
            if _holds_piece(field):
                piece = _piece_table(text)
            else:
                data = field.kind.to_data(field.kind.decode(text))
                if field.kind.encode(field.kind.from_data(data)) != text:
                    table.setdefault("as_written", {})[field.name] = text
                table[field.name] = data
        except ValueError:
            continue
        del raw[attribute]
    if "as_written" in table:
        table["as_written"] = table.pop("as_written")
    if TEXT_INSIDE in raw:
        table["xml_text"] = raw.pop(TEXT_INSIDE)
    return table | ({"xml": dict(sorted(raw.items()))} if raw else {}) | piece


def _holds_piece(field: fields.Field) -> bool:
    return field.attribute == TEXT_INSIDE and field.kind.role is Role.PIECE


def _piece_table(text: str) -> dict[str, Any]:
    start = len(text) - len(text.lstrip(_SPACE))
    end = start + len(text[start:].rstrip("\r\n ")) if start else len(text)
    table = Piece.decode(text[start:end]).to_data()
    if Piece.from_data(table).encode() != text[start:end]:
        raise ValueError("the piece would not be written back the same")
    return ({"piece_between": [text[:start], text[end:]]} if start else {}) | table


def element_of(cls: type[Component], table: Mapping[str, Any]) -> Element:
    """The reverse of `table_of`. Raises FieldError."""
    rest = dict(table)
    tag = _take(rest, CLASS, lambda value: check_name(expect(value, str, "text")), "")
    spelling = _take(rest, "as_written", _texts, {})
    before, after = _take(rest, "piece_between", _two_texts, ("", ""))
    texts = _take(rest, "xml", _attributes, {})
    texts[TEXT_INSIDE] = _take(rest, "xml_text", lambda value: check_text(TEXT.from_data(value)), "")
    for name, value in values_of(cls, rest).items():
        field = fields_of(cls)[name]
        try:
            text = check_text(field.kind.encode(value))
        except ValueError as error:
            raise FieldError.inside(error, *([] if _holds_piece(field) else [name])) from None
        if name in spelling and _means(field, spelling[name], value):
            text = spelling[name]
        texts[field.attribute] = f"{before}{text}{after}" if _holds_piece(field) else text
    text = texts.pop(TEXT_INSIDE)
    return Element(tag, texts, text)


def new_component(cls: type[Component], table: Mapping[str, Any]) -> Component:
    """A component as Vassal's editor would make it, with these values. Raises FieldError."""
    if cls is Custom:
        raise FieldError('a Custom component needs its Java class, as class = "my.package.Name"')
    rest = dict(table)
    extra = _take(rest, "xml", _attributes, {})
    values = values_of(cls, rest)
    for name, value in values.items():
        field = fields_of(cls)[name]
        try:
            check_text(field.kind.encode(value))
        except ValueError as error:
            raise FieldError.inside(error, *([] if _holds_piece(field) else [name])) from None
    return cls(extra=extra, **values)


def values_of(cls: type[Component], table: Mapping[str, Any]) -> dict[str, Any]:
    """The values of the fields that a table gives. A piece is given by the keys around `traits`."""
    holder = next((field for field in fields_of(cls).values() if _holds_piece(field)), None)
    piece = {key: table[key] for key in DATA_KEYS if holder and key in table}
    values = fields.from_data(cls, {key: value for key, value in table.items() if key not in piece})
    return values | ({holder.name: Piece.from_data(piece)} if holder and piece else {})


def is_component(key: str) -> bool:
    """Whether a key names a child, as `Map` does, and not a field, as `map` does."""
    return bool(re.match(r"[A-Z]", key))


def _means(field: fields.Field, text: str, value: Any) -> bool:
    try:
        return bool(field.kind.decode(check_text(text)) == value)
    except ValueError:
        return False


def _take(table: dict[str, Any], key: str, convert: Any, default: Any) -> Any:
    try:
        return convert(table.pop(key)) if key in table else default
    except ValueError as error:
        raise FieldError.inside(error, key) from None


def _texts(value: Any) -> dict[str, str]:
    return {key: TEXT.from_data(text) for key, text in expect(value, dict, "a table").items()}


def _attributes(value: Any) -> dict[str, str]:
    return {check_name(key): check_text(text) for key, text in _texts(value).items()}


def _two_texts(value: Any) -> tuple[str, ...]:
    texts = TEXTS.from_data(value)
    if len(texts) != 2 or "".join(texts).strip(_SPACE):
        raise ValueError("expected the white space before and after the piece")
    return texts
