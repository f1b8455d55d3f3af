"""What is wrong with an expression, and what it names, found without running it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from vkit.base.errors import excerpt, suggest
from vkit.vassal.expressions.java import parse_int
from vkit.vassal.expressions.methods import MAKES_TEXT
from vkit.vassal.expressions.parser import ExpressionError, Node, parse, unquote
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

_PROPERTY = re.compile(r"\$[^$]*\$")


_LONGEST_NESTED = 10_000  # characters, which also bounds how deep conditions can lie in conditions
_COMPARING = {sign: sign for sign in ("==", "!=", "=~", "!~")} | {"equals": "=="}
_COMPARING |= dict.fromkeys(("matches", "replaceAll", "replaceFirst"), "=~")
_MAP_COMES_LAST = {"Count": 2, "Sum": 3, "GetMapProperty": 2, "GetZoneProperty": 3}
_NAME_COMES_FIRST = {
    name for name in FUNCTIONS if name.startswith(("Get", "Sum")) and not re.search("Attach|Range", name)
}


class Comparison(NamedTuple):
    name: str
    sign: str
    text: str


class Problem(NamedTuple):
    message: str
    fatal: bool
    """Whether Vassal gives an error. Otherwise it does something that was hardly meant."""


def check(text: str, syntax: Syntax) -> Problem | None:
    """What is wrong with the value of an expression field, if anything."""
    code = Expression(text).code
    if code is None and syntax == "beanshell":
        code = text
    if code is None:
        return _check_old_style(text.strip(), syntax)
    if (
        not code.strip()
        or (syntax != "filter" and parse_int(code) is not None)
        or (syntax == "format" and re.fullmatch(r'"[^"]*"', code))
    ):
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
    """The properties that a field reads: by bare names, as `$name$`, and by name through functions."""
    code = Expression(text).code
    names = [token[1:-1] for token in _PROPERTY.findall(text)] if code is None else []
    names += [one.name for one in _old_comparisons(text)] if code is None and syntax == "filter" else []
    for tree in _trees(text, syntax):
        names += _variables(tree)
        names += [unquote(node.parts[0].text) for node in tree.walk() if _reads_by_name(node)]
    names += re.findall(r"\$(\w+)\$", code or "")
    return [name for name in names if name and "$" not in name]


def names_bound(code: str) -> list[str]:
    """The properties that Vassal is sure to read for a calculated property, whatever they hold."""
    names = []
    for tree in islice(_trees(code, "beanshell"), 1):
        names = _variables(tree)
        if not any(node.kind == "choice" or node.text in ("&&", "||") for node in tree.walk()):
            calls = (node for node in tree.walk() if node.text in ("GetProperty", "GetString"))
            names += [unquote(node.parts[0].text) for node in calls if _reads_by_name(node)]
    return names


def comparisons_in(text: str, syntax: Syntax | None) -> list[Comparison]:
    """Where a field compares with fixed text. The name is empty unless one property is what is compared."""
    found = _old_comparisons(text) if syntax == "filter" and Expression(text).code is None else []
    for node in (node for tree in _trees(text, syntax) for node in tree.walk()):
        sign = (_COMPARING if node.kind in ("binary", "method") else {}).get(node.text)
        if sign and len(node.parts) > 1:
            left, right = node.parts[:2]
            left, right = (right, left) if left.kind == "text" and sign in ("==", "!=") else (left, right)
            if right.kind == "text":
                found.append(Comparison(left.text if left.kind == "name" else "", sign, unquote(right.text)))
        elif (
            node.kind == "call"
            and len(node.parts) == _MAP_COMES_LAST.get(node.text)
            and node.parts[-1].kind == "text"
        ):
            found.append(Comparison("CurrentMap", "==", unquote(node.parts[-1].text)))
    return found


def _trees(text: str, syntax: Syntax | None) -> Iterator[Node]:
    """A field's BeanShell, and the conditions inside it, with `$x$` for whatever is filled in first."""
    code = Expression(text).code or (text if syntax == "beanshell" else "")
    try:
        tree = parse(_PROPERTY.sub("$x$", code))
    except ExpressionError:
        return
    if not any(node.kind == "assignment" for node in tree.walk()):
        yield tree
        for condition in _conditions_in(tree):
            yield from _trees(condition, "filter")


def _variables(tree: Node) -> list[str]:
    """Names before a dot are left out, as they may be classes, unless Vassal takes them for text."""
    nodes = list(tree.walk())
    dotted = [node for node in nodes if node.kind in ("method", "field") and node.text not in MAKES_TEXT]
    classes = {id(node.parts[0]) for node in dotted}
    return [node.text for node in nodes if node.kind == "name" and id(node) not in classes]


def _reads_by_name(node: Node) -> bool:
    return (
        node.kind == "call"
        and node.text in _NAME_COMES_FIRST
        and bool(node.parts)
        and node.parts[0].kind == "text"
    )


def _old_comparisons(text: str) -> list[Comparison]:
    found = []
    for clause in re.split(r"\|\||&&", text):
        if sign := next(
            (sign for sign in ("!=", "<=", ">=", ">", "<", "=~", "=", "!~") if sign in clause), ""
        ):
            name, value = clause.split(sign)[:2]
            found.append(Comparison(name.strip(), "==" if sign == "=" else sign, value.strip()))
    return found


def with_gaps(text: str, gap: str) -> str:
    """The fixed parts of what an expression can give, with `gap` wherever a value is filled in."""
    code = Expression(text).code
    if code is not None:
        try:
            texts = (node.text[1:-1] for node in parse(code).walk() if node.kind == "text")
            text = gap + gap.join(texts).replace("\\", "") + gap
        except ExpressionError:
            text = code
    return _PROPERTY.sub(gap, text)


def _check_meaning(tree: Node) -> Problem | None:
    for name, count in ((node.text, len(node.parts)) for node in tree.walk() if node.kind == "call"):
        if name not in FUNCTIONS and "$" not in name:
            return Problem(
                f"Vassal has no function {name}.{suggest(name, FUNCTIONS)}".rstrip("."), fatal=True
            )
        if name in FUNCTIONS and count not in FUNCTIONS[name]:
            counts = " or ".join(map(str, FUNCTIONS[name]))
            return Problem(f"the number of arguments of {name} is {counts}, not {count}", fatal=True)
    for condition in _conditions_in(tree):
        if problem := check(condition, "filter"):
            return problem._replace(message=f"in {excerpt(condition)}, {problem.message}")
    assigns = any(node.kind == "assignment" for node in tree.walk())
    return Problem('"=" assigns a value; "==" compares', fatal=False) if assigns else None


def _conditions_in(tree: Node) -> Iterator[str]:
    """The texts that `Count`, `Sum` and their like read as expressions in turn."""
    for node in tree.walk():
        if node.kind == "call" and node.text.startswith(("Count", "Sum", "GetAttach")):
            texts = (
                unquote(part.text)
                for part in node.parts
                if part.kind == "text" and len(part.text) < _LONGEST_NESTED
            )
            yield from (text.replace('\\"', '"') for text in texts if text.lstrip().startswith("{"))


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
