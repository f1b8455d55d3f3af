"""The file around the commands: zipped or bare, obfuscated or plain, with its metadata."""

from __future__ import annotations

import binascii
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import attrs

from vkit.base import limits, weighing
from vkit.base.errors import InputError
from vkit.base.files import StrPath, protect, unreadable
from vkit.vassal.archive import SAVE_ENTRY, Archive, chunks_of, write_archive
from vkit.vassal.xmlfile import metadata_xml, read_xml

_HEX_HEADER = b"!VCSK"
_RAW_HEADER = b"VOBS"
_PLAIN_START = re.compile(rb"[\\\x1b]{0,9}(?:begin_save|LOG\t)")
_KEY = 0x5A
_CHUNK = limits.MB // 4  # it stays in the processor's cache through each pass


@attrs.frozen
class Metadata:
    """What a file says about itself. Old files say nothing."""

    module: str = ""
    """The name of the module that it was made with."""
    module_version: str = ""
    """That module's version."""
    vassal_version: str = ""
    """The version of Vassal that wrote it."""
    description: str = attrs.field(default="", repr=False)
    """The comment that its player typed."""
    saved: int | None = None
    """Milliseconds since 1970, by the writer's clock."""


def read_metadata(path: StrPath) -> Metadata:
    """The module's name and version and the like. Missing or damaged metadata is left out."""
    if _is_bare(path):
        return Metadata()
    with Archive(path) as archive:
        archive.expect("save")
        module, save = _fields(archive, "moduledata"), _fields(archive, "savedata")
    saved = save.get("dateSaved", "")
    return Metadata(
        module.get("name", ""),
        module.get("version", ""),
        save.get("VassalVersion") or module.get("VassalVersion", ""),
        save.get("description", ""),
        int(saved) if saved.isdecimal() and len(saved) < 15 else None,
    )


def plain_chunks(path: StrPath, room: float | None = None) -> Iterator[bytes]:
    """The commands' text, a chunk at a time. `room` is what is left by a small module that holds the file."""
    for chunk in _chunks(path):
        room = weighing.weigh(chunk, weighing.LOG, weighing.room_for(path) if room is None else room, path)
        yield chunk


def _chunks(path: StrPath) -> Iterator[bytes]:
    if _is_bare(path):
        yield from _unobfuscated(chunks_of(Path(path), _CHUNK), Path(path).stat().st_size, path)
        return
    with Archive(path) as archive:
        archive.expect("save")
        yield from _unobfuscated(archive.chunks(SAVE_ENTRY, _CHUNK), archive.size(SAVE_ENTRY), path)


def text_size(path: StrPath) -> int:
    """The size of the commands as they are stored, which is at least that of their text."""
    if _is_bare(path):
        return Path(path).stat().st_size
    with Archive(path) as archive:
        archive.expect("save")
        return archive.size(SAVE_ENTRY)


def write_container(path: StrPath, text: Iterable[bytes], metadata: Metadata) -> None:
    """Write a file that every version of Vassal reads."""
    table = _xor(_KEY)
    hidden = (binascii.hexlify(chunk.translate(table)) for chunk in text)
    versions = {"version": metadata.module_version, "VassalVersion": metadata.vassal_version or "3.7.26"}
    saved = {} if metadata.saved is None else {"dateSaved": str(metadata.saved)}
    about = [
        ("savedata", metadata_xml({**versions, **saved, "description": metadata.description})),
        ("moduledata", metadata_xml({**versions, "name": metadata.module})),
    ]
    game = SAVE_ENTRY, chain([b"%s%02x" % (_HEX_HEADER, _KEY)], hidden)
    write_archive(path, [game, *about] if metadata.module else [game])


def _is_bare(path: StrPath) -> bool:
    protect(path)
    try:
        with open(path, "rb") as file:
            head = file.read(16)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if not head:
        raise InputError("the file is empty", path)
    if not os.path.isfile(path):
        raise InputError("a log cannot be read from a pipe; save it as a file first", path)
    return not head.startswith(b"PK")


def _unobfuscated(chunks: Iterator[bytes], size: int, path: StrPath) -> Iterator[bytes]:
    first = next(chunks, b"")
    small = os.path.getsize(path) < limits.MB
    most = limits.LOG_SMALL_TEXT_BYTES if small else limits.LOG_TEXT_BYTES
    if size // (2 if first.startswith(_HEX_HEADER) else 1) > most:
        scope = " for a file under 1 MB" if small else ""
        raise InputError(f"the commands are longer than the limit of {most >> 20} MB{scope}", path)
    if first.startswith(_HEX_HEADER):
        chunks = _unhexed(chain([first[len(_HEX_HEADER) :]], chunks), path)
        first = next(chunks, b"")
    elif first.startswith(_RAW_HEADER):
        first = first[len(_RAW_HEADER) :]
    elif _PLAIN_START.match(first):
        yield first
        yield from chunks
        return
    else:
        raise InputError(
            f"this is not a Vassal log or saved game: its header, {ascii(first[:5])[1:]}, is unknown"
            if first
            else "the saved game inside is empty",
            path,
        )
    if len(first) < 2:
        raise InputError("the file is cut short: it ends after its header", path)
    table = _xor(first[0])
    yield first[1:].translate(table)
    for chunk in chunks:
        yield chunk.translate(table)


def _unhexed(chunks: Iterator[bytes], path: StrPath) -> Iterator[bytes]:
    odd = b""
    for chunk in chunks:
        digits = odd + chunk.rstrip()
        even = len(digits) & ~1
        odd = digits[even:]
        try:
            yield binascii.unhexlify(memoryview(digits)[:even])
        except binascii.Error:
            raise InputError("the file is damaged: its commands are not all hexadecimal", path) from None
    if odd:
        raise InputError("the file is cut short: its commands end in half a byte", path)


def _xor(key: int) -> bytes:
    return bytes(byte ^ key for byte in range(256))


def _fields(archive: Archive, name: str) -> dict[str, str]:
    if name not in archive:
        return {}
    try:
        root = read_xml(archive.read(name, limits.MB), archive.path).root
    except InputError:  # the engine too loads a game whose metadata it cannot read
        return {}
    return {child.tag: child.text for child in reversed(root.children)}
