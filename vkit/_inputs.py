"""Sorting the files and folders that a user names into games."""

from __future__ import annotations

import os
from collections.abc import Iterable

from vkit.base.errors import InputError
from vkit.base.files import StrPath, unreadable

_IN_FOLDERS = (".game", ".vlog")
_VASSAL_SUFFIXES = (".vlog", ".vsav", ".vmod", ".vmdx")
_VASSAL_STARTS = (b"PK\x03\x04", b"PK\x05\x06", b"!VCS", b"VOBS", b"begin_save")


def expand(paths: Iterable[StrPath]) -> list[str]:
    """The files named, and the records and logs anywhere under the folders named, each once."""
    found: dict[str, str] = {}
    for path in (os.fspath(path) for path in paths):
        files = [path]
        if os.path.isdir(path):
            files = sorted(
                os.path.join(folder, name)
                for folder, _, names in os.walk(path)
                for name in names
                if name.lower().endswith(_IN_FOLDERS) and not name.startswith(".")
            )
            if not files:
                raise InputError("the folder holds no .game records and no .vlog logs", path)
        for file in files:
            found.setdefault(os.path.abspath(file), file)
    return list(found.values())


def is_vassal(file: str) -> bool:
    """Whether a file is one of Vassal's, and so no record."""
    if os.path.exists(file) and not os.path.isfile(file):  # a pipe can be read only once
        return False
    try:
        with open(file, "rb") as opened:
            start = opened.read(200)
    except (OSError, ValueError) as error:
        raise unreadable(file, error) from None
    if start.startswith(_VASSAL_STARTS) or b"\x1bbegin_save" in start:
        return True
    return file.lower().endswith(_VASSAL_SUFFIXES) and b"game:" not in start.lower()


def game_key(file: str) -> str:
    """What the files of one game have in common: a log's game id, or else the file's own name.

    A file that cannot be read stands alone too, so that judging it reports the cause.
    """
    try:
        if is_vassal(file):
            from vkit.table.identity import game_id

            return game_id(file) or file
    except InputError:
        pass
    return file


def group(files: Iterable[str], keys: Iterable[str]) -> list[tuple[str, ...]]:
    """The files of each game, in the order in which games first appear."""
    games: dict[str, list[str]] = {}
    for file, key in zip(files, keys, strict=True):
        games.setdefault(key, []).append(file)
    return [tuple(members) for members in games.values()]
