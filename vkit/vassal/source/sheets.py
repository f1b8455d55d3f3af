"""The rows that a table of a source folder asks for, so that a spreadsheet can be used as it is."""

import unicodedata
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from vkit.base import files, spreadsheets
from vkit.base.csvfile import Row, csv_text, key_of, read_rows, whole_number
from vkit.base.errors import excerpt
from vkit.base.tomlfile import Node
from vkit.vassal.grids import BoardGeometry
from vkit.vassal.source import paths
from vkit.vassal.source.errors import located

FILE_KEYS = ("csv", "sheet", "encoding")
KEYS = (*FILE_KEYS, "columns", "where", "ignore")
_FARTHEST = 1_000_000  # pixels


class Sheet(NamedTuple):
    path: Path
    rows: list[Row]
    """Under the headings that `columns` gives, and without those to `ignore`."""
    wanted: set[int]
    """The lines of the rows that `where` lets through."""


def read_text(folder: Path, node: Node) -> tuple[Path, str]:
    with located(node["csv"]):
        path = paths.inside(folder, node["csv"].text())
    if path.suffix.lower() in spreadsheets.ENDINGS:
        return path, spreadsheets.sheet_text(path, node.get("sheet", "").text())
    if "sheet" in node:
        raise node["sheet"].error(f"only {', '.join(spreadsheets.ENDINGS)} files have sheets")
    with located(node.get("encoding", "")):
        code_page = files.check_encoding(node.get("encoding", "").text())
    return path, csv_text(path, code_page)


def read_sheet(folder: Path, node: Node, needed: tuple[str, ...] = ("name",)) -> Sheet:
    path, text = read_text(folder, node)
    renamed = {name: key_of(heading.text()) for name, heading in node.get("columns", {}).items()}
    ignored = {key_of(heading.text()) for heading in node.get("ignore", []).elements()}
    tests = {key_of(heading): _values(values) for heading, values in node.get("where", {}).items()}
    given = set(map(key_of, renamed))
    headings = [*(name for name in needed if name not in given), *renamed.values(), *ignored]
    rows = read_rows(
        text, path, list(dict.fromkeys([*headings, *(key for key in tests if key not in given)]))
    )
    dropped = {*given, *renamed.values(), *ignored}
    sheet = Sheet(path, [], set())
    for row in rows:
        cells = row.keyed()
        new = {name: cells[heading] for name, heading in renamed.items()}
        sheet.rows.append(
            Row(row.line, {k: v for k, v in row.cells.items() if key_of(k) not in dropped} | new)
        )
        cells |= {key_of(name): cell for name, cell in new.items()}
        if all(plain(cells[key]).casefold() in values for key, values in tests.items()):
            sheet.wanted.add(row.line)
    if rows and not sheet.wanted:
        raise node["where"].error(f"no row of {path.name} has these values")
    return sheet


def _values(node: Node) -> set[str]:
    items = node.elements() if isinstance(node.value, list) else [node]
    return {plain(str(item.value if type(item.value) is int else item.text())).casefold() for item in items}


def plain(text: str) -> str:
    """What a cell is matched by: the kind of its spaces and the width of its letters do not count."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def whole(cells: Mapping[str, str], column: str, default: int, least: int, most: int) -> int:
    """A cell's whole number. Raises ValueError."""
    text = cells.get(column, "")
    number = whole_number(text.replace("−", "-")) if text else default
    if number is None or not least <= number <= most:
        raise ValueError(f"{column} must be a whole number from {least:,} to {most:,}, not {excerpt(text)}")
    return number


def start_of(cells: Mapping[str, str]) -> str | tuple[int, int] | None:
    """A row's location or point, if it has one. Raises ValueError."""
    if cells.get("location") or not (cells.get("x") or cells.get("y")):
        return cells.get("location") or None
    if not (cells.get("x") and cells.get("y")):
        raise ValueError('give both "x" and "y", or neither')
    return whole(cells, "x", 0, -_FARTHEST, _FARTHEST), whole(cells, "y", 0, -_FARTHEST, _FARTHEST)


def with_zeros(location: str, boards: Collection[BoardGeometry]) -> str:
    """Read the location 203 as 0203 if only that is on the grid, since spreadsheets drop such zeros."""
    spellings = (location, f"0{location}", f"00{location}") if location.isdecimal() else ()
    return next((one for one in spellings if any(board.point_of(one) for board in boards)), location)
