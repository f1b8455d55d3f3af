"""A tree of components as TOML files."""

from collections import Counter
from typing import Any

from vkit.vassal import components as c
from vkit.vassal.kinds import command_numbers
from vkit.vassal.module import Extension, Package
from vkit.vassal.source import paths, tables
from vkit.vassal.source.numbering import NumberRecorder
from vkit.vassal.source.tomlwriter import TomlTable, dumps

_OWN_FILES: dict[type[c.Component], str] = {
    c.Map: "maps",
    c.Palette: "palettes",
    c.ChartWindow: "charts",
    c.Prototypes: "prototypes",
    c.PrototypeFolder: "prototypes",
}
_OTHER_FILES = "parts"
_DEEPEST_IN_FILE = 12

SUBFOLDERS = (*dict.fromkeys(_OWN_FILES.values()), _OTHER_FILES)


class Splitter:
    """Writes `module.toml`, and a file for each map, palette, chart window and group of prototypes."""

    def __init__(self, package: Package) -> None:
        self.files: dict[str, str] = {}
        self.numbers = NumberRecorder(package)
        self._repeats: Counter[str] = Counter()
        heading: dict[str, Any] = {"format": paths.FORMAT}
        if isinstance(package, Extension):
            heading["extension"] = True
        top = TomlTable(heading | tables.table_of(package), self._children(package, 0))
        self.files[paths.MAIN_FILE] = dumps(top)

    def _table(self, component: c.Component, depth: int) -> TomlTable:
        with command_numbers(self.numbers.usual[component]):
            values = tables.table_of(component)
        self.numbers.note(component, values)
        return TomlTable(values, self._children(component, depth))

    def _children(self, parent: c.Component, depth: int) -> list[tuple[str, TomlTable]]:
        children = []
        for child in parent.children:
            if folder := _subfolder(parent, child, depth):
                path = self._path(child, folder)
                self.files[path] = dumps(self._table(child, 0))
                table = TomlTable({tables.SOURCE_FILE: path})
            else:
                table = self._table(child, depth + 1)
            children.append((type(child).__name__, table))
        return children

    def _path(self, component: c.Component, folder: str) -> str:
        name = component.configure_name or getattr(component, "text", "")
        kind = type(component).__name__ if component.tag else component.element_name.rpartition(".")[2]
        fallback = paths.slug(kind, "part") + (f"-{paths.fingerprint(name)}" if name else "")
        stem = f"{folder}/{paths.slug(name, fallback)}"
        self._repeats[stem] += 1
        return f"{stem}.toml" if self._repeats[stem] == 1 else f"{stem}_{self._repeats[stem]}.toml"


def _subfolder(parent: c.Component, child: c.Component, depth: int) -> str | None:
    """Where the child's own file goes, if it gets one."""
    for cls, folder in _OWN_FILES.items():
        if isinstance(child, cls):
            return folder
    is_custom_window = isinstance(parent, Package) and isinstance(child, c.Custom) and child.children
    return _OTHER_FILES if is_custom_window or depth >= _DEEPEST_IN_FILE else None
