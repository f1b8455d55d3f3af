"""A sheet of an `.xlsx` or `.ods` file, as the text that the CSV reader takes."""

import csv
import io
import re
import zipfile
import zlib
from itertools import chain, pairwise

from vkit.base import files, limits
from vkit.base.errors import InputError, unknown
from vkit.base.files import StrPath

ENDINGS = (".xlsx", ".xlsm", ".ods")

_XLSX_PART = re.compile(rb"<(?:\w+:)?(row|c)(?=[\s/>])([^<>]*)>")
_XLSX_PLACE = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,7})([0-9]{1,12})""")
_XLSX_SHARED = re.compile(rb"<(?:\w+:)?si[\s/>]")
_XLSX_USE = re.compile(rb"""\st\s*=\s*["']s["'][^<>]*>\s*<(?:\w+:)?v[^<>]*>\s*([0-9]{1,12})""")
_XLSX_FAILURE = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=)["']e["']""")
_ODS_PART = re.compile(rb"<\w+:(table|table-row|table-cell|covered-table-cell)[\s/>][^<>]*")
_ODS_REPEATS = re.compile(rb"""-repeated=["']([0-9]{1,12})""")
_ODS_SPACES = re.compile(rb""":c=["']([0-9]{1,12})""")


def sheet_text(path: StrPath, sheet: str = "") -> str:
    """The values of a sheet's cells. A file with several sheets that hold anything needs one's name."""
    from python_calamine import CalamineError, CalamineWorkbook

    data = files.read_bytes(path)
    try:
        _check_size(data, path)
        book = CalamineWorkbook.from_filelike(_with_failures_as_text(data))
        if sheet and sheet not in book.sheet_names:
            raise unknown("sheet", sheet, book.sheet_names).at(path)
        sheets = {name: book.get_sheet_by_name(name) for name in ([sheet] if sheet else book.sheet_names)}
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, RuntimeError, zlib.error) as error:
        raise InputError(f"this is no spreadsheet that can be read: {error}", path) from None
    used = [name for name, one in sheets.items() if one.height]
    if len(used) > 1:
        raise InputError(f'it has the sheets {", ".join(used)}; choose one, as sheet = "{used[0]}"', path)
    text = io.StringIO()
    for row in sheets[used[0]].to_python(skip_empty_area=False) if used else ():
        csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL).writerow(map(_text, row))
    return text.getvalue()


def _with_failures_as_text(data: bytes) -> io.BytesIO:
    """The library reads a failed formula as an empty cell, whereas a CSV file shows it, as `#DIV/0!`."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith((".xml", ".rels"))}
    if not any(map(_XLSX_FAILURE.search, parts.values())):
        return io.BytesIO(data)
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, _XLSX_FAILURE.sub(rb'\1"str"', xml))
    return io.BytesIO(copy.getvalue())


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _check_size(data: bytes, path: StrPath) -> None:
    """A sheet is read as a whole rectangle, however few of its cells hold anything, and shares no text."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > limits.TEXT_FILE_BYTES:
            raise InputError(
                f"unpacked, it is over the limit of {limits.TEXT_FILE_BYTES // limits.MB} MB", path
            )
        texts = [archive.read(part) for part in parts]
    areas, repeated = zip((0, 0), *map(_ods_size, texts), strict=True)
    if sum(areas) + sum(map(_xlsx_area, texts)) > limits.SPREADSHEET_CELLS:
        raise InputError(f"its sheets span more than {limits.SPREADSHEET_CELLS:,} cells", path)
    shared = [len(one) for xml in texts for one in _XLSX_SHARED.split(xml)[1:]]
    used = (int(use[1]) for xml in texts for use in _XLSX_USE.finditer(xml))
    if sum(repeated) + sum(shared[at] for at in used if at < len(shared)) > limits.SPREADSHEET_TEXT_BYTES:
        raise InputError(f"its cells hold more than {limits.SPREADSHEET_TEXT_BYTES >> 20} MB of text", path)


def _xlsx_area(xml: bytes) -> int:
    """A row or a cell that does not state its place follows the last."""
    height = width = row = column = 0
    for part in _XLSX_PART.finditer(xml):
        place = _XLSX_PLACE.search(part[2])
        row = int(place[2]) if place else row + (part[1] == b"row")
        if place and place[1]:
            column = sum((letter - 64) * 26**at for at, letter in enumerate(place[1].upper()[::-1]))
        else:
            column = column + 1 if part[1] == b"c" else 0
        if part[1] == b"c" and not part[2].endswith(b"/"):
            height, width = max(height, row), max(width, column)
    return height * width


def _ods_size(xml: bytes) -> tuple[int, int]:
    """The cells that its tables span, and the bytes in them once each is repeated as it says."""
    height = width = row = rows = column = done = size = 0
    for part, after in pairwise(chain(_ODS_PART.finditer(xml), [None])):
        assert part
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(part[0])) else 1
        if part[1] == b"table":
            done, height, width, row = done + height * width, 0, 0, 0
        elif part[1] == b"table-row":
            row, rows, column = row + repeats, repeats, 0
        else:
            column += repeats
            if b"value" in part[0] or b"formula" in part[0]:
                height, width = row, max(width, column)
                cell = xml[part.start() : after.start() if after else None]
                size += rows * repeats * (len(cell) + sum(map(int, _ODS_SPACES.findall(cell))))
    return done + height * width, size
