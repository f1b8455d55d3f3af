"""Reading text as people save it, and writing files so that a failure loses nothing."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from vkit.base import limits
from vkit.base.errors import InputError

StrPath = str | os.PathLike[str]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def data_path(*parts: str) -> Path:
    """A file under `rules/` or `modules/`: inside the installed package, or at the top of a checkout."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "_data"
    return (installed if installed.is_dir() else package.parent).joinpath(*parts)


def cited(file: str, here: str) -> str:
    """A file's name in a message about another: with its folder, unless that is the same."""
    return os.path.basename(file) if os.path.dirname(file) == os.path.dirname(here) else file


def read_bytes(path: StrPath, limit: int = limits.TEXT_FILE_BYTES) -> bytes:
    """A file's content, refused if it is longer than the limit."""
    too_large = InputError(f"the file is larger than the limit of {limit // limits.MB} MB", path)
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > limit:
                raise too_large
            data = file.read(size or limit + 1)  # a pipe has no size
    except (OSError, ValueError) as error:
        if error is too_large:
            raise
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise too_large
    return data


def unreadable(path: StrPath, error: Exception) -> InputError:
    """The error for a file that the system would not open."""
    if isinstance(error, FileNotFoundError):
        return InputError("no such file", path)
    if os.path.isdir(path):
        return InputError("this is a folder, and a file is needed here", path)
    return InputError(f"cannot read the file: {getattr(error, 'strerror', None) or error}", path)


def decode(data: bytes, file: StrPath | None = None) -> str:
    """Text in UTF-8, UTF-16, UTF-32 or else Windows-1252, with every kind of line end made a newline."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:200]:
        odd, even = data[1:200:2].count(0), data[0:200:2].count(0)
        encoding = "utf-16-le" if odd > even else "utf-16-be"
        if max(odd, even) * 4 < len(data[:200]) or min(odd, even) * 4 > max(odd, even):
            raise InputError("this is not a text file", file)
    try:
        text = data.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError as error:
        if encoding is not None:
            raise InputError(f"the file starts as {encoding.upper()} text but is damaged", file) from None
        try:
            text = data.decode("cp1252")
        except UnicodeDecodeError:
            line = data.count(b"\n", 0, error.start) + 1
            raise InputError("this line is not UTF-8 text; save the file as UTF-8", file, line) from None
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a")


def read_text(path: StrPath) -> str:
    """A text file's content, whatever its encoding and line ends."""
    return decode(read_bytes(path), path)


@contextmanager
def atomic(path: StrPath) -> Iterator[BinaryIO]:
    """Open a file to write. It replaces the old one only when the block has ended without an error."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name[:40]}.{os.urandom(4).hex()}.tmp"
    try:
        if os.path.isdir(path):
            raise InputError("this is a folder; give a file name to write", path)
        if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe cannot be replaced
            with open(path, "wb") as file:
                yield file
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb") as file:
            yield file
        with suppress(OSError):
            os.chmod(draft, target.stat().st_mode)
        os.replace(draft, target)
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


def refuse_overwrite(output: StrPath, inputs: Iterable[StrPath]) -> None:
    """Refuse to write over a file that the output is made from."""
    for source in inputs:
        with suppress(OSError):
            if os.path.samefile(output, source):
                raise InputError("the output would replace its own input; choose another name", output)
