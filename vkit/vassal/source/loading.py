"""From a source folder to a module."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import attrs

from vkit.base import limits
from vkit.base.errors import InputError, suggest
from vkit.base.files import StrPath
from vkit.base.tomlfile import Document, Node
from vkit.vassal.archive import BUILD_ENTRIES
from vkit.vassal.components import Component
from vkit.vassal.components.base import from_element
from vkit.vassal.kinds import command_numbers
from vkit.vassal.lint import Finding
from vkit.vassal.module import Extension, Module, Package
from vkit.vassal.source import notes, paths, tables
from vkit.vassal.source.counters import Counters, Origin
from vkit.vassal.source.errors import located

_PIECES = "Pieces"


@attrs.frozen
class Source:
    """A source folder that has been read."""

    package: Package
    known: frozenset[str]
    """The identities of the lint errors that the module had when it was unpacked."""
    _origins: dict[Component, Origin]

    def place(self, finding: Finding) -> str:
        """The file and line of the component that a lint finding is about, or nothing if it came by default."""
        origin = self._origins.get(finding.component, "")
        if isinstance(origin, str):
            return origin
        error = origin.error("")
        return f"{error.file}:{error.line or 1}"


def load(folder: StrPath) -> Package:
    """The module or extension that a source folder describes."""
    return read(folder).package


def read(folder: StrPath) -> Source:
    """Read a source folder. A fault is an `InputError` with its file and line."""
    root = Path(folder)
    if root.name == paths.MAIN_FILE and root.is_file():
        root = root.parent
    if not (root / paths.MAIN_FILE).is_file():
        cause = f"a source folder needs a {paths.MAIN_FILE}; `vkit new` and `vkit unpack` write one"
        raise InputError(cause if root.exists() else "no such folder", root)
    kept = notes.Notes.read(root)
    reader = _Reader(root)
    with command_numbers(kept.command_numbers):
        package = reader.package()
    package.build_file = kept.build_file
    for top in (paths.IMAGES, paths.FILES):
        for name, path in paths.files_under(root, top):
            entry = kept.renamed.get(name, paths.usual_entry(name))
            if (
                entry in package.files
                or entry == package.build_file
                or (entry in BUILD_ENTRIES and not package.stored)
            ):
                raise InputError(f'the module gets its "{entry}" from elsewhere; rename this file', path)
            package.files[entry] = path
    if notes.headline(package) != (kept.metadata_of or notes.stored_headline(package)):
        package.update_metadata()
    return Source(package, frozenset(kept.known_faults), reader.origins)


class _Reader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._included: set[Path] = set()
        self._depth = 0
        self.origins: dict[Component, Origin] = {}
        self._counters = Counters(folder, self.origins)

    def package(self) -> Package:
        node = self._open(paths.MAIN_FILE)
        notes.check_format(node)
        cls = Extension if node.get("extension", False).boolean() else Module
        values = {
            key: value for key, value in _own_values(node).items() if key not in ("format", "extension")
        }
        package: Any
        with located(node):
            if tables.CLASS in values:
                package = cls.from_element(tables.element_of(cls, values))
            else:
                package = tables.new_component(cls, values)
        self._fill(package, node)
        package.files |= self._counters.pictures
        return package  # type: ignore[no-any-return]

    def _open(self, name: str) -> Node:
        path = paths.inside(self._folder, name)
        if path.resolve() in self._included:
            raise InputError(f'"{name}" is included a second time')
        self._included.add(path.resolve())
        return Document.read(path).root()

    def _fill(self, parent: Component, node: Node) -> None:
        self.origins[parent] = node
        with self._deeper(node):
            for name, child in _children(node):
                if name == _PIECES:
                    self._counters.add(parent, child)
                elif name in tables.BY_NAME and not issubclass(tables.BY_NAME[name], Package):
                    self._add(parent, tables.BY_NAME[name], child)
                else:
                    raise child.error(
                        f"there is no such component.{suggest(name, [*tables.BY_NAME, _PIECES])}"
                    )

    def _add(self, parent: Component, cls: type[Component], header: Node) -> None:
        node = header
        if "source_file" in header:
            header.only(["source_file"])
            with located(header["source_file"]):
                node = self._open(header["source_file"].text())
        values = _own_values(node)
        with located(node):
            exact = tables.CLASS in values
            made = (
                from_element(tables.element_of(cls, values)) if exact else tables.new_component(cls, values)
            )
        if exact and parent.stored:
            parent.children.append(made)
        else:
            try:
                parent.add(made)
            except TypeError as error:
                raise header.error(str(error)) from None
        self._fill(made, node)

    @contextmanager
    def _deeper(self, node: Node) -> Iterator[None]:
        self._depth += 1
        if self._depth > limits.XML_NESTING:
            raise node.error(f"components are nested more than {limits.XML_NESTING} deep")
        yield
        self._depth -= 1


def _own_values(node: Node) -> dict[str, Any]:
    values = {}
    for key, child in node.items():
        if not (tables.is_component(key) and isinstance(child.value, dict | list)):
            values[key] = child.value
    return values


def _children(node: Node) -> list[tuple[str, Node]]:
    """The components in a table, in the order of the file."""
    groups = {
        key: [child] if isinstance(child.value, dict) else child.elements()
        for key, child in node.items()
        if tables.is_component(key) and isinstance(child.value, dict | list)
    }
    children = [(key, child) for key, group in groups.items() for child in group]
    if len(groups) > 1:
        children.sort(key=lambda pair: node.documents[0].line(pair[1].key) or 0)
    return children
