"""Works out `$Name$` formats and the common part of BeanShell as Vassal does, or says that it cannot."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from typing import Literal, TypeAlias

import attrs

from vkit.base import limits
from vkit.vassal import codec
from vkit.vassal.expressions import java, methods
from vkit.vassal.expressions.java import Boxed, Char, Long, Single, UnknownError, Value, parse_int
from vkit.vassal.expressions.parser import ExpressionError, Node, parse, unquote

LookUp: TypeAlias = Callable[[str], "str | None"]
"""Gives a property's value, or None if there is no such property. Raises UnknownError if it cannot tell."""

_CASTS = {"int": int, "long": Long, "float": Single, "double": float}


@attrs.define
class _Budget:
    steps: int = limits.EXPRESSION_STEPS
    depth: int = 0

    def spend(self, steps: int, chars: int = 0) -> None:
        self.steps -= steps + chars // 100
        if self.steps < 0 or chars > limits.EXPRESSION_CHARS or self.depth > limits.EXPRESSION_DEPTH:
            raise UnknownError("the expression takes too many steps, nests too deeply or makes too much text")


_BUDGET: ContextVar[_Budget | None] = ContextVar("budget", default=None)


def evaluate(
    text: str,
    look_up: LookUp,
    syntax: Literal["format", "beanshell", "property"] = "format",
    *,
    localized: bool = False,
    keep_zeros: bool = False,
) -> str:
    """The text that Vassal makes of a field. Raises UnknownError rather than guess.

    Without braces, the field is a `format` with `$Name$` in it, `beanshell` as in a calculated property, or
    the name of a `property`, as a layer follows. Where Vassal asks for `localized` text, a format leaves out
    a missing property; elsewhere it shows the name. `keep_zeros` is the option that keeps "007" as text.

    If `look_up` evaluates further expressions, all share one budget, so a loop among properties ends.
    """
    budget = _BUDGET.get() or _Budget()
    outer, depth = _BUDGET.set(budget), budget.depth
    try:
        budget.depth += 5  # a look-up takes about so many calls
        budget.spend(1, len(text))
        return _Evaluation(look_up, budget, localized, keep_zeros).field(text, syntax)
    except (ExpressionError, RecursionError) as error:
        raise UnknownError(str(error)) from None
    finally:
        budget.depth = depth
        _BUDGET.reset(outer)


@attrs.define
class _Evaluation:
    look_up: LookUp
    budget: _Budget
    localized: bool
    keep_zeros: bool
    texts: frozenset[str] = frozenset()
    """The names that stand for text, whatever they hold."""

    def field(self, text: str, syntax: str) -> str:
        """Vassal reads the simplest fields without BeanShell, and not always as BeanShell would."""
        trimmed = text.strip(methods.BLANKS)
        braced = trimmed.startswith("{") and trimmed.endswith("}")
        code = trimmed[1:-1] if braced else text
        if not code.strip():
            return ""
        if not braced and syntax == "format":
            whole = None if self._keeps(trimmed) else parse_int(trimmed)
            return str(whole) if whole is not None else self._fill(trimmed) if "$" in text else text
        if not braced and syntax == "property":
            return self._property(trimmed)
        if syntax == "property":
            trimmed = code = code.strip(methods.BLANKS)
        if (whole := parse_int(code)) is not None:
            return str(whole)
        if syntax != "beanshell" and re.fullmatch(r'"[^"]*"', code):
            return code[1:-1]
        if trimmed.replace("$", "_").isidentifier():
            return self._property(trimmed)
        tree, self.texts = _prepared(code)
        return java.text_of(self._value(tree))

    def _fill(self, text: str) -> str:
        tokens, size = list(_tokens(text)), len(text)
        for at in range(1, len(tokens) - 1, 2):
            value = self.look_up(tokens[at]) if tokens[at] else ""
            tokens[at] = value if value is not None else "" if self.localized else tokens[at]
            size += len(tokens[at])
            self.budget.spend(1, size)
        return "".join(tokens)

    def _keeps(self, text: str) -> bool:
        return self.keep_zeros and re.fullmatch("0[0-9]+", text) is not None

    def _property(self, name: str) -> str:
        return self.look_up(name[1:-1] if len(name) > 2 and name[0] == name[-1] == "$" else name) or ""

    def _variable(self, name: str) -> Value:
        text = self._property(name)
        if name in self.texts and re.search(r"[\\\n\r]", text):
            raise UnknownError("Vassal pastes this value into code")
        if name in self.texts or self._keeps(text):
            return text
        if re.fullmatch(r"[+-]?(?:[0-9]++\.[0-9]*|\.[0-9]+)", text):
            return java.convert(float(text), Single)
        if re.fullmatch(r"[+-]?0[0-9]{10,}|[+-]{2}[0-9]+", text):
            raise UnknownError("Vassal may take this value for a number of another kind")
        return _typed(text) if text.isascii() else text

    def _value(self, node: Node) -> Value:
        self.budget.depth += 1
        self.budget.spend(1)
        while node.kind == "choice":
            node = node.parts[1 if java.truth(self._value(node.parts[0])) else 2]
        value = self._chain(node) if node.kind == "binary" else self._single(node)
        self.budget.spend(0, len(value) if isinstance(value, str) else 0)
        self.budget.depth -= 1
        return value

    def _chain(self, node: Node) -> Value:
        """Operators that lean to the left, such as a long sum."""
        links = []
        while node.kind == "binary":
            links.append(node)
            node = node.parts[0]
        self.budget.spend(len(links))
        value = self._value(node)
        for link in reversed(links):
            if link.text in ("&&", "||") and java.unboxed(value) is (link.text == "||"):
                value = link.text == "||"
            else:
                value = java.binary(link.text, value, self._value(link.parts[1]))
            self.budget.spend(20 * (link.text in ("=~", "!~")), len(value) if isinstance(value, str) else 0)
        return value

    def _single(self, node: Node) -> Value:
        match node:
            case Node("name", name):
                return self._variable(name)
            case Node("whole" | "decimal" | "text" | "constant" as kind, text):
                return _literal(kind, text)
            case Node("group", _, (inner,)):
                return self._value(inner)
            case Node("prefix", sign, (inner,)):
                return java.prefix(sign, self._value(inner))
            case Node("cast", name, (inner,)) if name in _CASTS:
                return java.convert(java.number(self._value(inner)), _CASTS[name])
            case Node("call", name, parts):
                return self._call(name, [self._value(part) for part in parts])
            case Node("method", name, (target, *parts)):
                self.budget.spend(20)
                arguments = [self._value(part) for part in parts]
                if target.kind == "name" and target.text not in self.texts:
                    return methods.of_class(target.text, name, arguments)
                return methods.of_value(self._value(target), name, arguments)
        raise UnknownError(f"{node.text or 'this Java'} is not evaluated")

    def _call(self, name: str, arguments: list[Value]) -> Value:
        match name, arguments:
            case "If", [condition, yes, no]:
                chosen = yes if java.truth(condition) else no
                return chosen if isinstance(chosen, (str, Boxed)) else Boxed(chosen)
            case "GetProperty" | "GetLocalizedProperty" | "GetString", [key]:
                text = self.look_up(java.text_of(key)) or ""
                return text if name == "GetString" else _typed(text)
        if name.startswith(("Get", "Sum", "Count")):  # only a look-up that knows the table has an answer
            answer = self.look_up(name + "\t" + "\t".join(map(java.text_of, arguments)))
            if answer is not None:
                return _typed(answer)
        raise UnknownError(f"{name} is not evaluated")


def _typed(text: str) -> Value:
    whole = parse_int(text)
    return text == "true" if text in ("true", "false") else text if whole is None else whole


@lru_cache(maxsize=8192)
def _tokens(text: str) -> tuple[str, ...]:
    return tuple(codec.decode(text, "$"))


@lru_cache(maxsize=8192)
def _prepared(code: str) -> tuple[Node, frozenset[str]]:
    """The tree, and the names that Vassal binds as text."""
    tree, texts = parse(code), set()
    if code.startswith("~"):
        raise UnknownError('Vassal puts "=" before the code, which makes "=~" of it')
    for node in tree.walk():
        if node.kind in ("assignment", "postfix", "java") or node.text in ("++", "--"):
            raise UnknownError("statements are not evaluated")
        if node.kind in ("whole", "decimal"):
            _literal(node.kind, node.text)  # a bad number is an error, even where it is not reached
        if node.kind == "method" and node.parts[0].kind == "name" and node.text in methods.MAKES_TEXT:
            texts.add(node.parts[0].text)
    return tree, frozenset(texts)


@lru_cache(maxsize=8192, typed=True)
def _literal(kind: str, text: str) -> Value:
    if text in ("true", "false"):
        return text == "true"
    if kind == "decimal":
        return java.convert(float(text.rstrip("fFdD")), Single if text[-1] in "fF" else float)
    if kind == "whole" and len(text) < 20:
        digits, long = text.rstrip("lL"), text[-1] in "lL"
        whole = int(digits, 16 if "x" in text.lower() else 8 if text[0] == "0" and not long else 10)
        if whole < 2**31 or long:
            return Long(whole) if long else whole
    short_octal = re.search(r"\\(?![0-7]{3})[0-9]", text.replace("\\\\", ""))  # which BeanShell may misread
    if kind == "text" and not text.startswith('"""') and not short_octal:
        return unquote(text) if text[0] == '"' else Char(ord(java.narrow(unquote(text))))
    raise UnknownError(f"{text[:30]} is not evaluated")
