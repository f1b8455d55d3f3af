"""From a module to a source folder."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from vkit.base import files
from vkit.base.errors import InputError
from vkit.base.files import StrPath
from vkit.vassal import components as c
from vkit.vassal.archive import Content
from vkit.vassal.fields import leaves
from vkit.vassal.kinds import command_numbers
from vkit.vassal.lint import lint
from vkit.vassal.module import Extension, Package
from vkit.vassal.pieces import Piece
from vkit.vassal.source import notes, paths, tables
from vkit.vassal.source.tomlwriter import Table, dumps
from vkit.vassal.source.writing import write_folder
from vkit.vassal.values import FIRST_COMMAND_NUMBER, Key
from vkit.vassal.xmlfile import Element

_OWN_FILES: dict[type[c.Component], str] = {
    c.Map: "maps",
    c.Palette: "palettes",
    c.ChartWindow: "charts",
    c.Prototypes: "prototypes",
    c.PrototypeFolder: "prototypes",
}
_OTHER_FILES = "parts"
_DEEPEST_IN_FILE = 12


def unpack(module: StrPath, folder: StrPath, *, force: bool = False) -> Package:
    """Write a module or an extension as a source folder, from which `load` gives it back exactly.

    Files that a person has edited or added there are replaced only with `force`. Returns what was read.
    """
    package, target = Package.read(module), Path(folder)
    placed = paths.place_entries(package.files)
    numbers = _usual_numbers(package)
    headline = notes.headline(package)
    kept = notes.Notes(
        package.build_file,
        None if notes.stored_headline(package) == headline else headline,
        sorted({finding.identity for finding in lint(package) if finding.severity == "error"}),
        {path: entry for entry, path in placed.items() if path != paths.usual_path(entry)},
        numbers,
    )
    with command_numbers(numbers):
        texts = _Splitter().files_of(package) | {paths.NOTES_FILE: kept.dumps()}
    contents: dict[str, Content] = {name: text.encode("utf-8") for name, text in texts.items()}
    contents |= {path: package.files[entry] for entry, path in placed.items()}
    owned = {paths.IMAGES, paths.FILES, _OTHER_FILES, *_OWN_FILES.values()}
    write_folder(target, contents, owned if (target / paths.NOTES_FILE).is_file() else (), force)
    return package


def create(folder: StrPath) -> None:
    """Write the starter, a small working wargame, to a folder that is new or empty."""
    target, starter = Path(folder), files.data_path("modules", "starter")
    if target.is_dir() and any(not path.name.startswith(".") for path in target.iterdir()):
        raise InputError("the folder is not empty; choose a new one", target)
    found = sorted(path for path in starter.rglob("*") if path.is_file())
    write_folder(target, {path.relative_to(starter).as_posix(): path for path in found}, (), force=False)


def _usual_numbers(package: Package) -> dict[str, int]:
    """The number most often stored with each named command."""
    counts = Counter((key.name, key.number) for one in package.walk() for key in _named_keys(one))
    usual = dict(sorted(counts, key=lambda pair: (pair[0], counts[pair], pair[1])))
    return {name: number for name, number in usual.items() if number != FIRST_COMMAND_NUMBER}


def _named_keys(owner: object) -> Iterator[Key]:
    for _, _, value in leaves(owner):
        if isinstance(value, Key) and value.name:
            yield value
        elif isinstance(value, Piece):
            for trait in value.traits:
                yield from _named_keys(trait)


class _Splitter:
    """Turns a tree of components into TOML files."""

    def __init__(self) -> None:
        self._files: dict[str, str] = {}
        self._repeats: Counter[str] = Counter()

    def files_of(self, package: Package) -> dict[str, str]:
        top = self._table(package, 0, is_root=True)
        heading: dict[str, Any] = {"format": paths.FORMAT}
        top.values = heading | ({"extension": True} if isinstance(package, Extension) else {}) | top.values
        return {paths.MAIN_FILE: dumps(top)} | self._files

    def _table(self, component: c.Component, depth: int, is_root: bool = False) -> Table:
        table = Table(tables.table_of(type(component), component.stored or Element(component.element_name)))
        for child in component.children:
            folder = next((name for cls, name in _OWN_FILES.items() if isinstance(child, cls)), None)
            if depth >= _DEEPEST_IN_FILE or (is_root and isinstance(child, c.Custom) and child.children):
                folder = folder or _OTHER_FILES
            inner = (
                Table({"source_file": self._own_file(child, folder)})
                if folder
                else self._table(child, depth + 1)
            )
            table.children.append((type(child).__name__, inner))
        return table

    def _own_file(self, component: c.Component, folder: str) -> str:
        name = component.configure_name or getattr(component, "text", "")
        kind = type(component).__name__ if component.tag else component.element_name.rpartition(".")[2]
        fallback = (
            f"{paths.slug(kind, 'part')}-{paths.fingerprint(name)}" if name else paths.slug(kind, "part")
        )
        stem = f"{folder}/{paths.slug(name, fallback)}"
        self._repeats[stem] += 1
        path = f"{stem}.toml" if self._repeats[stem] == 1 else f"{stem}_{self._repeats[stem]}.toml"
        self._files[path] = dumps(self._table(component, 0))
        return path
