"""The standard kinds of field, and the functions that make more."""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from functools import lru_cache
from typing import Any, TypeVar

import attrs

from vkit.vassal import codec
from vkit.vassal.fields import FieldError, Kind, Role, Syntax
from vkit.vassal.values import FIRST_COMMAND_NUMBER, Color, Expression, Key

T = TypeVar("T")


def expect(value: Any, wanted: type[T], what: str) -> T:
    """The value, if it has the wanted type."""
    if not isinstance(value, wanted) or (wanted is int and isinstance(value, bool)):
        shown = str(value).lower() if isinstance(value, bool) else repr(value)
        raise ValueError(f"expected {what}, not {shown[:60]}")
    return value


def _text(value: Any) -> str:
    return value if type(value) is str else expect(value, str, "text")


def _typed_text(value: Any) -> str:
    """Text as a person types it in TOML, where `x = 3` means "3"."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return str(value) if isinstance(value, int) else expect(value, str, "text in quotes")


TEXT: Kind[str] = Kind("text", str, _text, str, _typed_text)


def _expression(name: str, syntax: Syntax) -> Kind[str]:
    return Kind(name, Expression, _text, str, lambda data: Expression(_typed_text(data)), syntax=syntax)


EXPRESSION = _expression("expression", "format")
FILTER = _expression("condition", "filter")
BEANSHELL = _expression("BeanShell", "beanshell")

IMAGE = attrs.evolve(TEXT, name="image", role=Role.IMAGE)
PROTOTYPE = TEXT.refers(Role.PROTOTYPE)
MAP = TEXT.refers(Role.MAP)
BOARD = TEXT.refers(Role.BOARD)
DECK = TEXT.refers(Role.DECK)

_WHOLE = re.compile(r"[+-]?\d{1,30}")


def _integer(value: Any) -> int:
    if not -(2**31) <= expect(value, int, "a whole number") < 2**31:
        raise ValueError(f"{value} is too large for Vassal")
    return int(value)


@lru_cache(maxsize=4096)
def _decode_integer(text: str) -> int:
    if not _WHOLE.fullmatch(text):
        raise ValueError(f'"{text}" is not a whole number')
    return _integer(int(text))


INTEGER: Kind[int] = Kind("integer", _decode_integer, lambda value: str(_integer(value)), int, _integer)


def _number(value: Any) -> float:
    number = float(_integer(value)) if isinstance(value, int) else expect(value, float, "a number")
    if not math.isfinite(number):
        raise ValueError(f"expected a finite number, not {value}")
    return number


def _decode_number(text: str) -> float:
    if not re.fullmatch(r"\s*[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?[dDfF]?\s*", text):
        raise ValueError(f'"{text}" is not a number')
    return _number(float(text.strip().rstrip("dDfF")))


def _encode_number(value: float) -> str:
    """Spell a number as Java does."""
    number = _number(value)
    if number == 0 or 1e-3 <= abs(number) < 1e7:
        return repr(number)
    mantissa, exponent = f"{Decimal(repr(number)).normalize():E}".split("E")
    return f"{mantissa if '.' in mantissa else mantissa + '.0'}E{int(exponent)}"


NUMBER: Kind[float] = Kind("number", _decode_number, _encode_number, float, _number)


def _boolean(value: Any) -> bool:
    return expect(value, bool, "true or false")


def _decode_boolean(text: str) -> bool:
    if text not in ("true", "false"):
        raise ValueError(f'"{text}" is neither true nor false')
    return text == "true"


BOOLEAN: Kind[bool] = Kind(
    "boolean", _decode_boolean, lambda v: "true" if _boolean(v) else "false", bool, _boolean, fallback=False
)


@lru_cache(maxsize=1024)
def _decode_color(text: str) -> Color | None:
    if text in ("", "null"):
        return None
    if re.fullmatch(r"0[xX][0-9a-fA-F]{1,6}", text):
        return Color(*int(text, 16).to_bytes(3, "big"))
    parts = [part for part in text.split(",") if part]
    if len(parts) < 3 or not all(map(_WHOLE.fullmatch, parts[:4])):
        raise ValueError(f'"{text}" is not a colour')
    return Color(*map(int, parts[:4]))


def _color_from_data(data: Any) -> Color | None:
    return Color.parse(data) if expect(data, str, 'a colour such as "#c08040"') else None


COLOR: Kind[Color | None] = Kind(
    "colour",
    _decode_color,
    lambda color: "" if color is None else expect(color, Color, "a Color").encoded,
    lambda color: "" if color is None else str(color),
    _color_from_data,
    fallback=Color(0, 0, 0),
)

_numbers: ContextVar[Mapping[str, int] | None] = ContextVar("command numbers", default=None)
_NUMBERED = re.compile(r"(.+),([0-9]{1,10})", re.DOTALL)


@contextmanager
def command_numbers(usual: Mapping[str, int]) -> Iterator[None]:
    """Make TOML keep the numbers stored with named commands: those not in `usual` show as `name,57400`."""
    token = _numbers.set(usual)
    try:
        yield
    finally:
        _numbers.reset(token)


@lru_cache(maxsize=4096)
def _decode_key(text: str) -> Key | None:
    if not text:
        return None
    code, modifiers, name, *_ = [*text.split(","), "", ""]
    try:
        numbers = _decode_integer(code), _decode_integer(modifiers)
    except ValueError:
        raise ValueError(f'"{text}" is not a key stroke') from None
    if name:
        return Key(name=name, number=abs(numbers[0]))
    return Key.stroke(*numbers) if any(numbers) else None


def _encode_key(key: Key | None) -> str:
    if type(key) is Key:
        return key.encoded
    return "" if key is None else expect(key, Key, 'a Key, such as ctrl("M") or named("fire")').encoded


def _key_to_data(key: Key | None) -> str:
    if key is None:
        return ""
    usual = _numbers.get()
    if key.name and usual is not None and key.number != usual.get(key.name, FIRST_COMMAND_NUMBER):
        return f"{key},{key.number}"
    return str(key)


def _key_from_data(data: Any) -> Key | None:
    if not expect(data, str, 'a key stroke such as "Ctrl+M", or the name of a command'):
        return None
    numbered = _NUMBERED.fullmatch(data)
    key = Key.parse(numbered[1] if numbered else data)
    if not key.name:
        return Key.parse(data)
    usual = (_numbers.get() or {}).get(key.name, FIRST_COMMAND_NUMBER)
    return Key(name=key.name, number=int(numbered[2]) if numbered else usual)


KEY: Kind[Key | None] = Kind("key", _decode_key, _encode_key, _key_to_data, _key_from_data, fallback=None)
SENDS = KEY.refers(Role.SENDS)
LISTENS = KEY.refers(Role.LISTENS)
SENDS_HOTKEY = KEY.refers(Role.SENDS_HOTKEY)
LISTENS_HOTKEY = KEY.refers(Role.LISTENS_HOTKEY)


def _loosely(word: Any) -> str:
    return re.sub(r"[ _]", "-", str(word).strip().lower())


def choice(*same: str, **stored: str) -> Kind[str]:
    """One of a few words: `choice("AND", "OR")`, or `choice(top_left="t")` for `top-left`, stored as `t`."""
    codes = {word: word for word in same} | {word.replace("_", "-"): code for word, code in stored.items()}
    words = {code: word for word, code in codes.items()}

    typed = {_loosely(word): word for word in codes}
    if len(typed) < len(codes):
        typed = {}

    def look_up(table: Mapping[str, str], value: Any) -> str:
        if not isinstance(value, str) or value not in table:
            raise ValueError(f"expected one of {', '.join(map(repr, table))}, not {value!r}")
        return table[value]

    return Kind(
        "choice",
        lambda text: look_up(words, text),
        lambda word: look_up(codes, word),
        str,
        lambda word: typed.get(_loosely(word)) or words[look_up(codes, word)],
        choices=tuple(codes),
    )


def each(convert: Callable[[Any], T], items: Any) -> list[T]:
    """Convert a list's items, and say which one was bad."""
    if not isinstance(items, (list, tuple)):
        expect(items, list, "a list in square brackets")
    done: list[T] = []
    try:
        for item in items:
            done.append(convert(item))
    except ValueError as error:
        raise FieldError.inside(error, len(done)) from None
    return done


def list_of(item: Kind[T], delimiter: str = ",") -> Kind[tuple[T, ...]]:
    """Items joined by the codec. Vassal cannot tell a list of one empty item from an empty list."""

    def encode(items: Any) -> str:
        if item.encode is _text and type(items) is tuple:
            try:
                return codec.encode(items, delimiter)
            except TypeError:
                pass  # an item is not text; `each` says which
        return codec.encode(each(item.encode, items), delimiter)

    return Kind(
        f"list of {item.name}",
        lambda text: tuple(map(item.decode, codec.decode(text, delimiter))) if text else (),
        encode,
        lambda items: [item.to_data(one) for one in items],
        lambda data: tuple(each(item.from_data, data)),
        item=item,
    )


def or_null(kind: Kind[str], null: str = "null") -> Kind[str]:
    """Text for which Vassal stores a word such as `null` when there is none."""

    def encode(value: str) -> str:
        if value == null:
            raise ValueError(f'Vassal takes "{null}" here to mean none')
        return kind.encode(value) or null

    return attrs.evolve(kind, decode=lambda text: "" if text == null else kind.decode(text), encode=encode)


TEXTS = list_of(TEXT)
