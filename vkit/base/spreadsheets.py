"""A sheet of an `.xlsx` or `.ods` file, as the text that the CSV reader takes."""

import csv
import io
import re
import zipfile
import zlib

from vkit.base import files, limits
from vkit.base.errors import InputError, unknown
from vkit.base.files import StrPath

ENDINGS = (".xlsx", ".xlsm", ".ods")

_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})([0-9]{1,9})["'][^<>]*(?<!/)>""")
_XLSX_FAILURE = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=)["']e["']""")
_ODS_PART = re.compile(rb"<\w+:(table|table-row|table-cell|covered-table-cell)[\s/>][^<>]*")
_ODS_REPEATS = re.compile(rb"""-repeated=["']([0-9]{1,12})""")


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
    return (
        f"{cell:.15g}"
        if isinstance(cell, float)
        else str(cell).upper()
        if isinstance(cell, bool)
        else str(cell)
    )


def _check_size(data: bytes, path: StrPath) -> None:
    """A sheet is read as a whole rectangle, however few of its cells hold anything."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > limits.TEXT_FILE_BYTES:
            raise InputError(
                f"unpacked, it is over the limit of {limits.TEXT_FILE_BYTES // limits.MB} MB", path
            )
        if sum(_area(archive.read(part)) for part in parts) > limits.SPREADSHEET_CELLS:
            raise InputError(f"its sheets span more than {limits.SPREADSHEET_CELLS:,} cells", path)


def _area(xml: bytes) -> int:
    height = width = row = column = done = 0
    for cell in _XLSX_CELL.finditer(xml):
        height = max(height, int(cell[2]))
        width = max(width, sum((letter - 64) * 26**place for place, letter in enumerate(cell[1][::-1])))
    for part in _ODS_PART.finditer(xml):
        repeats = int(found[1]) if (found := _ODS_REPEATS.search(part[0])) else 1
        if part[1] == b"table":
            done, height, width, row = done + height * width, 0, 0, 0
        elif part[1] == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value" in part[0] or b"formula" in part[0]:
                height, width = row, max(width, column)
    return done + height * width
