import random
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vkit.vassal import expressions, literal
from vkit.vassal.expressions import ExpressionError, check, parse

# tests/engine/test_components.py holds both lists to the engine's verdict.
VALID = [
    'Side == "Red" && !(Steps < 2 || Steps >= 4)',
    'a ? "x" : b ? "y" : "z"',
    "a ? b ? 1 : 2 : 3",
    "(int) (Steps * 1.5f) % 0x1F + -Math.abs(x) + 017 + 9L",
    'Name.substring(0, 2).toUpperCase() + GetProperty("a b")',
    'Name =~ "a|b" @and Name !~ "c"',
    '$Name$ + "\\"\\n\\101" + \'c\'',
    'If(Random(6) > 3, CountMap(), Sum("a", "{b==1}"))',
    "Größe + Ход /* a comment */ + 1",
    "(a) + (String) b",
    "a instanceof String",
    "new java.util.Date().toString()",
    "a = 3",
    "a; b",
]
INVALID = [
    "Steps >",
    "(a + b",
    "a + b)",
    '"open',
    "'two'",
    "a b",
    "a ? b",
    "a : b",
    "f(a,)",
    "a +* b",
    "a === b",
    "a == 1 && b = 2",
    "09",
    "class == 3",
    '"\\q"',
    "a # b",
    "“a”",
    "a /* open",
    "a // why",
    "a.",
]
_BITS = [*"()[]{}?:,.!~-+*/<>=\"'\\$ ", "&&", "==", "++", "a", "1", "0", "int", "null", "if", "f(", '"x"']


def mutated(rng):
    """A valid expression with a few tokens added, dropped or replaced."""
    tokens = re.findall(r"\w+|.", rng.choice(VALID))
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(tokens) + 1)
        tokens[at : at + rng.randint(0, 1)] = rng.sample(_BITS, rng.randint(0, 1))
    return "".join(tokens)


@pytest.mark.parametrize("code", VALID)
def test_what_beanshell_accepts_is_no_error(code):
    problem = check(f"{{{code}}}", "filter")
    assert problem is None or not problem.fatal


@pytest.mark.parametrize("code", INVALID)
def test_what_beanshell_refuses_is_an_error(code):
    assert check(f"{{{code}}}", "filter").fatal


@pytest.mark.parametrize(
    ("text", "syntax", "words", "fatal"),
    [
        ("{(a + b}", "format", 'the "(" at character 1 has no ")"', True),
        ('{GetPropety("a")}', "format", 'Did you mean "GetProperty"?', True),
        ("{If(a, b)}", "format", "is 3, not 2", True),
        ('{Count("{Side == }")}', "format", 'in "{Side == }", it ends where', True),
        ('{Sum("a", "{Side == 1")}', "format", 'does not end with "}"', True),
        ("Steps +", "beanshell", "ends where a value should follow", True),
        ("{Steps > 2", "filter", 'does not end with "}"', True),
        ('{Side = "Red"}', "filter", "assigns", False),
        ("Side == Red", "filter", "compares with empty text", False),
        ("Side = Red && Moved", "filter", '"Moved" compares nothing', False),
    ],
)
def test_a_problem_says_what_is_wrong(text, syntax, words, fatal):
    problem = check(text, syntax)
    assert words in problem.message
    assert problem.fatal is fatal


@pytest.mark.parametrize(
    ("text", "syntax"),
    [
        ("Side = Red && Steps >= $Least$ || $Other$", "filter"),
        ("{Steps > $Least steps$}", "filter"),
        ("{Row$Number$ == 1}", "filter"),
        ("$pieceName$ moves (to {somewhere", "format"),
        ('{"C:\\games"}', "format"),
        (r'{Count("{Side == \"$Side$\"}") + Count("{a == " + b + "}")}', "format"),
        ("{}", "format"),
        ("{-08}", "format"),
    ],
)
def test_no_false_alarm(text, syntax):
    assert check(text, syntax) is None


@given(st.text())
def test_quoted_text_always_parses(text):
    problem = check(literal(text), "format")
    assert problem is None or not problem.fatal


def test_any_depth_is_read():
    tree = parse("If(a, 1, " * 20_000 + "0" + ")" * 20_000)
    assert [(node.text, len(node.parts)) for node in tree.walk() if node.kind == "call"] == [
        ("If", 3)
    ] * 20_000


def test_no_text_crashes_the_parser():
    rng = random.Random(0)
    verdicts = set()
    for _ in range(3000):
        code = mutated(rng) if rng.random() < 0.7 else "".join(rng.choices(_BITS, k=8))
        with suppress(ExpressionError):
            parse(code)
        expressions.with_gaps(f"{{{code}}}", "*")
        verdicts.add(check(f"{{{code}}}", "filter") is None)
    assert verdicts == {True, False}
