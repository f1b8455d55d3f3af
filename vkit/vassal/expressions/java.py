"""Java's values, and what the operators of Vassal's own BeanShell do with them."""

from __future__ import annotations

import math
import operator
import re
import struct
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from vkit.base import limits


class UnknownError(Exception):
    """The value cannot be known here: it needs more than is at hand, or Vassal would report an error."""


class Long(int):
    """A `long`. A plain int is an `int`."""


class Char(int):
    """A `char`, which counts as a number beside numbers."""


class Single(float):
    """A `float`. A plain float is a `double`."""


class Boxed(NamedTuple):
    """A number or truth value as an object, which is how `If` gives it. Operators treat it differently."""

    value: int | float


Value: TypeAlias = str | int | float | Boxed

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq, "!=": operator.ne,
    "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge,
}  # fmt: skip
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_BITWISE = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
# The part of Java's regular expressions that means the same to RE2, which never backtracks.
_ESCAPE = r"\\[dDwWsS!-/:-@\[-`{-~ ]"
_COMMON_PATTERN = re.compile(
    rf"(?:[^\\\[{{(]|{_ESCAPE}|\[\^?+(?:[^\\\[\]&]|{_ESCAPE})++\]|\{{\d+(?:,\d*)?\}}|\((?!\?)|\(\?:)*+"
)


def parse_int(text: str) -> int | None:
    """What `Integer.parseInt` gives, or None where it fails."""
    found = re.fullmatch(r"([+-]?)0*(\d{1,10})", text)
    number = int(found[1] + found[2]) if found else None
    return number if number is not None and -(2**31) <= number < 2**31 else None


def unboxed(value: Value) -> str | int | float:
    return value.value if isinstance(value, Boxed) else value


def number(value: Value) -> int | float:
    value = unboxed(value)
    if isinstance(value, (str, bool)):
        raise UnknownError("a number is needed")
    return value


def truth(value: Value) -> bool:
    value = unboxed(value)
    if not isinstance(value, bool):
        raise UnknownError("true or false is needed")
    return value


def convert(value: float, kind: type) -> int | float:
    """A cast to int, Long, Single or float."""
    if not math.isfinite(value) or (kind is Single and abs(value) > 3e38):
        raise UnknownError("the number is too large")
    if kind in (Single, float):
        return Single(struct.unpack("f", struct.pack("f", value))[0]) if kind is Single else float(value)
    half = 2**63 if kind is Long else 2**31
    whole = (
        (value + half) % (2 * half) - half
        if isinstance(value, int)
        else max(-half, min(half - 1, int(value)))
    )
    return Long(whole) if kind is Long else whole


def widest(*numbers: float) -> type:
    """The type in which Java works with these numbers."""
    kinds = set(map(type, numbers))
    return next((kind for kind in (float, Single, Long) if kind in kinds), int)


def text_of(value: Value) -> str:
    """Java's `toString`."""
    value = unboxed(value)
    if isinstance(value, (bool, Char)):
        return chr(value) if isinstance(value, Char) else str(value).lower()
    if not isinstance(value, float):
        return str(value)
    if value and not 1e-3 <= abs(value) < 1e7:
        raise UnknownError("versions of Java write this number differently")
    candidates = (float(f"{value:.{digits}g}") for digits in range(1, 18))
    return repr(next(short for short in candidates if convert(short, type(value)) == value))


def narrow(text: str) -> str:
    """Text that Java counts and orders as Python does."""
    if not text.isascii() and max(text) >= "\ud800":
        raise UnknownError("Java counts some of these characters twice")
    return text


def pattern_for(pattern: str, text: str) -> Any:
    """A regular expression, compiled so that it takes time in proportion to the text."""
    import re2  # type: ignore[import-untyped]

    if len(pattern) > limits.EXPRESSION_PATTERN_CHARS or not _COMMON_PATTERN.fullmatch(pattern):
        raise UnknownError("the regular expression is too long or too rare")
    if not (pattern + text).isprintable():
        raise UnknownError("Java's regular expressions treat line ends in their own way")
    options = re2.Options()
    options.log_errors, options.max_mem = False, limits.EXPRESSION_PATTERN_BYTES
    try:
        return re2.compile(pattern, options)
    except re2.error:
        raise UnknownError("the regular expression is faulty or too rare") from None


def prefix(sign: str, value: Value) -> Value:
    result: int | float
    if sign == "!":
        result = not truth(value)
    elif isinstance(operand := number(value), int) and sign == "~":
        result = convert(~operand, widest(operand))
    elif sign in ("+", "-"):
        result = convert(operand if sign == "+" else -operand, widest(operand))
    else:
        raise UnknownError(f"{sign} is not evaluated")
    return Boxed(result) if isinstance(value, Boxed) else result


def binary(sign: str, left: Value, right: Value) -> Value:
    """Numbers stay numbers, and empty text beside an int is 0. Any other mixture is taken as text."""
    boxes = isinstance(left, Boxed) + isinstance(right, Boxed)
    if boxes == 2 and sign == "==":
        raise UnknownError("Vassal cannot compare two objects")
    if type(left) is int and right == "":
        right = 0
    elif type(right) is int and left == "":
        left = 0
    a, b = unboxed(left), unboxed(right)
    if isinstance(a, str) or isinstance(b, str) or isinstance(a, bool) != isinstance(b, bool):
        return _on_texts(sign, text_of(a), text_of(b))
    if isinstance(a, bool):
        if sign not in ("==", "!=", "&&", "||"):
            raise UnknownError(f"{sign} does not take true or false")
        return {"==": a == b, "!=": a != b, "&&": a and b, "||": a or b}[sign]
    kind = widest(a, b)
    a, b = convert(a, kind), convert(b, kind)
    if sign in _COMPARISONS:
        return _COMPARISONS[sign](a, b)
    if sign in ("=~", "!~"):
        return _on_texts(sign, text_of(a), text_of(b))
    result = convert(_on_numbers(sign, a, b), kind)
    return Boxed(result) if boxes else result


def _on_texts(sign: str, a: str, b: str) -> Value:
    if sign == "+":
        return a + b
    if sign in ("=~", "!~"):
        return (pattern_for(b, a).fullmatch(a) is None) == (sign == "!~")
    if sign not in _COMPARISONS:
        raise UnknownError(f"{sign} does not take text")
    return _COMPARISONS[sign](a, b) if sign in ("==", "!=") else _COMPARISONS[sign](narrow(a), narrow(b))


def _on_numbers(sign: str, a: Any, b: Any) -> Any:
    if sign in _ARITHMETIC:
        return _ARITHMETIC[sign](a, b)
    if sign in ("/", "%") and b:
        if isinstance(a, float):
            return a / b if sign == "/" else math.fmod(a, b)
        quotient = abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)
        return quotient if sign == "/" else a - quotient * b
    if isinstance(a, int) and sign in _BITWISE:
        return _BITWISE[sign](a, b)
    if isinstance(a, int) and sign in ("<<", ">>", ">>>"):
        bits = 64 if isinstance(a, Long) else 32
        return a << b % bits if sign == "<<" else (a if sign == ">>" else a % 2**bits) >> b % bits
    raise UnknownError(f"{sign} does not take these numbers")
