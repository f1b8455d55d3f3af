"""Traits that limit who sees or handles a piece."""

import struct
from collections.abc import Sequence
from typing import Any, Literal

import attrs

from vkit.vassal.fields import Role, field
from vkit.vassal.kinds import BOOLEAN, COLOR, EXPRESSION, IMAGE, NUMBER, TEXT, choice
from vkit.vassal.layout import Slot
from vkit.vassal.traits.base import Trait, trait
from vkit.vassal.traits.parts import ACCESS, LISTENS, PLAYER, SIDES, WHO, command, description, menu_text
from vkit.vassal.values import Color, Key, ctrl

Who = Literal["player", "side", "sides"]
_DISPLAY = choice(inset="I", background="B", plain="P", image="G", inset_center="2")


def _read_display(text: str) -> dict[str, Any]:
    display = _DISPLAY.decode(text[:1])
    if display == "plain":
        return {"display": display, "peek_key": LISTENS.decode(text[1:])}
    return {"display": display, "others_image": text[1:] if display == "image" else ""}


def _write_display(mask: "Mask") -> str:
    if (mask.peek_key and mask.display != "plain") or (mask.others_image and mask.display != "image"):
        raise ValueError('peek_key is only stored with the display "plain", and others_image with "image"')
    return "".join(mask._write(("display", "peek_key", "others_image")))


@trait
class Mask(Trait):
    """Turns the piece face down to everyone but its owner."""

    ID = "obs"
    LAYOUT = (
        *("key", "image", "menu_text", Slot("style", _read_display, _write_display), "masked_name", ACCESS),
        *("peek_text", "description", "reveal_on_rollover", "deal_key", "deal_to"),
    )
    key: Key | None = command(ctrl("M"), "The command that masks and unmasks it.")
    image: str = field(IMAGE, "", "The picture of its back.")
    menu_text: str = menu_text("Mask")
    display: Literal["inset", "inset-center", "background", "plain", "image"] = field(
        _DISPLAY, "inset", "How its owner sees that it is masked."
    )
    peek_key: Key | None = command(None, "With `plain`: the command that shows its owner the face.")
    others_image: str = field(IMAGE, "", "With `image`: the picture drawn over the face for its owner.")
    masked_name: str = field(TEXT, "?", "Its name while masked.")
    access: Who = field(WHO, "player", "Who owns it once masked: that player, that side, or `sides`.")
    sides: Sequence[str] = field(SIDES, (), "The sides that may mask it.")
    peek_text: str = field(TEXT, "Peek", "The menu entry for `peek_key`.")
    description: str = description()
    reveal_on_rollover: bool = field(BOOLEAN, True, "Whether its owner sees the face on mouse-over.")
    deal_key: Key | None = command(None, "The command that masks it for the side `deal_to`.")
    deal_to: str = field(EXPRESSION, "", "The side to deal it to.")
    masked_by: str = field(PLAYER, "", "The player's id or the side that masked it.", state=True)
    options: str = field(
        TEXT.refers(Role.PLAYER), "", "Who lets others unmask their pieces, as of then.", state=True
    )

    @classmethod
    def _values(cls, tokens: list[str]) -> dict[str, Any]:
        return {"reveal_on_rollover": len(tokens) < 4} | cls._read(cls.LAYOUT, tokens)


def _single(number: float) -> float:
    """The nearest number that Java's `float` holds."""
    return float(struct.unpack("f", struct.pack("f", number))[0])


def _decode_fraction(text: str) -> float:
    number = _single(min(max(NUMBER.decode(text), 0.0), 1.0))
    return next(short for digits in range(1, 18) if _single(short := float(f"{number:.{digits}g}")) == number)


def _encode_fraction(number: float) -> str:
    if not 0 <= NUMBER.from_data(number) <= 1:
        raise ValueError(f"expected a number from 0 to 1, not {number}")
    return NUMBER.encode(_single(number))


@trait
class Invisible(Trait):
    """Hides the piece from everyone but its owner."""

    ID = "hide"
    LAYOUT = ("key", "menu_text", "background", ACCESS, "opacity", "description", "quiet_moves")
    key: Key | None = command(ctrl("I"), "The command that hides and shows it.")
    menu_text: str = menu_text("Invisible")
    background: Color | None = field(COLOR, None, "A colour drawn behind it for its owner.")
    access: Who = field(WHO, "player", "Who owns it once hidden: that player, that side, or `sides`.")
    sides: Sequence[str] = field(SIDES, (), "The sides that may hide it.")
    opacity: float = field(
        attrs.evolve(NUMBER, decode=_decode_fraction, encode=_encode_fraction),
        0.3,
        "Its opacity to its owner, from 0 to 1.",
    )
    description: str = description()
    quiet_moves: bool = field(BOOLEAN, False, "Whether its moves go unreported while it is hidden.")
    hidden_by: str = field(PLAYER, "", "The player's id or the side that hid it.", state=True)


@trait
class RestrictAccess(Trait):
    """Lets only some sides use the traits listed before it."""

    ID = "restrict"
    sides: Sequence[str] = field(SIDES, (), "The sides that own it.")
    by_player: bool = field(BOOLEAN, False, "Whether it also belongs to the player who first takes it.")
    restrict_movement: bool = field(BOOLEAN, True, "Whether others are also kept from moving it.")
    description: str = description()
    owner: str = field(TEXT.refers(Role.PLAYER), "", "The id of the player who has it.", state=True)


_SELECT = {"never": "n", "shift": "i", "ctrl": "t", "alt": "c", "normally": ""}
_BAND = {"never": "Z", "alt": "A", "alt-shift": "B", "normally": ""}


def _read_selection(text: str) -> dict[str, Any]:
    return {
        "select": next(word for word, letter in _SELECT.items() if letter in text),
        "ignore_grid": "g" in text,
        "band_select": next(word for word, letter in _BAND.items() if letter in text),
    }


def _write_selection(owner: "DoesNotStack") -> str:
    select, ignore_grid, band = owner._write(("select", "ignore_grid", "band_select"))
    return select + "g" * (ignore_grid == "true") + band


@trait
class DoesNotStack(Trait):
    """Keeps the piece out of stacks, and limits how it is selected and moved."""

    ID = "immob"
    LAYOUT = (
        Slot("selection", _read_selection, _write_selection),
        "move",
        Slot(
            "stacking", lambda text: {"stacks": text[:1] == "L"}, lambda owner: "L" if owner.stacks else "R"
        ),
        "description",
    )
    select: Literal["normally", "shift", "ctrl", "alt", "never"] = field(
        choice(**_SELECT), "normally", "How a click selects it."
    )
    band_select: Literal["normally", "alt", "alt-shift", "never"] = field(
        choice(**_BAND), "normally", "How dragging a box selects it."
    )
    move: Literal["normally", "if-selected", "never"] = field(
        choice(normally="N", never="V", if_selected="I"), "normally", "When it can be dragged."
    )
    ignore_grid: bool = field(BOOLEAN, False, "Whether it does not snap to the grid.")
    stacks: bool = field(BOOLEAN, False, "Whether it stacks after all.")
    description: str = description()

    @classmethod
    def _values(cls, tokens: list[str]) -> dict[str, Any]:
        values = cls._read(cls.LAYOUT, tokens)
        if len(tokens) < 2 or not tokens[1]:  # older modules let the way of selecting decide
            values["move"] = {"never": "never", "normally": "normally"}.get(values["select"], "if-selected")
        return values
