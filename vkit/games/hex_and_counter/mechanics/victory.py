"""Who wins."""

from __future__ import annotations

from collections.abc import Mapping

from vkit.base.tomlfile import Node
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import standing
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import Hex
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import State

_MOMENTS = {"at once": ("move", "loss", "turn"), "turn": ("turn",), "end": ("game",)}
_SIDES = kinds.names("sides", lambda figures: figures.sides)


class Victory(Mechanic):
    """A side wins if it meets all of the conditions given. The first table that is met decides; with none,
    it is a draw.
    """

    repeats = True

    side: str | None = parameter(kinds.SIDE, "Who can win so. Without it, either side.", None)
    when: str = parameter(
        kinds.one_of(*_MOMENTS), "Judged at once, after each turn, or after the last.", "end"
    )
    holds: frozenset[Hex] = parameter(kinds.HEXES, "Condition: it holds all of these.", [])
    holds_some: frozenset[Hex] = parameter(kinds.HEXES, "Condition: it holds `at_least` of these.", [])
    at_least: int = parameter(kinds.POSITIVE, "How many of those.", 1)
    denies: frozenset[Hex] = parameter(kinds.HEXES, "Condition: its enemy holds none of these.", [])
    enemy_losses: int = parameter(kinds.COUNT, "Condition: its enemy's losses are at least this.", 0)
    measure: str = parameter(
        kinds.one_of(*standing.MEASURES), "What an eliminated unit counts for.", "attack"
    )
    exited: int = parameter(kinds.COUNT, "Condition: at least so many of its units have exited.", 0)
    demoralised: frozenset[str] = parameter(_SIDES, "Condition: these sides are demoralised.", [])
    steady: frozenset[str] = parameter(_SIDES, "Condition: these sides are not.", [])
    points: int | None = parameter(kinds.SIGNED, "Condition: it has at least so many points.", None)
    lead: int | None = parameter(
        kinds.SIGNED, "Condition: it has at least so many more than its enemy.", None
    )

    def prepare(self, node: Node) -> None:
        self.scored = self.points is not None or self.lead is not None
        if self.scored and not self.figures.having["score"]:
            raise node.error("nothing scores points: add [[hex_points]] or [[unit_points]]")
        self.sides = [self.side] if self.side else list(self.figures.sides)
        on_ground = self.holds or self.holds_some or self.denies or self.scored
        self.moments = [moment for moment in _MOMENTS[self.when] if on_ground or moment != "move"]

    def met(self, state: State, side: str, scores: Mapping[str, Mapping[str, int]]) -> bool:
        enemy, broken = self.figures.enemy[side], state.marked("demoralised")
        if not (
            self.demoralised <= broken
            and not self.steady & broken
            and all(standing.holder(state, at) == side for at in self.holds)
            and all(standing.holder(state, at) != enemy for at in self.denies)
            and (
                not self.holds_some
                or [standing.holder(state, at) for at in self.holds_some].count(side) >= self.at_least
            )
            and [self.figures.units[name].side for name in state.exited].count(side) >= self.exited
            and (not self.enemy_losses or standing.losses(state, enemy, self.measure) >= self.enemy_losses)
        ):
            return False
        if not self.scored:
            return True
        own, theirs = (scores[one]["total"] for one in (side, enemy))
        return (self.points is None or own >= self.points) and (
            self.lead is None or own - theirs >= self.lead
        )

    def review(self, change: Change, moment: str) -> None:
        scores = standing.scores(change.state) if self.scored else {}
        if winners := [side for side in self.sides if self.met(change.state, side, scores)]:
            change.announce(self.rule, f"Victory for {' and '.join(winners)}.")
            change.finish(*winners)
