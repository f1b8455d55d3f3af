"""The one reader of CSV files. It takes them as any spreadsheet saves them, and guesses no cell."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice, tee, zip_longest
from typing import NamedTuple

from vkit.base import files, limits
from vkit.base.errors import InputError, excerpt, guess, warn
from vkit.base.files import StrPath

SEPARATORS = ",;\t|"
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

    def keyed(self) -> dict[str, str]:
        """The cells by the `key_of` their headings."""
        return {key_of(heading): cell for heading, cell in self.cells.items()}


@lru_cache(maxsize=1024)
def key_of(heading: str) -> str:
    """What a heading is matched by: neither case nor spaces count."""
    return re.sub(r"[\s_-]+", "_", heading.strip().casefold())


def csv_text(path: StrPath, code_page: str = "") -> str:
    """A file's text, for `read_rows`."""
    if files.read_bytes(path).startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError("this is a spreadsheet's own format; save it as CSV", path)
    return files.read_text(path, code_page)


def read_rows(
    text: str, path: StrPath, columns: Sequence[str] = ("name",), *, notes: bool = False
) -> list[Row]:
    """The rows under the header: the first row with all these columns, as `key_of` spells them.

    With `notes`, a row that begins with # is left out, and a cell past the last column is only warned of.
    """
    if "\0" in text:
        raise InputError("this is not a text file", path, text.count("\n", 0, text.index("\0")) + 1)
    text = _CODE_FENCE.sub("", unicodedata.normalize("NFC", text))
    declared = re.match(r'"?sep=(.)"?[^\n]*\n', text, re.IGNORECASE)
    if declared:
        text = "\n" + text[declared.end() :]
    if declared and declared[1] in '" ':
        raise InputError(f"{declared[1]!r} cannot separate columns", path, 1)
    separators = declared[1] if declared else SEPARATORS
    headers = [found for one in separators if (found := _header(text, one, path, columns))]
    best = max(
        headers, key=lambda found: (found[0], sum(map(bool, found[3])), -found[1]), default=(0, 1, "", [])
    )
    _, start, separator, headings = best
    keys = list(map(key_of, headings))
    for column in columns:
        if column not in keys:
            spare = [heading for heading in headings if heading and key_of(heading) not in columns]
            hint = guess(column, spare, "Is it")
            needed = f"; the file needs the columns {', '.join(columns)}" if len(columns) > 1 else ""
            raise InputError(f'no column is headed "{column}"{needed}.{hint}', path, start)
    if sum(map(bool, headings)) > limits.CSV_COLUMNS:
        raise InputError(f"there are more than {limits.CSV_COLUMNS} columns", path, start)
    repeated = [key for key, count in Counter(map(key_of, filter(None, headings))).items() if count > 1]
    if repeated:
        raise InputError(f"two columns are headed {excerpt(repeated[0])}", path, start)
    rows: list[Row] = []
    blank = dict.fromkeys(filter(None, headings), "")
    headed = {index for index, heading in enumerate(headings) if heading}  # or warned of
    for line, cells in _records(text, separator, path):
        if line > start and any(cells) and not (notes and cells[0].startswith("#")):
            if _is_header(words := list(map(key_of, cells)), keys, columns):
                if any(a != b for a, b in zip_longest(words, keys, fillvalue="")):
                    cause = f"this is a second row of headings, unlike line {start}; give each table a file"
                    raise InputError(cause, path, line)
                continue
            if len(rows) == limits.CSV_ROWS:
                raise InputError(f"there are more than {limits.CSV_ROWS:,} rows", path, line)
            if len(rows) * len(blank) >= limits.SPREADSHEET_CELLS:
                raise InputError(f"there are more than {limits.SPREADSHEET_CELLS:,} cells", path, line)
            for index in (index for index, cell in enumerate(cells) if cell and index not in headed):
                cell = excerpt(cells[index])
                if index >= len(headings) and not notes:
                    cause = f"{cell} is in no column; put quotes round a cell that holds {separator!r}"
                    raise InputError(cause, path, line)
                headed.add(index)
                warn(f"column {index + 1} has no heading, so its cells are left out, as {cell}", path, line)
            rows.append(
                Row(line, blank | {key: cell for key, cell in zip(headings, cells, strict=False) if key})
            )
    if separator != ",":
        for heading in blank:
            _mend_decimal_commas(rows, heading)
    return rows


def read_grid(text: str, path: StrPath) -> list[list[str]]:
    """The cells of a file that has no headings, without empty rows or the empty cells that end a row."""
    text = re.sub(r'(?i)^"?sep=.*', "", _CODE_FENCE.sub("", unicodedata.normalize("NFC", text)))

    def rows(separator: str) -> list[list[str]]:
        records = islice(_records(text, separator, path), limits.CSV_ROWS + 1)
        return [
            cells[: max(n for n, cell in enumerate(cells, 1) if cell)] for _, cells in records if any(cells)
        ]

    def parted(separator: str) -> tuple[int, bool]:
        """How many lines it parts. A comma may also be part of a sentence or a number, so it loses a tie."""
        return sum(separator in line for line in re.sub(r'"[^"]*"', "", text).split("\n")), separator != ","

    grid = rows(max(SEPARATORS, key=parted))
    width = max(map(len, grid), default=0)
    if (
        len(grid) > limits.CSV_ROWS
        or width > limits.CSV_COLUMNS
        or len(grid) * width > limits.SPREADSHEET_CELLS
    ):
        most = f"{limits.CSV_ROWS:,} rows, {limits.CSV_COLUMNS} columns or {limits.SPREADSHEET_CELLS:,} cells"
        raise InputError(f"there are over {most}", path)
    return grid


def looks_like_total(name: str) -> bool:
    """Whether this is what spreadsheets call a row of sums."""
    return bool(_TOTALS.fullmatch(name))


def is_failed_formula(cell: str) -> bool:
    """Whether this is what a spreadsheet shows in place of a value that it cannot work out."""
    return bool(_FAILED_FORMULA.fullmatch(cell))


def whole_number(cell: str) -> int | None:
    """A cell's whole number, however a spreadsheet wrote it: `4`, `+4`, `4.00` or `4.00E+00`."""
    if re.fullmatch(r"[+-]?[0-9]{1,9}([.,][0-9]{0,2}|(\.[0-9]{1,9})?[eE]\+0?[0-9])?", cell):
        number = float(cell.replace(",", "."))
        return int(number) if number.is_integer() else None
    return None


def _is_header(found: list[str], keys: list[str], columns: Sequence[str]) -> bool:
    """Whether a row has the columns that a header needs, in their old place or among other headings."""
    return all(column in found for column in columns) and (
        found == keys
        or len({*found} & {*keys} - {""}) > 1
        or found[keys.index(columns[0]) :][:1] == [columns[0]]
    )


def _header(
    text: str, separator: str, path: StrPath, columns: Sequence[str]
) -> tuple[int, int, str, list[str]] | None:
    """The first row with the most of the columns, under this separator: how many, its line, and its cells."""
    best = None
    with suppress(InputError):
        for line, cells in islice(_records(text, separator, path), _HEADER_WITHIN):
            if (count := len({*map(key_of, cells)} & {*columns})) > (best[0] if best else 0):
                best = count, line, separator, cells
            if count == len(columns):
                break
    return best


def _records(text: str, separator: str, path: StrPath) -> Iterator[tuple[int, list[str]]]:
    lines, again = tee(io.StringIO(text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            written = "".join(islice(again, reader.line_num - line + 1))
            if '"' in written:
                tight = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', written)  # spaces may follow a quote
                next(csv.reader([tight], delimiter=separator, skipinitialspace=True, strict=True))
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        cause = "a quote opens in this row and is never closed at the end of its cell"
        raise InputError(
            f"not valid CSV: {error}; is a quote left open?" if "limit" in str(error) else cause, path, line
        ) from None


def _mend_decimal_commas(rows: list[Row], heading: str) -> None:
    """Write 1,5 as 1.5 in a column of numbers. 1,500 may be either, and stays as it is."""
    cells = [row.cells[heading] for row in rows]
    if key_of(heading) in _NEVER_NUMBERS or any(
        "," in cell and not _DECIMAL_COMMA.fullmatch(cell) for cell in cells
    ):
        return
    for row, cell in zip(rows, cells, strict=True):
        row.cells[heading] = cell.replace(",", ".")
