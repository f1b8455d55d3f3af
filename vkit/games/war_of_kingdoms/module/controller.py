"""The controller: the unseen piece that carries out orders and turns, so that counters stay small.

This file holds the statements that its routines share.
"""

from __future__ import annotations

from collections.abc import Mapping

from vkit.games.war_of_kingdoms.module import common, hexes
from vkit.games.war_of_kingdoms.module.common import for_side, of_side
from vkit.games.war_of_kingdoms.module.layout import CONTROLLER_MARK, NUMBERS
from vkit.games.war_of_kingdoms.rules.figures import D10, Figures
from vkit.table.script import Script, text
from vkit.vassal.values import Key

Slots = Mapping[tuple[str | None, str], str]
"""The path to each slot of the palette, by side and kind."""


class Controller(Script):
    def __init__(self, figures: Figures, slots: Slots) -> None:
        super().__init__(CONTROLLER_MARK.lower())
        self.figures = figures
        self.slots = slots
        self.next_serial = self.set("Serial", "Serial+1")
        self.stop_aiming = self.do(self.tell(hexes.everywhere("Aiming"), common.REMOVE))
        self.cancel = self.when('Order!=""', self.stop_aiming, self.set("Order", '""'))
        self.on(common.CANCEL, self.cancel)
        self.burn = self.tell(hexes.pieces("To"), common.BURN)
        self.light = self.when(
            hexes.on_board(figures.map, "To"),
            self.tell(hexes.pieces("To", "Burning"), common.REMOVE),
            self.supply("To", "fire"),
            self.burn,
        )
        """W8.3, W8.4: the hex `To` catches fire."""

    def stamp(
        self,
        order: str,
        *at: str,
        side: str = "Active",
        result: str = '""',
        back: str = '""',
        rolls: str = '""',
    ) -> Key:
        """Record an action in the game's state, under the present serial."""
        places = '+" "+'.join(map(hexes.name, at)) or '""'
        fields = {"side": side, "order": order, "at": places, "result": result, "back": back, "rolls": rolls}
        return self.set(
            "Stamp", text("{Serial}|{PlayerSide}|{side}|{order}|{at}|{result}|{back}|{rolls}", **fields)
        )

    def roll(self, count: str, need: str, side: str = "Active") -> Key:
        """Roll into a side's tray, unless its dice are being kept. No dice at all empty the tray."""
        dice = "+".join(f'({count}>{n}?" "+Random({len(D10)}):"")' for n in range(most_dice(self.figures)))
        fresh = self.when(
            f"{of_side('Keep', side)}==0||{count}==0",
            self.set(for_side("Dice", side), f"({dice}).trim()"),
            self.set(for_side("Rolled", side), "Serial"),
        )
        used = self.when(f"{of_side('Keep', side)}!=0", self.set(for_side("Keep", side), 0))
        return self.do(fresh, used, self.set(for_side("Need", side), need))

    def pay(self, price: str) -> Key:
        """W6.3"""
        return self.when(f"{price}>0", self.set(for_side("Gold"), f"Math.max(0,{of_side('Gold')}-{price})"))

    def wound(self, at: str, loss: str) -> Key:
        return self.when(f"{loss}>0", self.set("Loss", loss), self.tell(hexes.pieces(at), common.WOUND))

    def supply(self, at: str, kind: str) -> Key:
        """Put a structure or a fire of the active side in a hex."""
        if (None, kind) in self.slots:
            return hexes.place(self, at, self.slots[None, kind])
        return self.do(
            *(
                self.when(f"Active=={number}", hexes.place(self, at, self.slots[side, kind]))
                for side, number in NUMBERS.items()
            )
        )


def most_dice(figures: Figures) -> int:
    return max(figures.unit_strength, figures.tower.dice if "tower" in figures.prices else 1)


def dice(side: str = "Active") -> str:
    """The dice in a side's tray, as text."""
    return f'GetString("Dice"+{side})'


def hits(need: str, side: str = "Active") -> str:
    """W5.3: how many of those dice are at or under a threshold."""
    faces = f'"123456789T".substring(0,Math.max(0,Math.min(10,{need})))'
    return f'{dice(side)}.replace("10","T").replaceAll("[^_"+{faces}+"]","").length()'


def outcome(need: str, count: str, side: str = "Active") -> str:
    """`needs 7 or less, rolls 7 8 1: 2 hits`"""
    values = {"need": need, "dice": dice(side), "hits": count, "s": f'{count}==1?"":"s"'}
    return text("needs {need} or less, rolls {dice}: <b>{hits} hit{s}</b>", **values)
