"""Traits that open a window of notes."""

from collections.abc import Sequence
from typing import Any, Literal

from vkit.vassal.fields import field
from vkit.vassal.kinds import COLOR, INTEGER, KEY, TEXT, TEXTS, choice, list_of
from vkit.vassal.layout import Slot, constant
from vkit.vassal.records import Part, kind_of, part
from vkit.vassal.traits.base import Trait, trait
from vkit.vassal.traits.parts import command, description, menu_text, whole_number
from vkit.vassal.values import Color, Key, ctrl


@trait
class Spreadsheet(Trait):
    """A table that players type in."""

    ID = "table"
    rows: int = field(INTEGER, 2, "How many rows it has.")
    columns: int = field(INTEGER, 2, "How many columns it has.")
    menu_text: str = menu_text("Show Data")
    key: Key | None = command(ctrl("S"), "The command that opens it.", absent=None)
    description: str = description()
    cells: Sequence[str] = field(TEXTS, (), "What the cells hold, row by row.", state=True)


Control = Literal["text", "lines", "label", "ticks", "ticks-max", "ticks-value", "ticks-value-max", "spinner"]
_CONTROLS = ("text", "lines", "label", "ticks", "ticks-max", "ticks-value", "ticks-value-max", "spinner")
_CONTROL = choice(**{word: str(number) for number, word in enumerate(_CONTROLS)})


@part
class SheetRow(Part):
    """A row of a `property-sheet`."""

    LAYOUT = (Slot("row", lambda _: {}, lambda _: ""),)
    name: str = field(TEXT, "", "Its name.")
    control: Control = field(_CONTROL, "text", "How it is shown and changed.")

    def encode(self) -> str:
        return "".join(self._write(("control", "name")))

    @classmethod
    def decode(cls, text: str) -> "SheetRow":
        return cls(**cls._read(("control", "name"), [text[:1], text[1:]]))


def _channel(name: str) -> Slot:
    def write(sheet: "PropertySheet") -> str:
        return str(getattr(sheet.background, name)) if sheet._write(("background",))[0] else ""

    return Slot(name, lambda _: {}, write)


@trait
class PropertySheet(Trait):
    """A form of named values that players fill in."""

    ID = "propertysheet"
    LAYOUT = (
        *("rows", "menu_text", constant("old_letter", ""), "commit"),
        *map(_channel, ("red", "green", "blue")),
        *("key", "description"),
    )
    rows: Sequence[SheetRow] = field(list_of(kind_of(SheetRow), "~"), (), "Its rows.")
    menu_text: str = menu_text("Property Sheet")
    key: Key | None = command(ctrl("P"), "The command that opens it; Vassal takes Ctrl+P for none.")
    commit: Literal["keystroke", "apply", "close"] = field(
        choice(keystroke="0", apply="1", close="2"), "keystroke", "When changes reach the other players."
    )
    background: Color | None = field(COLOR, None, "The window's colour.")
    description: str = description()
    values: Sequence[str] = field(list_of(TEXT, "~"), (), "What the rows hold.", state=True)

    @classmethod
    def _values(cls, tokens: list[str]) -> dict[str, Any]:
        values = cls._read(cls.LAYOUT, tokens)
        _, _, letter, _, red, green, blue, key, *_ = [*tokens, *[""] * 8]
        if red:
            values["background"] = Color(*(whole_number(part) % 256 for part in (red, green, blue)))
        if not key:
            values["key"] = KEY.decode(f"{ord(letter[:1] or 'P')},130")
        return values
