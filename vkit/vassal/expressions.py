"""Reads BeanShell, `$formats$` and old-style conditions. Nothing is ever evaluated."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from vkit.base.errors import suggest
from vkit.vassal.fields import Syntax
from vkit.vassal.values import Expression


def _arities(table: dict[str, tuple[int, ...]]) -> dict[str, tuple[int, ...]]:
    return {name: counts for names, counts in table.items() for name in names.split()}


FUNCTIONS = _arities({
    "unwrap booleanValue GetProperty GetString GetLocalizedProperty Sleep": (1,),
    "MaxAttach MinAttach GetMapProperty": (2,),
    "If": (3,),
    "IsRandom": (0, 1),
    "SumStack SumMat Count Alert Random": (1, 2),
    "SumAttach CountAttach Sum GetZoneProperty GetAttachProperty": (2, 3),
    "SumRange SumRangePx": (3, 4),
    "CountStack CountMat": (0, 1, 2),
    "SumMap Audit": (1, 2, 3),
    "CountRange CountRangePx": (2, 3, 4),
    "CountMap": (0, 1, 2, 3),
    "SumLocation SumZone": (1, 2, 3, 4),
    "Range RangePx": (1, 2, 4, 5),
    "CountLocation CountZone": (0, 1, 2, 3, 4),
})  # fmt: skip
"""Vassal's functions, with the numbers of arguments that each takes."""

_LETTER = (
    "$A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u1fff\u3040-\u318f\u3300-\u337f\u3400-\u3d2d\u4e00-\u9fff\uf900-\ufaff"
)
_ESCAPE = r"""\\(?:[ntbrf\\'"]|[0-3][0-7]{2}|[0-7]{1,2}(?![0-7"]))"""
_WORDS = (
    "@or|@and|@bitwise_or|@bitwise_and|@lteq|@gteq|@lt|@gt|@left_shift|@right_shift|@right_unsigned_shift"
)
_TOKEN = re.compile(
    rf"""(?P<space>[\0- \x80-\xbf\xd7\xf7]+|//[^\n\r]*|/\*(?!\*)(?s:.+?)\*/)
    |(?P<name>[{_LETTER}][{_LETTER}0-9]*)
    |(?P<decimal>(?:[0-9]++\.[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?[fFdD]?|[0-9]++(?:[eE][+-]?[0-9]+[fFdD]?|[fFdD]))
    |(?P<whole>(?:0[xX][0-9a-fA-F]+|[0-9]+)[lL]?)
    |(?P<text>\"\"\"(?s:.*?)\"\"\"|"(?:[^"\\\n\r]|{_ESCAPE})*+"|'(?:[^'\\\n\r]|{_ESCAPE})')
    |(?P<sign>=~|!~|&&|\|\||\+\+|--|(?:>>>|>>|<<|[-+*%&|^<>=!]|/(?!\*))=?|[~?:;,.(){{}}\[\]]|{_WORDS})""",
    re.VERBOSE,
)
_BINARY = {*"|| && | ^ & == != =~ !~ < > <= >= << >> >>> + - * / %".split(), *_WORDS.split("|")}  # noqa: SIM905
_ASSIGNING = {f"{sign}=" for sign in ("", *"*/%+-&^|", "<<", ">>", ">>>")}
_PRIMITIVE = {"boolean", "char", "byte", "short", "int", "long", "float", "double"}
_CONSTANTS = {"true", "false", "null", "void"}
_RESERVED = _PRIMITIVE | set(
    """abstract break class case catch const continue default do else enum extends final finally for goto if
    implements import instanceof interface native new package private protected public return static strictfp
    switch synchronized transient throw throws try volatile while""".split()  # noqa: SIM905
)
_CLOSER = {"(": ")", "[": "]", "{": "}", "?": ":"}
_PROPERTY = re.compile(r"\$[^$]*\$")
_UNICODE = re.compile(r"(\\\\)|\\u+([0-9a-fA-F]{4})")


class ExpressionError(ValueError):
    """BeanShell that does not parse."""


class Parsed(NamedTuple):
    """What a BeanShell expression holds."""

    texts: list[str]
    """Its string literals, still escaped."""
    calls: list[tuple[str, int]]
    """Each function that it calls, with the number of arguments."""
    assigns: bool
    names: list[str]
    """The properties that it reads."""


class Problem(NamedTuple):
    message: str
    fatal: bool
    """Whether Vassal gives an error. Otherwise it does something that was hardly meant."""


class _Token(NamedTuple):
    kind: str
    text: str
    column: int


class _Bracket(NamedTuple):
    token: _Token
    function: str | None
    """The name before a list of arguments; empty for a method."""
    was_simple: bool
    commas: int = 0


_END = _Token("end", "", 0)


def parse(code: str) -> Parsed:
    """Read BeanShell, given without its braces. Raises ExpressionError."""
    return _Parser(_UNICODE.sub(lambda m: m[1] or chr(int(m[2], 16)), code)).run()


def check(text: str, syntax: Syntax) -> Problem | None:
    """What is wrong with the value of an expression field, if anything."""
    code = Expression(text).code
    if code is None and syntax == "beanshell":
        code = text
    if code is None:
        return _check_old_style(text.strip(), syntax)
    if not code.strip() or (syntax == "format" and re.fullmatch(r'"[^"]*"|[0-9]{1,9}', code)):
        return None  # Vassal reads these without BeanShell
    # In many fields each $property$ is replaced by its value before the expression is parsed.
    errors = []
    for reading in dict.fromkeys([code, _PROPERTY.sub("x", code), _PROPERTY.sub("1", code)]):
        try:
            return _check_meaning(parse(reading))
        except ExpressionError as error:
            errors.append(str(error))
    return Problem(errors[0], fatal=True)


def names_in(text: str, syntax: Syntax | None) -> list[str]:
    """The properties that a field's BeanShell reads by their bare names."""
    code = Expression(text).code or (text if syntax == "beanshell" else "")
    try:
        parsed = parse(_PROPERTY.sub("1", code))
    except ExpressionError:
        return []
    return [] if parsed.assigns else [name for name in parsed.names if "$" not in name]


def with_gaps(text: str, gap: str) -> str:
    """The fixed parts of what an expression can give, with `gap` wherever a value is filled in."""
    code = Expression(text).code
    if code is not None:
        try:
            text = gap + gap.join(parse(code).texts).replace("\\", "") + gap
        except ExpressionError:
            text = code
    return _PROPERTY.sub(gap, text)


def _check_meaning(parsed: Parsed) -> Problem | None:
    for name, count in parsed.calls:
        if name not in FUNCTIONS and "$" not in name:
            return Problem(
                f"Vassal has no function {name}.{suggest(name, FUNCTIONS)}".rstrip("."), fatal=True
            )
        if name in FUNCTIONS and count not in FUNCTIONS[name]:
            counts = " or ".join(map(str, FUNCTIONS[name]))
            return Problem(f"the number of arguments of {name} is {counts}, not {count}", fatal=True)
    return Problem('"=" assigns a value; "==" compares', fatal=False) if parsed.assigns else None


def _check_old_style(text: str, syntax: Syntax) -> Problem | None:
    if text.startswith("{") and (syntax == "filter" or "}" not in text):
        return Problem(
            'it does not end with "}", so Vassal takes it for plain text', fatal=syntax == "filter"
        )
    if syntax != "filter" or not text:
        return None
    for clause in re.split(r"\|\||&&", text.rstrip("|&")):
        if "==" in clause:
            return Problem(
                'without braces, "==" compares with empty text; write "=" or add braces', fatal=False
            )
        if not re.search(r"[=<>$]|!~", clause):
            return Problem(
                f'"{clause.strip()[:40]}" compares nothing, so it matches every piece', fatal=False
            )
    return None


def _tokens(code: str) -> Iterator[_Token]:
    position = 0
    while position < len(code):
        found = _TOKEN.match(code, position)
        if found is None:
            cause = {
                '"': "text is not closed, or has a bad backslash in it,",
                "'": "single quotes must hold one character; text goes in double quotes,",
                "/": "a comment is not closed, or starts with two stars,",
            }.get(code[position], f'"{code[position]}" means nothing')
            raise ExpressionError(f"{cause} at character {position + 1}")
        if found.lastgroup != "space":
            yield _Token(found.lastgroup or "", found[0], position + 1)
        elif found[0].startswith("//") and found.end() == len(code):
            raise ExpressionError("a // comment at the end hides the code that Vassal adds after it")
        position = found.end()


class _Parser:
    """Takes values and operators in turn. Brackets wait on a list, so any depth of them is safe."""

    def __init__(self, code: str) -> None:
        self._waiting = list(_tokens(code))[::-1]
        self._opened: list[_Bracket] = []
        self._texts: list[str] = []
        self._calls: list[tuple[str, int]] = []
        self._names: list[str] = []
        self._assigns = False
        self._simple = True  # no operator since the present expression began, so it can be assigned to

    def run(self) -> Parsed:
        while self._value() and self._operator():
            pass
        return Parsed(self._texts, self._calls, self._assigns, self._names)

    def _peek(self, ahead: int = 0) -> _Token:
        return self._waiting[-1 - ahead] if ahead < len(self._waiting) else _END

    def _take(self) -> _Token:
        return self._waiting.pop() if self._waiting else _END

    def _value(self) -> bool:
        """Read up to the end of a value. False if the rest is Java that is not judged."""
        while True:
            token = self._take()
            if token.text in ("+", "-", "~", "!", "++", "--"):
                if len(token.text) == 2 and self._peek().kind == "sign" and self._peek().text != "(":
                    raise _unexpected(self._peek(), "a name")
                self._simple = False
            elif token.text == "(":
                if not self._skip_cast():
                    self._open(token, None)
            elif token.text == "new":
                if self._peek().kind != "name":
                    raise _unexpected(self._peek(), "a class")
                return False
            elif token.text in _PRIMITIVE and self._peek().text == ".":
                return True
            elif token.kind in ("sign", "end") or token.text in _RESERVED:
                raise _unexpected(token, "a value")
            elif token.kind == "name" and token.text not in _CONSTANTS and self._peek().text == "(":
                if not self._call(token.text):
                    return True
            else:
                self._note(token)
                return True

    def _operator(self) -> bool:
        """Read up to where a value must follow. False at the end."""
        while True:
            token = self._take()
            top = self._opened[-1] if self._opened else None
            if token.text in (".", "instanceof"):
                name = self._take()
                if (
                    name.kind != "name"
                    or name.text in _CONSTANTS
                    or (token.text == "." and name.text in _RESERVED - {"class"})
                ):
                    raise _unexpected(name, "a name")
                if token.text == "." and self._peek().text == "(" and self._call(""):
                    return True
            elif token.text in _BINARY or (token.text in _ASSIGNING and self._simple):
                self._assigns |= token.text in _ASSIGNING
                self._simple = token.text in _ASSIGNING
                return True
            elif token.text in ("[", "{", "?"):
                self._open(token, None)
                return True
            elif top and top.function is not None and token.text == ",":
                self._opened[-1] = top._replace(commas=top.commas + 1)
                self._simple = True
                return True
            elif top and token.text == _CLOSER[top.token.text]:
                self._opened.pop()
                if top.function:
                    self._calls.append((top.function, top.commas + 1))
                self._simple = top.was_simple and token.text != ":"
                if token.text == ":":
                    return True
            elif token is _END and top:
                wanted = _CLOSER[top.token.text]
                raise ExpressionError(
                    f'the "{top.token.text}" at character {top.token.column} has no "{wanted}"'
                )
            elif token is _END or (token.text == ";" and not top):
                return False  # statements may follow a semicolon
            elif token.text not in ("++", "--"):
                raise _unexpected(token, '"=="' if token.text == "=" else "an operator")

    def _open(self, token: _Token, function: str | None) -> None:
        self._opened.append(_Bracket(token, function, self._simple))
        self._simple = True

    def _call(self, function: str) -> bool:
        """Enter a list of arguments. False if it is empty."""
        bracket = self._take()
        if self._peek().text != ")":
            self._open(bracket, function)
            return True
        self._take()
        if function:
            self._calls.append((function, 0))
        return False

    def _skip_cast(self) -> bool:
        """After an opening bracket, pass over the rest of `(int)` or `(java.lang.String)` before a value."""
        length = 1
        while self._peek(length).text == "." and self._peek(length + 1).kind == "name":
            length += 2
        first, after = self._peek(), self._peek(length + 1)
        if first.kind != "name" or first.text in _CONSTANTS or self._peek(length).text != ")":
            return False
        value_follows = after.text in ("~", "!", "(") or after.kind not in ("sign", "end")
        if first.text not in _PRIMITIVE and (not value_follows or after.text == "instanceof"):
            return False
        del self._waiting[-length - 1 :]
        self._simple = False
        return True

    def _note(self, token: _Token) -> None:
        if token.kind == "text":
            self._texts.append(token.text[1:-1])
        elif token.kind == "name" and token.text not in _CONSTANTS and self._peek().text != ".":
            self._names.append(token.text)
        elif token.kind == "whole" and re.match("0[0-7]*[89]", token.text):
            raise ExpressionError(f"{token.text[:30]} starts with 0, which means octal; put it in quotes")


def _unexpected(token: _Token, wanted: str) -> ExpressionError:
    if token is _END:
        return ExpressionError(f"it ends where {wanted} should follow")
    return ExpressionError(f"expected {wanted} at character {token.column}, not {token.text[:30]}")
