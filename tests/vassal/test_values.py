import pytest
from hypothesis import given
from hypothesis import strategies as st

from vkit.vassal.kinds import COLOR, KEY, NUMBER
from vkit.vassal.values import Color, Key, ctrl, literal, named


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Ctrl+M", "77,130"),
        ("Ctrl+Alt+Shift+F5", "116,715"),
        ("<Delete>", "127,0"),
        ("Delete", "57344,0,Delete"),
        ("name:Ctrl+M", "57344,0,Ctrl+M"),
        ("Ctrl+,", "44,130"),
        ("<code 61440>", "61440,0"),
    ],
)
def test_keys(typed, stored):
    assert KEY.encode(KEY.from_data(typed)) == stored
    assert KEY.to_data(KEY.decode(stored)) == typed


def test_keys_are_equal_when_vassal_takes_them_so():
    assert KEY.decode("77,2") == Key.parse("control + m") == ctrl("M")
    assert KEY.decode("57400,0,go") == named("go")


@given(st.text("name:Ctrl+F1<> ", min_size=1))
def test_any_name_is_shown_without_ambiguity(name):
    assert Key.parse(str(named(name))) == named(name)


@pytest.mark.parametrize("text", ["Ctrl+Foo", "Ctrl+", "<Nope>", "a,b", ""])
def test_bad_keys(text):
    with pytest.raises(ValueError, match=r"key stroke|name"):
        Key.parse(text)


def test_colours():
    assert Color.parse("#F80") == Color.parse("255, 136, 0") == COLOR.decode("0xff8800")
    assert COLOR.encode(Color.parse("#01020380")) == "1,2,3,128"
    with pytest.raises(ValueError, match="0 to 255"):
        Color.parse("300,0,0")


@pytest.mark.parametrize(
    ("number", "text"), [(1, "1.0"), (1e7, "1.0E7"), (-0.00025, "-2.5E-4"), (0.001, "0.001")]
)
def test_numbers_are_spelled_as_in_java(number, text):
    assert NUMBER.encode(number) == text
    assert NUMBER.decode(text) == number


def test_only_text_that_vassal_would_evaluate_is_quoted():
    assert literal("1/7 Blue") == "1/7 Blue"
    assert literal("$5") == '{("\\0445")}'
