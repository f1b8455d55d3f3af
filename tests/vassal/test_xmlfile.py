import pytest
from hypothesis import given
from hypothesis import strategies as st

from vkit.base.errors import InputError
from vkit.vassal.codec import UnwritableError
from vkit.vassal.xmlfile import FORBIDDEN, Element, read_xml, write_xml

HEAD = '<?xml version="1.0" encoding="{}"?>\n'


@given(st.text() | st.text("<>&\"'%s \t\r\n\x1b\ufffe]"))
def test_any_text_survives_or_is_refused(text):
    root = Element("a", {"b": text}, children=[Element("c", text=text)])
    if FORBIDDEN.search(text):
        with pytest.raises(UnwritableError, match="XML cannot hold the character"):
            write_xml(root)
    else:
        assert read_xml(write_xml(root), "a.xml") == (root, ())


@pytest.mark.parametrize("root", [Element("a b"), Element("a", {'x="1" y': ""}), Element("a", text="\ud800")])
def test_what_would_not_be_xml_is_not_written(root):
    with pytest.raises(UnwritableError):
        write_xml(root)


@pytest.mark.parametrize(
    ("declared", "actual"),
    [
        ("UTF-8", "utf-8-sig"),
        ("UTF-16", "utf-16"),
        ("ISO-8859-1", "latin-1"),
        ("windows-1252", "cp1252"),
        ("GBK", "gbk"),
    ],
)
def test_encodings_and_line_ends_make_no_difference(declared, actual):
    text = HEAD.format(declared) + '<a b="é">\n <c/>\n</a>\n'
    document = read_xml(text.replace("\n", "\r\n").encode(actual), "a.xml")
    assert document == (Element("a", {"b": "é"}, children=[Element("c")]), ())


def test_a_latin_1_byte_in_utf_8_is_read_with_a_warning():
    document = read_xml(HEAD.format("UTF-8").encode() + b"<a>\xc3\xa9 \xe9</a>", "a.xml")
    assert document.root.text == "é é"
    assert document.warnings == ("line 2, column 6: byte 0xE9 is not UTF-8; read as Latin-1",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "a.xml:1: the XML is empty"),
        ("<a>\n<b>\n</a>", "a.xml:3: the element <b>, opened on line 2, is not closed"),
        ("<a>\n<b/>", "a.xml:2: the element <a>, opened on line 1, is not closed"),
        ("x" + HEAD.format("UTF-8") + "<a/>", "a.xml:1: a stray character, 'x', stands before"),
        ('<a b="R&D"/>', "a.xml:1: malformed XML at column"),
        ("<a>&nbsp;</a>", "undefined entity"),
        (HEAD.format("hex") + "<a/>", "cannot be read as hex"),
        (HEAD.format("punycode") + "<a/>", "cannot be read as punycode"),
        (HEAD.format("UTF-7") + "<a>+2AA-</a>", "cannot be read as UTF-7"),
    ],
)
def test_malformed_xml_is_refused_with_its_line(text, message):
    with pytest.raises(InputError) as caught:
        read_xml(text.encode(), "a.xml")
    assert message in str(caught.value)


@pytest.mark.parametrize(
    "doctype",
    ['[<!ENTITY e "text">]', '[<!ENTITY e SYSTEM "{}">]', '[<!ENTITY % p SYSTEM "{}"> %p;]', 'SYSTEM "{}"'],
)
def test_no_entity_is_expanded_and_no_file_is_read(doctype, tmp_path):
    other = tmp_path / "other.dtd"
    other.write_text('<!ENTITY e "text">', "utf-8")
    with pytest.raises(InputError, match="expands and fetches nothing"):
        read_xml(f"<!DOCTYPE a {doctype.format(other.as_uri())}><a>&e;</a>".encode(), "a.xml")
