"""W1.3: the factions' units, from a CSV file or written in a rules file."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterator

from vkit.base import limits
from vkit.base.csvfile import csv_text, read_rows, whole_number
from vkit.base.errors import InputError, excerpt, reading, unknown
from vkit.base.files import StrPath
from vkit.base.tomlfile import Node
from vkit.core.words import fold
from vkit.games.war_of_kingdoms.rules.figures import Ratings, Unit

_COLUMNS = ("id", "faction", "type", *Ratings._fields)
_NAME = re.compile(r"[^\W_][\w.'-]{0,39}")
_RATINGS = re.compile(r"([0-9]{1,2})/([0-9]{1,2})/([0-9]{1,2})/([0-9]{1,2})")


def read_ratings(text: str) -> Ratings:
    if found := _RATINGS.fullmatch(text):
        return Ratings(*map(int, found.groups()))
    raise InputError(
        f"expected ratings from 0 to 99 as ATK/WAR/INT/CHA, such as 3/2/1/2, not {excerpt(text)}"
    )


def check_name(name: str, taken: Collection[str] = ()) -> str:
    """A name that a record can use as one word."""
    if not _NAME.fullmatch(name) or name != fold(name):
        raise InputError(f"the name {excerpt(name)} must be one lower-case word of at most 40 letters")
    if name in taken:
        raise InputError(f"the name {excerpt(name)} already means something else in a record")
    return name


def read_factions(node: Node, types: Collection[str], taken: Collection[str]) -> dict[str, tuple[Unit, ...]]:
    """The `factions` table, in which a unit is written `wei-01 = "cavalry 4/3/1/2"`."""
    factions: dict[str, tuple[Unit, ...]] = {}
    seen: dict[str, str] = {}
    for faction, table in node.items():
        units = []
        for name, entry in table.items():
            kind, _, ratings = entry.text().strip().lower().partition(" ")
            try:
                check_name(faction)
                if kind not in types:
                    raise unknown("type of unit", kind, types)
                if seen.setdefault(check_name(name, taken), faction) != faction:
                    raise InputError(f"the faction {seen[name]} has a unit of this id too")
                if len(seen) > limits.ROSTER_UNITS:
                    raise InputError(f"the factions have more than {limits.ROSTER_UNITS} units")
                units.append(Unit(name, faction, kind, read_ratings(ratings.replace(" ", ""))))
            except InputError as error:
                raise entry.error(error.cause) from None
        factions[faction] = tuple(units)
    return factions


def read_roster(path: StrPath, types: Collection[str]) -> dict[str, dict[str, str]]:
    """A CSV file as a `factions` table."""
    factions: dict[str, dict[str, str]] = {}
    lines: dict[str, int] = {}
    for line, (name, faction, kind, *cells) in _rows(path):
        with reading(path, line):
            if kind not in types:
                raise unknown("type of unit", kind, types)
            if lines.setdefault(check_name(name), line) != line:
                raise InputError(f"{name} is on line {lines[name]} already")
            if len(lines) > limits.ROSTER_UNITS:
                raise InputError(f"the roster has more than {limits.ROSTER_UNITS} units")
            ratings = "/".join(map(_rating, Ratings._fields, cells))
            factions.setdefault(check_name(faction), {})[name] = f"{kind} {ratings}"
    if not factions:
        raise InputError("the roster has no units", path)
    return factions


def _rating(column: str, cell: str) -> str:
    if (number := whole_number(cell)) is not None and 0 <= number <= 99:
        return str(number)
    raise InputError(f"{column.upper()} must be a whole number from 0 to 99, not {excerpt(cell)}")


def _rows(path: StrPath) -> Iterator[tuple[int, list[str]]]:
    """Each row below the header, with its line, as the cells of `_COLUMNS` in lower case."""
    text = fold(unicodedata.normalize("NFKC", csv_text(path)))
    for row in read_rows(text, path, _COLUMNS, notes=True):
        by_key = row.keyed()
        if any(cells := [by_key[column].removesuffix(".") for column in _COLUMNS]):
            yield row.line, cells
