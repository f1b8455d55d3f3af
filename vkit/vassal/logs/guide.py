"""What a module adds to the reading of its logs: locations, dice, private windows and the names of pieces."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from vkit.base.files import StrPath
from vkit.vassal import components as c
from vkit.vassal.archive import BUILD_ENTRIES, Archive, Entry
from vkit.vassal.codec import decode
from vkit.vassal.components.base import from_element
from vkit.vassal.grids.geometry import class_of, flag, whole
from vkit.vassal.grids.maps import OFF_BOARD, Board, MapGeometry, Surface, geometry_of
from vkit.vassal.logs.commands import BoardPlace
from vkit.vassal.logs.layout import Layout, traits_in
from vkit.vassal.logs.pieces import Piece
from vkit.vassal.logs.rolls import Dice
from vkit.vassal.logs.turns import turn_name
from vkit.vassal.xmlfile import Element, read_xml

_EXTENSION = "ModuleExtension"


class Guide:
    """A module and any of its extensions, read as far as a log needs."""

    def __init__(self, *paths: StrPath) -> None:
        self.name = self.version = ""
        self.maps: dict[str, MapGeometry] = {}
        self.private: set[str] = set()
        self.dice: dict[str, Dice | None] = {}
        """By the button's name. None if what it reports is not plain dice."""
        self._faces: dict[str, list[list[str]]] = {}
        self._archives: list[Archive] = []
        self._trackers: dict[str, Element] = {}
        self._slots: dict[str, str] = {}
        self._names: set[str] = set()
        self._marker_ids: set[str] = set()
        self._surfaces: dict[tuple[str, tuple[BoardPlace, ...] | None], Surface] = {}
        roots = []
        for path in paths:
            with Archive(path) as archive:
                archive.expect("module")
                build = next(name for name in BUILD_ENTRIES if name in archive)
                roots.append(read_xml(archive.read(build), path).root)
            self._archives.append(archive)
        for root in sorted(roots, key=lambda root: class_of(root) == _EXTENSION):
            self._read(root)

    def location(self, map: str, x: int, y: int, boards: tuple[BoardPlace, ...] | None) -> str | None:
        """The engine's name for a point, or None where it has none."""
        if map not in self.maps:
            return None
        if (map, boards) not in self._surfaces:
            self._surfaces[map, boards] = self.maps[map].lay_out(boards)
        name = self._surfaces[map, boards].name_at(x, y)
        return None if name == OFF_BOARD else name or None

    def turn(self, tracker: str, state: str, properties: Mapping[str, str]) -> tuple[str, str] | None:
        """The name of the turn counter with some id, and what it shows in a state."""
        if (element := self._trackers.get(tracker)) is None:
            return None
        return element.attributes.get("name", ""), turn_name(element, state, properties)

    def faces(self, button: str, values: Sequence[int]) -> list[str] | None:
        """What the dice of a symbolic button show, if the module has such faces and gives each a text."""
        dice = self._faces.get(button, [])
        shown = [
            faces[value - 1] for faces, value in zip(dice, values, strict=False) if 0 < value <= len(faces)
        ]
        return shown if len(dice) == len(values) == len(shown) and all(shown) else None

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
        self._files = {name: Entry(archive, name) for archive in self._archives for name in archive.names}
        maps = geometry_of(from_element(root).find_all(c.Map), self._files)
        for index, (map, geometry) in enumerate(maps.items()):
            for name in (map.name, f"Map{index}"):
                self.maps.setdefault(name, geometry)
                if isinstance(map, c.PrivateMap) and not map.visible:
                    self.private.add(name)
        for element in _walk(root):
            kind, attribute = class_of(element), element.attributes.get
            if kind == "TurnTracker":
                self._trackers[f"TurnTracker{len(self._trackers)}"] = element
            elif kind == "ExtensionElement":
                self._extend(element)
            elif kind == "DiceButton":
                self._add_dice(attribute("name") or attribute("label", ""), _dice_of(element))
            elif kind == "RandomTextButton":  # it reports as dice do, but its faces may repeat
                self._add_dice(attribute("name", ""), None)
            elif kind == "SpecialDiceButton":
                self._add_symbolic_dice(attribute("name", ""), element)
            elif element.text.startswith("+/"):
                with suppress(ValueError):  # a piece too deep for any log to hold
                    self._add_piece(element)

    def _extend(self, element: Element) -> None:
        """Take in the boards that an extension adds to a map of its module."""
        path = decode(element.attributes.get("target", ""), "/")
        names = [decode(part, ":")[-1] for part in path[-2:-1]]
        if path[-1].partition(":")[0].endswith("BoardPicker") and names and names[0] in self.maps:
            for board in from_element(element).find_all(c.Board):
                self.maps[names[0]].boards.setdefault(board.name, Board(board, self._files))

    def _add_dice(self, name: str, dice: Dice | None) -> None:
        self.dice[name] = dice if self.dice.get(name, dice) == dice else None

    def _add_symbolic_dice(self, name: str, button: Element) -> None:
        dice = [
            [face.attributes.get("text") or face.attributes.get("value", "") for face in die.children]
            for die in button.children
            if class_of(die) == "SpecialDie"
        ]
        self._faces[name] = dice if self._faces.get(name, dice) == dice else []
        sides = set(map(len, dice))
        self._add_dice(name, Dice(sides.pop()) if len(sides) == 1 else None)

    def _add_piece(self, element: Element) -> None:
        definition = _type_in(element.text)
        if class_of(element) != "PrototypeDefinition":
            self._names.add(Layout(definition).name)
            self._slots[element.attributes.get("gpid", "")] = element.attributes.get("entryName", "")
        if "placemark;" in definition or "replace;" in definition:
            for trait in traits_in(definition):
                kind, _, _, marker, *fields = *decode(trait, ";"), "", "", ""
                if kind in ("placemark", "replace"):
                    self._marker_ids.update(filter(None, fields[6:7]))
                    if marker.startswith("+/"):
                        self._names.add(Layout(_type_in(marker)).name)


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
