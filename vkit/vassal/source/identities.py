"""`pieces.lock`: which row is which piece, so that ids and the names of pictures outlive a new name.

Saved games know a piece by its id and name its pictures. Both derive from what a row and its file were first
called. The lock remembers that, with enough of each row to know it again.
"""

import json
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path

import attrs

from vkit.base import files
from vkit.base.errors import InputError
from vkit.base.wording import first_few
from vkit.vassal.diff.matching import pair_off
from vkit.vassal.source import paths

_HEADING = """\
# Written by `vkit build`, so that pieces keep their ids and pictures when rows or files are renamed.
# Keep it with the other files. After a conflict in git, keep the lines of both sides.
"""


@attrs.define(eq=False)
class Known:
    """A row as it was last built."""

    file: str
    key: str
    """What tells it from the other rows of its file."""
    name: str
    cells: str
    """A fingerprint of what it says, besides its name and where it starts."""
    start: str
    identity: str
    pictures: dict[str, str] = attrs.Factory(dict)
    """The name of each picture drawn for it, by its face and template, as `back templates/unit.svg`."""


_CLUES: tuple[Callable[[Known], Hashable], ...] = (
    lambda row: (row.name, row.cells, row.start),
    lambda row: (row.name, row.cells),
    lambda row: row.name,
    lambda row: (row.cells, row.start),
    lambda row: row.cells,
)


class Identities:
    """Gives each row of a folder's CSV files the identity that it had, or a new one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._old = _read(folder / paths.LOCK_FILE)
        self._taken = {row.identity for row in self._old}
        named = {row.file for row in self._old}  # a sheet's name follows a #
        self._missing = {
            file
            for file in named
            if not _exists(folder, file) and not _exists(folder, file.rpartition("#")[0])
        }
        self._earlier: dict[Known, Known] = {}
        self._rows: dict[str, Mapping[int, Known]] = {}

    def recall(self, file: str, by_line: Mapping[int, Known]) -> Mapping[int, Known]:
        """A file's rows with their lasting identities. Several tables may read one file."""
        if file not in self._rows:
            self._rows[file], rows = by_line, list(by_line.values())
            self._match([row for row in self._lost() if row.file == file], rows)
            self._match([row for row in self._lost() if row.file in self._missing], rows)
            for row in rows:
                if row in self._earlier:
                    row.identity = self._earlier[row].identity
                while row not in self._earlier and row.identity in self._taken:
                    row.identity += "+"
        return self._rows[file]

    def _match(self, olds: Sequence[Known], rows: Sequence[Known]) -> None:
        """Equal keys match in their order. Any other clue counts only if it fits one row on each side."""
        self._earlier |= {new: old for old, new in pair_off(olds, self._new(rows), lambda row: row.key)}
        for clue in _CLUES:
            matched = set(self._earlier.values())
            sides = [old for old in olds if old not in matched], self._new(rows)
            was, now = (Counter(map(clue, side)) for side in sides)
            self._earlier |= {
                new: old for old, new in pair_off(*sides, clue) if was[clue(old)] == 1 == now[clue(old)]
            }

    def _new(self, rows: Sequence[Known]) -> list[Known]:
        return [row for row in rows if row not in self._earlier]

    def _lost(self) -> list[Known]:
        matched = set(self._earlier.values())
        return [row for row in self._old if row not in matched]

    def picture(self, row: Known, face: str, template: str, usual: str) -> str:
        """The name of a row's picture: that which it had, also if its template has since been renamed."""
        had = self._earlier[row].pictures if row in self._earlier else {}
        orphans = (
            name
            for key, name in had.items()
            if key.startswith(f"{face} ") and not _exists(self._folder, key.partition(" ")[2])
        )
        key = f"{face} {template}"
        return row.pictures.setdefault(key, had.get(key) or next(orphans, usual))

    def warnings(self) -> list[str]:
        """About rows that an earlier build had, if others have come that may be the same ones."""
        lost = [row.name for row in self._lost()]
        if not lost or all(row in self._earlier for rows in self._rows.values() for row in rows.values()):
            return []
        named = first_few(lost)
        return [
            f"{self._folder / paths.LOCK_FILE}: warning: rows have gone ({named}) and others are new. If they"
            " are the same pieces, saved games lose them: change either a row's name or its other cells"
            " between two builds, or give it an id"
        ]

    def text(self) -> str:
        """The lock as it should now be, or nothing for a folder without CSV files."""
        rows = (attrs.asdict(row) for rows in self._rows.values() for row in rows.values())
        lines = sorted({json.dumps(row, ensure_ascii=False) + "\n" for row in rows})
        return _HEADING + "".join(lines) if lines else ""


def _exists(folder: Path, name: str) -> bool:
    try:
        return bool(paths.inside(folder, name))
    except InputError:
        return False


def _read(path: Path) -> list[Known]:
    rows = []
    for number, line in enumerate(files.read_text(path).split("\n") if path.is_file() else (), 1):
        if line.strip() and not line.startswith("#"):
            try:
                row = Known(**json.loads(line))
                texts = (*attrs.astuple(row)[:-1], *row.pictures, *row.pictures.values())
                if not all(isinstance(text, str) for text in texts):
                    raise TypeError
            except (ValueError, TypeError, AttributeError, RecursionError):
                raise InputError("this line is not one that vkit wrote; remove it", path, number) from None
            rows.append(row)
    return rows
