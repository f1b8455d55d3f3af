"""Zones of control."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from vkit.base.tomlfile import Node
from vkit.core.events import Violation
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.figures import Hex, How, Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic, Obstacle
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import State

_WHY = "is in an enemy zone of control"


class Zones(Mechanic):
    """A unit controls the hexes around it, except where a ban on `zone` keeps it out."""

    parts = {
        "leave": "A move leaves an enemy zone only as `leave` says.",
        "retreat": "No unit retreats into an enemy zone.",
    }

    without: frozenset[str] = parameter(kinds.UNITS, "Units that have no zone.", [])
    stop: bool = parameter(kinds.FLAG, "Entering an enemy zone ends a move.", True)
    leave: str = parameter(
        kinds.one_of("never", "not into a zone", "freely"), "Whether a move may leave an enemy zone.", "never"
    )
    enter_cost: int = parameter(kinds.POINTS, "What entering an enemy zone adds.", 0)
    leave_cost: int = parameter(kinds.POINTS, "What leaving one adds.", 0)
    block: frozenset[str] = parameter(
        kinds.some_of("retreat", "supply"), "What cannot go into an enemy zone.", ["retreat", "supply"]
    )
    friends_cancel: bool = parameter(kinds.FLAG, "A friend in the hex lifts that `block`.", False)

    def prepare(self, node: Node) -> None:
        self._last: tuple[object, frozenset[Hex]] = (None, frozenset())

    def covers(self, state: State, side: str, at: Hex) -> bool:
        """Whether a hex is in a zone of the side's enemy."""
        figures, enemies = self.figures, state.enemies(side)
        for near in figures.board.neighbours[at]:
            if near in enemies:
                for name in enemies[near]:
                    if name not in self.without and at in figures.near(name, "zone")[near]:
                        return True
        return False

    def all(self, state: State, side: str) -> frozenset[Hex]:
        """Every such hex. The enemy stands still for a whole movement phase, so the last answer is kept."""
        figures, enemies, last = self.figures, state.enemies(side), self._last
        if last[0] is not enemies:
            zones = [
                figures.near(name, "zone")[at]
                for at in enemies
                for name in enemies[at]
                if name not in self.without
            ]
            self._last = last = enemies, frozenset().union(*zones)
        return last[1]

    def prevents(self, state: State, unit: Unit, action: str) -> Violation | None:
        if (
            action == "move"
            and self.leave == "never"
            and (at := state.units[unit.id]) in self.all(state, unit.side)
        ):
            return self.broken(f"{unit} cannot leave {at}, which {_WHY}.", "leave", unit=unit.id, hex=at)
        return None

    def stops(self, state: State, unit: Unit) -> Obstacle | None:
        return Obstacle(self.all(state, unit.side), self.rule, _WHY) if self.stop else None

    def closed(self, state: State, unit: Unit, how: How) -> Obstacle | None:
        if how not in self.block:
            return None
        if how == "supply":
            cancelled = state.stacks[unit.side].keys() if self.friends_cancel else ()
            return Obstacle(self.all(state, unit.side).difference(cancelled), self.rule, _WHY)
        held, covered = state.stacks[unit.side], partial(self.covers, state, unit.side)
        hexes = ways.Where((lambda at: at not in held and covered(at)) if self.friends_cancel else covered)
        return Obstacle(hexes, self.number("retreat"), _WHY)

    def toll(self, state: State, unit: Unit) -> Callable[[Hex, Hex], int | None] | None:
        if self.leave != "not into a zone" and not self.enter_cost and not self.leave_cost:
            return None
        zone = self.all(state, unit.side)

        def extra(a: Hex, b: Hex) -> int | None:
            if self.leave == "not into a zone" and a in zone and b in zone:
                return None
            return self.leave_cost * (a in zone) + self.enter_cost * (b in zone)

        return extra


def in_enemy_zone(state: State, side: str, at: Hex) -> bool:
    zones = state.figures.find(Zones)
    return zones is not None and zones.covers(state, side, at)
