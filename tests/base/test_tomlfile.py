import pytest

from vkit import InputError
from vkit.base.tomlfile import Document

TEXT = '''\
title = """two
lines [x] = 1"""  # not = a key
[dice]
blue = [
  { number = 1.5, "odd key" = 'a#b' },
  { number = 2, faces = [1,
     2] },
]
a.b = true
[[map]]
[[map.board]]
name = "one"
[[map]]
[[map.board]]
[[map.board]]
name = "three"
'''


@pytest.mark.parametrize(
    ("key", "line"),
    [
        (("title",), 1),
        (("dice",), 3),
        (("dice", "blue", 0, "odd key"), 5),
        (("dice", "blue", 1, "number"), 6),
        (("dice", "blue", 1, "faces", 1), 7),
        (("dice", "a", "b"), 9),
        (("map", 0, "board", 0, "name"), 12),
        (("map", 1, "board", 1, "name"), 16),
        (("x",), None),
    ],
)
def test_every_key_has_its_line(key, line):
    assert Document(TEXT).line(key) == line


@pytest.mark.parametrize(
    ("read", "message"),
    [
        (
            lambda root: root["dice"]["blue"].elements()[0]["number"].integer(),
            r":5: dice.blue\[1\].number: .*not 1.5",
        ),
        (lambda root: root["dice"]["a"]["b"].integer(), ":9: dice.a.b: expected a whole number, not true"),
        (lambda root: root["dice"].only(["blew", "a"]), ':4: dice.blue: unknown key. Did you mean "blew"'),
        (lambda root: root["dice"]["red"], ':3: dice: the key "red" is missing'),
        (lambda root: root["map"].elements(3), ":10: map: expected at least 3 items, not 2"),
    ],
)
def test_errors_name_the_file_line_and_key(read, message):
    with pytest.raises(InputError, match=f"a.toml{message}"):
        read(Document(TEXT, "a.toml").root())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a = 1\nb = \n", "a.toml:2: not valid TOML"),
        ("a = " + "[" * 5000 + "]" * 5000, "nest deeper"),
        ("a." * 150 + "b = 1", "nest deeper"),
        ("a = " + "9" * 5000, "not valid TOML"),
    ],
    ids=["syntax", "lists", "keys", "digits"],
)
def test_bad_toml_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        Document(text, "a.toml")


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("name = Ford", "Put text in quotes"),
        ("sides = [Północ, South]", "Put text in quotes"),
        ("name = “Ford”", "Use straight quotes"),
        ("hidden = True", "in small letters"),
        ("```toml", "lines of backticks"),
        ("scale = 1,5", "decimal point"),
        ('name: "Ford"', "Write key = value"),
        (r'image = "images\map.png"', "Write / in a path"),
        (r'image = "C:\Users\map.png"', "Write / in a path"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_usual_slip_gets_a_hint(line, hint, newline):
    with pytest.raises(InputError, match=f"a.toml:2: not valid TOML: .*{hint}"):
        Document(f"format = 1{newline}{line}{newline}", "a.toml")


def test_a_pasted_no_break_space_is_named_with_its_column():
    with pytest.raises(InputError, match=r"a.toml:2: .*Column 4 holds an invisible no-break space"):
        Document("# pasted\na =\xa01\n", "a.toml")


@pytest.mark.parametrize("line", ["{}z = 1", "[{}z]", "t = {{ {}z = 1 }}"])
@pytest.mark.parametrize("part", ["a.", '"a=" . '])
def test_a_long_dotted_key_is_refused_before_it_is_parsed(line, part):
    with pytest.raises(InputError, match=r"a.toml:4: values nest deeper than 100"):
        Document(f'text = """\n{"a." * 200}\n"""\n{line.format(part * 101)}\nnot TOML', "a.toml")
