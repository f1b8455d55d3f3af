"""Where a module's files lie in a source folder, under names that every system can hold."""

import os
import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path, PureWindowsPath

from vkit.base.errors import InputError, excerpt, suggest

MAIN_FILE = "module.toml"
NOTES_FILE = "unpacked.toml"
LOCK_FILE = "pieces.lock"
FORMAT = 1
IMAGES, FILES = "images", "files"

_LITTER = {"thumbs.db", "desktop.ini", "__macosx"}
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?|git~[0-9]")
_ILLEGAL = re.compile(r'[<>:"\\|?*]|^\.|[. ]$|^$')
_UNSTORABLE = re.compile(r"[\x00-\x1f\ud800-\udfff]")  # the latter stand for bytes that are not text
_LONGEST_NAME = 1000
_LONGEST_PATH = 150  # bytes; Windows allows 260 characters, the folder's own path included


def slug(text: str, fallback: str) -> str:
    """A short file name, of ASCII letters, digits and hyphens, that recalls the text."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode("ascii")
    name = re.sub(r"[^a-z0-9]+", "-", plain.lower())[:50].strip("-")
    return f"{name}-{fallback}" if _RESERVED.fullmatch(name) else name or fallback


def free_name(taken: Container[str], stem: str, ending: str) -> str:
    """A name for a file that vkit makes, which no other has."""
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{ending}" for number in count(1))
    return next(name for name in names if name not in taken)


def fingerprint(text: str) -> str:
    """A few characters that tell one text from others."""
    return sha256(text.encode("utf-8", "replace")).hexdigest()[:8]


def usual_path(entry: str) -> str:
    """The path in the folder for a name in the archive."""
    return entry if entry.startswith(f"{IMAGES}/") else f"{FILES}/{entry}"


def usual_entry(path: str) -> str:
    """The name in the archive for a path in the folder."""
    return path.removeprefix(f"{FILES}/")


def place_entries(entries: Iterable[str]) -> dict[str, str]:
    """A path for each name. One that is unsafe, illegal somewhere, or another's but for case is changed."""
    placed, awkward = {}, []
    taken: dict[str, str] = {}  # files, and folders with a slash after them, by their name on a careless disk
    for entry in sorted(entries):
        path = usual_path(entry)
        claims = _claims(path) if _is_portable(path) else []
        if claims and all(taken.get(_folded(claim), claim) == claim for claim in claims):
            taken |= {_folded(claim): claim for claim in claims}
            placed[entry] = path
        else:
            awkward.append(entry)
    for entry in awkward:
        path = _other_path(entry)
        while _folded(path) in taken:
            path += "~"
        taken[_folded(path)] = placed[entry] = path
    return placed


def _claims(path: str) -> list[str]:
    """The folders that a file needs, and the file."""
    return [*(path[: slash.end()] for slash in re.finditer("/", path)), path]


def _other_path(entry: str) -> str:
    name = re.split(r"[/\\]", entry)[-1]
    stem, dot, suffix = name.rpartition(".")
    ending = f".{slug(suffix, 'bin')[:8]}" if dot else ""
    top = usual_path(entry).partition("/")[0]
    return f"{top}/{slug(stem if dot else name, 'file')}~{fingerprint(entry)}{ending}"


def _folded(path: str) -> str:
    return path.rstrip("/").upper().casefold()


def _is_portable(path: str) -> bool:
    try:
        if len(os.fsencode(path)) > _LONGEST_PATH:
            return False
    except UnicodeError:
        return False
    parts = path.split("/")
    if any(_ILLEGAL.search(part) or _RESERVED.fullmatch(part) or part.lower() in _LITTER for part in parts):
        return False
    return path.isprintable() and unicodedata.is_normalized("NFC", path)


def inside(folder: Path, name: str) -> Path:
    """The file that a source names, relative to its folder, which it may not leave."""
    if _UNSTORABLE.search(name) or len(name) > _LONGEST_NAME:
        raise InputError(f"{excerpt(name)} cannot be the name of a file")
    path = folder / _as_the_system_has_it(name.replace("\\", "/"))
    if PureWindowsPath(name).anchor or not _stays_in(folder, path):
        raise InputError(f"{excerpt(name)} is outside the source folder")
    if not os.path.isfile(path):
        near = (
            os.listdir(path.parent) if os.path.isdir(path.parent) and _stays_in(folder, path.parent) else []
        )
        raise InputError(f"there is no file {excerpt(name)}.{suggest(path.name, sorted(near))}")
    return path


def _as_the_system_has_it(name: str) -> str:
    """Where the locale cannot spell a name, it is taken to be in UTF-8 on the disk."""
    try:
        os.fsencode(name)
    except UnicodeError:
        return os.fsdecode(name.encode("utf-8"))
    return name


def text_of_name(name: str) -> str:
    """A file's name as a module has it, however the system spells it."""
    with suppress(UnicodeError):
        name = name.encode("utf-8", "surrogateescape").decode("utf-8")
    return unicodedata.normalize("NFC", name)


def refuse_links_out(folder: Path, path: Path) -> None:
    """Refuse a path that a link leads out of the folder."""
    if not _stays_in(folder, path):
        raise InputError("a link here leads outside the source folder", path)


def refuse_as_output(folder: Path, output: Path) -> None:
    """Refuse to write a module over one of its sources, or where the next build would take it in."""
    if any(_stays_in(folder / top, output) for top in (IMAGES, FILES)):
        raise InputError(
            f"all that is in {IMAGES}/ and {FILES}/ goes into the module; write elsewhere", output
        )
    if _stays_in(folder, output) and output.suffix.lower() in (".toml", ".csv", ".tsv", ".txt", ".svg"):
        raise InputError("the output would replace a source; choose another name", output)


def _stays_in(folder: Path, path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def files_under(folder: Path, top: str) -> Iterator[tuple[str, Path]]:
    """The files below `top`, by their path in the folder, without hidden files and systems' litter."""
    waiting = [(top, folder / top)] if (folder / top).is_dir() else []
    for name, directory in waiting:
        refuse_links_out(folder, directory)
        for path in sorted(directory.iterdir()):
            if path.name.startswith(".") or path.name.lower() in _LITTER:
                continue
            inner = f"{name}/{text_of_name(path.name)}"
            if path.is_symlink():
                refuse_links_out(folder, path)
            if _UNSTORABLE.search(inner):
                raise InputError("a module cannot hold a file with this name", path)
            if path.is_file():
                yield inner, path
            elif path.is_dir() and not path.is_symlink():
                waiting.append((inner, path))
            else:
                raise InputError("this is neither a file nor a plain folder", path)
