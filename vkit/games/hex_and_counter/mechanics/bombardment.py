"""Attacks from a distance."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from vkit.base.tomlfile import Node
from vkit.games.hex_and_counter.mechanics.zones import in_enemy_zone
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules.figures import Figures, Hex, Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.odds import Attack
from vkit.games.hex_and_counter.rules.parameters import Kind, parameter
from vkit.games.hex_and_counter.rules.sight import lines
from vkit.games.hex_and_counter.rules.state import Debt, State


def _range(node: Node, _: Figures) -> range:
    ends = [item.integer(1, 50) for item in (node.elements(1, 2) if isinstance(node.value, list) else [node])]
    return range(min(ends), max(ends) + 1)


class Bombardment(Mechanic):
    """Some units may attack without contact, given a defender in range and in sight. No result harms them.

    If all attackers bombard, they attack one hex.
    """

    parts = {
        "sight": "The line between the centres crosses no blocking hex. Along a hexside, both hexes "
        "must block.",
        "may_retreat": "Bombarding units retreat by choice after the other attackers have had to.",
    }
    repeats = True

    units: frozenset[str] = parameter(kinds.UNITS, "Who may bombard.")
    distance: range = parameter(
        Kind("`[least, most]`", _range), "The range, in hexes. One number is that distance exactly."
    )
    blocked_by: frozenset[Hex] = parameter(kinds.HEXES, "Hexes that block sight, the two ends excepted.", [])
    edge_blocks: bool = parameter(kinds.FLAG, "What is off the map blocks too.", False)
    from_zones: bool = parameter(kinds.FLAG, "A unit in an enemy zone may bombard.", False)
    one_defender: bool = parameter(
        kinds.FLAG, "Only an attack with a single defender may be bombarded.", False
    )
    may_retreat: bool = parameter(
        kinds.FLAG, "They may share the attackers' retreat, displacing nobody.", False
    )

    def sees(self, a: Hex, b: Hex) -> bool:
        return not all(
            any(self.edge_blocks if at is None else at in self.blocked_by for at in line[1:-1])
            for line in lines(self.figures.board, a, b)
        )

    def targets(self, state: State, unit: Unit) -> Iterable[Hex]:
        if unit.id not in self.units:
            return ()
        origin, board, enemies = state.units[unit.id], self.figures.board, state.enemies(unit.side)
        if not self.from_zones and in_enemy_zone(state, unit.side, origin):
            return ()
        near = [at for at in board.within(origin, self.distance[-1]) if at in enemies]
        return [at for at in near if board.distance(origin, at) in self.distance and self.sees(origin, at)]

    def fires(self, state: State, unit: Unit, attack: Attack) -> bool:
        if unit.id not in self.units:
            return False
        origin, hexes = state.units[unit.id], sorted({state.units[name] for name in attack.defenders})
        if self.one_defender and len(attack.defenders) > 1:
            raise self.refusal(f"{unit} can bombard only in an attack with a single defender.", unit=unit.id)
        if len(hexes) > 1 and not attack.assaulters:
            raise self.refusal("If all attackers bombard, they attack one hex.", unit=unit.id)
        if not self.from_zones and in_enemy_zone(state, unit.side, origin):
            raise self.refusal(
                f"{unit} cannot bombard from {origin}, which is in an enemy zone.", unit=unit.id
            )
        distances = {at: self.figures.board.distance(origin, at) for at in hexes}
        near = [at for at in hexes if distances[at] in self.distance]
        if not near:
            span = " to ".join(map(str, sorted({self.distance[0], self.distance[-1]})))
            message = f"{unit} bombards at {span} hexes, and {hexes[0]} is {distances[hexes[0]]} away."
            raise self.refusal(message, unit=unit.id)
        if not any(self.sees(origin, at) for at in near):
            raise self.refusal(f"{unit}, in {origin}, cannot see {' or '.join(near)}.", "sight", unit=unit.id)
        return True

    def follows(self, state: State, attack: Attack, debts: Sequence[Debt]) -> Iterable[Debt]:
        guns = tuple([name for name in attack.bombarders if name in self.units and self.may_retreat])
        shared = [debt for debt in debts if debt.kind == "retreat" and debt.side == attack.side]
        return [debt._replace(units=guns, optional=True) for debt in shared if guns]
