"""A game folder's files as plain JSON values, which a log can carry."""

from __future__ import annotations

import os
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any

from vkit.base.csvfile import csv_text, key_of, read_rows
from vkit.base.errors import InputError, warn
from vkit.base.tomlfile import Node, blaming

FILES = "files"
"""The key under which the data holds each CSV file: its headings, and then its rows."""
COLUMNS = {
    "terrain": ("hex", "terrain"),
    "hexsides": ("from", "to", "feature"),
    "units": ("id", "side", "type", "attack", "move"),
}
_UNIT_COLUMNS = (*COLUMNS["units"], "name", "defence", "hex", "turn", "entry", "reduced", "image")

Lines = dict[str, tuple[Path, list[int]]]
"""Each file's path, and the line of each of its rows."""


def inside(folder: Path, name: str) -> Path:
    """A file that a folder names. The folder may be an opponent's, so it can name nothing outside itself."""
    path = folder / name.replace("\\", "/")
    if "\0" in name or not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise InputError(f"{name} is outside the game's folder")
    return path


def read_files(root: Node, folder: Path, usual: bool) -> tuple[dict[str, Any], Lines]:
    """The rosters that the settings name and, if `usual`, the three files of every folder that are there."""
    wanted = {f"{kind}.csv": kind for kind in COLUMNS if usual and (folder / f"{kind}.csv").exists()}
    for settings in (root, *(scenario for _, scenario in root.get("scenarios", {}).items())):
        if "units" in settings and settings["units"].text() not in root.get(FILES, {}):
            with blaming(settings["units"]):
                inside(folder, settings["units"].text())
            wanted[settings["units"].text()] = "units"
    files, lines = {}, {}
    for name, kind in wanted.items():
        path = inside(folder, name)
        files[name], numbers = _table(csv_text(path), path, kind)
        lines[name] = path, numbers
    return files, lines


@lru_cache(maxsize=16)
def _table(text: str, path: Path, kind: str) -> tuple[list[list[str]], list[int]]:
    rows = read_rows(text, path, COLUMNS[kind])
    headings = [
        key_of(heading).replace("defense", "defence")
        for heading in (rows[0].cells if rows else COLUMNS[kind])
    ]
    for heading in set(headings) - set(_UNIT_COLUMNS) if kind == "units" else ():
        for near in get_close_matches(heading, set(_UNIT_COLUMNS) - set(headings), 1, 0.75):
            warn(f'the column "{heading}" is ignored. Did you mean "{near}"?', path)
    return [headings, *([*row.cells.values()] for row in rows)], [1, *(row.line for row in rows)]
