"""`[[Pieces]]`: putting the rows of a CSV file in a palette, a deck, a stack or a map."""

import os
from collections import Counter
from itertools import islice
from pathlib import Path

import attrs

from vkit.base import limits
from vkit.base.csvfile import is_failed_formula, looks_like_total
from vkit.base.errors import InputError, excerpt, suggest
from vkit.base.tomlfile import Node
from vkit.vassal import components as c
from vkit.vassal.components.base import can_hold
from vkit.vassal.components.windows import Container
from vkit.vassal.grids import geometry_of
from vkit.vassal.module import Package
from vkit.vassal.source import paths, sheets
from vkit.vassal.source.identities import Identities
from vkit.vassal.source.origins import Origin
from vkit.vassal.source.rowpieces import PieceMaker, PieceRow, identify
from vkit.vassal.source.tables import is_component
from vkit.vassal.xmlfile import check_text

_KEYS = (*sheets.KEYS, "image", "back", "template", "back_template", "prototypes", "traits", "board")


class Counters:
    """Makes the slots of all the CSV files in a source folder."""

    def __init__(self, folder: Path, origins: dict[c.Component, Origin]) -> None:
        self._folder = folder
        self._origins = origins
        self.identities = Identities(folder)
        self._maker = PieceMaker(folder, self.identities)
        self._stacks: dict[tuple[c.Map, str, str, int, int], c.AtStartStack] = {}
        self._groups: dict[tuple[c.Component, str], c.Component] = {}
        self._made: Counter[str] = Counter()
        self._spent: Counter[str] = Counter()
        self.pictures = self._maker.pictures
        self.warnings: list[str] = []

    def add(self, parent: c.Component, node: Node) -> None:
        """Put the pieces that a table describes in the component that holds the table."""
        node.only([*_KEYS, *(key for key, child in node.items() if is_component(key, child.value))])
        slot = next((cls for cls in (c.PieceSlot, c.Card) if can_hold(type(parent), cls)), None)
        if isinstance(parent, c.ExtensionElement) or not (slot or isinstance(parent, c.Map)):
            raise node.error(
                f"pieces go in a Palette, a Deck, an AtStartStack or a Map, not in {parent.label}"
            )
        for unit in self._units(node):
            try:
                self._add_row(parent, node, slot or c.PieceSlot, unit)
            except InputError as error:
                raise error.at(unit.file, unit.row.line) from None
            except ValueError as error:
                raise InputError(str(error), unit.file, unit.row.line) from None

    def holder(self, parent: c.Component, into: Node) -> c.Component:
        """Where a component in a `Pieces` table goes: into a tab or stack of the rows, or beside them."""
        parent = self._container(parent)
        made = {
            one.configure_name: one
            for one in parent.children
            if isinstance(one, c.ScrollList | c.AtStartStack)
        }
        if (name := into.text()) and name not in made:
            raise into.error(f"the rows make no tab or stack {excerpt(name)}.{suggest(name, made)}")
        return made[name] if name else parent

    def restore_zeros(self, package: Package) -> None:
        """Read the location 203 as 0203 if only that is on the grid, since spreadsheets drop such zeros."""
        stacks = {key: stack for key, stack in self._stacks.items() if stack.location.isdecimal()}
        layouts = geometry_of(dict.fromkeys(key[0] for key in stacks), package.files)
        for (owner, board, location, _, _), stack in stacks.items():
            boards = layouts[owner].boards if owner in layouts else {}
            grids = [one for name, one in boards.items() if board in ("", name)]
            stack.name = stack.location = sheets.with_zeros(location, grids)

    def _units(self, node: Node) -> list[PieceRow]:
        path, rows, wanted = sheets.read_sheet(self._folder, node)
        name = paths.text_of_name(Path(os.path.relpath(path, self._folder)).as_posix())
        name += f"#{node['sheet'].text()}" if "sheet" in node else ""
        every = list(identify([row for row in rows if row.line in wanted or row.keyed()["name"]], path, name))
        known = self.identities.recall(name, {unit.row.line: unit.known for unit in every})
        units = [attrs.evolve(u, known=known.get(u.row.line, u.known)) for u in every if u.row.line in wanted]
        if not units:
            self.warnings.append(f"{path}: warning: there are no rows under the headings")
        elif looks_like_total(last := units[-1].cells["name"]):
            self.warnings.append(
                f'{units[-1].place}: warning: "{last}" becomes a piece. Is it a row of sums?'
            )
        failed = ((unit, cell) for unit in units for cell in unit.cells.values() if is_failed_formula(cell))
        for unit, cell in islice(failed, 1):
            self.warnings.append(f"{unit.place}: warning: {excerpt(cell)} looks like a formula that failed")
        return units

    def _add_row(self, parent: c.Component, node: Node, slot: type[c.PieceSlot], unit: PieceRow) -> None:
        copies = sheets.whole(unit.cells, "count", 1, 0, limits.SOURCE_COPIES)
        on_table = slot is c.Card or isinstance(parent, c.Map | c.AtStartStack)
        self._spend(max(copies, 1) if on_table else 1, limits.SOURCE_PIECES, "pieces")
        self._spend(len(unit.row.cells), limits.SPREADSHEET_CELLS, "cells of pieces")
        home = self._home(parent, node, unit) if copies else None
        if home is None:
            return
        self._origins.setdefault(home, Origin(unit.place, pieces=node))
        piece, places = self._maker.piece(node, unit, is_card=slot is c.Card)
        copies = copies if on_table else 1
        self._spend(copies * len(check_text(piece.encode())), limits.SOURCE_PIECE_BYTES, "bytes of pieces")
        self._spend(len(piece.traits), limits.SOURCE_TRAITS, "traits")
        word = f"{parent.configure_name if on_table else ''}/{unit.known.identity}"
        for _ in range(copies):
            self._made[word] += 1
            made = home.add(slot(piece=piece, gpid=f"{word}/copy {self._made[word]}"))
            self._origins[made] = Origin(unit.place, places, pieces=node, row=(unit.file, unit.row))

    def _spend(self, count: int, limit: int, what: str) -> None:
        self._spent[what] += count
        if self._spent[what] > limit:
            raise ValueError(f"the CSV files make more than {limit:,} {what}")

    def _home(self, parent: c.Component, node: Node, unit: PieceRow) -> c.Component | None:
        """The component that a row's slots go in."""
        if isinstance(parent, c.Map):
            return self._stack(parent, node, unit)
        parent = self._container(parent)
        if not isinstance(parent, c.Tabs | c.DropDown):
            return parent
        name = unit.cells.get("group") or paths.text_of_name(unit.file.stem).capitalize()
        if (parent, name) not in self._groups:
            self._groups[parent, name] = parent.add(c.ScrollList(name=check_text(name)))
        return self._groups[parent, name]

    def _container(self, parent: c.Component) -> c.Component:
        if not isinstance(parent, c.Palette):
            return parent
        inner = [child for child in parent.children if isinstance(child, Container)]
        return inner[0] if inner else parent.add(c.Tabs())

    def _stack(self, parent: c.Map, node: Node, unit: PieceRow) -> c.Component | None:
        """The at-start stack for a row. A row that has no place goes nowhere."""
        cells = unit.cells
        if "location" not in cells and not {"x", "y"} <= cells.keys():
            raise node.error(f'to start on a map, {unit.file.name} needs a column "location", or "x" and "y"')
        if (start := sheets.start_of(cells)) is None:
            return None
        location, (x, y) = (start, (0, 0)) if isinstance(start, str) else ("", start)
        board = node.get("board", "").text()
        key = (parent, check_text(board), check_text(location), x, y)
        if key not in self._stacks:
            stack = c.AtStartStack(name=location or f"{x},{y}", board=board, location=location, x=x, y=y)
            self._stacks[key] = parent.add(stack)
        return self._stacks[key]
