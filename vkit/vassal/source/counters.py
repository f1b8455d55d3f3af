"""`[[Pieces]]`: counters and cards from the rows of a CSV file."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import attrs

from vkit.base import limits
from vkit.base.errors import InputError, excerpt
from vkit.base.tomlfile import Node
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.archive import Content
from vkit.vassal.components.base import can_hold
from vkit.vassal.pieces import Piece
from vkit.vassal.source import paths
from vkit.vassal.source.errors import located
from vkit.vassal.source.rows import Row, key_of, read_rows
from vkit.vassal.source.templates import Cells, Template, fill, fill_trait
from vkit.vassal.traits.base import trait_from_data
from vkit.vassal.values import ctrl
from vkit.vassal.xmlfile import check_text

Origin = Node | str
"""Where a component comes from: a TOML table, or else `file:line`."""

_KEYS = ("csv", "encoding", "image", "back", "template", "back_template", "prototypes", "traits", "board")
_OWN_COLUMNS = {"name", "id", "count", "image", "back", "prototypes", "group", "location", "x", "y"}


@attrs.frozen
class _Counter:
    """One row."""

    row: Row
    cells: Cells
    identity: str
    """What tells it from the other rows, wherever it stands among them."""


class Counters:
    """Makes the pieces of a source folder's CSV files, and keeps the pictures drawn for them."""

    def __init__(self, folder: Path, origins: dict[c.Component, Origin]) -> None:
        self._folder = folder
        self._origins = origins
        self._templates: dict[str, Template] = {}
        self._stacks: dict[tuple[c.Component, str, str, int, int], c.Component] = {}
        self._groups: dict[tuple[c.Component, str], c.Component] = {}
        self._made: Counter[str] = Counter()
        self._pieces = self._bytes = 0
        self.pictures: dict[str, Content] = {}

    def add(self, parent: c.Component, node: Node) -> None:
        """Put the pieces that a table describes in a palette, a deck, a stack or a map."""
        node.only(_KEYS)
        slot = (
            c.Card
            if can_hold(type(parent), c.Card) and not can_hold(type(parent), c.PieceSlot)
            else c.PieceSlot
        )
        if not (can_hold(type(parent), slot) or isinstance(parent, c.Map)):
            raise node.error(
                f"pieces go in a Palette, a Deck, an AtStartStack or a Map, not in {parent.label}"
            )
        with located(node["csv"]):
            path = paths.inside(self._folder, node["csv"].text())
        with located(node.get("encoding", "")):
            rows = read_rows(path, node.get("encoding", "").text())
        for counter in _identify(rows, path):
            try:
                self._add_row(parent, node, slot, counter, path)
            except ValueError as error:
                if isinstance(error, InputError) and error.file:
                    raise
                raise InputError(str(error), path, counter.row.line) from None

    def _add_row(
        self, parent: c.Component, node: Node, slot: type[c.PieceSlot], counter: _Counter, path: Path
    ) -> None:
        copies = _whole(counter.cells, "count", 1, 0, limits.SOURCE_COPIES)
        home = self._home(parent, node, counter.cells, path) if copies else None
        if home is None:
            return
        self._origins.setdefault(home, f"{path}:{counter.row.line}")
        piece = self._piece(node, counter, slot is c.Card, path)
        on_table = slot is c.Card or isinstance(home, c.AtStartStack)
        place = parent.configure_name if on_table else ""
        for _ in range(copies if on_table else 1):
            self._pieces += 1
            if self._pieces > limits.SOURCE_PIECES:
                raise ValueError(f"the CSV files make more than {limits.SOURCE_PIECES:,} pieces")
            word = f"{place}/{counter.identity}"
            self._made[word] += 1
            made = home.add(slot(piece=piece, gpid=f"{word}/copy {self._made[word]}"))
            self._origins[made] = f"{path}:{counter.row.line}"

    def _home(self, parent: c.Component, node: Node, cells: Cells, path: Path) -> c.Component | None:
        """The component that a row's slots go in. On a map, a row that has no place goes nowhere."""
        if isinstance(parent, c.Palette):
            tabs = next((child for child in parent.children if isinstance(child, c.Tabs)), None)
            parent = tabs or parent.add(c.Tabs())
        if isinstance(parent, c.Tabs):
            name = cells.get("group") or path.stem.capitalize()
            if (parent, name) not in self._groups:
                self._groups[parent, name] = parent.add(c.ScrollList(name=name))
            return self._groups[parent, name]
        if not isinstance(parent, c.Map):
            return parent
        if "location" not in cells and not {"x", "y"} <= cells.keys():
            raise node.error(f'to start on a map, {path.name} needs a column "location", or "x" and "y"')
        location, board = cells.get("location", ""), node.get("board", "").text()
        if not (location or cells.get("x") or cells.get("y")):
            return None
        if not location and not (cells.get("x") and cells.get("y")):
            raise ValueError('give both "x" and "y", or neither')
        x, y = (0 if location else _whole(cells, name, 0, -(10**6), 10**6) for name in "xy")
        key = (parent, board, location, x, y)
        if key not in self._stacks:
            stack = c.AtStartStack(name=location or f"{x},{y}", board=board, location=location, x=x, y=y)
            self._stacks[key] = parent.add(stack)
        return self._stacks[key]

    def _piece(self, node: Node, counter: _Counter, is_card: bool, path: Path) -> Piece:
        cells, note = counter.cells, f" (for line {counter.row.line} of {path.name})"
        front = self._picture(node, counter, "image", "template", path)
        back = self._picture(node, counter, "back", "back_template", path)
        traits: list[t.Trait] = [t.BasicPiece(name=cells["name"], image=front)]
        if back and not is_card:
            flip = t.Layer(name="Back", images=["", back], increase_text="Flip", increase_key=ctrl("F"))
            traits.append(attrs.evolve(flip, activate_text="", activate_key=None))
        names = [item.text() for item in node.get("prototypes", []).elements()]
        names += filter(None, (name.strip() for name in re.split(r"[,;|\n]", cells.get("prototypes", ""))))
        traits += [t.Prototype(name=name) for name in names]
        for item in node.get("traits", []).elements():
            with located(item, note):
                traits.append(trait_from_data(fill_trait(item.value, cells)))
        if back and is_card:
            traits.append(
                t.Mask(image=back, menu_text="Flip", key=ctrl("F"), display="background", masked_name="Card")
            )
        properties = {
            name: text for name, text in counter.row.cells.items() if key_of(name) not in _OWN_COLUMNS
        }
        piece = Piece([*traits, t.Marker(properties=properties)] if properties else traits)
        check_text(piece.encode())
        return piece

    def _picture(self, node: Node, counter: _Counter, column: str, template_key: str, path: Path) -> str:
        """The image of one face: that in the row's own cell, or else that which the table asks for."""
        if column in node and template_key in node:
            raise node[template_key].error(f'give "{column}" or "{template_key}", not both')
        if counter.cells.get(column):
            return counter.cells[column].replace("\\", "/").removeprefix(f"{paths.IMAGES}/")
        key = template_key if template_key in node else column
        with located(node.get(key, ""), f" (for line {counter.row.line} of {path.name})"):
            name = fill(node.get(key, "").text(), counter.cells)
            if key == column or not name:
                return name.removeprefix(f"{paths.IMAGES}/")
            if name not in self._templates:
                self._templates[name] = Template(paths.inside(self._folder, name))
        picture = self._templates[name].picture(counter.cells)
        stem = f"{paths.slug(counter.cells['name'], 'piece')}{'-back' * (column == 'back')}"
        image = f"{stem}-{paths.fingerprint(f'{name}/{counter.identity}')}.svg"
        if self.pictures.get(f"{paths.IMAGES}/{image}", picture) != picture:  # the same name in another file
            image = f"{stem}-{paths.fingerprint(picture.decode('utf-8'))}.svg"
        self._bytes += len(picture)
        if self._bytes > limits.SOURCE_PICTURE_BYTES:
            raise ValueError(
                f"the templates make more than {limits.SOURCE_PICTURE_BYTES // limits.MB} MB of pictures"
            )
        self.pictures[f"{paths.IMAGES}/{image}"] = picture
        return image


def _identify(rows: list[Row], path: Path) -> Iterator[_Counter]:
    """A row goes by its `id`, or else by its name and group, or else by all that it says."""
    keyed = [{key_of(heading): text for heading, text in row.cells.items()} for row in rows]
    names = Counter((cells.get("group"), cells["name"]) for cells in keyed)
    ids: dict[str, int] = {}
    for row, cells in zip(rows, keyed, strict=True):
        if not cells["name"]:
            raise InputError("this row has no name", path, row.line)
        identity = f"{cells.get('group', '')}/{cells['name']}"
        if own := cells.get("id"):
            if ids.setdefault(own, row.line) != row.line:
                raise InputError(f"the id {excerpt(own)} is also on line {ids[own]}", path, row.line)
            identity = f"id {own}"
        elif names[cells.get("group"), cells["name"]] > 1:
            told = sorted(
                (key, text)
                for key, text in cells.items()
                if text and key not in ("count", "location", "x", "y")
            )
            identity += f"/{paths.fingerprint(repr(told))}"
        yield _Counter(row, cells, identity)


def _whole(cells: Cells, column: str, default: int, least: int, most: int) -> int:
    text = cells.get(column, "")
    if not text:
        return default
    number = re.fullmatch(r"([+-]?\d{1,9})([.,]0{1,2})?", text.replace("−", "-"))
    if not number or not least <= int(number[1]) <= most:
        raise ValueError(f"{column} must be a whole number from {least:,} to {most:,}, not {excerpt(text)}")
    return int(number[1])
