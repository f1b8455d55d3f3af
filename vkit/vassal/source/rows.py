"""Rows of a CSV file, as a spreadsheet in any locale saves them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from vkit.base import files
from vkit.base.errors import InputError, excerpt

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50  # rows
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]+,([0-9]{1,2}|[0-9]{4,})|[+-]?0,[0-9]{3}")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """By the column's heading, as it is spelled in the file."""


def key_of(heading: str) -> str:
    """What a heading is matched by: neither case nor spaces count."""
    return re.sub(r"[\s_-]+", "_", heading.strip().casefold())


def read_rows(path: Path, encoding: str = "") -> list[Row]:
    """The rows under the header, which is the first row with a column `name`."""
    text = _text(path, encoding)
    declared = re.match(r'"?sep=(.)"?[^\n]*\n', text, re.IGNORECASE)
    if declared:
        text = "\n" + text[declared.end() :]
    headers = [
        found for one in (declared[1] if declared else _SEPARATORS) if (found := _header(text, one, path))
    ]
    if not headers:
        raise InputError(
            'no row has the heading "name", which the column of the pieces\' names needs', path, 1
        )
    _, start, separator, headings = max(headers, key=lambda found: (found[0], -found[1]))
    repeated = [key for key, count in Counter(map(key_of, filter(None, headings))).items() if count > 1]
    if repeated:
        raise InputError(f"two columns are headed {excerpt(repeated[0])}", path, start)
    rows = []
    for line, cells in _records(text, separator, path):
        if line > start and any(cells) and cells != headings:
            rows.append(Row(line, _by_heading(headings, cells, separator, path, line)))
    return rows


def _text(path: Path, encoding: str) -> str:
    data = files.read_bytes(path)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("this is a spreadsheet's own format; save it as CSV", path)
    if not encoding:
        return files.decode(data, path)
    try:
        return files.decode(data.decode(encoding).encode("utf-8"), path)
    except UnicodeError:
        raise InputError(f"the file is not {encoding} text", path) from None
    except (LookupError, ValueError):
        raise InputError(
            f"{excerpt(encoding)} is not an encoding; try one like cp1251 or shift_jis"
        ) from None


def _header(text: str, separator: str, path: Path) -> tuple[int, int, str, list[str]] | None:
    """The first row with the heading `name` under this separator: its width, line, separator and cells."""
    try:
        for _, (line, cells) in zip(range(_HEADER_WITHIN), _records(text, separator, path), strict=False):
            if "name" in map(key_of, cells):
                return sum(map(bool, cells)), line, separator, cells
    except InputError:
        return None
    return None


def _records(text: str, separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    if separator in '"\n ':
        raise InputError(f"{separator!r} cannot separate columns", path, 1)
    lines = io.StringIO(f"{text}\n\0")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == ["\0"]:
                return
            if cells and cells[-1].endswith("\0"):
                raise InputError("a quote opens in this row and is never closed", path, line)
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"not valid CSV: {error}; is a quote left open?", path, line) from None


def _by_heading(
    headings: list[str], cells: list[str], separator: str, path: Path, line: int
) -> dict[str, str]:
    row = dict.fromkeys(filter(None, headings), "")
    for column, cell in enumerate(cells):
        if column < len(headings) and headings[column]:
            row[headings[column]] = (
                cell.replace(",", ".") if separator != "," and _DECIMAL_COMMA.fullmatch(cell) else cell
            )
        elif cell and column >= len(headings):
            raise InputError(
                f"{excerpt(cell)} is in no column; put quotes round a cell that holds {separator!r}",
                path,
                line,
            )
    return row
