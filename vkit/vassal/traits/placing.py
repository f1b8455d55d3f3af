"""Traits that add pieces to the game or take them out."""

from collections.abc import Mapping
from typing import Literal

from vkit.base.limits import DEEPEST_PIECE
from vkit.vassal.fields import Kind, Role, field
from vkit.vassal.kinds import BOOLEAN, EXPRESSION, TEXT, choice, expect, or_null
from vkit.vassal.layout import constant
from vkit.vassal.traits.base import Trait, trait
from vkit.vassal.traits.parts import PARAMETERS, SENDS, command, description, menu_text
from vkit.vassal.traits.piece import DEPTH, Piece
from vkit.vassal.values import Key, ctrl

_PATH = or_null(TEXT)


def _decode_marker(text: str) -> Piece | str:
    if not text.startswith("+/") or DEPTH.get() >= DEEPEST_PIECE:
        return _PATH.decode(text)
    try:
        return Piece.deferred(text, DEPTH.get() + 1)
    except ValueError:
        return text


MARKER: Kind[Piece | str] = Kind(
    "piece",
    _decode_marker,
    lambda marker: marker.encode() if isinstance(marker, Piece) else _PATH.encode(marker),
    lambda marker: marker.to_data() if isinstance(marker, Piece) else marker,
    lambda data: Piece.from_data(data) if isinstance(data, dict) else expect(data, str, "a piece or a path"),
    role=Role.PIECE,
)


@trait
class _Placing(Trait):
    LAYOUT = (
        *("menu_text", "key", "marker", "report", "x", "y", "match_rotation", "then_send", "description"),
        *("gpid", "placement", "match_only_above", "copy_properties", "parameters", constant("version", "1")),
    )
    menu_text: str = menu_text("Place Marker")
    key: Key | None = command(ctrl("M"))
    marker: Piece | str = field(
        MARKER, "", "The new piece, or the path of components to a slot that holds it."
    )
    report: str = field(or_null(TEXT), "", "Obsolete: words for the chat.")
    x: str = field(EXPRESSION, "0", "Offset to the right.")
    y: str = field(EXPRESSION, "0", "Offset upwards.")
    match_rotation: bool = field(
        BOOLEAN, False, "Whether it takes this piece's facing; for `replace`, all its state."
    )
    then_send: Key | None = field(SENDS, None, "A command that the new piece gets at once.")
    description: str = description()
    gpid: str = field(TEXT.refers(Role.GPID), "", "The id by which saved games refresh the new piece.")
    placement: Literal["top", "bottom", "above", "below"] = field(
        choice(top="0", bottom="1", above="2", below="3"), "top", "Where in the stack it goes."
    )
    match_only_above: bool = field(BOOLEAN, False, "For `replace`: match only the traits listed before this.")
    copy_properties: bool = field(BOOLEAN, False, "For `replace`: copy dynamic properties by name.")
    parameters: Mapping[str, str] = field(PARAMETERS, {}, "Dynamic properties to set on the new piece.")

    def _means(self, read: list[str], usual: list[str]) -> bool:
        # The marker reads back exactly, so compare its text: decoding it at each level is exponential.
        if read[2:3] == usual[2:3]:
            read, usual = [*read[:2], "null", *read[3:]], [*usual[:2], "null", *usual[3:]]
        elif read[2:3] and read[2].startswith("+/"):
            return False
        return Trait._means(self, read, usual)


@trait
class PlaceMarker(_Placing):
    """Puts a new piece where this one is."""

    ID = "placemark"


@trait
class Replace(_Placing):
    """Swaps this piece for a new one."""

    ID = "replace"
    menu_text: str = menu_text("Replace")
    key: Key | None = command(ctrl("R"))


@trait
class Clone(Trait):
    """Makes a copy of the piece."""

    ID = "clone"
    menu_text: str = menu_text("Clone")
    key: Key | None = command(ctrl("C"))
    description: str = description()


@trait
class Delete(Trait):
    """Takes the piece out of the game."""

    ID = "delete"
    menu_text: str = menu_text("Delete")
    key: Key | None = command(ctrl("D"))
    description: str = description()
