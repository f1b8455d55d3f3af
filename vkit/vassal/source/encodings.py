"""The text of a CSV file, which a spreadsheet may have saved in its locale's old code page."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from vkit.base import files
from vkit.base.errors import InputError, excerpt

_WESTERN = "cp1252"
_OTHERS = ("cp1250", "cp1251", "cp1253", "cp1254", "cp932", "gbk", "big5", "cp949", "mac_roman", _WESTERN)
_NOT_WESTERN = re.compile(r"[^\0-\x7f\xa0]{3}|[a-z][À-ÖØ-ÞŽŸŒŠ³¹¿¾¼¶ƒ†‡‰ˆ�]|[ƒ³¹£¤¥¦§¨¬¯¶¸][A-Za-z]|�")
_WORD = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][\x40-\xff]{0,20}")


def read_csv_text(path: Path, encoding: str) -> tuple[str, str | None]:
    """The text, and a warning if its encoding was a guess. `encoding` is for a file that is not Unicode."""
    data = files.read_bytes(path)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("this is a spreadsheet's own format; save it as CSV", path)
    if encoding:
        _check_name(encoding)
    line = _first_line_not_unicode(data)
    if line is None:
        return files.decode(data, path), None
    if encoding:
        try:
            return files.decode(data.decode(encoding).encode("utf-8"), path), None
        except UnicodeError:
            raise InputError(f"the file is neither UTF-8 nor {encoding} text", path, line) from None
    word = max((found[0] for found, _ in zip(_WORD.finditer(data), range(20), strict=False)), key=len)
    if _NOT_WESTERN.search(data.decode(_WESTERN, "replace")):
        raise InputError(
            'this line is not UTF-8. Save the file as "CSV UTF-8", or put the `encoding` that reads right '
            f"beside `csv`: {_readings(word)}",
            path,
            line,
        )
    warning = (
        f"{path}:{line}: warning: this line is not UTF-8, so the file was read as Western European, "
        f'which gives {excerpt(word.decode(_WESTERN))}. Save it as "CSV UTF-8", or name its encoding beside '
        f'`csv`, as encoding = "{_WESTERN}".'
    )
    return files.decode(data, path), warning


def _check_name(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(f"{excerpt(encoding)} is not an encoding; try one like cp1251 or cp932") from None


def _first_line_not_unicode(data: bytes) -> int | None:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or b"\0" in data[:200]:
        return None
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        return len(data[: error.start + 1].splitlines())
    return None


def _readings(word: bytes) -> str:
    readings: dict[str, str] = {}
    for name in _OTHERS:
        with suppress(UnicodeError):
            readings.setdefault(word.decode(name), name)
    return ", ".join(f'"{name}" gives {text}' for text, name in readings.items())
