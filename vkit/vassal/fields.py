"""The one way to declare a field of a trait or a component.

    @attrs.define(kw_only=True)
    class Die:
        sides: int = field(INTEGER, 6, "How many faces it has.", attribute="nSides")

Reading, writing, source folders, lint, diff and the reference all work from these declarations.
The standard kinds are in `kinds`.
"""

import enum
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, Generic, Literal, TypeVar, cast

import attrs

from vkit.base.errors import suggest

__all__ = [
    "Field",
    "FieldError",
    "Kind",
    "Role",
    "field",
    "fields_of",
    "from_data",
    "leaves",
    "to_data",
]

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
UNSET: Any = object()


def per_class(function: F) -> F:
    """`functools.cache` for a function of classes, which mypy does not take to be hashable."""
    return cast(F, cache(function))


class Role(enum.Enum):
    """What a value refers to."""

    IMAGE = "image"
    FILE = "file"
    SOUND = "sound"
    PROTOTYPE = "prototype"
    MAP = "map"
    BOARD = "board"
    ZONE = "zone"
    REGION = "region"
    DECK = "deck"
    SIDE = "side"
    GPID = "piece id"
    PIECE = "piece"
    SENDS = "command sent"
    LISTENS = "command listened to"
    WATCHES = "command watched"
    """Named by a trait that only hides or arranges commands, which does not make it do anything."""
    SENDS_HOTKEY = "hotkey sent"
    LISTENS_HOTKEY = "hotkey listened to"
    PLAYER = "player id"
    """A player's id, which is their password."""


Syntax = Literal["format", "filter", "beanshell"]
"""`$format$` or `{code}`; a condition, old style or `{code}`; BeanShell with or without its braces."""


@attrs.frozen(eq=False)
class Kind(Generic[T]):
    """A type of value: how Vassal stores it, how TOML shows it, and what it refers to.

    `decode` and `from_data` raise ValueError for bad input; `encode` raises TypeError or ValueError.
    """

    name: str
    decode: Callable[[str], T]
    encode: Callable[[T], str]
    to_data: Callable[[T], Any]
    from_data: Callable[[Any], T]
    role: Role | None = None
    syntax: Syntax | None = None
    item: "Kind[Any] | None" = None
    """For a list, the kind of its items; for a table, of its values."""
    record: type | None = None
    """The class of a value that has declared fields of its own."""
    choices: tuple[str, ...] = ()
    fallback: T = UNSET
    """What Vassal makes of text that does not decode; the field's default if unset."""

    def refers(self, role: Role) -> "Kind[T]":
        """The same kind, for values that name something."""
        return attrs.evolve(self, role=role)


@attrs.frozen(eq=False)
class Field:
    """One declared field."""

    name: str
    kind: Kind[Any]
    default: Any
    doc: str
    attribute: str
    """The XML attribute that holds it, in a component."""
    state: bool
    """Whether it belongs to a trait's state, which changes in play, rather than to its type."""
    absent: Any
    """What Vassal takes when an older module lacks the field. Usually the default."""
    since: str = ""
    """The version of Vassal that added it, if that is after 3.7."""


class FieldError(ValueError):
    """A bad value, with the keys and list positions that lead to it."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.message = message
        self.path = path

    def __str__(self) -> str:
        where = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return f"{where.removeprefix('.')}: {self.message}" if where else self.message

    @classmethod
    def inside(cls, error: Exception, *path: str | int) -> "FieldError":
        """The error, as seen from further out."""
        if isinstance(error, FieldError):
            return cls(error.message, *path, *error.path)
        return cls(str(error), *path)


def field(
    kind: Kind[Any],
    default: Any,
    doc: str,
    *,
    attribute: str = "",
    state: bool = False,
    absent: Any = UNSET,
    since: str = "",
) -> Any:
    """Declare a field in the body of an attrs class. Lists are kept as tuples."""
    doc = f"{doc} It needs Vassal {since}." if since else doc
    declared = (kind, default, doc, attribute, state, default if absent is UNSET else absent, since)
    if isinstance(default, tuple) and kind.item:
        return attrs.field(default=default, converter=_as_tuple, metadata={Field: declared})
    if isinstance(default, dict):
        return attrs.field(factory=default.copy, metadata={Field: declared})
    return attrs.field(default=default, metadata={Field: declared})


def _as_tuple(items: Any) -> tuple[Any, ...]:
    if isinstance(items, str):
        raise TypeError(f"expected a list, not the text {items!r}")
    return tuple(items)


@per_class
def fields_of(cls: type) -> Mapping[str, Field]:
    """The declared fields of a class by name, in order."""
    return {a.name: Field(a.name, *a.metadata[Field]) for a in attrs.fields(cls) if Field in a.metadata}


def leaves(owner: object) -> Iterator[tuple[str, Kind[Any], Any]]:
    """(field path, kind, value) for every value that is set, through lists and records.

    A nested piece is one leaf, with the role PIECE.
    """
    for name, declared in fields_of(type(owner)).items():
        yield from _leaves(name, declared.kind, getattr(owner, name))


def _leaves(path: str, kind: Kind[Any], value: Any) -> Iterator[tuple[str, Kind[Any], Any]]:
    if value is None or value == "":
        return
    if kind.item:
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _leaves(path, kind.item, item)
    elif kind.record:
        for inner, inner_kind, inner_value in leaves(value):
            yield f"{path}.{inner}", inner_kind, inner_value
    else:
        yield path, kind, value


def to_data(owner: object) -> dict[str, Any]:
    """The fields that differ from their defaults, as values that TOML or JSON can hold."""
    data = {}
    for name, declared in fields_of(type(owner)).items():
        value = getattr(owner, name)
        if value is not declared.default:
            shown = declared.kind.to_data(value)
            if shown != declared.kind.to_data(declared.default):
                data[name] = shown
    return data


def from_data(cls: type, data: Mapping[str, Any]) -> dict[str, Any]:
    """Keyword arguments for `cls` from what `to_data` gave or a person typed. Raises FieldError."""
    declared = fields_of(cls)
    values = {}
    for name, shown in data.items():
        if name not in declared:
            raise FieldError(f"{cls.__name__} has no such field.{suggest(name, declared)}", name)
        try:
            values[name] = declared[name].kind.from_data(shown)
        except ValueError as error:
            raise FieldError.inside(error, name) from None
    return values
