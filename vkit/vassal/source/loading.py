"""From a source folder to a module."""

from pathlib import Path
from typing import Any

import attrs

from vkit.base import files, limits
from vkit.base.errors import InputError, reading
from vkit.base.files import StrPath
from vkit.base.tomlfile import Document, Node
from vkit.vassal import components as c
from vkit.vassal.archive import BUILD_ENTRIES
from vkit.vassal.components.base import from_element
from vkit.vassal.fields import fields_of
from vkit.vassal.gpid import PLACING
from vkit.vassal.kinds import command_numbers
from vkit.vassal.lint import Finding
from vkit.vassal.module import Extension, Module, Package
from vkit.vassal.paths import path_of
from vkit.vassal.source import centres, charts, metadata, paths, scenarios, tables
from vkit.vassal.source.counters import Counters
from vkit.vassal.source.errors import located
from vkit.vassal.source.notes import Notes, check_format
from vkit.vassal.source.numbering import NumberPlayer
from vkit.vassal.source.origins import Origin
from vkit.vassal.traits.piece import Piece

_DERIVED: dict[type, tuple[str, ...]] = {
    c.HexGrid: centres.KEYS,
    c.HtmlChart: charts.KEYS,
    c.PredefinedSetup: scenarios.KEYS,
}
"""Keys that are no fields. The first asks vkit to work the component out, and the others say how."""


@attrs.frozen
class Source:
    """A source folder that has been read."""

    folder: Path
    package: Package
    """The module or extension that it describes."""
    known_faults: frozenset[str]
    """The lint errors that the module had when it was unpacked, for the lint's `known`."""
    warnings: tuple[str, ...]
    """What had to be guessed in reading it, each with its file and line."""
    _origins: dict[c.Component, Origin] = attrs.field(repr=False)
    _lock: str = attrs.field(default="", repr=False)

    def place(self, finding: Finding) -> str:
        """The `file:line` that a lint finding is about, or nothing if it is about no part of this source."""
        origin = self._origins.get(finding.component)
        return origin.line_of(finding) if origin else ""

    def write_lock(self) -> Path | None:
        """Note in `pieces.lock` which row is which, as `vkit build` does. Gives the file if it changed."""
        path = self.folder / paths.LOCK_FILE
        if self._lock == (files.read_text(path) if path.is_file() else ""):
            return None
        paths.refuse_links_out(self.folder, path)
        files.release(path)
        files.write(path, self._lock)
        return path


def read(folder: StrPath) -> Source:
    """Read a source folder. A fault is an `InputError` with its file and line."""
    root = Path(folder)
    if root.name == paths.MAIN_FILE and root.is_file():
        root = root.parent
    if not (root / paths.MAIN_FILE).is_file():
        cause = f"a source folder needs a {paths.MAIN_FILE}; `vkit new` and `vkit unpack` write one"
        if (root / "game.toml").is_file():
            cause = "this is a game folder, and a module is needed here; `vkit build` makes one of it"
        raise InputError(cause if root.exists() else "no such folder", root)
    with reading(root):
        return _Reader(root).source()


class _Reader:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._notes = Notes.read(folder)
        self._numbers = NumberPlayer(self._notes.command_numbers)
        self._included: set[Path] = set()
        self._origins: dict[c.Component, Origin] = {}
        self._from_rows: list[tuple[c.Component, Node]] = []
        self._components = 0
        self._counters = Counters(folder, self._origins)

    def source(self) -> Source:
        node = self._open(paths.MAIN_FILE)
        package = self._package(node)
        self._fill(package, node, node, 1)
        package.build_file = self._notes.build_file
        package.files |= self._counters.pictures
        self._add_files(package)
        self._counters.restore_zeros(package)
        _link_markers(package)
        for component in package.walk():
            for child in component.children:  # those that came by default
                self._origins.setdefault(child, Origin(self._origins[component].place))
        for made, table in self._from_rows:
            if isinstance(made, c.HtmlChart):
                charts.write_chart(self._folder, table, made, package)
            elif isinstance(made, c.PredefinedSetup):
                scenarios.write_scenario(self._folder, table, made, package, self._origins)
        metadata.refresh(package, self._notes.metadata_mismatch)
        known = self._notes.known
        warnings = tuple(dict.fromkeys([*self._counters.warnings, *self._counters.identities.warnings()]))
        return Source(self._folder, package, known, warnings, self._origins, self._counters.identities.text())

    def _package(self, node: Node) -> Package:
        check_format(node)
        cls = Extension if node.get("extension", False).boolean() else Module
        values = _own_values(node)
        values.pop("format", None)
        values.pop("extension", None)
        with located(node):
            if tables.CLASS in values:
                return cls.from_element(tables.element_of(cls, values))
            package = tables.new_component(cls, values)
        if cls is Module and not values.get("name"):
            raise node.get("name", "").error('a module needs one, such as name = "My Game"')
        if cls is Extension and not (values.get("module") or values.get("any_module")):
            raise node.get("module", "").error("an extension needs the name of the module that it extends")
        return package

    def _add_files(self, package: Package) -> None:
        for top in (paths.IMAGES, paths.FILES):
            for name, path in paths.files_under(self._folder, top):
                entry = self._notes.renamed.get(name, paths.usual_entry(name))
                is_build_file = entry == package.build_file or (entry in BUILD_ENTRIES and not package.stored)
                if is_build_file or entry in package.files:
                    raise InputError(f'the module gets its "{entry}" from elsewhere; rename this file', path)
                package.files[entry] = path

    def _open(self, name: str) -> Node:
        path = paths.inside(self._folder, name)
        if path.resolve() in self._included:
            raise InputError(f'"{name}" is included a second time')
        self._included.add(path.resolve())
        return Document.read(path).root()

    def _fill(self, parent: c.Component, entry: Node, node: Node, depth: int) -> None:
        if depth > limits.XML_NESTING:
            raise node.error(f"components are nested more than {limits.XML_NESTING} deep")
        self._origins[parent] = _origin(parent, entry, node)
        for name, child in _children(node):
            if name == tables.PIECES:
                self._counters.add(parent, child)
                for kind, extra in _children(child):
                    into = (extra if isinstance(extra.value, dict) else child).get(tables.INTO, "")
                    self._add(self._counters.holder(parent, into), kind, extra, depth + 2, tables.INTO)
            else:
                self._add(parent, name, child, depth)
        if isinstance(parent, c.ExtensionElement) and not parent.stored and len(parent.children) != 1:
            raise node.error("an ExtensionElement holds exactly one component")

    def _add(self, parent: c.Component, kind: str, header: Node, depth: int, skipped: str = "") -> None:
        if kind not in tables.BY_NAME:
            raise header.error(tables.unknown_component(kind))
        node, cls = header, tables.BY_NAME[kind]
        if isinstance(header.value, str) and "name" in fields_of(cls):
            node = Node({"name": header.value}, header.key, header.documents)
        elif tables.SOURCE_FILE in header:
            header.only([tables.SOURCE_FILE])
            with located(header[tables.SOURCE_FILE]):
                node = self._open(header[tables.SOURCE_FILE].text())
        values = _own_values(node)
        derived = _DERIVED.get(cls, ())
        for key in (skipped, *(derived if derived and derived[0] in values else ())):
            values.pop(key, None)
        with located(node), command_numbers(self._numbers.next_for(values)):
            if tables.CLASS in values:
                made = from_element(tables.element_of(cls, values))
            else:
                made = tables.new_component(cls, values)
        self._components += sum(1 for _ in made.walk())
        if self._components > limits.XML_ELEMENTS:
            raise header.error(f"the folder has more than {limits.XML_ELEMENTS:,} components")
        try:
            _put(made, parent)
        except TypeError as error:
            raise header.error(str(error)) from None
        self._fill(made, header, node, depth + 1)
        if derived and derived[0] in node:
            if isinstance(made, c.HexGrid):
                centres.fit_grid(node, made)
            else:
                self._from_rows.append((made, node))


def _put(child: c.Component, parent: c.Component) -> None:
    if child.stored and parent.stored:
        parent.children.append(child)
    elif isinstance(parent, Extension) and not isinstance(child, c.ExtensionElement):
        any_module = Module()
        parent.extend(any_module, any_module, child)
    else:
        parent.add(child)


def _link_markers(package: Package) -> None:
    """Turn a marker that is given by a piece's name into Vassal's path to it. Palettes come first."""
    routes = [
        route for route in package.routes() if isinstance(route[-1], c.PieceSlot | c.PrototypeDefinition)
    ]
    slots: dict[str, tuple[c.Component, ...]] = {}
    for route in sorted(routes, key=lambda route: not any(isinstance(step, c.Palette) for step in route)):
        if isinstance(route[-1], c.PieceSlot) and route[-1].name and isinstance(package, Module):
            slots.setdefault(route[-1].name, route[1:])
    for holder in (route[-1] for route in routes if route[-1].stored is None):
        piece: Piece | None = getattr(holder, "piece", None)
        for trait in piece.traits if piece else ():
            if isinstance(trait, PLACING) and isinstance(trait.marker, str) and trait.marker in slots:
                trait.marker = path_of(slots[trait.marker])


def _origin(component: c.Component, entry: Node, node: Node) -> Origin:
    piece = getattr(component, "piece", None)
    if not isinstance(piece, Piece) or "traits" not in node:
        return Origin(node, entry=entry)
    return Origin(node, [node] * tables.traits_left_out(piece, node.value) + node["traits"].elements(), entry)


def _own_values(node: Node) -> dict[str, Any]:
    return {key: child.value for key, child in node.items() if not tables.is_component(key, child.value)}


def _children(node: Node) -> list[tuple[str, Node]]:
    """The components in a table, in the order of the file."""
    groups = {
        key: [child] if isinstance(child.value, dict) else child.elements()
        for key, child in node.items()
        if tables.is_component(key, child.value)
    }
    children = [(key, child) for key, group in groups.items() for child in group]
    if len(groups) > 1:
        children.sort(key=lambda pair: node.documents[0].line(pair[1].key) or 0)
    return children
