"""A module that lies unzipped in a folder, as published modules are often kept in git."""

from __future__ import annotations

import os
from pathlib import Path

from vkit.base import files, limits
from vkit.base.errors import InputError
from vkit.base.files import StrPath
from vkit.vassal.archive import BUILD_ENTRIES, Content


def build_file_in(folder: StrPath) -> str:
    """The name of the folder's build file, or nothing if it is no such folder."""
    return next((name for name in BUILD_ENTRIES if os.path.isfile(os.path.join(folder, name))), "")


def read(folder: StrPath, name: str) -> bytes:
    return files.read_bytes(Path(folder, name), limits.ARCHIVE_READ_BYTES)


def other_files(folder: StrPath, build_file: str) -> dict[str, Content]:
    """By their names in the archive. Hidden files, and links that leave the folder, are left out."""
    found: dict[str, Content] = {}
    top = Path(os.path.realpath(folder))
    for above, folders, names in os.walk(top):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(above, name) for name in names if not name.startswith(".")):
            if path.is_file() and path.resolve().is_relative_to(top):
                found[path.relative_to(top).as_posix()] = path
        if len(found) > limits.ARCHIVE_ENTRIES:
            raise InputError(f"the folder holds more than {limits.ARCHIVE_ENTRIES:,} files", folder)
    return {name: found[name] for name in sorted(found) if name != build_file}
