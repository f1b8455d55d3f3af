"""Sorting the files and folders that a user names into games."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from vkit.base.errors import InputError, warn
from vkit.base.files import StrPath, unreadable

if TYPE_CHECKING:
    from vkit.vassal.logs import Log, Table

_VASSAL_SUFFIXES = (".vlog", ".vsav", ".vmod", ".vmdx")
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_BARE_STARTS = (b"!VCS", b"VOBS", b"begin_save")
_HEAD = 4096
_OUR_ENDING = re.compile(r"\.(game|vlog|vsav)\b", re.IGNORECASE)
_GAME_HEADER = re.compile(
    rb"^\W{0,3}[ \t]*game[ \t]*:[ \t]*[\w./\\-]+[ \t]*(#.*)?\r?$", re.IGNORECASE | re.MULTILINE
)
_PACKED = (".7z", ".rar", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".eml", ".msg", ".mbox")
_MADE_FROM = (".html", ".json", ".csv", ".toml", ".png", ".svg", ".pdf")
_MAC_COMPANION = b"\x00\x05\x16\x07"  # what macOS writes beside each file on a foreign disk


def expand(paths: Iterable[StrPath], *, records: bool = True) -> list[str]:
    """The files named, and the records, logs and saves anywhere under the folders named, each once.

    In a folder, a log or save is known by what it holds, whatever its name. Any other file that might be or
    hold one gets a warning. Without `records`, only Vassal's files are looked for.
    """
    found: dict[str, str] = {}
    for path in (os.fspath(path) for path in paths):
        for file in _in_folder(path, records) if os.path.isdir(path) else [path]:
            found.setdefault(os.path.abspath(file), file)
    return list(found.values())


def _in_folder(top: str, records: bool) -> list[str]:
    def unlisted(error: OSError) -> None:
        warn(f"skipped: the folder cannot be read: {error.strerror}", error.filename)

    files = []
    for folder, inner, names in os.walk(top, onerror=unlisted):
        inner[:] = sorted(set(inner) - {".git"})
        for link in filter(os.path.islink, (os.path.join(folder, name) for name in inner)):
            warn("skipped: it is a link to a folder; name it to have it read", link)
        paths = (os.path.join(folder, name) for name in sorted(names))
        files += [file for file in paths if _is_wanted(file, records)]
    if not files:
        raise InputError(f"the folder holds no {'.game records and no ' * records}.vlog logs", top)
    return _without_lone_saves(sorted(files)) if records else sorted(files)


def _is_wanted(file: str, records: bool) -> bool:
    name = os.path.basename(file).lower()
    hidden = name.startswith(".")
    if name.endswith((".game", ".vlog", ".vsav")) and not hidden:
        return records or not name.endswith(".game")
    try:
        head = _head(file) if os.path.isfile(file) else b""
        entries = _entries(file) if head.startswith(_ZIP_STARTS) else []
    except InputError as error:
        warn(f"skipped: {error.cause}", file)
        return False
    is_log = "savedGame" in entries or _is_bare(head)
    if is_log and not hidden:
        return True
    packed = [entry for entry in entries if _OUR_ENDING.search(entry)]
    if is_log:
        warn("skipped: it is a hidden file; name it to have it read", file)
    elif packed:
        warn(f"skipped: it holds {packed[0]}, so unzip it first", file)
    elif name.endswith(_PACKED):
        warn("skipped: if it holds logs, unpack it first", file)
    elif records and not name.endswith((".md", ".toml")) and _GAME_HEADER.search(head.replace(b"\0", b"")):
        warn("skipped: it looks like a record; name it, or let its name end in .game", file)
    elif _OUR_ENDING.search(name) and not name.endswith(_MADE_FROM) and not head.startswith(_MAC_COMPANION):
        warn("skipped: it is named like a log or record, but does not begin like one", file)
    return False


def _head(file: str) -> bytes:
    try:
        with open(file, "rb") as opened:
            return opened.read(_HEAD)
    except (OSError, ValueError) as error:
        raise unreadable(file, error) from None


def _is_bare(head: bytes) -> bool:
    return head.startswith(_BARE_STARTS) or b"\x1bbegin_save" in head[:200]


def _entries(file: str) -> list[str]:
    from vkit.vassal.archive import Archive

    with Archive(file) as archive:
        return [] if archive.kind == "module" else archive.names  # a module's saves are its set-ups


def _without_lone_saves(files: list[str]) -> list[str]:
    """Among games that can be judged, a save counts only as a link in one of them."""
    saves = [file for file in files if file.lower().endswith(".vsav")]
    others = [file for file in files if not file.lower().endswith(".vsav")]
    key = cache(game_key)
    lone = set()
    for save in saves:
        nearest = sorted(others, key=lambda file: os.path.dirname(file) != os.path.dirname(save))
        if not any(key(file) == key(save) for file in nearest):
            lone.add(save)
    if not lone or not any(key(file) != file or file.lower().endswith(".game") for file in others):
        return files
    for save in sorted(lone):
        warn("skipped: no log here is of this save's game; name it to have it judged alone", save)
    return [file for file in files if file not in lone]


def is_vassal(file: str) -> bool:
    """Whether a file is one of Vassal's, and so no record."""
    if not os.path.isfile(file) and os.path.exists(file):  # a pipe can be read only once
        return False
    head = _head(file)
    if head.startswith(_ZIP_STARTS) or _is_bare(head):
        return True
    return file.lower().endswith(_VASSAL_SUFFIXES) and b"game:" not in head[:200].lower()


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


def key_of(log: Log) -> str | None:
    """The game id of a log that has been read, if it has one."""
    from vkit.table.identity import id_in

    return id_in(log.opening)


def saves_before(opening: Table) -> int:
    """Puts play that goes on from `vkit save` after the logs before it, with which it shares no piece."""
    from vkit.table.identity import ID
    from vkit.table.resuming import SavePoint
    from vkit.vassal.logs.commands import MODULE

    return SavePoint.parse(opening.scopes.get(MODULE, {}).get(ID, "").partition("+")[2]).number


def group(files: Iterable[str], keys: Iterable[str]) -> list[tuple[str, ...]]:
    """The files of each game, in the order in which games first appear."""
    games: dict[str, list[str]] = {}
    for file, key in zip(files, keys, strict=True):
        games.setdefault(key, []).append(file)
    return [tuple(members) for members in games.values()]
