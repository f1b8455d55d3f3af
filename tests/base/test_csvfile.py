import pytest
from hypothesis import given
from hypothesis import strategies as st

from vkit import InputError
from vkit.base.csvfile import read_rows
from vkit.base.errors import warnings_to


@pytest.fixture
def read():
    def read(text, **options):
        said = []
        with warnings_to(said.append):
            rows = read_rows(text, "a.csv", **options)
        return [(row.line, *row.cells.values()) for row in rows], [one.split("a.csv:")[1] for one in said]

    return read


def test_repeated_headings_are_skipped_and_a_cell_may_hold_such_a_word(read):
    assert read("name,Kind\na,1\n,\nNAME,kind\nb,name\n") == ([(2, "a", "1"), (5, "b", "name")], [])


def test_a_cell_may_have_several_lines(read):
    rows = read('name,Text,Cost\n"a" ,"one, ""two""\nthree" ,2\n12" gun,,1\n')
    assert rows == ([(2, "a", 'one, "two"\nthree', "2"), (4, '12" gun', "", "1")], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "name,Attack\na,1\nAttack,name\n2,b",
            "a.csv:3: this is a second row of headings, unlike line 1",
        ),
        ('name,Attack\n"Big Bertha,2\n12" gun,3', "a.csv:2: a quote opens in this row and is never closed"),
        ('name,Attack\na,1\n"b,2\nc,3', "a.csv:3: a quote opens in this row and is never closed"),
        ("name,Attack\na,1,5", 'a.csv:2: "5" is in no column'),
    ],
)
def test_what_would_be_misread_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "options", "warning"),
    [
        (
            "name,,Attack\na,,1\nb,5,2\nc,6,3",
            {},
            '3: warning: column 2 has no heading, so its cells are left out, as "5"',
        ),
        (
            "name,Attack\n# ours,\na,1,old",
            {"notes": True},
            "3: warning: column 3 has no heading, so its cells",
        ),
    ],
)
def test_what_is_left_out_is_named_once(read, text, options, warning):
    (said,) = read(text, **options)[1]
    assert said.startswith(warning)


@given(st.text('name,;\t"\n #a1\0'))
def test_any_text_gives_rows_or_an_error_with_its_line(body):
    try:
        with warnings_to(lambda _: None):
            rows = read_rows(f"name,a\n{body}", "a.csv")
    except InputError as error:
        assert 1 <= error.line <= body.count("\n") + 2
    else:
        assert [row.line for row in rows] == sorted({row.line for row in rows})
