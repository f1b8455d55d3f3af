"""Declared fields stored as a row of tokens: a trait's type, or a structured value inside one.

Reading never loses anything. Whatever differs from what we would write (an older version's shorter row,
an odd spelling, a value of the wrong type) is noted in `as_written`, and is written back for as long as
it still means what the fields say. So an edited field always wins.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

import attrs

from vkit.vassal import codec, fields
from vkit.vassal.fields import UNSET, FieldError, Kind, Role, fields_of, per_class
from vkit.vassal.kinds import TEXTS, expect
from vkit.vassal.layout import Layout, Slot, name_of, usual_layout, writer

T = TypeVar("T")
P = TypeVar("P", bound="Part")


@attrs.frozen
class AsWritten:
    """How the text that was read differs from the usual spelling of the same values."""

    fields: int | None = None
    """How many tokens there were, if fewer than today."""
    tokens: Mapping[str, str] = attrs.field(factory=dict, hash=False)
    """Tokens, still escaped, by the name of their field."""
    state: int | str | None = None
    """A trait's state: how many tokens there were, or else all of it."""

    def to_data(self) -> dict[str, Any]:
        counts = {"fields": self.fields, "state": self.state}
        return {key: value for key, value in counts.items() if value is not None} | dict(self.tokens)

    @classmethod
    def from_data(cls, data: Any) -> "AsWritten":
        tokens = dict(expect(data, dict, "a table"))
        count, state = tokens.pop("fields", None), tokens.pop("state", None)
        if count is not None:
            expect(count, int, "a number of fields")
        if state is not None and not isinstance(state, str):
            expect(state, int, "a state, or its number of fields")
        return cls(count, {name: expect(text, str, "text") for name, text in tokens.items()}, state)


class Record:
    """What traits and their parts have in common."""

    __slots__ = ()
    DELIMITER: ClassVar[str] = ";"
    LAYOUT: ClassVar[Layout | None] = None
    """The tokens in order, if they are not just the declared fields in order."""

    extra: Sequence[str]
    as_written: AsWritten | None

    def _layout(self) -> Layout:
        return usual_layout(type(self))

    def _tokens(self) -> list[str]:
        return writer(type(self))(self)

    def _write(self, layout: Layout) -> list[str]:
        declared = fields_of(type(self))
        tokens = []
        for slot in layout:
            try:
                if isinstance(slot, Slot):
                    tokens.append(slot.write(self))
                else:
                    tokens.append(declared[slot].kind.encode(getattr(self, slot)))
            except (ValueError, TypeError) as error:
                raise FieldError.inside(error, name_of(slot)) from None
        return tokens

    @classmethod
    def _values(cls, tokens: list[str]) -> dict[str, Any]:
        return cls._read(usual_layout(cls), tokens)

    @classmethod
    def _read(cls, layout: Layout, tokens: list[str]) -> dict[str, Any]:
        """Read tokens as leniently as Vassal does."""
        declared = fields_of(cls)
        values = dict(_when_absent(cls))
        for slot, token in zip(layout, tokens, strict=False):
            try:
                if isinstance(slot, Slot):
                    values |= slot.read(token)
                else:
                    values[slot] = declared[slot].kind.decode(token)
            except ValueError:
                if not isinstance(slot, Slot) and declared[slot].kind.fallback is not UNSET:
                    values[slot] = declared[slot].kind.fallback
        values["extra"] = tuple(tokens[len(layout) :])
        return values

    def _names(self, count: int) -> list[str]:
        names = [name_of(slot) for slot in self._layout()]
        return names + [f"token_{number + 1}" for number in range(len(names), count)]

    def _encode(self) -> str:
        try:
            tokens = self._tokens()
            if self.extra:
                tokens += self.extra
            if self.as_written and (text := self._respell(tokens, self.as_written)) is not None:
                return text
            return codec.encode(tokens, self.DELIMITER)
        except (ValueError, TypeError, AttributeError) as error:
            self._write(self._layout())  # slower, and names a field whose value is wrong
            if isinstance(error, codec.UnwritableError):
                raise FieldError(str(error), self._names(error.index + 1)[error.index]) from None
            raise

    def _respell(self, tokens: list[str], noted: AsWritten) -> str | None:
        """The tokens with as many of the noted oddities as still mean the same."""
        if noted.fields is None and not noted.tokens:
            return None
        usual = [codec.escape(token, self.DELIMITER) for token in tokens]
        names = self._names(len(usual) + len(noted.tokens))

        def attempt(spelling: Mapping[str, str], count: int | None) -> str | None:
            row = [spelling.get(name, token) for name, token in zip(names, usual, strict=False)]
            row += [spelling[name] for name in names[len(usual) :] if name in spelling]
            text = self.DELIMITER.join(row[:count])
            return text if self._means(codec.decode(text, self.DELIMITER), tokens) else None

        text = attempt(noted.tokens, noted.fields)
        if text is not None:
            return text
        kept: dict[str, str] = {}
        for name in names[: len(self._layout())]:
            if name in noted.tokens and attempt(kept | {name: noted.tokens[name]}, None) is not None:
                kept[name] = noted.tokens[name]
        return attempt(kept, noted.fields) or attempt(kept, None)

    def _means(self, read: list[str], usual: list[str]) -> bool:
        """Whether the tokens `read` mean what the `usual` ones do."""
        meaning = self._meaning(read)
        return meaning == usual or meaning == self._meaning(usual)

    @classmethod
    def _meaning(cls, tokens: list[str]) -> list[str]:
        record = cls(**cls._values(tokens))
        return [*record._tokens(), *record.extra]

    def _oddities(self, text: str) -> AsWritten | None:
        """How `text`, which this record was read from, differs from its usual spelling."""
        usual = [codec.escape(token, self.DELIMITER) for token in (*self._tokens(), *self.extra)]
        raw = split_escaped(text, self.DELIMITER)
        if raw == usual:
            return None
        names = self._names(len(raw))
        odd = {names[i]: token for i, token in enumerate(raw) if i >= len(usual) or token != usual[i]}
        return AsWritten(len(raw) if len(raw) < len(usual) else None, odd)

    def faults(self) -> Iterator[tuple[str, str]]:
        """(field, what is wrong) for each value that was read and has the wrong type."""
        spelling = self.as_written.tokens if self.as_written else {}
        for name, declared in fields_of(type(self)).items():
            value = getattr(self, name)
            for part in value if isinstance(value, tuple) else [value]:
                if isinstance(part, Record):
                    yield from ((f"{name}.{inner}", fault) for inner, fault in part.faults())
            if spelling.get(name):
                try:
                    declared.kind.decode(codec.decode(spelling[name], self.DELIMITER)[0])
                except ValueError as error:
                    yield name, str(error)

    def to_data(self) -> dict[str, Any]:
        """The fields that differ from their defaults, as values that TOML can hold."""
        data = fields.to_data(self)
        if self.extra:
            data["extra"] = list(self.extra)
        if self.as_written:
            data["as_written"] = self.as_written.to_data()
        return data

    @classmethod
    def from_data(cls, data: Any) -> Self:
        """The reverse of `to_data`. Raises FieldError."""
        shown = dict(expect(data, dict, "a table"))
        values = {}
        for name, read in (("extra", TEXTS.from_data), ("as_written", AsWritten.from_data)):
            if name in shown:
                try:
                    values[name] = read(shown.pop(name))
                except ValueError as error:
                    raise FieldError.inside(error, name) from None
        return cls(**values, **fields.from_data(cls, shown))

    def __repr__(self) -> str:
        public = (f for f in fields_of(type(self)).values() if f.kind.role is not Role.PLAYER)  # no passwords
        shown = [(field.name, getattr(self, field.name), field.default) for field in public]
        shown.append(("extra", self.extra, ()))
        listed = ", ".join(f"{name}={value!r}" for name, value, default in shown if value != default)
        return f"{type(self).__name__}({listed})"


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(attrs.field,))
def part(cls: type[T]) -> type[T]:
    """Declare a `Part`."""
    return attrs.frozen(kw_only=True, repr=False)(cls)


@part
class Part(Record):
    """A structured value that fills one field."""

    extra: Sequence[str] = ()
    as_written: AsWritten | None = attrs.field(default=None, eq=False)

    def encode(self) -> str:
        """The text that Vassal stores."""
        return self._encode()

    @classmethod
    def decode(cls, text: str) -> Self:
        """Read what Vassal stores."""
        values = cls._values(codec.decode(text, cls.DELIMITER))
        plain = cls(**values)
        oddities = plain._oddities(text)
        return cls(**values, as_written=oddities) if oddities else plain


def kind_of(cls: type[P]) -> Kind[P]:
    """The kind of a field that holds a `Part`."""
    name = cls.__name__
    return Kind(
        name,
        cls.decode,
        lambda v: expect(v, cls, f"a {name}").encode(),
        cls.to_data,
        cls.from_data,
        record=cls,
    )


def split_escaped(text: str, delimiter: str) -> list[str]:
    """The tokens of `text` with their escapes and quotes left in."""
    if "\\" not in text:
        return text.split(delimiter)
    return re.split(rf"(?<!\\){re.escape(delimiter)}", text)


@per_class
def _when_absent(cls: type) -> Mapping[str, Any]:
    return {name: f.absent for name, f in fields_of(cls).items() if f.absent is not f.default}
