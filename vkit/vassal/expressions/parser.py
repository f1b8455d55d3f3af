"""Reads BeanShell into a tree."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_LETTER = (
    "$A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u1fff\u3040-\u318f\u3300-\u337f\u3400-\u3d2d\u4e00-\u9fff\uf900-\ufaff"
)
_ESCAPE = r"""\\(?:[ntbrf\\'"]|[0-3][0-7]{2}|[0-7]{1,2}(?![0-7"]))"""
_WORDS = {
    "@or": "||", "@and": "&&", "@bitwise_or": "|", "@bitwise_and": "&",
    "@lteq": "<=", "@gteq": ">=", "@lt": "<", "@gt": ">",
    "@left_shift": "<<", "@right_shift": ">>", "@right_unsigned_shift": ">>>",
}  # fmt: skip
_TOKEN = re.compile(
    rf"""(?P<space>[\0- \x80-\xbf\xd7\xf7]+|//[^\n\r]*|/\*(?!\*)(?s:.+?)\*/)
    |(?P<name>[{_LETTER}][{_LETTER}0-9]*)
    |(?P<decimal>(?:[0-9]++\.[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?[fFdD]?|[0-9]++(?:[eE][+-]?[0-9]+[fFdD]?|[fFdD]))
    |(?P<whole>(?:0[xX][0-9a-fA-F]+|[0-9]+)[lL]?)
    |(?P<text>\"\"\"(?s:.*?)\"\"\"|"(?:[^"\\\n\r]|{_ESCAPE})*+"|'(?:[^'\\\n\r]|{_ESCAPE})')
    |(?P<sign>=~|!~|&&|\|\||\+\+|--|(?:>>>|>>|<<|[-+*%&|^<>=!]|/(?!\*))=?|[~?:;,.(){{}}\[\]]|{"|".join(_WORDS)})""",
    re.VERBOSE,
)
_LEVELS = ("||", "&&", "|", "^", "&", "== != =~ !~", "instanceof", "< > <= >=", "<< >> >>>", "+ -", "* / %")
_BINARY = {sign: level for level, signs in enumerate(_LEVELS, 2) for sign in signs.split()}
_ASSIGNMENT, _CHOICE, _PREFIX = 0, 1, len(_LEVELS) + 2
_ASSIGNING = {f"{sign}=" for sign in ("", *"*/%+-&^|", "<<", ">>", ">>>")}
_PRIMITIVE = {"boolean", "char", "byte", "short", "int", "long", "float", "double"}
_CONSTANTS = {"true", "false", "null", "void"}
_RESERVED = _PRIMITIVE | set(
    """abstract break class case catch const continue default do else enum extends final finally for goto if
    implements import instanceof interface native new package private protected public return static strictfp
    switch synchronized transient throw throws try volatile while""".split()  # noqa: SIM905
)
_ESCAPES = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r"}
_CLOSER = {"(": ")", "[": "]", "{": "}", "?": ":"}
_UNICODE = re.compile(r"(\\\\)|\\u+([0-9a-fA-F]{4})")


class ExpressionError(ValueError):
    """BeanShell that does not parse."""


class Node(NamedTuple):
    """A part of an expression. A tree may be of any depth, so walk it without recursion."""

    kind: str
    """A leaf is a `name`, `constant`, `whole`, `decimal` or `text`. The rest are `prefix`, `postfix`,
    `binary`, `assignment`, `choice`, `cast`, `group`, `index`, `call`, `method` and `field` (whose first
    part stands before the dot), and `java` for statements and allocations, which are read only in part."""
    text: str
    """The token as written, the operator, or the name of the function, member or type."""
    parts: tuple[Node, ...] = ()

    def walk(self) -> Iterator[Node]:
        """This node and all below it, with the leaves in the order of the text."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.parts)


class _Open(NamedTuple):
    """An operator or a bracket that waits for its last part."""

    kind: str
    text: str
    first: int
    """Where its parts begin among the values."""
    level: int = -1
    """How tightly an operator binds."""
    bracket: _Token | None = None


class _Token(NamedTuple):
    kind: str
    text: str
    column: int


_END = _Token("end", "", 0)


@lru_cache(maxsize=8192)
def parse(code: str) -> Node:
    """Read BeanShell, given without its braces. Raises ExpressionError."""
    return _Parser(_UNICODE.sub(lambda m: m[1] or chr(int(m[2], 16)), code)).run()


def unquote(token: str) -> str:
    """The text that a literal stands for. An octal escape of fewer than three digits keeps them."""

    def meant(found: re.Match[str]) -> str:
        return chr(int(found[1], 8)) if found[1] else _ESCAPES.get(found[2], found[2])

    return re.sub(r"\\(?:([0-7]{3})|(.))", meant, token[1:-1])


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
            yield _Token(found.lastgroup or "", _WORDS.get(found[0], found[0]), position + 1)
        elif found[0].startswith("//") and found.end() == len(code):
            raise ExpressionError("a // comment at the end hides the code that Vassal adds after it")
        position = found.end()


class _Parser:
    """Takes values and operators in turn. What is open waits on a list, so any depth is safe."""

    def __init__(self, code: str) -> None:
        self._waiting = list(_tokens(code))[::-1]
        self._opened: list[_Open] = []
        self._values: list[Node] = []

    def run(self) -> Node:
        while self._value() and self._operator():
            pass
        if self._waiting or self._opened:
            return Node("java", "", tuple(self._values))
        return self._values[0]

    def _peek(self, ahead: int = 0) -> _Token:
        return self._waiting[-1 - ahead] if ahead < len(self._waiting) else _END

    def _take(self) -> _Token:
        return self._waiting.pop() if self._waiting else _END

    def _value(self) -> bool:
        """Read up to the end of a value. False if the rest is Java that is not judged."""
        while True:
            token, here = self._take(), len(self._values)
            if token.text in ("+", "-", "~", "!", "++", "--"):
                if len(token.text) == 2 and self._peek().kind == "sign" and self._peek().text != "(":
                    raise _unexpected(self._peek(), "a name")
                self._opened.append(_Open("prefix", token.text, here, _PREFIX))
            elif token.text == "(":
                cast = self._cast()
                self._opened.append(
                    _Open("cast", cast, here, _PREFIX) if cast else _Open("group", "", here, bracket=token)
                )
            elif token.text == "new":
                if self._peek().kind != "name":
                    raise _unexpected(self._peek(), "a class")
                return False
            elif token.kind in ("sign", "end") or (
                token.text in _RESERVED and not (token.text in _PRIMITIVE and self._peek().text == ".")
            ):
                raise _unexpected(token, "a value")
            elif token.kind == "name" and token.text not in _CONSTANTS and self._peek().text == "(":
                if not self._call("call", token.text, here):
                    return True
            elif token.kind == "whole" and re.match("0[0-7]*[89]", token.text):
                raise ExpressionError(f"{token.text[:30]} starts with 0, which means octal; put it in quotes")
            else:
                self._values.append(Node("constant" if token.text in _CONSTANTS else token.kind, token.text))
                return True

    def _operator(self) -> bool:
        """Read up to where a value must follow. False at the end."""
        while True:
            token, last = self._take(), len(self._values) - 1
            if token.text in (".", "instanceof"):
                name = self._take()
                if (
                    name.kind != "name"
                    or name.text in _CONSTANTS
                    or (token.text == "." and name.text in _RESERVED - {"class"})
                ):
                    raise _unexpected(name, "a name")
                if token.text != "." or self._peek().text != "(":
                    self._join("field" if token.text == "." else "java", name.text, last)
                elif self._call("method", name.text, last):
                    return True
            elif token.text in ("++", "--"):
                self._join("postfix", token.text, last)
            elif token.text in _BINARY:
                self._finish(_BINARY[token.text])
                self._opened.append(_Open("binary", token.text, len(self._values) - 1, _BINARY[token.text]))
                return True
            elif token.text in _ASSIGNING and (not self._opened or self._opened[-1].level <= _ASSIGNMENT):
                self._opened.append(_Open("assignment", token.text, last, _ASSIGNMENT))
                return True
            elif token.text in ("[", "{"):
                self._opened.append(_Open("index", token.text, last, bracket=token))
                return True
            elif token.text == "?":
                self._finish(_CHOICE + 1)
                self._opened.append(_Open("choice", "", len(self._values) - 1, bracket=token))
                return True
            else:
                self._finish(_ASSIGNMENT)
                if not self._opened and (token is _END or token.text == ";"):
                    return False  # statements may follow a semicolon
                if self._close(token):
                    return True

    def _close(self, token: _Token) -> bool:
        """Take a comma, or the end of the innermost bracket. True if a value must follow."""
        top = self._opened.pop() if self._opened else _Open("", "", 0)
        if top.kind in ("call", "method") and token.text == ",":
            self._opened.append(top)
        elif top.bracket and token is _END:
            sign, column = top.bracket.text, top.bracket.column
            raise ExpressionError(f'the "{sign}" at character {column} has no "{_CLOSER[sign]}"')
        elif not top.bracket or token.text != _CLOSER[top.bracket.text]:
            raise _unexpected(token, '"=="' if token.text == "=" else "an operator")
        elif token.text == ":":
            self._opened.append(top._replace(level=_CHOICE, bracket=None))
        else:
            self._join(top.kind, top.text, top.first)
        return token.text in (",", ":")

    def _join(self, kind: str, text: str, first: int) -> None:
        self._values[first:] = [Node(kind, text, tuple(self._values[first:]))]

    def _finish(self, level: int) -> None:
        """Give their parts to the open operators that bind at least so tightly."""
        while self._opened and self._opened[-1].level >= level:
            top = self._opened.pop()
            self._join(top.kind, top.text, top.first)

    def _call(self, kind: str, name: str, first: int) -> bool:
        """Enter a list of arguments. False if it is empty."""
        self._opened.append(_Open(kind, name, first, bracket=self._take()))
        return self._peek().text != ")" or self._close(self._take())

    def _cast(self) -> str:
        """After an opening bracket, take the rest of `(int)` or `(java.lang.String)` before a value."""
        length = 1
        while self._peek(length).text == "." and self._peek(length + 1).kind == "name":
            length += 2
        first, after = self._peek(), self._peek(length + 1)
        if first.kind != "name" or first.text in _CONSTANTS or self._peek(length).text != ")":
            return ""
        value_follows = after.text in ("~", "!", "(") or after.kind not in ("sign", "end")
        if first.text not in _PRIMITIVE and (not value_follows or after.text == "instanceof"):
            return ""
        return "".join(self._take().text for _ in range(length + 1)).removesuffix(")")


def _unexpected(token: _Token, wanted: str) -> ExpressionError:
    if token is _END:
        return ExpressionError(f"it ends where {wanted} should follow")
    return ExpressionError(f"expected {wanted} at character {token.column}, not {token.text[:30]}")
