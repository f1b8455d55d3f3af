"""What a module adds to the reading of its logs: locations, dice, private windows and the names of pieces."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from vkit.base.files import StrPath
from vkit.vassal.archive import BUILD_ENTRIES, Archive
from vkit.vassal.codec import decode, unnest
from vkit.vassal.grids.geometry import Size, class_of, flag, whole
from vkit.vassal.grids.maps import OFF_BOARD, Map, Surface, maps_in
from vkit.vassal.grids.sizes import image_size
from vkit.vassal.logs.commands import BoardPlace
from vkit.vassal.logs.layout import Layout
from vkit.vassal.logs.pieces import Piece
from vkit.vassal.xmlfile import Element, read_xml

_EXTENSION = "ModuleExtension"


@attrs.frozen
class Dice:
    """What a dice button reports: each die, or if `count` is given the total of that many."""

    sides: int
    count: int | None = None
    plus: int = 0
    """What the button adds to each number that it reports."""
    assumed: bool = False
    """Taken from the button's name, not from the module."""

    def __str__(self) -> str:
        return f"d{self.sides}" if self.count is None else f"{self.count}d{self.sides} total"


class Guide:
    """A module and any of its extensions, read as far as a log needs."""

    def __init__(self, *paths: StrPath) -> None:
        self.name = self.version = ""
        self.maps: dict[str, Map] = {}
        self.private: set[str] = set()
        """The names of hands and private windows that others cannot look into."""
        self.dice: dict[str, Dice | None] = {}
        """By the button's name. None if what it reports is not plain dice."""
        self._archives: list[Archive] = []
        self._slots: dict[str, str] = {}
        self._names: set[str] = set()
        self._marker_ids: set[str] = set()
        self._surfaces: dict[tuple[str, tuple[BoardPlace, ...] | None], Surface] = {}
        for path in paths:
            with Archive(path) as archive:
                archive.expect("module")
                build = next(name for name in BUILD_ENTRIES if name in archive)
                self._read(read_xml(archive.read(build), path).root)
            self._archives.append(archive)

    def location(self, map: str, x: int, y: int, boards: tuple[BoardPlace, ...] | None) -> str | None:
        """The engine's name for a point, or None where it has none."""
        if map not in self.maps:
            return None
        if (map, boards) not in self._surfaces:
            self._surfaces[map, boards] = self.maps[map].lay_out(boards)
        name = self._surfaces[map, boards].name_at(x, y)
        return None if name == OFF_BOARD else name or None

    def slot_name(self, piece: Piece) -> str:
        return self._slots.get(piece.gpid, "")

    def has(self, piece: Piece) -> bool:
        """Whether a slot, or a trait that places markers, makes this piece."""
        if piece.gpid in self._marker_ids:
            return True
        return piece.name in self._names and (not piece.gpid or piece.gpid in self._slots)

    def _read(self, root: Element) -> None:
        if class_of(root) != _EXTENSION:
            self.name, self.version = root.attributes.get("name", ""), root.attributes.get("version", "")
        self.maps = maps_in(root, self._size_of) | self.maps
        for element in _walk(root):
            kind, attribute = class_of(element), element.attributes.get
            if kind in ("PrivateMap", "PlayerHand") and not flag(element, "visible"):
                self.private.add(attribute("mapName", ""))
            elif kind == "DiceButton":
                self._add_dice(attribute("name") or attribute("label", ""), _dice_of(element))
            elif kind == "SpecialDiceButton":
                faces = {len(die.children) for die in element.children if class_of(die) == "SpecialDie"}
                self._add_dice(attribute("name", ""), Dice(faces.pop()) if len(faces) == 1 else None)
            elif element.text.startswith("+/"):
                self._add_piece(element)

    def _add_dice(self, name: str, dice: Dice | None) -> None:
        self.dice[name] = dice if self.dice.get(name, dice) == dice else None

    def _add_piece(self, element: Element) -> None:
        definition = _type_in(element.text)
        if class_of(element) != "PrototypeDefinition":
            self._names.add(Layout(definition).name)
            self._slots[element.attributes.get("gpid", "")] = element.attributes.get("entryName", "")
        if "placemark;" in definition or "replace;" in definition:
            for trait in unnest(definition):
                kind, _, _, marker, *fields = *decode(trait, ";"), "", "", ""
                if kind in ("placemark", "replace"):
                    self._marker_ids.update(filter(None, fields[6:7]))
                    if marker.startswith("+/"):
                        self._names.add(Layout(_type_in(marker)).name)

    def _size_of(self, image: str) -> Size | None:
        for archive in self._archives:
            for name in (f"images/{image}", f"images/{image}.gif"):
                if name in archive:
                    with archive:
                        return image_size(next(archive.chunks(name), b""))
        return None


def _type_in(definition: str) -> str:
    return [*decode(definition, "/"), ""][2]


def _dice_of(button: Element) -> Dice | None:
    free = flag(button, "prompt") and not all(flag(button, f"lock{what}") for what in ("Sides", "Plus"))
    if free or flag(button, "keepDice"):
        return None
    sides, count, plus = whole(button, "nSides", 6), whole(button, "nDice", 2), whole(button, "plus")
    if not flag(button, "reportTotal"):
        return Dice(sides, None, plus)
    if flag(button, "prompt") and not all(flag(button, f"lock{what}") for what in ("Dice", "Add")):
        return None
    return Dice(sides, None if count == 1 else count, count * plus + whole(button, "addToTotal"))


def _walk(element: Element) -> Iterator[Element]:
    yield element
    for child in element.children:
        yield from _walk(child)
