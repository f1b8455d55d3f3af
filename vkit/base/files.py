"""Reading text as people save it, and writing files so that a failure loses nothing."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path, PurePath
from typing import BinaryIO, NamedTuple

from vkit.base import limits
from vkit.base.errors import InputError, excerpt, unknown, warn

StrPath = str | os.PathLike[str]

# Each further code page makes it likelier that a short Western European text is taken for it.
_CODE_PAGES = ("windows-1252", "windows-1251")
_GUESSED = ("utf-16-le", "utf-16-be", *_CODE_PAGES)  # UTF-16 with a byte-order mark is "utf-16"
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", *_GUESSED)
_FOREIGN_WORD = re.compile(r"[A-Za-z]{0,20}[^\0-\x7f]\w{0,20}")


class _Ledger(NamedTuple):
    inputs: set[tuple[int, int]]
    written: list[str]


_ledger: ContextVar[_Ledger | None] = ContextVar("ledger", default=None)


def data_path(*parts: str) -> Path:
    """A file under `rules/` or `modules/`: inside the installed package, or at the top of a checkout."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "_data"
    return (installed if installed.is_dir() else package.parent).joinpath(*parts)


def cited(file: str, here: str) -> str:
    """A file's name in a message about another: with its folder, unless that is the same."""
    return os.path.basename(file) if os.path.dirname(file) == os.path.dirname(here) else file


def file_named(name: str, files: Sequence[str]) -> str:
    """The one file that a name means: by its path, or by the last parts of that."""
    parts = PurePath(name).parts
    found = [file for file in files if PurePath(file) == PurePath(name)]
    found = found or [file for file in files if PurePath(file).parts[-len(parts) :] == parts]
    if not found:
        raise unknown("log", name, map(os.path.basename, files))
    if len(set(found)) > 1:
        raise InputError(f"{name} may be {found[0]} or {found[1]}; give its folder too")
    return found[0]


def read_bytes(path: StrPath, limit: int = limits.TEXT_FILE_BYTES) -> bytes:
    """A file's content, refused if it is longer than the limit."""
    protect(path)
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            data = file.read(size or limit + 1) if size <= limit else b""  # a pipe has no size
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if max(size, len(data)) > limit:
        raise InputError(f"the file is larger than the limit of {limit // limits.MB} MB", path)
    return data


def unreadable(path: StrPath, error: Exception) -> InputError:
    """The error for a file that the system would not open."""
    if isinstance(error, FileNotFoundError):
        return InputError("no such file", path)
    if os.path.isdir(path):
        return InputError("this is a folder, and a file is needed here", path)
    return InputError(f"cannot read the file: {getattr(error, 'strerror', None) or error}", path)


def encoding_of(data: bytes, among: Iterable[str]) -> str:
    """The likeliest of some encodings. It is UTF-8 if the bytes look like no text at all."""
    import chardet

    return chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among)["encoding"] or "UTF-8"


def decode(data: bytes, file: StrPath | None = None, code_page: str = "") -> str:
    """A user's text, with every kind of line end made a newline.

    Text that is not UTF-8 and has no byte-order mark is read in `code_page`, or by a guess with a warning.
    """
    found = encoding_of(data, _ENCODINGS)
    guessed = found.lower() in _GUESSED
    encoding = code_page if guessed and code_page else found
    try:
        text = _with_newlines(data.decode(encoding))
    except UnicodeDecodeError as error:
        if b"\0" in data[:16] and encoding == "UTF-8":
            raise InputError("this is not a text file", file) from None
        line = _with_newlines(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        meant = (code_page or "UTF-8") if guessed else encoding.upper()
        cause = f"this line is not {meant} text; save the file as UTF-8"
        raise InputError(cause, file, line) from None
    if guessed and not code_page and (word := _FOREIGN_WORD.search(text)):
        cause = f"this line is not UTF-8, so the file was read as {found}, which gives {excerpt(word[0])}"
        warn(f"{cause}. Save it as UTF-8", file, text.count("\n", 0, word.start()) + 1)
    return text.lstrip("\ufeff").rstrip("\x1a")


def _with_newlines(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def check_encoding(name: str) -> str:
    """The name of an encoding that a user gave, if there is such a one."""
    try:
        "a".encode(name or "utf-8")
    except (LookupError, ValueError):
        raise InputError(f"{excerpt(name)} is not an encoding; try one like cp1251 or cp932") from None
    return name


def read_text(path: StrPath, code_page: str = "") -> str:
    """A text file's content, whatever its encoding and line ends."""
    data = read_bytes(path)
    if os.path.abspath(path).startswith(_own_folders()):
        return _with_newlines(data.decode("utf-8"))
    return decode(data, path, code_page)


@cache
def _own_folders() -> tuple[str, ...]:
    """vkit's own files are UTF-8, so a command that reads no others need not load the detector's models."""
    folders = Path(__file__).resolve().parent.parent, data_path("rules"), data_path("modules")
    return tuple(f"{folder}{os.sep}" for folder in folders)


@contextmanager
def guarded() -> Iterator[None]:
    """Within the block, no file that has been read can be written over. Every command runs in one."""
    token = _ledger.set(_ledger.get() or _Ledger(set(), []))
    try:
        yield
    finally:
        _ledger.reset(token)


def protect(*paths: StrPath) -> None:
    """Take note that files are inputs. Whatever opens a user's file calls this."""
    if ledger := _ledger.get():
        ledger.inputs.update(filter(None, map(_identity, paths)))


def release(path: StrPath) -> None:
    """Let a file that has been read be written, for a command whose job it is to update that file."""
    if ledger := _ledger.get():
        ledger.inputs.difference_update([_identity(path)])


def written() -> list[str]:
    """The files that have been written in the guarded block so far."""
    return list(dict.fromkeys(ledger.written)) if (ledger := _ledger.get()) else []


def _refuse_input(path: StrPath) -> None:
    if (ledger := _ledger.get()) and _identity(path) in ledger.inputs:
        raise InputError("the output would replace its own input; choose another name", path)


def _identity(path: StrPath) -> tuple[int, int] | None:
    """The same for every name of a file. Devices and pipes have none."""
    with suppress(OSError, ValueError):
        status = os.stat(path)
        if stat.S_ISREG(status.st_mode) and status.st_ino:
            return status.st_dev, status.st_ino
    return None


@contextmanager
def atomic(path: StrPath) -> Iterator[BinaryIO]:
    """Open a file to write. It replaces the old one only when the block has ended without an error."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name[:40]}.{os.urandom(4).hex()}.tmp"
    try:
        _refuse_input(path)
        if os.path.isdir(path):
            raise InputError("this is a folder; give a file name to write", path)
        if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe cannot be replaced
            with open(path, "wb") as file:
                yield file
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb") as file:
            yield file
        _refuse_input(path)  # it may have been read only as the output was streamed
        with suppress(OSError):
            os.chmod(draft, target.stat().st_mode)
        os.replace(draft, target)
        if ledger := _ledger.get():
            ledger.written.append(os.fspath(path))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write the file: {error.strerror or error}", path) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write(path: StrPath, content: str | bytes) -> None:
    """Write a whole file atomically. Text is written as UTF-8."""
    with atomic(path) as file:
        file.write(content.encode("utf-8", "replace") if isinstance(content, str) else content)
