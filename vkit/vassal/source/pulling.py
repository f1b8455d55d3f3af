"""Bringing the changes that were made in Vassal's editor into a source folder.

A draft of the folder is edited in rounds and read again after each, so the result is never taken on trust:
whatever still differs from the module at the end is named.
"""

import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import attrs

from vkit.base import files
from vkit.base.errors import InputError, excerpt, warnings_to
from vkit.base.files import StrPath
from vkit.vassal import components as c
from vkit.vassal.archive import Content, bytes_of
from vkit.vassal.diff import Difference, diff, merge
from vkit.vassal.diff.matching import Branch, match
from vkit.vassal.diff.meaning import as_read, fingerprints
from vkit.vassal.module import Package, translations_in
from vkit.vassal.source import paths, rowedit, sheets
from vkit.vassal.source.loading import Source, read
from vkit.vassal.source.notes import Notes
from vkit.vassal.source.treeedit import TreeEdits
from vkit.vassal.source.writing import FolderUpdate

_MOST_ROUNDS = 100


@attrs.frozen
class Pulled:
    """What a pull did. Differences are told from the folder to the module."""

    files: tuple[str, ...]
    """The files that were written or removed, by their path in the folder."""
    pulled: tuple[Difference, ...]
    left: tuple[Difference, ...]
    """Changes that the folder cannot express. They are still only in the module."""
    followed: tuple[Difference, ...]
    """Where the folder now differs anew, such as a picture drawn again from a changed row."""
    conflicts: tuple[str, ...]
    """With a base: where the folder and the module changed one thing in different ways."""


def pull(folder: StrPath, module: Package, *, base: Package | None = None) -> Pulled:
    """Edit a source folder so that it builds this module, keeping its CSV files, comments and layout.

    If the folder too has changed since the module was built from it, give that build as the `base`.
    """
    source = read(folder)
    if type(source.package) is not type(module):
        raise InputError("one of the two is a module, and the other an extension", folder)
    own, name = _contents(source.package), module.configure_name
    if name != source.package.configure_name and 2 * len(own & _contents(module)) < len(own):
        cause = f"{excerpt(name)} has another name, and lacks most of this folder's maps and pieces"
        raise InputError(f"{cause}, so nothing was pulled. `vkit unpack` gives it its own folder", folder)
    merged = merge(base, source.package, module) if base else None
    goal = merged.package if merged else as_read(module)
    wanted = diff(source.package, goal)
    with tempfile.TemporaryDirectory(prefix=".vkit-", dir=source.folder) as scratch:
        with warnings_to(lambda _: None):  # they were given for the folder, and would now name the draft
            draft = _Draft(source, Path(scratch, "draft"), goal)
            draft.edit()
        still = diff(draft.source.package, goal)
        with FolderUpdate(source.folder) as update:
            for name in draft.changed:
                if (draft.folder / name).is_file():
                    update.write(name, draft.folder / name)
                else:
                    update.remove(name)
    asked, remaining = ({_subject(one) for one in found} for found in (wanted, still))
    is_new = {
        _subject(one): (draft.redrawn or one.what == "file") and _subject(one) not in asked for one in still
    }
    return Pulled(
        tuple(sorted(draft.changed)),
        tuple(one for one in wanted if _subject(one) not in remaining),
        tuple(one for one in still if not is_new[_subject(one)]),
        tuple(one for one in still if is_new[_subject(one)]),
        merged.conflicts if merged else (),
    )


def _contents(package: Package) -> set[str]:
    return {one.configure_name for one in package.walk() if isinstance(one, c.Map | c.PieceSlot)}


def _subject(found: Difference) -> object:
    return found.change, found.path[-1], repr(found.after)


class _Draft:
    def __init__(self, source: Source, folder: Path, goal: Package) -> None:
        skipped = shutil.ignore_patterns(".git", ".venv", ".vkit*")
        shutil.copytree(source.folder, folder, symlinks=True, ignore=skipped, copy_function=_link)
        self.folder, self.goal = folder, goal
        self.changed: set[str] = set()
        self.redrawn = False
        """Whether a row changed, and with it perhaps more than was asked for."""
        self._drawn = {name for name, content in source.package.files.items() if isinstance(content, bytes)}
        self._read()

    def _read(self) -> None:
        self.source = read(self.folder)
        self.tree = Branch(as_read(self.source.package))
        match(self.tree, Branch(self.goal))
        written = self.source.package.walk()
        self.origins = {
            node: self.source._origins[one] for node, one in zip(self.tree.walk(), written, strict=True)
        }

    def edit(self) -> None:
        self._rows()
        seen = set()
        for _ in range(_MOST_ROUNDS):
            before = self.tree.whole
            for step in (TreeEdits.change_values, TreeEdits.add, TreeEdits.move, TreeEdits.remove):
                self._components(step)
            if self.tree.whole == before or self.tree.whole in seen:
                break
            seen.add(self.tree.whole)
        self._files()

    def _rows(self) -> None:
        """Names change first, since the lock knows a row again if either its name or the rest is the same."""
        edits = rowedit.edited_rows(self.origins)
        for naming in (True, False) if edits else ():
            if self.source.write_lock():
                self.changed.add(paths.LOCK_FILE)
            texts = {}
            for file, rows in edits.items():
                due = rowedit.renamings(rows) if naming else rows
                if due and (text := rowedit.rewritten(file, due)) is not None:
                    texts[file] = text
            self.redrawn |= self._try(texts)
        if self.redrawn and self.source.write_lock():
            self.changed.add(paths.LOCK_FILE)

    def _components(self, step: Callable[[TreeEdits], None]) -> None:
        edits = TreeEdits(self.tree, self.origins)
        step(edits)
        texts: dict[Path, Content | None] = dict.fromkeys(edits.unused)
        for document, text in edits.texts.items():
            if str(text) != document.text:
                path = Path(str(document.file))
                texts.setdefault(
                    path, str(text).replace("\n", "\r\n" if b"\r\n" in path.read_bytes() else "\n").encode()
                )
        if step is TreeEdits.change_values and (renamed := edits.renamed_maps()):
            for table in edits.scenarios():
                texts |= rowedit.with_maps_renamed(sheets.read_sheet(self.folder, table), renamed)
        self._try(texts)

    def _files(self) -> None:
        own, notes = self.source.package.files, Notes.read(self.folder)
        have, want = fingerprints(self.source.package), fingerprints(self.goal)
        names = [name for name in have | want if have.get(name) != want.get(name)]
        names += [
            name
            for name in self.goal.files.keys() - want.keys()
            if repr(translations_in(own.get(name, b""))) != repr(translations_in(self.goal.files[name]))
        ]
        places = paths.place_entries({*own, *self.goal.files})
        texts: dict[Path, Content | None] = {}
        for name in names:
            if isinstance(path := own.get(name), Path):
                texts[path] = self.goal.files.get(name)
            elif name not in have and name not in self._drawn:
                texts[self.folder / places[name]] = self.goal.files[name]
                if places[name] != paths.usual_path(name):
                    notes.renamed[places[name]] = name
                    texts[self.folder / paths.NOTES_FILE] = notes.dumps().encode()
        self._try(texts)

    def _try(self, contents: dict[Path, Content | None] | dict[Path, bytes]) -> bool:
        """Write or remove files, unless the folder could then not be read."""
        if not contents:
            return False
        olds = {path: path.read_bytes() if path.is_file() else None for path in contents}
        try:
            for path, content in contents.items():
                _put(path, content)
            self._read()
        except InputError:
            for path, old in olds.items():
                _put(path, old)
            self._read()
            return False
        self.changed |= {path.relative_to(self.folder).as_posix() for path in contents}
        return True


def _put(path: Path, content: Content | None) -> None:
    files.release(path)
    path.unlink(missing_ok=True)  # it may be a link to the folder's own file
    if content is not None:
        files.write(path, bytes_of(content))


def _link(source: str, target: str) -> None:
    """A module's images may be large, and a draft changes few of them."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copy(source, target)
