"""Commands and conditions that several pieces share."""

from __future__ import annotations

from collections.abc import Sequence

from vkit.games.rolling_ranch.module.names import ANYONE, HOT_SEAT, OBSERVER
from vkit.games.rolling_ranch.rules.figures import ANIMALS
from vkit.table.script import Script, first, is_text, marked
from vkit.vassal import traits as t
from vkit.vassal.traits.parts import Where
from vkit.vassal.values import named

OBEY = named("obey the order")
NEW_ROUND = named("begin the round")
REFRESH = named("work everything out")
ROLL = named("roll")
TURNED = named("a die was turned")
END = named("end the game if it is over")
LANDED = named("landed")
DEAL = named("go to the holder")
REVEAL = named("reveal")
SCORE = named("score")
ADVISE = named("advise")

BY_HAND = "By hand"

BIT = {animal: 1 << index for index, animal in enumerate(ANIMALS)}
"""A set of kinds is the sum of their bits."""
ANY_SPACE = 1 << len(ANIMALS)
"""The hint for a building."""

MINE = f'(GetString("PlayerSide").equals(GetString("Side"))||{is_text("PlayerSide", HOT_SEAT)})'
"""Whether the player may act for the seat that the piece is on."""


def role(name: str, where: Where | None = None) -> t.Target:
    return marked("Role", name, where)


def read_order(script: Script, *wanted: str) -> None:
    """Let a script read some of the seat's order: its words, and the pen and number of its space."""
    word = 'GetString("Order").split(" ")[{}]'.format
    parts = {
        **{name: word(place) for place, name in enumerate(("Verb", "What", "Where", "Using"))},
        "Pen": f'{word(2)}.replaceAll("[0-9_]","")',
        "Number": f'{word(2)}.replaceAll("^[a-z]+|_.*","")',
    }
    for name in wanted:
        script.define(name, parts[name])


def actor(sides: Sequence[str]) -> str:
    """The number that stands for the player in a stamp."""
    numbers = {**{side: seat for seat, side in enumerate(sides, 1)}, HOT_SEAT: ANYONE}
    return first({is_text("PlayerSide", side): number for side, number in numbers.items()}, OBSERVER)


def ways(bit: object) -> dict[str, str]:
    """When each way to draw an animal is open, for a piece that knows the space's `Pen` and `Number`.

    The keys are an order's verb and the building that it uses. They stand in the order in which a
    mark that is dropped on a space is explained, so a warehouse is used only if nothing else will do.
    """
    return {
        "rescue -": f'(GetProperty("Hint_"+Number)&{bit})>0',
        "breed -": f'(GetProperty("Young_"+Pen)&{bit})>0',
        "rescue barn1": f"BonusChicken>0&&({bit}&{BIT['chicken']})>0",
        "rescue barn2": "BonusAnimal>0",
        "rescue warehouse1": f"Ready_warehouse1>0&&(DiceKinds&{bit})>0",
        "rescue warehouse2": "Ready_warehouse2>0&&(Number==Blue||Number==Yellow)",
    }


BARN_OF = {"wood": "barn1", "nail": "barn2"}


def sources(resource: str) -> dict[str, str]:
    """When a box can be crossed with a barn's bonus, and with the dice (R2.4, R4.4).

    While a building waits to be drawn, only the collection that completed it may go on (R4.2).
    """
    left = {BARN_OF[resource]: f"Bonus{resource.title()}", "-": f"{resource.title()}Left"}
    return {using: f'({name}>0&&(Pending==""||Crossing=="{using}"))' for using, name in left.items()}
