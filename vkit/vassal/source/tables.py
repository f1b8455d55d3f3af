"""One component's own values as a TOML table, and back."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import vkit.vassal.module  # noqa: F401  (declares the root components)
from vkit.base.errors import suggest
from vkit.vassal import fields
from vkit.vassal.components.base import CLASSES, TEXT_INSIDE, Component, Custom, by_attribute
from vkit.vassal.fields import FieldError, Role, fields_of
from vkit.vassal.kinds import TEXT, TEXTS, expect
from vkit.vassal.traits.piece import DATA_KEYS, Piece
from vkit.vassal.xmlfile import Element, check_name, check_text

T = TypeVar("T")
C = TypeVar("C", bound=Component)

BY_NAME: dict[str, type[Component]] = {cls.__name__: cls for cls in (*CLASSES.values(), Custom)}

PIECES = "Pieces"
"""The key for pieces that come from a CSV file."""
CHILD_KEYS = (*BY_NAME, PIECES)

INTO = "into"
"""The key by which a component in a `Pieces` table names the tab or stack that it goes in."""

SOURCE_FILE = "source_file"
"""The key that names the file in which a component's table is."""
CLASS = "class"
"""The key for the Java class. A component that has it is built exactly as written, with no defaults."""

_SPACE = " \t\r\n"


def table_of(component: Component) -> dict[str, Any]:
    """Every value that was read. One that would not be written back the same stays as XML text."""
    cls, element = type(component), component.stored or Element(component.element_name)
    table: dict[str, Any] = {CLASS: element.tag}
    raw = dict(element.attributes)
    if element.text:
        raw[TEXT_INSIDE] = element.text
    piece: dict[str, Any] = {}
    spelling = {}
    for attribute, field in by_attribute(cls).items():
        if attribute not in raw:
            continue
        text = raw[attribute]
        try:
            if _holds_piece(field):
                piece = _piece_table(text, getattr(component, field.name))
            else:
                data = field.kind.to_data(field.kind.decode(text))
                if field.kind.encode(field.kind.from_data(data)) != text:
                    spelling[field.name] = text
                table[field.name] = data
        except ValueError:
            continue
        del raw[attribute]
    if spelling:
        table["as_written"] = spelling
    if TEXT_INSIDE in raw:
        table["xml_text"] = raw.pop(TEXT_INSIDE)
    return table | ({"xml": dict(sorted(raw.items()))} if raw else {}) | piece


def _holds_piece(field: fields.Field) -> bool:
    return field.attribute == TEXT_INSIDE and field.kind.role is Role.PIECE


def _piece_table(text: str, piece: Piece | None) -> dict[str, Any]:
    """`piece` is what the text holds without any white space around it."""
    start = len(text) - len(text.lstrip(_SPACE))
    end = start + len(text[start:].rstrip("\r\n ")) if start else len(text)
    if piece is None or text != text.strip(_SPACE):
        piece = Piece.decode(text[start:end])
    table = piece.to_data()
    if Piece.from_data(table).encode() != text[start:end]:
        raise ValueError("the piece would not be written back the same")
    return ({"piece_between": [text[:start], text[end:]]} if start else {}) | table


def element_of(cls: type[Component], table: Mapping[str, Any]) -> Element:
    """The reverse of `table_of`. Raises FieldError."""
    rest = dict(table)
    tag = _take(rest, CLASS, lambda value: check_name(expect(value, str, "text"))) or ""
    spelling = _take(rest, "as_written", _texts) or {}
    before, after = _take(rest, "piece_between", _two_texts) or ("", "")
    texts = _take(rest, "xml", _attributes) or {}
    texts[TEXT_INSIDE] = _take(rest, "xml_text", lambda value: check_text(TEXT.from_data(value))) or ""
    for name, value in _values_of(cls, rest).items():
        field = fields_of(cls)[name]
        text = _encode(field, value, rest)
        if name in spelling and _means(field, spelling[name], value):
            text = spelling[name]
        texts[field.attribute] = f"{before}{text}{after}" if _holds_piece(field) else text
    text = texts.pop(TEXT_INSIDE)
    return Element(tag, texts, text)


def new_component(cls: type[C], table: Mapping[str, Any]) -> C:
    """A component as Vassal's editor would make it, with these values. Raises FieldError."""
    if issubclass(cls, Custom):
        raise FieldError('a Custom component needs its Java class, as class = "my.package.Name"')
    rest = dict(table)
    extra = _take(rest, "xml", _attributes) or {}
    values = _values_of(cls, rest)
    for name, value in values.items():
        _encode(fields_of(cls)[name], value, rest)
    return cls(extra=extra, **values)


def is_component(key: str, value: Any) -> bool:
    """Whether an entry holds children, as `Map` does, and not a field, as `map` does."""
    return "A" <= key[:1] <= "Z" and isinstance(value, dict | list)


def unknown_component(key: str) -> str:
    """What to say of a key with a capital that names nothing. It may be the name of Vassal's Java class."""
    by_class = (cls.__name__ for tag, cls in CLASSES.items() if tag.endswith(f".{key}"))
    longer = (name for name in sorted(BY_NAME, key=len) if name.startswith(key) and len(key) > 3)
    meant = next(by_class, None) or next(longer, None)
    hint = suggest(meant or key, [*CHILD_KEYS, "traits"]) or " The reference of components lists them."
    return f"there is no such component.{hint}"


def traits_left_out(piece: Piece, table: Mapping[str, Any]) -> int:
    """How many of a piece's first traits its table does not list: an empty basic piece needs no table."""
    return len(piece.traits) - len(table.get("traits", ()))


def _values_of(cls: type[Component], table: Mapping[str, Any]) -> dict[str, Any]:
    """The values of the fields that a table gives. A piece is given by the keys around `traits`."""
    holder = next((field for field in fields_of(cls).values() if _holds_piece(field)), None)
    known = [name for name, field in fields_of(cls).items() if field is not holder]
    piece = {key: table[key] for key in DATA_KEYS if holder and key in table}
    own = {key: value for key, value in table.items() if key not in piece}
    for key, value in own.items():
        if key not in known:
            raise FieldError(_unknown_key(cls, key, value, [*known, "traits"] if holder else known), key)
    return fields.from_data(cls, own) | ({holder.name: Piece.from_data(piece)} if holder and piece else {})


def _unknown_key(cls: type[Component], key: str, value: Any, known: list[str]) -> str:
    meant = next((name for name in CHILD_KEYS if name.lower() == key.lower().replace("_", "")), None)
    if meant and isinstance(value, dict | list):
        return f'components start with a capital. Did you mean "{meant}"?'
    if key in CHILD_KEYS and key.lower() not in known:
        return f'a component is a table, such as {key} = {{ name = "…" }}'
    if (one := key.removesuffix("s").title().replace("_", "")) in BY_NAME and isinstance(value, list):
        return f'{cls.__name__} has no such field. Did you mean the component "{one}"?'
    hint = suggest(key, known) or " The reference of components lists its fields."
    return f"{cls.__name__} has no such field.{hint}"


def _encode(field: fields.Field, value: Any, table: Mapping[str, Any]) -> str:
    try:
        return check_text(field.kind.encode(value))
    except ValueError as error:
        fault = FieldError.inside(error, *([] if _holds_piece(field) else [field.name]))
    match fault.path:
        case ("traits", int(index), *inner):
            raise FieldError(fault.message, "traits", index - traits_left_out(value, table), *inner)
    raise fault


def _means(field: fields.Field, text: str, value: Any) -> bool:
    try:
        return bool(field.kind.decode(check_text(text)) == value)
    except ValueError:
        return False


def _take(table: dict[str, Any], key: str, convert: Callable[[Any], T]) -> T | None:
    try:
        return convert(table.pop(key)) if key in table else None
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
