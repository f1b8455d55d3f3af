"""Changing many files of a folder, all of them or none."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Self

from vkit.base.errors import InputError
from vkit.vassal.archive import Content, chunks_of
from vkit.vassal.source import paths


class FolderUpdate:
    """Collects changes, and makes them when its block ends without an error.

    Every file is written in full before the first takes its place, and a failure puts the old ones back.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._scratch = folder / f".vkit-{os.urandom(4).hex()}.tmp"
        self._drafts: dict[str, Path] = {}
        self._removed: list[str] = []
        self._made: list[Path] = []
        self._spare_names = (self._scratch / str(number) for number in count())

    def __enter__(self) -> Self:
        if self._folder.exists() and not self._folder.is_dir():
            raise InputError("this is a file; give a folder to write", self._folder)
        try:
            self._make_folder(self._scratch)
        except OSError as error:
            raise self._failure(error) from None
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            if error is None:
                self._apply()
        except OSError as failure:
            error = failure
        finally:
            shutil.rmtree(self._scratch, ignore_errors=True)
            _remove_if_empty(reversed(self._made))
        if isinstance(error, OSError):
            raise self._failure(error) from None

    def write(self, name: str, content: Content) -> str:
        """Plan to write a file. Returns its digest."""
        paths.refuse_links_out(self._folder, self._folder / name)
        self._drafts[name] = next(self._spare_names)
        digest = sha256()
        with self._drafts[name].open("xb") as stream:
            for chunk in chunks_of(content):
                digest.update(chunk)
                stream.write(chunk)
        return digest.hexdigest()

    def leave(self, name: str) -> None:
        """Drop the plan to write a file."""
        del self._drafts[name]

    def remove(self, name: str) -> None:
        """Plan to remove a file, and the folders that this leaves empty."""
        self._removed.append(name)

    def _apply(self) -> None:
        moves: list[tuple[Path, Path]] = []

        def move(source: Path, target: Path) -> None:
            moves.append((source, target))
            self._make_folder(target.parent)
            os.replace(source, target)

        try:
            for name in [*self._removed, *self._drafts]:
                if (self._folder / name).is_file():
                    move(self._folder / name, next(self._spare_names))
            for name in self._removed:
                _remove_if_empty(self._folder / above for above in Path(name).parents[:-1])
            for name, draft in self._drafts.items():
                move(draft, self._folder / name)
        except BaseException:
            for source, target in reversed(moves):
                if target.is_file():
                    if source.is_dir():  # made, and emptied again, where the file stood
                        _remove_if_empty(reversed(self._made))
                    source.parent.mkdir(parents=True, exist_ok=True)
                    os.replace(target, source)
            raise

    def _make_folder(self, path: Path) -> None:
        if not path.is_dir():
            if path.parent != path:
                self._make_folder(path.parent)
            path.mkdir()
            self._made.append(path)

    def _failure(self, error: OSError) -> InputError:
        return InputError(f"cannot write the folder: {error.strerror or error}", self._folder)


def digest_of(path: Path) -> str:
    """What `FolderUpdate.write` returns for the same bytes."""
    digest = sha256()
    for chunk in chunks_of(path):
        digest.update(chunk)
    return digest.hexdigest()


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
