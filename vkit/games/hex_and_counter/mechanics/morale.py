"""Armies that break."""

from __future__ import annotations

from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import standing
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.odds import Odds, changes
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import State


class Morale(Mechanic):
    """A side whose losses reach a limit is demoralised, at once and for good."""

    repeats = True
    moments = ("loss",)
    marks = {"demoralised": ("side", "game")}

    side: str = parameter(kinds.SIDE, "Whose morale it is.")
    losses: int = parameter(kinds.COUNT, "The limit.")
    measure: str = parameter(
        kinds.one_of(*standing.MEASURES), "What an eliminated unit counts for.", "attack"
    )
    shift: int = parameter(kinds.SIGNED, "Columns to the right for its attacks from then on.", 0)
    enemy_shift: int = parameter(kinds.SIGNED, "The same for its enemy's attacks.", 0)

    def review(self, change: Change, moment: str) -> None:
        state = change.state
        if self.side not in state.marked("demoralised"):
            lost = standing.losses(state, self.side, self.measure)
            if lost >= self.losses:
                change.mark("demoralised", [self.side])
                change.announce(self.rule, f"{self.side.capitalize()} has lost {lost}, and is demoralised.")

    def weigh(self, state: State, odds: Odds) -> None:
        shift = self.shift if odds.attack.side == self.side else self.enemy_shift
        if shift and self.side in state.marked("demoralised"):
            odds.shift += shift
            odds.explain(self.rule, f"{self.side.capitalize()} is demoralised: {changes(shift=shift)}")
