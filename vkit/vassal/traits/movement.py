"""Traits that move or turn a piece."""

from typing import Any, Literal

from vkit.vassal.fields import Role, field
from vkit.vassal.kinds import BOOLEAN, EXPRESSION, FILTER, INTEGER, NUMBER, TEXT, choice
from vkit.vassal.layout import Layout, constant
from vkit.vassal.traits import parts
from vkit.vassal.traits.base import Trait, trait
from vkit.vassal.traits.parts import command, description, menu_text
from vkit.vassal.values import Key, ctrl

Destination = Literal["point", "grid-location", "zone", "region", "piece", "next-piece", "nearest-piece"]
DESTINATION = choice(
    point="L",
    zone="Z",
    region="R",
    piece="A",
    grid_location="G",
    next_piece="C",
    nearest_piece="N",
)


@trait
class SendToLocation(Trait):
    """Sends the piece to a place, and back."""

    ID = "sendto"
    menu_text: str = menu_text()
    key: Key | None = command()
    map: str = field(parts.MAP, "", "The map to go to.")
    board: str = field(parts.BOARD, "", "The board, for `point` and `grid-location`.")
    x: str = field(EXPRESSION, "0", "Across, for `point`.")
    y: str = field(EXPRESSION, "0", "Down, for `point`.")
    back_text: str = field(TEXT, "", "The menu entry that sends it back.")
    back_key: Key | None = command(None, "The command that sends it back.")
    x_index: str = field(EXPRESSION, "0", "How many times `x_offset` is added.")
    y_index: str = field(EXPRESSION, "0", "How many times `y_offset` is added.")
    x_offset: str = field(EXPRESSION, "1", "A step to the right.")
    y_offset: str = field(EXPRESSION, "1", "A step downwards.")
    description: str = description()
    destination: Destination = field(DESTINATION, "point", "What kind of place it goes to.")
    zone: str = field(parts.ZONE, "", "The zone, for `zone`.")
    region: str = field(EXPRESSION.refers(Role.REGION), "", "The region, for `region`.")
    condition: str = field(FILTER, "", "What the other piece must meet, for the three kinds of `piece`.")
    grid_location: str = field(EXPRESSION, "", "The location's name, for `grid-location`.")
    back_map: str = field(TEXT, "", "The id of the map that it came from.", state=True)
    back_x: str = field(TEXT, "", "Where it came from, across.", state=True)
    back_y: str = field(TEXT, "", "Where it came from, down.", state=True)


@trait
class ReturnToDeck(Trait):
    """Sends the piece to a deck."""

    ID = "return"
    LAYOUT = (
        "menu_text",
        "key",
        "old_deck",
        "prompt",
        "description",
        constant("version", "2"),
        "ask",
        "deck",
    )
    menu_text: str = menu_text("Return to Deck")
    key: Key | None = command(ctrl("R"), absent=None)
    deck: str = field(parts.DECK, "", "The deck's name.")
    ask: bool | None = field(
        parts.BOOLEAN_OR_AUTO, None, "Whether the player chooses the deck. By default, if none is named."
    )
    prompt: str = field(TEXT, "Select destination", "The question that they are asked.")
    description: str = description()
    old_deck: str = field(TEXT, "", "Unused: the deck that an older version named.")

    def _tokens(self) -> list[str]:
        tokens = self._write(self.LAYOUT)
        if self.ask is None and not self.deck:
            tokens[6] = "true"
        return tokens

    @classmethod
    def _values(cls, tokens: list[str]) -> dict[str, Any]:
        values = cls._read(cls.LAYOUT, tokens)
        if len(tokens) < 6 or parts.whole_number(tokens[5]) < 2:
            return values | {"deck": parts.DECK.decode(values.get("old_deck", "")), "ask": None}
        ask = values.get("ask", True)
        return values | {"ask": None if ask == (not values.get("deck")) else ask}


@trait
class MoveFixedDistance(Trait):
    """Moves the piece by an offset, turned with the piece."""

    ID = "translate"
    menu_text: str = menu_text("Move Forward")
    key: Key | None = command(ctrl("M"))
    x: str = field(EXPRESSION, "0", "The distance to the right.")
    y: str = field(EXPRESSION, "60", "The distance upwards.")
    whole_stack: bool = field(BOOLEAN, False, "Whether its stack moves too.")
    x_index: str = field(EXPRESSION, "0", "How many times `x_offset` is added.")
    y_index: str = field(EXPRESSION, "0", "How many times `y_offset` is added.")
    x_offset: str = field(EXPRESSION, "0", "A further step to the right.")
    y_offset: str = field(EXPRESSION, "0", "A further step upwards.")
    description: str = description()


_ANY_ROTATION = (
    *("random_key", "random_text", "name", "description"),
    *("direct_key", "direct_text", "direct_to", "direct_is_facing"),
)
_FREE = ("facings", "free_key", "free_text", *_ANY_ROTATION)
_STEPPED = (
    "facings",
    "clockwise_key",
    "anticlockwise_key",
    "clockwise_text",
    "anticlockwise_text",
    *_ANY_ROTATION,
)


@trait
class Rotate(Trait):
    """Turns the traits listed before it, by facings or freely."""

    ID = "rotate"
    facings: int = field(INTEGER, 6, "How many ways it can face; 1 to turn freely.")
    name: str = field(TEXT, "", "Its name, which starts the properties `_Facing` and `_Degrees`.")
    description: str = description()
    clockwise_text: str = field(TEXT, "Rotate CW", "The menu entry for the next facing.")
    clockwise_key: Key | None = command(ctrl("]"), "The command for the next facing.")
    anticlockwise_text: str = field(TEXT, "Rotate CCW", "The menu entry for the facing before.")
    anticlockwise_key: Key | None = command(ctrl("["), "The command for the facing before.")
    free_text: str = field(TEXT, "Rotate", "The menu entry that starts a free turn.")
    free_key: Key | None = command(None, "The command that starts a free turn.")
    random_text: str = field(TEXT, "", "The menu entry for a random facing.")
    random_key: Key | None = command(None, "The command for a random facing.")
    direct_text: str = field(TEXT, "", "The menu entry that turns it to `direct_to`.")
    direct_key: Key | None = command(None, "The command that turns it to `direct_to`.")
    direct_to: str = field(EXPRESSION, "", "A facing, or degrees.")
    direct_is_facing: bool = field(BOOLEAN, True, "Whether `direct_to` is a facing.")
    facing: int = field(INTEGER, 0, "Its facing, from 0.", state=True)
    angle: float = field(NUMBER, 0.0, "Its angle in degrees anticlockwise, if it turns freely.", state=True)

    def _layout(self) -> Layout:
        return _FREE if self.facings == 1 else _STEPPED

    def _tokens(self) -> list[str]:
        return self._write(self._layout())

    @classmethod
    def _values(cls, tokens: list[str]) -> dict[str, Any]:
        if parts.whole_number(tokens[0]) == 1:
            return cls._read(_FREE, tokens)
        unset = {
            "clockwise_key": None,
            "anticlockwise_key": None,
            "clockwise_text": "",
            "anticlockwise_text": "",
        }
        return unset | cls._read(_STEPPED, tokens)

    def _state(self) -> str:
        return self._write(("angle" if self.facings == 1 else "facing",))[0]

    def read_state(self, text: str) -> dict[str, Any]:
        if self.facings != 1:
            return {"facing": parts.whole_number(text)}
        return {"angle": self._read(("angle",), [text]).get("angle", 0.0)}


@trait
class Pivot(Trait):
    """Swings the piece round a point. It needs `rotate` too."""

    ID = "pivot"
    menu_text: str = menu_text()
    key: Key | None = command()
    x: int = field(INTEGER, 0, "The point, to the right of the centre.")
    y: int = field(INTEGER, 0, "The point, below the centre.")
    fixed_angle: bool = field(BOOLEAN, True, "Whether it swings by `angle`, rather than by dragging.")
    angle: float = field(NUMBER, 90.0, "Degrees to swing by.")
    description: str = description()
    second_text: str = field(TEXT, "", "The menu entry of a second swing.")
    second_key: Key | None = command(None, "The command of a second swing.")
    second_angle: float = field(NUMBER, 270.0, "Degrees of the second swing.")
