"""The piece that one row of a CSV file describes."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import attrs

from vkit.base import limits
from vkit.base.csvfile import Row, key_of
from vkit.base.errors import InputError, excerpt
from vkit.base.tomlfile import Node
from vkit.vassal import traits as t
from vkit.vassal.archive import Content
from vkit.vassal.source import paths
from vkit.vassal.source.errors import located
from vkit.vassal.source.identities import Identities, Known
from vkit.vassal.source.origins import Written
from vkit.vassal.source.templates import Cells, Template, fill, fill_trait
from vkit.vassal.traits.base import trait_from_data
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import ctrl

_PLACING_COLUMNS = ("count", "location", "x", "y")
_OWN_COLUMNS = {"name", "id", "image", "back", "prototypes", "group", *_PLACING_COLUMNS}
_FLIP = ctrl("F")


@attrs.frozen
class PieceRow:
    """One row."""

    file: Path
    row: Row
    cells: Cells
    known: Known
    """Its `identity` tells it from the other rows, wherever it stands. Piece ids derive from that."""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.row.line}"

    @property
    def note(self) -> str:
        """What an error elsewhere adds when this row set it off."""
        return f" (for line {self.row.line} of {self.file.name})"


def identify(rows: list[Row], file: Path, name: str) -> Iterator[PieceRow]:
    """A row goes by its `id`, or else by its name and group, or else by all that it says."""
    keyed = [row.keyed() for row in rows]
    names = Counter((cells.get("group"), cells["name"]) for cells in keyed if not cells.get("id"))
    ids: dict[str, int] = {}
    for row, cells in zip(rows, keyed, strict=True):
        if not cells["name"]:
            raise InputError("this row has no name", file, row.line)
        identity = f"{cells.get('group', '')}/{cells['name']}"
        if own := cells.get("id"):
            identity = f"id {own.lstrip('0') if own.isdecimal() else own}"  # spreadsheets drop the zeros
            if ids.setdefault(identity, row.line) != row.line:
                raise InputError(f"the id {excerpt(own)} is also on line {ids[identity]}", file, row.line)
        elif names[cells.get("group"), cells["name"]] > 1:
            identity += "/" + _fingerprint(cells, _PLACING_COLUMNS)
        said = _fingerprint(cells, ("name", "id", *_PLACING_COLUMNS))
        start = " ".join(filter(None, map(cells.get, _PLACING_COLUMNS)))
        first = f"{paths.text_of_name(file.stem)}/{identity}"
        yield PieceRow(file, row, cells, Known(name, identity, cells["name"], said, start, first))


def _fingerprint(cells: Cells, but: tuple[str, ...]) -> str:
    told = sorted(f"{key}={text}" for key, text in cells.items() if text and key not in but)
    return paths.fingerprint("\n".join(told))


class PieceMaker:
    """Makes pieces, and keeps the pictures drawn for them."""

    def __init__(self, folder: Path, identities: Identities) -> None:
        self._folder = folder
        self._identities = identities
        self._templates: dict[str, Template] = {}
        self._bytes = 0
        self.pictures: dict[str, Content] = {}

    def piece(self, node: Node, unit: PieceRow, *, is_card: bool) -> tuple[Piece, list[Written]]:
        """The piece of a row under a `Pieces` table, and where each of its traits comes from."""
        front, front_place = self._face(node, unit, "image", "template")
        back, back_place = self._face(node, unit, "back", "back_template")
        traits: list[tuple[t.Trait, Written]] = [
            (t.BasicPiece(name=unit.cells["name"], image=front), front_place)
        ]
        if back and not is_card:
            traits.append((_counter_back(back), back_place))
        traits += [(t.Prototype(name=item.text()), item) for item in node.get("prototypes", []).elements()]
        for name in re.split(r"[,;|\n]", unit.cells.get("prototypes", "")):
            if name.strip():
                traits.append((t.Prototype(name=name.strip()), unit.place))
        for item in node.get("traits", []).elements():
            with located(item, unit.note):
                traits.append((trait_from_data(fill_trait(item.value, unit.cells)), item))
        if back and is_card:
            traits.append((_card_back(back), back_place))
        properties = {name: text for name, text in unit.row.cells.items() if key_of(name) not in _OWN_COLUMNS}
        if properties:
            traits.append((t.Marker(properties=properties), unit.place))
        return Piece([trait for trait, _ in traits]), [place for _, place in traits]

    def _face(self, node: Node, unit: PieceRow, column: str, template_key: str) -> tuple[str, Written]:
        """The image of one face: that in the row's own cell, or else that which the table asks for."""
        if column in node and template_key in node:
            raise node[template_key].error(f'give "{column}" or "{template_key}", not both')
        if unit.cells.get(column):
            return _image_name(unit.cells[column]), unit.place
        pattern = node.get(template_key if template_key in node else column, "")
        with located(pattern, unit.note):
            name = fill(pattern.text(), unit.cells)
            if template_key not in node or not name:
                return _image_name(name), pattern if name == pattern.value else unit.place
            if name not in self._templates:
                self._templates[name] = Template(paths.inside(self._folder, name))
        return self._draw(name, unit, "-back" if column == "back" else ""), unit.place

    def _draw(self, template: str, unit: PieceRow, suffix: str) -> str:
        """Fill a template in. The image's name stays when the row changes, as saved games refer to it."""
        picture = self._templates[template].picture(unit.cells)
        stem = paths.slug(unit.cells["name"], "piece") + suffix
        usual = f"{stem}-{paths.fingerprint(f'{template}/{unit.known.identity}')}.svg"
        image = self._identities.picture(unit.known, "back" if suffix else "front", template, usual)
        if self.pictures.get(f"{paths.IMAGES}/{image}", picture) != picture:
            image = f"{stem}-{paths.fingerprint(picture.decode('utf-8'))}.svg"
        self._bytes += len(picture)
        if self._bytes > limits.SOURCE_PICTURE_BYTES:
            raise ValueError(
                f"the templates make more than {limits.SOURCE_PICTURE_BYTES // limits.MB} MB of pictures"
            )
        self.pictures[f"{paths.IMAGES}/{image}"] = picture
        return image


def _image_name(typed: str) -> str:
    return typed.replace("\\", "/").removeprefix(f"{paths.IMAGES}/")


def _counter_back(image: str) -> t.Layer:
    return t.Layer(
        name="Back",
        images=["", image],
        increase_text="Flip",
        increase_key=_FLIP,
        activate_text="",
        activate_key=None,
    )


def _card_back(image: str) -> t.Mask:
    return t.Mask(image=image, menu_text="Flip", key=_FLIP, display="background", masked_name="Card")
