"""What every trait has: a type, which the module fixes, and a state, which changes in play."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Self, TypeVar, cast, dataclass_transform

import attrs

from vkit.base.errors import excerpt, suggest
from vkit.vassal import codec
from vkit.vassal.fields import Field, FieldError, field, fields_of, per_class
from vkit.vassal.kinds import TEXT
from vkit.vassal.layout import compiled, terms_of, usual_layout, writer
from vkit.vassal.records import AsWritten, Record, split_escaped

T = TypeVar("T", bound="Trait")

BY_ID: dict[str, type["Trait"]] = {}
BY_NAME: dict[str, type["Trait"]] = {}


@dataclass_transform(kw_only_default=True, field_specifiers=(attrs.field,))
def trait(cls: type[T]) -> type[T]:
    """Declare a trait. One with an `ID` of its own is read from modules, and named in source folders."""
    made = attrs.define(kw_only=True, repr=False, weakref_slot=False, on_setattr=attrs.setters.NO_OP)(cls)
    if "ID" in vars(made):
        made.NAME = re.sub(r"(?<=.)(?=[A-Z])", "-", made.__name__).lower()
        BY_NAME[made.NAME] = made
        if made.ID:
            BY_ID[made.ID] = made
    return made


@trait
class Trait(Record):
    """One layer of a piece's behaviour."""

    ID: ClassVar[str]
    """What its type starts with, before the first `;`."""
    NAME: ClassVar[str]
    """Its name in a source folder."""

    extra: Sequence[str] = ()
    as_written: AsWritten | None = attrs.field(default=None, eq=False)

    def encode_type(self) -> str:
        """Vassal's `myGetType`. Raises FieldError for a value that the format cannot hold."""
        return f"{self.ID};{self._encode()}"

    def encode_state(self) -> str:
        """Vassal's `myGetState`."""
        noted = self.as_written.state if self.as_written else None
        if isinstance(noted, str) and all(getattr(self, k) == v for k, v in self.read_state(noted).items()):
            return noted
        try:
            usual = self._state()
        except (ValueError, TypeError, AttributeError):
            self._write(tuple(fields_of(type(self))))  # slower, and names a field whose value is wrong
            raise
        if noted is None:
            return usual
        text = _resized(usual, noted) if isinstance(noted, int) else noted
        return text if self.read_state(text) == self.read_state(usual) else usual

    def read_state(self, text: str) -> dict[str, Any]:
        """The values of the state fields in a state string. The trait itself is not changed."""
        declared = state_fields(type(self))
        tokens = codec.decode(text, ";") if len(declared) > 1 else [text]
        values = {f.name: f.default for f in declared}
        for f, token in zip(declared, tokens, strict=False):
            try:
                values[f.name] = f.kind.decode(token)
            except ValueError:
                continue
        return values

    def _state(self) -> str:
        names = _state_names(type(self))
        if not names:
            return ""
        tokens = writer(type(self), names)(self)
        return join_state(tokens, names) if len(names) > 1 else "".join(tokens)

    @classmethod
    def _decode(cls, body: str, state: str | None) -> Self:
        made = cls(**cls._values(codec.decode(body, cls.DELIMITER)))
        if state is not None:
            for name, value in made.read_state(state).items():
                setattr(made, name, value)
        made.as_written = made._oddities(body)
        if state is not None:
            made._note_state(state)
        return made

    def _note_state(self, state: str) -> None:
        try:
            usual = self._state()
        except ValueError:
            usual = None
        if state != usual:
            count = len(split_escaped(state, ";"))
            resized = usual is not None and _resized(usual, count) == state
            self.as_written = attrs.evolve(self.as_written or AsWritten(), state=count if resized else state)


@trait
class GrownTrait(Trait):
    """A trait whose last fields came after Vassal 3.7. They are written only if one of them is set."""

    def _tokens(self) -> list[str]:
        tokens, later = writer(type(self))(self), _later_fields(type(self))
        return tokens if any(getattr(self, f.name) != f.default for f in later) else tokens[: -len(later)]

    @classmethod
    def _values(cls, tokens: list[str]) -> dict[str, Any]:
        values = cls._read(usual_layout(cls), tokens)
        if values["extra"]:  # it follows the last token that is written
            values["extra"] = tuple(tokens[len(cls(**values)._tokens()) :])
        return values


@per_class
def _later_fields(cls: type) -> tuple[Field, ...]:
    return tuple(f for f in fields_of(cls).values() if f.since and not f.state)


@trait
class Custom(Trait):
    """A trait that Vassal does not have, from a module's own Java classes. It is kept as it is."""

    ID = ""
    type: str = field(TEXT, "", "Its whole type string.")
    state: str = field(TEXT, "", "Its whole state string.", state=True)

    def encode_type(self) -> str:
        return self._write(("type",))[0]


def _resized(state: str, count: int) -> str:
    """A state cut to some tokens, or with one empty token more."""
    return ";".join([*split_escaped(state, ";"), ""][:count])


@per_class
def state_fields(cls: type) -> tuple[Field, ...]:
    """The fields that a trait keeps in its state."""
    return tuple(f for f in fields_of(cls).values() if f.state)


@per_class
def _state_names(cls: type) -> tuple[str, ...]:
    return tuple(f.name for f in state_fields(cls))


@per_class
def quick_writer(cls: type[Trait]) -> Callable[[Trait], tuple[str, str]]:
    """A function that gives a trait's type and state in one call. It does not say which value is wrong."""
    scope: dict[str, Any] = {"encode": codec.encode}
    tokens, state = "it._tokens()", "it._state()"
    if cls._tokens is Record._tokens:
        tokens = f"[{', '.join(terms_of(cls, usual_layout(cls), scope))}]"
    if cls._state is Trait._state and len(names := _state_names(cls)) < 2:
        state = "".join(terms_of(cls, names, scope)) or "''"
    plain = f"({cls.ID + ';'!r} + encode({tokens}, {cls.DELIMITER!r}), {state})"
    careful = "(it.encode_type(), it.encode_state())"
    source = f"{careful} if it.as_written or it.extra else {plain}" if cls.ID else careful
    return cast(Callable[[Trait], tuple[str, str]], compiled(cls, source, scope))


def join_state(tokens: Sequence[str], names: Sequence[str], delimiter: str = ";") -> str:
    """Join a state's tokens. `names` are their fields; the last name stands for all the rest."""
    try:
        return codec.encode(tokens, delimiter)
    except codec.UnwritableError as error:
        raise FieldError(str(error), names[min(error.index, len(names) - 1)]) from None


def decode_trait(type_text: str, state: str | None = None) -> Trait:
    """Read one trait's type and, if given, its state."""
    prefix, semicolon, body = type_text.partition(";")
    if semicolon and prefix in BY_ID:
        try:
            return BY_ID[prefix]._decode(body, state)
        except ValueError:
            pass  # Damaged text, holding a value that Vassal itself could not have written.
    return Custom(type=type_text, state=state or "")


def read_trait(type_text: str) -> Trait:
    """Like `decode_trait`, but quicker: it does not note how the text was spelled."""
    prefix, semicolon, body = type_text.partition(";")
    if semicolon and (cls := BY_ID.get(prefix)) and prefix != "mark":  # its spelling orders its state
        with suppress(ValueError):
            return cls(**cls._values(codec.decode(body, cls.DELIMITER)))
    return decode_trait(type_text)


def trait_to_data(one: Trait) -> dict[str, Any]:
    """A trait as a table for TOML: its name under `trait`, and the fields that are not at their defaults."""
    return {"trait": one.NAME} | one.to_data()


def trait_class(data: Any) -> type[Trait]:
    """The class that a trait's table names. Raises FieldError."""
    if not isinstance(data, Mapping) or not isinstance(data.get("trait"), str):
        raise FieldError('a trait is a table that names its kind, such as trait = "marker"')
    name = re.sub(r"[ _]|(?<=[a-z])(?=[A-Z])", "-", data["trait"].strip()).lower()
    if name not in BY_NAME:
        hint = suggest(data["trait"], BY_NAME) or " The reference of traits lists them."
        raise FieldError(f"unknown trait {excerpt(data['trait'])}.{hint}", "trait")
    return BY_NAME[name]


def trait_from_data(data: Any) -> Trait:
    """The reverse of `trait_to_data`. Raises FieldError."""
    return trait_class(data).from_data({key: value for key, value in data.items() if key != "trait"})
