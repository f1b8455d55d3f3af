"""Hexes that stay with the last side to take them."""

from __future__ import annotations

from vkit.base.tomlfile import Node
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import Hex, Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import State


class Control(Mechanic):
    """A side takes one of these hexes by moving into, through or out of it, or advancing into it, and then
    keeps it.

    Retreating takes nothing. Any other hex is held only by standing in it.
    """

    first: dict[str, frozenset[Hex]] = parameter(
        kinds.table("side", lambda figures: figures.sides, kinds.HEXES),
        "The hexes that each side starts with.",
        {},
    )
    neutral: frozenset[Hex] = parameter(kinds.HEXES, "Those that neither starts with.", [])

    def prepare(self, node: Node) -> None:
        self.marks = {f"held-by-{side}": ("hex", "game") for side in self.figures.sides}
        self.hexes = self.neutral.union(*self.first.values())
        if len(self.first) == 2 and (both := frozenset.intersection(*self.first.values())):
            raise node["first"].error(f"both sides start with {min(both)}")

    def start(self, change: Change) -> None:
        for side, hexes in self.first.items():
            change.mark(f"held-by-{side}", hexes)

    def moved(self, change: Change, unit: Unit, how: str, path: tuple[Hex, ...], cost: int) -> None:
        if how != "retreat" and (taken := self.hexes.intersection(path[1:] if how == "advance" else path)):
            own, theirs = f"held-by-{unit.side}", f"held-by-{self.figures.enemy[unit.side]}"
            for at in sorted(taken - change.state.marked(own)):
                change.announce(self.rule, f"{unit.side.capitalize()} takes {at}.")
            change.state = change.state.with_mark(theirs, change.state.marked(theirs) - taken)
            change.mark(own, taken)

    def holder(self, state: State, at: Hex) -> str | None:
        if at not in self.hexes:
            return None
        return next((side for side in self.figures.sides if at in state.marked(f"held-by-{side}")), "")
