"""The common methods of Java's `String`, `Math` and `Integer`."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from vkit.base import limits
from vkit.vassal.expressions import java
from vkit.vassal.expressions.java import Char, Long, Single, UnknownError, Value

MAKES_TEXT = frozenset(
    """compareTo compareToIgnoreCase contains endsWith equals equalsIgnoreCase format hashCode indexOf isBlank
    isEmpty lastIndexOf length matches regionMatches repeat replace replaceAll replaceFirst startsWith strip
    stripLeading stripTrailing substring toLowerCase toUpperCase toString trim""".split()  # noqa: SIM905
)
"""Vassal takes a name before one of these for a property, and for text throughout the expression."""

BLANKS = "".join(map(chr, range(33)))
"""What Java's `trim` takes away."""


def _need(condition: object) -> None:
    if not condition:
        raise UnknownError("a method is given what it cannot take, or what is not evaluated")


def _substring(text: str, start: int, end: int | None = None) -> str:
    _need(0 <= start <= (len(text) if end is None else end) <= len(text))
    return text[start:end]


def _ascii(text: str) -> str:
    _need(text.isascii())
    return text


def _repeat(text: str, count: int) -> str:
    _need(count >= 0 and len(text) * count <= limits.EXPRESSION_CHARS)
    return text * count


def _replace(text: str, old: str, new: str) -> str:
    _need(text.count(old) * len(new) <= limits.EXPRESSION_CHARS)
    return text.replace(old, new)


def _substitute(text: str, pattern: str, new: str, count: int = 0) -> str:
    _need(
        "$" not in new and "\\" not in new and len(text) * max(len(new), len(text)) <= limits.EXPRESSION_CHARS
    )
    compiled = java.pattern_for(pattern, text)
    _need(all(found.end() > found.start() for found in compiled.finditer(text)))
    return str(compiled.sub(lambda _: new, text, count))


def _compare(a: str, b: str) -> int:
    return next((ord(x) - ord(y) for x, y in zip(a, b, strict=False) if x != y), len(a) - len(b))


# By name and by the types of the arguments: s for a String, i for an int and c for a char.
_OF_TEXT: dict[tuple[str, str], Callable[..., Value]] = {
    ("length", ""): len,
    ("toString", ""): str,
    ("isEmpty", ""): lambda text: not text,
    ("isBlank", ""): lambda text: not _ascii(text).strip(),
    ("trim", ""): lambda text: text.strip(BLANKS),
    ("strip", ""): lambda text: _ascii(text).strip(),
    ("toLowerCase", ""): str.lower,
    ("toUpperCase", ""): str.upper,
    ("contains", "s"): str.__contains__,
    ("startsWith", "s"): str.startswith,
    ("endsWith", "s"): str.endswith,
    ("concat", "s"): str.__add__,
    ("equals", "s"): str.__eq__,
    ("equals", "i"): lambda _text, _number: False,
    ("equalsIgnoreCase", "s"): lambda a, b: _ascii(a).lower() == _ascii(b).lower(),
    ("compareTo", "s"): _compare,
    ("indexOf", "s"): str.find,
    ("indexOf", "c"): lambda text, char: text.find(chr(char)),
    ("indexOf", "si"): lambda text, part, start: text.find(part, min(max(start, 0), len(text))),
    ("lastIndexOf", "s"): str.rfind,
    ("lastIndexOf", "c"): lambda text, char: text.rfind(chr(char)),
    ("charAt", "i"): lambda text, at: Char(ord(_substring(text, at, at + 1))),
    ("substring", "i"): _substring,
    ("substring", "ii"): _substring,
    ("repeat", "i"): _repeat,
    ("replace", "ss"): _replace,
    ("replace", "cc"): lambda text, old, new: text.replace(chr(old), chr(new)),
    ("matches", "s"): lambda text, pattern: java.binary("=~", text, pattern),
    ("replaceAll", "ss"): _substitute,
    ("replaceFirst", "ss"): lambda text, pattern, new: _substitute(text, pattern, new, 1),
}
_LETTERS = {str: "s", int: "i", Char: "c"}


def of_value(target: Value, name: str, arguments: Sequence[Value]) -> Value:
    """`target.name(arguments)`."""
    if name == "toString" and not arguments:
        return java.text_of(target)
    values = [java.unboxed(value) for value in arguments]
    method = _OF_TEXT.get((name, "".join(_LETTERS.get(type(value), "?") for value in values)))
    if method is None or not isinstance(target, str):
        raise UnknownError(f"{name} is not evaluated with these arguments")
    return method(*(java.narrow(value) if isinstance(value, str) else value for value in (target, *values)))


def of_class(owner: str, name: str, arguments: Sequence[Value]) -> Value:
    """A static method, such as `Math.max`."""
    values = [java.unboxed(value) for value in arguments]
    match owner, name, values:
        case "Integer", "parseInt" | "valueOf", [str(text)] if (whole := java.parse_int(text)) is not None:
            return whole if name == "parseInt" else java.Boxed(whole)
        case "String", "valueOf", [value]:
            return java.text_of(value)
        case "Math", _, _:
            return _math(name, [java.number(value) for value in values])
    raise UnknownError(f"{owner}.{name} is not evaluated with these arguments")


def _math(name: str, numbers: list[int | float]) -> Value:
    kind = java.widest(*numbers)
    match name, numbers:
        case "abs", [a]:
            return java.convert(abs(a), kind)
        case "min" | "max", [_, _]:
            choose = min if name == "min" else max
            return choose((java.convert(a, kind) for a in numbers), key=lambda a: (a, math.copysign(1, a)))
        case "floor" | "ceil", [a]:
            return math.copysign(math.floor(a) if name == "floor" else math.ceil(a), a)
        case "round", [a] if abs(a) < 2**24:
            return java.convert(math.floor(Fraction(a) + Fraction(1, 2)), Long if kind is float else int)
        case "sqrt", [a] if a >= 0:
            return math.sqrt(a)
        case "signum", [a]:
            return java.convert(math.copysign(a != 0, a), float if kind is float else Single)
        case "pow", [a, b] if a and a == int(a) and b in range(64) and abs(int(a) ** int(b)) < 2**53:
            return float(int(a) ** int(b))  # only such powers are the same on every machine
    raise UnknownError(f"Math.{name} is not evaluated with these arguments")
