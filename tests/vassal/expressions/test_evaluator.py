import json
import random

import pytest

from tests.vassal.expressions.samples import ERRORS, KNOWN, PROPERTIES, RECORDED, random_code
from vkit.vassal.expressions import UnknownError, evaluate

ENGINE = json.loads(RECORDED.read_text(encoding="utf-8"))


def value(text, *arguments, **options):
    try:
        return evaluate(text, PROPERTIES.get, *arguments, **options)
    except UnknownError:
        return None


def test_values_are_the_engines_and_its_errors_are_unknown():
    assert {text: value(text) for text in KNOWN + ERRORS} == ENGINE
    assert [text for text, result in ENGINE.items() if result is None] == ERRORS


@pytest.mark.parametrize(
    "code", ["Random(6)", 'SumStack("N")', "new java.io.File(Word).delete()", "N = 3", "N; 2"]
)
def test_what_needs_more_than_properties_is_unknown(code):
    assert value(f"{{{code}}}") is None


def test_an_unknown_property_matters_only_where_it_is_reached():
    def look_up(name):
        raise UnknownError(name)

    assert evaluate("{1 > 2 ? Secret : 3}", look_up) == "3"
    for text in ("{2 > 1 ? Secret : 3}", "$Secret$"):
        with pytest.raises(UnknownError, match="Secret"):
            evaluate(text, look_up)


def test_fields_without_braces_and_options():
    assert [value("N + 1", syntax) for syntax in ("format", "beanshell", "property")] == ["N + 1", "8", ""]
    assert value("Two words", "property") == value("$Two words$", "property") == "4"
    assert (value("Zeros", "beanshell"), value("{Zeros}", "beanshell")) == ("007", "7")
    assert value("$Missing$!", localized=True) == "!"
    assert value("{Zeros + 1}", keep_zeros=True) == "0071"


def test_long_chains_are_worked_out():
    assert value("{" + "N + " * 2000 + "0}") == "14000"
    assert value("{" + "No ? 1 : " * 2000 + "2}") == "2"


@pytest.mark.parametrize(
    "code",
    ["(" * 5000 + "N" + ")" * 5000, '"ab".repeat(2000000000)', '"aaaa"' + '.replace("a", "aaaaaaaa")' * 20],
    ids=["deep", "repeated", "growing"],
)
def test_too_much_is_unknown(code):
    assert value(f"{{{code}}}") is None


@pytest.mark.parametrize("body", ["{P%d + 0}", "{Math.max(P%d, P%d)}", "$P%d$$P%d$"])
def test_properties_that_use_each_other_share_one_budget(body):
    def look_up(name):
        level = int(name[1:]) + 1
        last = level > 25 and body.count("%") > 1
        return "1" if last else evaluate(body.replace("%d", str(level)), look_up)

    with pytest.raises(UnknownError):
        look_up("P0")
    assert value("{N}") == "7"


def test_a_runaway_regular_expression_ends():
    assert value('{"a".repeat(5000) =~ "(a+)+b"}') == "false"


def test_any_expression_gives_text_or_unknown():
    rng = random.Random(0)
    results = [value(f"{{{random_code(rng, 4)}}}") for _ in range(2000)]
    assert {type(result) for result in results} == {str, type(None)}


def test_an_octal_escape_of_three_digits_is_its_character():
    assert (value(r'{"\042\101\\042" + 1}'), value(r'{"\42" + 1}')) == ('"A\\0421', None)
