"""A piece: a list of traits, and the text that Vassal stores for it."""

from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from vkit.base.limits import MOST_TRAITS
from vkit.vassal import codec
from vkit.vassal.fields import FieldError, leaves
from vkit.vassal.kinds import each, expect
from vkit.vassal.traits.base import Custom, Trait, decode_trait, quick_writer, trait_from_data, trait_to_data
from vkit.vassal.traits.basic import BasicPiece
from vkit.vassal.xmlfile import FORBIDDEN

T = TypeVar("T", bound=Trait)

_FIELDS = ("traits", "id", "as_written")
DEPTH = ContextVar("how many pieces the one that is being decoded is inside", default=0)


def _with_basic_piece(traits: Iterable[Trait]) -> list[Trait]:
    listed = list(traits)
    if not listed or not isinstance(listed[0], (BasicPiece, Custom)):
        listed.insert(0, BasicPiece())
    return listed


@attrs.define(weakref_slot=False)
class Piece:
    """Traits in the order of Vassal's editor: the basic piece first, and each later one drawn on top.

    An empty basic piece is put first if there is none, which is what a prototype definition needs.
    """

    traits: list[Trait] = attrs.field(converter=_with_basic_piece, factory=list)
    id: str | None = attrs.field(default=None, kw_only=True)
    """Its id in a game. A definition in a module has none."""
    as_written: str | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    """The text that was read, if its nesting is unusual. It is written back until a trait changes."""
    _unread: tuple[str, int] | None = attrs.field(default=None, init=False, eq=False, repr=False)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            """Decode a deferred piece, which lacks its fields until now."""
            if name not in _FIELDS:
                raise AttributeError(f"a piece has no attribute {name!r}", name=name, obj=self)
            token = DEPTH.set(self._unread[1])
            try:
                whole, self._unread = Piece.decode(self._unread[0]), None
            finally:
                DEPTH.reset(token)
            for field in _FIELDS:
                if not _is_set(self, field):
                    setattr(self, field, getattr(whole, field))
            return getattr(self, name)

    @classmethod
    def deferred(cls, text: str, depth: int = 0) -> "Piece":
        """Like `decode`, but its traits are decoded only when they are first asked for."""
        slashes = text.count("/") - text.count("\\/")
        if not text.startswith("+/") or slashes < 3 or text.count("\t") >= MOST_TRAITS:
            _split(text)  # it says what is wrong
        piece = cls.__new__(cls)
        piece._unread = text, depth
        return piece

    def texts(self) -> list[tuple[str, str]]:
        """Each trait's type and state, outermost first. They are not decoded for this."""
        if self._unread is not None and not _is_set(self, "traits"):
            return list(zip(*_split(self._unread[0])[1:], strict=True))
        return list(zip(*self._strings(), strict=True))

    @property
    def basic(self) -> BasicPiece | None:
        """The basic piece, unless a custom class takes its place."""
        return self.traits[0] if isinstance(self.traits[0], BasicPiece) else None

    @property
    def name(self) -> str:
        """The basic piece's name."""
        return basic.name if (basic := self.basic) else ""

    def find(self, cls: type[T]) -> list[T]:
        """Its traits of one class, without those of its prototypes."""
        return [one for one in self.traits if isinstance(one, cls)]

    def encode_type(self) -> str:
        """Vassal's `getType`."""
        return self._nest_types(self._strings()[0])

    def encode_state(self) -> str:
        """Vassal's `getState`."""
        return self._nest(self._strings()[1])

    def encode(self) -> str:
        """The `+/id/type/state` text of a slot or prototype. Raises FieldError for what it cannot hold."""
        if self._unread and not any(_is_set(self, field) for field in _FIELDS):
            return self._unread[0]
        if self.id is None and self.as_written is None and len(self.traits) <= MOST_TRAITS:
            try:
                texts: list[str] = []
                for one in reversed(self.traits):
                    texts += quick_writer(type(one))(one)
                if "\t" not in texts[-2]:
                    kind, state = codec.nest(texts[::2]), codec.nest(texts[1::2])
                    if kind[-1] != "\\":
                        return f"+/null/{codec.escape(kind, '/')}/{codec.escape(state, '/')}"
            except (ValueError, TypeError, AttributeError, IndexError):
                pass  # the slower way below names the field
        types, states = self._strings()
        if self.as_written and _split(self.as_written) == (self.id, types, states):
            return self.as_written
        tokens = ["+", "null" if self.id is None else self.id, self._nest_types(types), self._nest(states)]
        try:
            return codec.encode(tokens, "/")
        except codec.UnwritableError as error:
            raise self._blame(str(error), 0, "\\") from None

    def check_xml(self) -> None:
        """Raise FieldError if a field holds a character that XML, and so a module, cannot."""
        for index, one in enumerate(self.traits):
            if found := FORBIDDEN.search(one.encode_type() + one.encode_state()):
                message = f"a module cannot hold the character U+{ord(found[0]):04X}"
                raise self._blame(message, index, found[0])

    @classmethod
    def decode(cls, text: str) -> "Piece":
        """Read `+/id/type/state`. Raises ValueError if the text is not that."""
        piece_id, types, states = _split(text)
        piece = cls._of(types, states, piece_id)
        try:
            usual = "+/" + codec.encode([piece_id or "null", codec.nest(types), codec.nest(states)], "/")
        except codec.UnwritableError:
            usual = ""
        if usual != text:
            piece.as_written = text
        return piece

    @classmethod
    def _of(cls, types: list[str], states: list[str], piece_id: str | None) -> "Piece":
        rows = list(zip(types, states, strict=True))[::-1]
        traits = [decode_trait(*row) for row in rows]
        if not isinstance(traits[0], BasicPiece | Custom):
            traits[0] = Custom(type=rows[0][0], state=rows[0][1])
        return cls(traits, id=piece_id)

    def to_data(self) -> dict[str, Any]:
        """The piece as a table for TOML."""
        data: dict[str, Any] = {"piece_id": self.id, "piece_as_written": self.as_written}
        traits = [trait_to_data(one) for one in self.traits]
        if (
            len(traits) > 1
            and traits[0] == {"trait": BasicPiece.NAME}
            and traits[1]["trait"] not in _INNERMOST
        ):
            del traits[0]
        return {key: value for key, value in data.items() if value is not None} | {"traits": traits}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Piece":
        """The reverse of `to_data`. Raises FieldError."""
        values: dict[str, Any] = {}
        for key, value in data.items():
            try:
                if key == "traits":
                    values[key] = each(trait_from_data, value)
                elif key in DATA_KEYS:
                    values[key.removeprefix("piece_")] = expect(value, str, "text")
                else:
                    raise ValueError("a piece has no such key; its traits go under `traits`")
                if key == "piece_as_written":
                    _split(value)
            except ValueError as error:
                raise FieldError.inside(error, key) from None
        return cls(**values)

    def _strings(self) -> tuple[list[str], list[str]]:
        """Each trait's type and each one's state, outermost first."""
        types: list[str] = []
        states: list[str] = []
        try:
            for one in reversed(self.traits):
                types.append(one.encode_type())
                states.append(one.encode_state())
        except (FieldError, AttributeError, TypeError) as error:
            index = len(self.traits) - 1 - len(states)
            if not isinstance(one, Trait):
                raise FieldError(f"expected a trait, not {one!r}", "traits", index) from None
            if isinstance(error, FieldError):
                message = f"{error.message} ({self._label(one)})"
                raise FieldError(message, "traits", index, *error.path) from None
            raise
        return types, states

    def _nest_types(self, types: list[str]) -> str:
        if "\t" in types[-1]:
            raise self._blame("Vassal cannot store a tab in a basic piece", 0, "\t")
        return self._nest(types)

    def _nest(self, strings: list[str]) -> str:
        if len(strings) > MOST_TRAITS:
            raise FieldError(f"a piece may have {MOST_TRAITS} traits at most", "traits")
        try:
            return codec.nest(strings)
        except codec.UnwritableError as error:
            raise self._blame(str(error), len(strings) - 1 - error.index, "\\") from None

    def _label(self, one: Trait) -> str:
        return f'{one.NAME} of "{self.name}"' if self.name else one.NAME

    def _blame(self, message: str, index: int, culprit: str) -> FieldError:
        """An error that names the last field of a trait to hold the culprit."""
        one = self.traits[index]
        names = [path for path, _, value in leaves(one) if culprit in str(value)]
        names.sort(key=lambda path: str(getattr(one, path, "")).endswith(culprit))
        return FieldError(f"{message} ({self._label(one)})", "traits", index, *names[-1:])


DATA_KEYS = ("piece_id", "piece_as_written", "traits")
_INNERMOST = (BasicPiece.NAME, Custom.NAME)


def _is_set(piece: Piece, field: str) -> bool:
    try:
        object.__getattribute__(piece, field)
    except AttributeError:
        return False
    return True


def unnest(text: str) -> list[str]:
    """A piece's types, outermost first. Raises ValueError past the limit of traits."""
    return codec.unnest(text, MOST_TRAITS)


def _split(text: str) -> tuple[str | None, list[str], list[str]]:
    tokens = codec.decode(text[2:], "/")
    if not text.startswith("+/") or len(tokens) < 3:
        raise ValueError(f'"{text[:40]}" is not a piece, which is written +/id/type/state')
    types = unnest(tokens[1])
    return None if tokens[0] == "null" else tokens[0], types, codec.unnest_exactly(tokens[2], len(types))
