"""Points for what becomes of units."""

from __future__ import annotations

from collections.abc import Iterable

from vkit.base.tomlfile import Node
from vkit.games.hex_and_counter.mechanics.supply import Supply
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import standing
from vkit.games.hex_and_counter.rules.figures import Hex
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import State


class UnitPoints(Mechanic):
    """Points are scored for each unit that meets a fate: by its own side if it exited, and otherwise by its
    enemy.
    """

    repeats = True

    fate: str = parameter(
        kinds.one_of("eliminated", "exited", "not exited", "unsupplied"), "What must befall it."
    )
    units: frozenset[str] = parameter(kinds.UNITS, "The units that count.", "all")
    measure: str = parameter(kinds.one_of(*standing.MEASURES), "What each counts for.", "count")
    times: int = parameter(kinds.SIGNED, "Multiplies that.", 1)
    road_from: frozenset[Hex] = parameter(
        kinds.HEXES, "They count only if a road free of enemies joins one of these…", []
    )
    road_to: frozenset[Hex] = parameter(kinds.HEXES, "…to one of these…", [])
    along: frozenset[str] = parameter(kinds.HEXSIDES, "…by these hexsides.", [])

    def prepare(self, node: Node) -> None:
        if self.fate == "unsupplied" and not self.figures.find(Supply):
            raise node["fate"].error("this needs a [[supply]] table")
        if len({key in node for key in ("road_from", "road_to", "along")}) > 1:
            raise node.error("road_from, road_to and along go together")

    def linked(self, state: State, side: str) -> bool:
        """Whether the side has the road that these points need, if they need one."""
        board, enemies = self.figures.board, state.enemies(side)
        starts = [at for at in self.road_from if at not in enemies]
        roads = board.search(
            starts, lambda a, b: 1 if board.between(a, b) & self.along else None, closed=enemies
        )
        return not self.along or not self.road_to.isdisjoint(roads)

    def score(self, state: State) -> Iterable[tuple[str, str, int]]:
        if self.fate == "unsupplied":
            names = frozenset(name for supply in self.figures.every(Supply) for name in supply.cut_off(state))
        else:
            names = {"eliminated": state.eliminated, "exited": state.exited}.get(
                self.fate, self.units - state.exited
            )
        for side, enemy in self.figures.enemy.items():
            units = [self.figures.units[name] for name in names & self.units]
            counted = [unit for unit in units if unit.side == (side if self.fate == "exited" else enemy)]
            if counted and self.linked(state, side):
                worth = sum(standing.value(unit, self.measure) for unit in counted)
                yield side, self.fate, self.times * worth
