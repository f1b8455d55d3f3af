"""The XML inside Vassal's archives. Reading expands no entity and fetches nothing."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, TypeVar
from xml.parsers import expat

import attrs

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.base.files import StrPath
from vkit.vassal.codec import UnwritableError

N = TypeVar("N")
Parts = Callable[[N], tuple[str, Mapping[str, str], str, Sequence[N]]]
"""Gives the tag, the attributes, the text and the children of a node of some tree."""

DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="no"?>\n'

FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NAME = re.compile(r"(?:[^\W\d]|:)[\w.:\-]*")
_EXPAT_READS = ("utf-8", "utf-16", "iso-8859-1", "us-ascii")
_PYTHON_ONLY = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")  # codecs, but no character sets
_ALLOWED_ASCII = bytes([9, 10, 13, *range(32, 128)])
_NEEDS_ESCAPE = re.compile('[&<>"\t\n\r]')
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


@attrs.define
class Element:
    """One XML element. `text` is all the text directly inside it, without the indentation of its children."""

    tag: str
    attributes: dict[str, str] = attrs.Factory(dict)
    text: str = ""
    children: list[Element] = attrs.Factory(list)


class Document(NamedTuple):
    root: Element
    warnings: tuple[str, ...]
    """Faults that Vassal would not forgive but that left the meaning clear."""


class _OtherEncodingError(Exception):
    """The declaration names an encoding that Java reads and expat does not."""


def read_xml(data: bytes, file: StrPath) -> Document:
    """Parse XML. A fault is an `InputError` with `file`, the line and the cause."""
    try:
        return _parse(data, file, None)
    except _OtherEncodingError as other:
        name = str(other)
    try:
        if codecs.lookup(name).name in _PYTHON_ONLY:
            raise LookupError(name)
        data = data.decode(name).encode("utf-8")
    except (LookupError, ValueError):
        raise InputError(f"the XML cannot be read as {name}", file=file, line=1) from None
    return _parse(data, file, "UTF-8")


def _parse(data: bytes, file: StrPath, encoding: str | None) -> Document:
    if data.count(b"<") - data.count(b"</") > limits.XML_ELEMENTS:
        raise InputError(f"there are more than {limits.XML_ELEMENTS:,} elements", file=file)
    parser = expat.ParserCreate(encoding)
    parser.buffer_text = True
    top = Element("")
    opened: list[tuple[Element, list[str], int]] = [(top, [], 1)]

    def refusal(cause: str) -> InputError:
        return InputError(cause, file=file, line=parser.CurrentLineNumber)

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(opened) > limits.XML_NESTING:
            raise refusal(f"elements are nested more than {limits.XML_NESTING} deep")
        element = Element(tag, attributes)
        opened[-1][0].children.append(element)
        opened.append((element, [], parser.CurrentLineNumber))

    def end(tag: str) -> None:
        element, parts, _ = opened.pop()
        inside = "".join(parts)
        element.text = inside.strip(" \t\r\n") if element.children else inside

    def doctype(name: str, system: str | None, public: str | None, has_subset: bool) -> None:
        if has_subset or system:
            raise refusal(
                "the DOCTYPE declares entities or names another file; vkit expands and fetches nothing"
            )

    def declaration(version: str, declared: str | None, standalone: int) -> None:
        if declared and not encoding and declared.lower() not in _EXPAT_READS:
            raise _OtherEncodingError(declared)

    parser.XmlDeclHandler = declaration
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda part: opened[-1][1].append(part)
    parser.StartDoctypeDeclHandler = doctype
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        text = data.decode("utf-8", "surrogateescape")
        if (stray := _STRAY_BYTE.search(text)) and len(
            text[: stray.start()].encode()
        ) == parser.ErrorByteIndex:
            return _with_stray_bytes(text, stray, file)
        element, _, line = opened[-1]
        raise InputError(
            _cause(error, text.lstrip("\ufeff"), element.tag, line), file=file, line=error.lineno
        ) from None
    return Document(top.children[0], ())


def _cause(error: expat.ExpatError, text: str, open_tag: str, open_line: int) -> str:
    message = expat.ErrorString(error.code)
    if not text.strip():
        return "the XML is empty"
    if text.find("<?xml", 0, 200) > 0:
        return f"a stray character, {text[0]!r}, stands before the XML declaration"
    if open_tag and message in (expat.errors.XML_ERROR_TAG_MISMATCH, expat.errors.XML_ERROR_NO_ELEMENTS):
        return f"the element <{open_tag}>, opened on line {open_line}, is not closed"
    return f"malformed XML at column {error.offset + 1}: {message}"


def _with_stray_bytes(text: str, first: re.Match[str], file: StrPath) -> Document:
    """Vassal cannot open a file in which an editor has left Latin-1 bytes among UTF-8, but vkit can."""
    line = text.count("\n", 0, first.start()) + 1
    column = first.start() - text.rfind("\n", 0, first.start())
    warning = f"line {line}, column {column}: byte 0x{ord(first[0]) & 0xFF:02X} is not UTF-8; read as Latin-1"
    mended = _STRAY_BYTE.sub(lambda byte: chr(ord(byte[0]) & 0xFF), text)
    return Document(_parse(mended.encode(), file, "UTF-8").root, (warning,))


def check_text(text: str) -> str:
    """The text, if XML allows it."""
    if found := FORBIDDEN.search(text):
        raise UnwritableError(f"XML cannot hold the character U+{ord(found[0]):04X}")
    return text


def check_name(name: str) -> str:
    """The name of an element or attribute, if XML allows it."""
    if not _NAME.fullmatch(name):
        raise UnwritableError(f"{name!r} cannot be the name of an XML element or attribute")
    return name


def write_xml(root: Element) -> bytes:
    """A whole document, indented as Vassal indents it."""
    return b"".join(xml_chunks(root, lambda it: (it.tag, it.attributes, it.text, it.children)))


def xml_chunks(root: N, parts: Parts[N]) -> Iterator[bytes]:
    """The document for any tree, a few hundred lines at a time. Raises UnwritableError."""
    lines = _lines([root], parts, "")
    yield DECLARATION.encode("ascii")
    while text := "".join(islice(lines, 200)):
        chunk = text.encode("utf-8", "replace")
        if not text.isascii() or chunk.translate(None, _ALLOWED_ASCII):
            check_text(text)
        yield chunk


def _lines(nodes: Sequence[N], parts: Parts[N], indent: str) -> Iterator[str]:
    for node in nodes:
        tag, attributes, text, children = parts(node)
        values = tuple(attributes.values())
        if _NEEDS_ESCAPE.search("".join(values)):
            values = tuple(map(_escape_attribute, values))
        start = _start_tag(tag, *attributes) % values
        if children:
            yield f"{indent}{start}>{_escape_text(text)}\n"
            yield from _lines(children, parts, indent + "    ")
            yield f"{indent}</{tag}>\n"
        elif text:
            yield f"{indent}{start}>{_escape_text(text)}</{tag}>\n"
        else:
            yield f"{indent}{start}/>\n"


@lru_cache(maxsize=1024)
def _start_tag(tag: str, *names: str) -> str:
    """A format for the attributes' values."""
    return f"<{check_name(tag)}" + "".join(f' {check_name(name)}="%s"' for name in names)


def _escape_text(text: str) -> str:
    if "&" in text or "<" in text or ">" in text or "\r" in text:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("\r", "&#13;")
    return text


def _escape_attribute(text: str) -> str:
    return _escape_text(text).replace('"', "&quot;").replace("\n", "&#10;").replace("\t", "&#9;")


def metadata_xml(fields: Mapping[str, str], translations: Sequence[Element] = ()) -> bytes:
    """A `moduledata`, `extensiondata` or `savedata` file."""
    children = [*(Element(name, text=text) for name, text in fields.items()), *translations]
    return write_xml(Element("data", {"version": "1"}, children=children))
