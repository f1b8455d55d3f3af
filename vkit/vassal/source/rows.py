"""Rows of a CSV file, as a spreadsheet in any locale saves them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from vkit.base import limits
from vkit.base.errors import InputError, excerpt

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50  # rows
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_TOTALS = re.compile(
    r"(?i)(grand )?(totals?|totale|totaal|sum|suma|summe|gesamt|razem|итого|合計|合计|总计):?"
)
_FAILED_FORMULA = re.compile(r"#[¡¿]?[^\W\d]{3,}(/0)?[!?]|#(N/[AD]|NV|Н/Д)|Err:5[0-9]{2}|#{4,}")
_NEVER_NUMBERS = ("name", "id", "location", "prototypes")
_DECIMAL_COMMA = re.compile(r"[+-]?[0-9]+,([0-9]{1,2}|[0-9]{4,})|[+-]?0,[0-9]{3}")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """By the column's heading, as it is spelled in the file."""


@lru_cache(maxsize=1024)
def key_of(heading: str) -> str:
    """What a heading is matched by: neither case nor spaces count."""
    return re.sub(r"[\s_-]+", "_", heading.strip().casefold())


def read_rows(text: str, path: Path) -> list[Row]:
    """The rows under the header, which is the first row with a column `name`."""
    if "\0" in text:
        raise InputError("this is not a text file", path, text.count("\n", 0, text.index("\0")) + 1)
    text = _CODE_FENCE.sub("", unicodedata.normalize("NFC", text))
    declared = re.match(r'"?sep=(.)"?[^\n]*\n', text, re.IGNORECASE)
    if declared:
        text = "\n" + text[declared.end() :]
    if declared and declared[1] in '" ':
        raise InputError(f"{declared[1]!r} cannot separate columns", path, 1)
    separators = declared[1] if declared else _SEPARATORS
    headers = [found for one in separators if (found := _header(text, one, path))]
    if not headers:
        raise InputError('no column is headed "name"; the pieces\' names go in that column', path, 1)
    _, start, separator, headings = max(headers, key=lambda found: (found[0], -found[1]))
    if sum(map(bool, headings)) > limits.SOURCE_COLUMNS:
        raise InputError(f"there are more than {limits.SOURCE_COLUMNS} columns", path, start)
    repeated = [key for key, count in Counter(map(key_of, filter(None, headings))).items() if count > 1]
    if repeated:
        raise InputError(f"two columns are headed {excerpt(repeated[0])}", path, start)
    rows: list[Row] = []
    blank = dict.fromkeys(filter(None, headings), "")
    for line, cells in _records(text, separator, path):
        if line > start and any(cells) and cells != headings:
            if len(rows) == limits.SOURCE_PIECES:
                raise InputError(f"there are more than {limits.SOURCE_PIECES:,} rows", path, line)
            if stray := next(filter(None, cells[len(headings) :]), None):
                cause = f"{excerpt(stray)} is in no column; put quotes round a cell that holds {separator!r}"
                raise InputError(cause, path, line)
            rows.append(
                Row(line, blank | {key: cell for key, cell in zip(headings, cells, strict=False) if key})
            )
    if separator != ",":
        for heading in blank:
            _mend_decimal_commas(rows, heading)
    return rows


def looks_like_total(name: str) -> bool:
    """Whether this is what spreadsheets call a row of sums."""
    return bool(_TOTALS.fullmatch(name))


def is_failed_formula(cell: str) -> bool:
    """Whether this is what a spreadsheet shows in place of a value that it cannot work out."""
    return bool(_FAILED_FORMULA.fullmatch(cell))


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
    lines = io.StringIO(f"{text}\n\0")  # if the last line is read as part of a cell, its quote is still open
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


def _mend_decimal_commas(rows: list[Row], heading: str) -> None:
    """Write 1,5 as 1.5 in a column of numbers. 1,500 may be either, and stays as it is."""
    cells = [row.cells[heading] for row in rows]
    if key_of(heading) in _NEVER_NUMBERS or any(
        "," in cell and not _DECIMAL_COMMA.fullmatch(cell) for cell in cells
    ):
        return
    for row, cell in zip(rows, cells, strict=True):
        row.cells[heading] = cell.replace(",", ".")
