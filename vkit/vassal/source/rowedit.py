"""Bringing the editor's changes to pieces back into the rows that made them."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from vkit.base import files
from vkit.base.csvfile import SEPARATORS, Row, key_of
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.diff.matching import Branch
from vkit.vassal.source.origins import Origin
from vkit.vassal.source.sheets import Sheet

Cells = dict[str, str]
Edits = Mapping[int, tuple[Row, Cells | None]]
"""By line, a row with its new cells, or with None if all its pieces are gone."""


def edited_rows(slots: Mapping[Branch, Origin]) -> Mapping[Path, Edits]:
    """A cell changes only if all the row's pieces that were edited agree on its value."""
    made: dict[tuple[Path, int], list[Branch]] = defaultdict(list)
    rows = {}
    for slot, origin in slots.items():
        if origin.row:
            made[origin.row[0], origin.row[1].line].append(slot)
            rows[origin.row[0], origin.row[1].line] = origin.row[1]
    edits: dict[Path, dict[int, tuple[Row, Cells | None]]] = defaultdict(dict)
    for (file, line), own in made.items():
        wishes = {*(wish for slot in own for wish in _wishes(slot)), *_numbers(own)}
        times = Counter(column for column, _ in wishes)
        headings = {key_of(heading): heading for heading in rows[file, line].cells}
        cells = {
            headings[column]: text for column, text in wishes if times[column] == 1 and column in headings
        }
        if not any(slot.partner for slot in own):
            edits[file][line] = rows[file, line], None
        elif cells:
            edits[file][line] = rows[file, line], cells
    return edits


def _wishes(slot: Branch) -> Iterator[tuple[str, str]]:
    """The columns, by their keys, and the texts that would make a slot as it is in the module."""
    old, new = (getattr(one and one.component, "piece", None) for one in (slot, slot.partner))
    if not (old and new and old.basic and new.basic and slot.parent and slot.partner and slot.partner.parent):
        return
    yield from (
        (column, getattr(new.basic, column))
        for column in ("name", "image")
        if getattr(new.basic, column) != getattr(old.basic, column)
    )
    was, now = (
        {k: v for marker in piece.find(t.Marker) for k, v in marker.properties.items()}
        for piece in (old, new)
    )
    yield from ((key_of(name), now[name]) for name in was if now.get(name, was[name]) != was[name])
    home, goal = slot.parent.component, slot.partner.parent.component
    if isinstance(home, c.AtStartStack) and isinstance(goal, c.AtStartStack):
        if goal.location != home.location:
            yield "location", goal.location
        if not goal.location and (goal.x, goal.y) != (home.x, home.y):
            yield from (("x", str(goal.x)), ("y", str(goal.y)))
    elif isinstance(home, c.ScrollList) and isinstance(goal, c.ScrollList) and goal.name != home.name:
        yield "group", goal.name


def _numbers(own: list[Branch]) -> Iterator[tuple[str, str]]:
    """A row's copies on the table are fewer, or none starts there any more."""
    placed = [
        slot for slot in own if slot.parent and isinstance(slot.parent.component, c.Deck | c.AtStartStack)
    ]
    left = sum(slot.partner is not None for slot in placed)
    if placed and not left and not isinstance(placed[0].component, c.Card):
        yield from ((column, "") for column in ("location", "x", "y"))
    elif left < len(placed):
        yield "count", str(left)


def renamings(edits: Edits) -> Edits:
    """Only the changes to names."""
    return {
        line: (row, {heading: text})
        for line, (row, cells) in edits.items()
        for heading, text in (cells or {}).items()
        if key_of(heading) == "name"
    }


def with_maps_renamed(sheet: Sheet, renamed: Mapping[str, str]) -> dict[Path, bytes]:
    """A scenario's file, if its rows name any of these maps."""
    edits = {
        row.line: (row, {heading: renamed[cell]})
        for row in sheet.rows
        for heading, cell in row.cells.items()
        if key_of(heading) == "map" and cell in renamed
    }
    return {sheet.path: text} if edits and (text := rewritten(sheet.path, edits)) else {}


def rewritten(file: Path, edits: Edits) -> bytes | None:
    """A CSV file with only these rows changed. None if it is not UTF-8 text, and so is left alone."""
    try:
        lines = re.findall(r"[^\r\n]*(?:\r\r\n|\r\n|\r|\n)|[^\r\n]+", files.read_bytes(file).decode("utf-8"))
    except UnicodeDecodeError:
        return None
    for line, (row, cells) in sorted(edits.items(), reverse=True):
        if not (layout := _layout(lines[: line - 1], row)):
            return None
        separator, headings = layout
        reader = csv.reader(lines[line - 1 :], delimiter=separator, skipinitialspace=True)
        record = next(reader)
        record += [""] * (len(headings) - len(record))
        end, written = line - 1 + reader.line_num, io.StringIO()
        for heading, text in (cells or {}).items():
            record[headings.index(heading)] = text
        csv.writer(written, delimiter=separator).writerow(record)
        ending = lines[end - 1][len(lines[end - 1].rstrip("\r\n")) :]
        lines[line - 1 : end] = [written.getvalue().removesuffix("\r\n") + ending] if cells else []
    return "".join(lines).encode("utf-8")


def _layout(above: list[str], row: Row) -> tuple[str, list[str]] | None:
    """The separator and the headings that a row was read with."""
    for line in above:
        for separator in SEPARATORS:
            headings = [
                cell.strip() for cell in next(csv.reader([line.lstrip("\ufeff")], delimiter=separator), [])
            ]
            if set(row.cells) <= set(headings):
                return separator, headings
    return None
