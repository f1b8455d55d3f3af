"""Saved games made without Vassal, for predefined set-ups."""

from __future__ import annotations

from collections.abc import Mapping

from vkit.base.errors import InputError
from vkit.base.files import StrPath, write
from vkit.vassal import components as c
from vkit.vassal.logs import Metadata
from vkit.vassal.logs.files import save_bytes
from vkit.vassal.module import Module
from vkit.vassal.state import Builder, Catalogue


class Setup:
    """A position that a module can offer in its File menu.

    It holds only what is placed here. Vassal adds the module's decks and at-start stacks when it loads it,
    and shuffles the decks anew each time. Without `at_start` there are no such stacks, and the decks are
    saved in the module's order.
    """

    def __init__(self, module: Module, *, at_start: bool = True) -> None:
        self.module = module
        """The module that it is for."""
        self._builder = Builder(Catalogue(module))
        self._at_start = at_start
        if not at_start:
            self._builder.start(stacks=False)
        self.properties = self._builder.table.properties
        """Global properties that start with another value than the module gives them."""

    def use_boards(self, map: str, *rows: list[str]) -> None:
        """Choose a map's boards, row by row. A map with one board needs no choice."""
        self._builder.use_boards(map, *rows)

    def place(
        self,
        slot: c.PieceSlot,
        map: str,
        at: str | tuple[float, float],
        properties: Mapping[str, object] | None = None,
    ) -> None:
        """Put a copy of a slot's piece at a grid location or a point, with some properties changed."""
        if not slot.gpid.isdigit():
            self.module.assign_ids()
        if slot.piece is None or slot.piece.basic is None or not slot.gpid:
            raise InputError(f"{slot.label} must hold a standard piece, and be in the module")
        self._builder.put(slot, map, at, properties)

    def write(self, path: StrPath) -> None:
        """Write it as a saved game."""
        write(path, self._content(self.module.version))

    def add(self, name: str, menu: c.PredefinedSetup | None = None) -> c.PredefinedSetup:
        """Put it in the module, as an item of the File menu or of a menu of set-ups."""
        stem = "".join(letter if letter.isalnum() else "-" for letter in name) or "setup"
        while f"{stem}.vsav" in self.module.files:
            stem += "-"
        file = self.module.add_file(f"{stem}.vsav", self._content(self.module.version))
        return (menu or self.module).add(c.PredefinedSetup(name=name, file=file))

    def _content(self, version: str) -> bytes:
        about = Metadata(self.module.name, version, self.module.vassal_version)
        return save_bytes(self._builder.table.position(started=not self._at_start), about)
