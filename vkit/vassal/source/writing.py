"""Putting many files in a folder without losing anything that a person made there."""

import json
import os
import shutil
import tempfile
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from vkit.base import files
from vkit.base.errors import InputError
from vkit.vassal.archive import Content, chunks_of
from vkit.vassal.source import paths

_OWN = ".vkit"
_RECORD = "written.json"


def write_folder(folder: Path, contents: Mapping[str, Content], owned: Collection[str], force: bool) -> None:
    """Make the folder hold these files, and no others in the `owned` subfolders.

    Unless forced, nothing is touched if that would change or remove a file other than as last written here.
    All files are written in full before the first takes its place.
    """
    if folder.exists() and not folder.is_dir():
        raise InputError("this is a file; give a folder to write", folder)
    is_new = not folder.exists()
    own = folder / _OWN
    paths.refuse_links_out(folder, own)
    had_own = own.exists()
    try:
        own.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=own) as scratch:
            drafts = {name: Path(scratch, str(number)) for number, name in enumerate(contents)}
            digests = {name: _draft(drafts[name], content) for name, content in contents.items()}
            present = _present(folder, contents, owned)
            written = _last_written(own / _RECORD)
            if not force:
                _refuse_losses(
                    folder, [n for n, now in present.items() if now not in (digests.get(n), written.get(n))]
                )
            for name in present.keys() - contents.keys():
                (folder / name).unlink()
                with suppress(OSError):
                    os.removedirs((folder / name).parent)
            for name, draft in drafts.items():
                if present.get(name) != digests[name]:
                    (folder / name).parent.mkdir(parents=True, exist_ok=True)
                    os.replace(draft, folder / name)
        files.write(own / ".gitignore", "*\n")
        files.write(own / _RECORD, json.dumps(digests, indent=0, sort_keys=True))
    except BaseException as error:
        if not had_own:
            shutil.rmtree(folder if is_new else own, ignore_errors=True)
        if isinstance(error, OSError):
            raise InputError(f"cannot write the folder: {error.strerror or error}", folder) from None
        raise


def _draft(path: Path, content: Content) -> str:
    digest = sha256()
    with path.open("xb") as stream:
        for chunk in chunks_of(content):
            digest.update(chunk)
            stream.write(chunk)
    return digest.hexdigest()


def _present(folder: Path, names: Iterable[str], owned: Collection[str]) -> dict[str, str]:
    """The digest of each file that is in the way."""
    found = {name for top in owned for name, _ in paths.files_under(folder, top)}
    for name in names:
        path = folder / name
        paths.refuse_links_out(folder, path)
        if path.is_file():
            found.add(name)
        elif path.exists() or any((folder / above).is_file() for above in Path(name).parents):
            raise InputError(f"{name} cannot be written: a file or folder is in its way", folder)
    digests = {}
    for name in found:
        digest = sha256()
        for chunk in chunks_of(folder / name):
            digest.update(chunk)
        digests[name] = digest.hexdigest()
    return digests


def _last_written(record: Path) -> dict[str, str]:
    try:
        written = json.loads(files.read_bytes(record))
    except (ValueError, RecursionError):
        return {}
    return written if isinstance(written, dict) else {}


def _refuse_losses(folder: Path, names: list[str]) -> None:
    if names:
        listed = ", ".join(sorted(names)[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
        raise InputError(
            f"this would lose what has been edited or added here: {listed}. "
            "Choose another folder, or give --force to replace them",
            folder,
        )
