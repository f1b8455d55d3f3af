"""Vassal's zip files, read within limits and written deterministically."""

from __future__ import annotations

import math
import os
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, Self

from vkit.base import limits, weighing
from vkit.base.errors import InputError
from vkit.base.files import StrPath, atomic, encoding_of, protect, unreadable

SAVE_ENTRY = "savedGame"
BUILD_ENTRIES = ("buildFile.xml", "buildFile")

_CHUNK = limits.MB
_UTF8_NAME = 0x800
_CODE_PAGES = ("cp437", "cp1252", "cp866", "cp1251", "cp932")
_ALREADY_COMPRESSED = (".png", ".jpg", ".jpeg", ".gif", ".mp3", ".zip", ".vsav", ".vlog")
_BARE_SAVE_STARTS = (b"!VCSK", b"VOBS", b"begin_save")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    ValueError,
    struct.error,
    OverflowError,
)

Kind = Literal["module", "save", "other"]


class Archive:
    """A zip file open for reading. Every fault is an `InputError` that names the file.

    A closed archive opens itself again when an entry is next read.
    """

    def __init__(self, path: StrPath) -> None:
        self.path = Path(path)
        self._zip: zipfile.ZipFile | None = None
        self._entries: dict[str, zipfile.ZipInfo] = {}
        self.legacy_names: tuple[str, ...] = ()
        """Names that the zip holds in an old code page instead of UTF-8."""
        self.room = math.inf
        """The memory that is left for the saves in a small module, once it has been weighed."""
        protect(path)
        self._open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __contains__(self, name: object) -> bool:
        return name in self._entries

    def close(self) -> None:
        if self._zip is not None:
            self._zip.close()
            self._zip = None

    @property
    def names(self) -> list[str]:
        """The files, in the archive's order, without its folders. Not safe to use as paths."""
        return list(self._entries)

    @property
    def kind(self) -> Kind:
        """What Vassal takes the file for. An extension counts as a module."""
        if SAVE_ENTRY in self:
            return "save"
        return "module" if any(name in self for name in BUILD_ENTRIES) else "other"

    def expect(self, kind: Literal["module", "save"]) -> None:
        """Refuse a file of another kind, saying what it is and which command takes it."""
        if self.kind == kind:
            return
        self.close()
        if self.kind != "other":
            raise _wrong_kind(self.path, self.kind)
        wanted = BUILD_ENTRIES[0] if kind == "module" else SAVE_ENTRY
        what = "module" if kind == "module" else "log or saved game"
        cause = f"this zip file is not a Vassal {what}: it has no {wanted} at its top level"
        inner = [name for name in self._entries if name.endswith((f"/{wanted}", ".vmod", ".vlog", ".vsav"))]
        raise InputError(
            f"{cause}; it holds {inner[0]}, so unzip it first" if inner else cause, file=self.path
        )

    def weigh(self) -> None:
        """Refuse a small module that may need too much memory."""
        self.room = weighing.room_for(self.path)
        for name in self._entries if self.room < math.inf else ():
            for chunk in self._sound_chunks(name):
                self.room = weighing.weigh(chunk, weighing.MODULE, self.room, self.path)

    def _sound_chunks(self, name: str) -> Iterator[bytes]:
        with suppress(InputError):  # damage is told of where the entry is needed
            yield from self.chunks(name)

    def size(self, name: str) -> int:
        return self._entries[name].file_size

    def crc(self, name: str) -> int:
        return self._entries[name].CRC

    def chunks(self, name: str, size: int = _CHUNK) -> Iterator[bytes]:
        """An entry's bytes, at most `size` at a time."""
        archive = self._zip or self._open()
        if name not in self._entries:
            raise InputError(f"the archive has no {name}", file=self.path)
        info = self._entries[name]
        if info.flag_bits & 1:
            raise InputError(f"{name} is encrypted, which Vassal cannot read", file=self.path)
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{name} is compressed by a method that Vassal cannot read", file=self.path)
        try:
            with archive.open(info) as stream:
                while chunk := stream.read(size):
                    yield chunk
        except (*_DAMAGE, OSError) as error:
            raise InputError(f"{name} is damaged: {str(error) or 'it ends early'}", file=self.path) from None

    def read(self, name: str, limit: int = limits.ARCHIVE_READ_BYTES) -> bytes:
        """A whole entry, if it is no larger than `limit`."""
        if name in self and self.size(name) > limit:
            raise _too_large(self.path, name, self.size(name), limit)
        return b"".join(self.chunks(name))

    def _open(self) -> zipfile.ZipFile:
        try:
            _check_outside(self.path)
            archive = self._zip = zipfile.ZipFile(self.path)
        except InputError:
            raise
        except OSError as error:
            raise unreadable(self.path, error) from None
        except _DAMAGE as error:
            raise InputError(f"the zip file is damaged: {error}", file=self.path) from None
        try:
            _check_entries(self.path, archive.infolist())
            self._name_entries([info for info in archive.infolist() if not info.orig_filename.endswith("/")])
        except InputError:
            self.close()
            raise
        return archive

    def _name_entries(self, infos: list[zipfile.ZipInfo]) -> None:
        """Names are UTF-8, as Vassal has it. Any others are in some old code page, which is a guess."""
        self._entries = {}
        legacy: dict[bytes, zipfile.ZipInfo] = {}
        for info in infos:
            name = info.orig_filename
            if not (info.flag_bits & _UTF8_NAME or name.isascii()):
                try:
                    name = name.encode("cp437").decode("utf-8")
                except UnicodeDecodeError:
                    legacy[name.encode("cp437")] = info
                    continue
            if name == SAVE_ENTRY and name in self._entries:
                cause = f"the zip file holds {name} twice, so programs may read different games from it"
                raise InputError(cause, file=self.path)
            self._entries[name] = info
        if legacy:
            page = encoding_of(b"\n".join(legacy), _CODE_PAGES)
            self.legacy_names = tuple(raw.decode(page, "backslashreplace") for raw in legacy)
            for name, info in zip(self.legacy_names, legacy.values(), strict=True):
                self._entries.setdefault(name, info)


class Entry(NamedTuple):
    """A file inside an archive, read only when it is needed."""

    archive: Archive
    name: str


Content = bytes | Path | Entry
"""A file's bytes, or where to stream them from."""


def chunks_of(content: Content, size: int = _CHUNK) -> Iterator[bytes]:
    """Stream any content."""
    if isinstance(content, bytes):
        yield content
    elif isinstance(content, Entry):
        yield from content.archive.chunks(content.name, size)
    else:
        protect(content)
        try:
            with content.open("rb") as stream:
                while chunk := stream.read(size):
                    yield chunk
        except OSError as error:
            raise unreadable(content, error) from None


def bytes_of(content: Content) -> bytes:
    """Any content, in memory."""
    if isinstance(content, Entry):
        return content.archive.read(content.name)
    return b"".join(chunks_of(content))


def write_archive(path: StrPath, entries: Iterable[tuple[str, Content | Iterator[bytes]]]) -> None:
    """Write a zip file whole or not at all. The same entries always give the same bytes."""
    sources: set[Archive] = set()
    with atomic(path) as stream:
        with zipfile.ZipFile(stream, "w") as archive:
            for name, content in entries:
                info = zipfile.ZipInfo(name)
                info.create_system = 0
                stored = name.lower().endswith(_ALREADY_COMPRESSED)
                info.compress_type = zipfile.ZIP_STORED if stored else zipfile.ZIP_DEFLATED
                if isinstance(content, Entry):
                    sources.add(content.archive)
                with archive.open(info, "w") as entry:
                    written = 0
                    for chunk in content if isinstance(content, Iterator) else chunks_of(content):
                        written += len(chunk)
                        if written > limits.ARCHIVE_ENTRY_BYTES:
                            raise _too_large(Path(path), name, written, limits.ARCHIVE_ENTRY_BYTES)
                        entry.write(chunk)
        for source in sources:  # Windows cannot replace a file that is open
            source.close()


def _wrong_kind(path: Path, kind: Kind) -> InputError:
    if kind == "save":
        cause = "this is a Vassal log or saved game, not a module: `vkit log` and `vkit check` read it"
    else:
        cause = "this is a Vassal module, not a log or saved game: `vkit lint` and `vkit unpack` read it"
    return InputError(cause, file=path)


def _too_large(path: Path, what: str, size: int, limit: int) -> InputError:
    return InputError(
        f"{what} is {size / limits.MB:,.0f} MB; the limit is {limit // limits.MB:,} MB", file=path
    )


def _check_outside(path: Path) -> None:
    """What can be judged from the two ends of a file, before its directory is loaded."""
    with path.open("rb") as stream:
        size = stream.seek(0, os.SEEK_END)
        stream.seek(max(0, size - 0x10100))
        tail = stream.read(0x10100)
        stream.seek(0)
        head = stream.read(16)
    if size > limits.ARCHIVE_BYTES:
        raise _too_large(path, "the file", size, limits.ARCHIVE_BYTES)
    if head.startswith(_BARE_SAVE_STARTS):
        raise _wrong_kind(path, "save")
    end = tail.rfind(b"PK\x05\x06")
    if end < 0 or len(tail) - end < 22:
        if head.startswith(b"PK"):
            raise InputError("the zip file is cut short: download or copy it again", file=path)
        raise InputError(
            "this is not a zip file, as Vassal's files are" if size else "the file is empty", file=path
        )
    (directory,) = struct.unpack_from("<I", tail, end + 12)
    if end >= 76 and tail.startswith(b"PK\x06\x06", end - 76):
        (directory,) = struct.unpack_from("<Q", tail, end - 36)
    if directory > limits.ARCHIVE_DIRECTORY_BYTES:
        raise _too_large(path, "the zip file's directory", directory, limits.ARCHIVE_DIRECTORY_BYTES)


def _check_entries(path: Path, infos: list[zipfile.ZipInfo]) -> None:
    if len(infos) > limits.ARCHIVE_ENTRIES:
        raise InputError(
            f"the zip file has {len(infos):,} entries; the limit is {limits.ARCHIVE_ENTRIES:,}", file=path
        )
    total = sum(info.file_size for info in infos)
    measures = [
        (info.filename, info.file_size, info.compress_size, limits.ARCHIVE_ENTRY_BYTES) for info in infos
    ]
    measures.append(
        ("the whole archive, unpacked,", total, path.stat().st_size, limits.ARCHIVE_UNPACKED_BYTES)
    )
    for what, size, packed, limit in measures:
        if size > limit:
            raise _too_large(path, what, size, limit)
        if size > limits.ARCHIVE_RATIO_FROM_BYTES and size > packed * limits.ARCHIVE_RATIO:
            ratio = size // max(packed, 1)
            raise InputError(
                f"{what} is compressed {ratio:,} to 1; the limit is {limits.ARCHIVE_RATIO} to 1", file=path
            )
