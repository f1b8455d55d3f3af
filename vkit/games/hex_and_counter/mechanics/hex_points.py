"""Points for ground."""

from __future__ import annotations

from collections.abc import Iterable

from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import standing
from vkit.games.hex_and_counter.rules.figures import Hex
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import State


class HexPoints(Mechanic):
    """A side scores for each of these hexes that it holds."""

    repeats = True

    hexes: frozenset[Hex] = parameter(kinds.HEXES, "The hexes.")
    points: int = parameter(kinds.SIGNED, "What each is worth.")
    side: str | None = parameter(kinds.SIDE, "Who can score them. Without it, either side.", None)

    def score(self, state: State) -> Iterable[tuple[str, str, int]]:
        holders = [standing.holder(state, at) for at in self.hexes]
        return [(side, "hexes", self.points) for side in holders if side and self.side in (None, side)]
