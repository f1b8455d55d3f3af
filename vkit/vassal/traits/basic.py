"""The basic piece, and the traits that only name, include or annotate."""

from collections.abc import Mapping, Sequence
from typing import Any

from vkit.vassal import codec
from vkit.vassal.fields import field
from vkit.vassal.kinds import IMAGE, INTEGER, PROTOTYPE, TEXT, TEXTS, or_null
from vkit.vassal.traits.base import Trait, join_state, trait
from vkit.vassal.traits.parts import WATCHES, description, pairs, read_counted
from vkit.vassal.values import Key

_PLACE = ("map", "x", "y", "gpid")


@trait
class BasicPiece(Trait):
    """The innermost part of every piece: its name, its picture and its place."""

    ID = "piece"
    clone_letter: str = field(TEXT, "", "Obsolete: Ctrl and this letter clones the piece.")
    delete_letter: str = field(TEXT, "", "Obsolete: Ctrl and this letter deletes the piece.")
    image: str = field(IMAGE, "", "Its picture.")
    name: str = field(TEXT, "", "Its name.")
    map: str = field(or_null(TEXT), "", "The id of the map that it is on.", state=True)
    x: int = field(INTEGER, 0, "Its place on the map, across.", state=True)
    y: int = field(INTEGER, 0, "Its place on the map, down.", state=True)
    gpid: str = field(TEXT, "", "The id of the slot that it came from.", state=True)
    properties: Mapping[str, str] = field(
        pairs(TEXT, "="), {}, "What Vassal notes on it in play, such as `OldLocationName`.", state=True
    )

    def _state(self) -> str:
        if not (self.map or self.x or self.y or self.gpid or self.properties):
            return "null;0;0;;0"
        tokens = [*self._write(_PLACE), str(len(self.properties))]
        for name, value in self.properties.items():
            tokens += (name, value)
        return join_state(tokens, (*_PLACE, "properties"))

    def read_state(self, text: str) -> dict[str, Any]:
        tokens = codec.decode(text, ";")
        values = {"map": "", "x": 0, "y": 0, "gpid": ""} | self._read(_PLACE, tokens[:4])
        del values["extra"]
        items = read_counted(tokens[4:], 2)
        return values | {"properties": dict(zip(items[::2], [*items[1::2], ""], strict=False))}


@trait
class Prototype(Trait):
    """Includes the traits of a prototype definition at this point."""

    ID = "prototype"
    name: str = field(PROTOTYPE, "", "The prototype's name.")
    parameters: Mapping[str, str] = field(pairs(TEXT, "="), {}, "Values for `$names$` in the prototype.")

    def _tokens(self) -> list[str]:
        return self._write(("name", "parameters")) if self.parameters or self.extra else [self.name]


@trait
class BasicName(Trait):
    """Replaces the basic piece's name, usually from a prototype."""

    ID = "basicName"
    name: str = field(TEXT, "", "The new name.")


@trait
class Comment(Trait):
    """A line in the editor's list of traits. It does nothing."""

    ID = "cmt"
    text: str = field(TEXT, "", "The comment.")


@trait
class SubMenu(Trait):
    """Gathers entries of the right-click menu under one."""

    ID = "submenu"
    menu_text: str = field(TEXT, "Sub-Menu", "The sub-menu's name.")
    entries: Sequence[str] = field(TEXTS, (), "The menu texts that move into it.")
    description: str = description()


@trait
class MenuSeparator(Trait):
    """A line across the right-click menu."""

    ID = "menuSeparator"
    description: str = description()
    key: Key | None = field(WATCHES, None, "A command by which `restrict-commands` can hide the line.")
