"""Retreats into full hexes."""

from __future__ import annotations

from vkit.base.tomlfile import Node
from vkit.core.events import Violation
from vkit.games.hex_and_counter.mechanics.retreat import Retreat
from vkit.games.hex_and_counter.rules import parameters as kinds
from vkit.games.hex_and_counter.rules import ways
from vkit.games.hex_and_counter.rules.change import Change
from vkit.games.hex_and_counter.rules.figures import Hex, Unit
from vkit.games.hex_and_counter.rules.mechanic import Mechanic
from vkit.games.hex_and_counter.rules.parameters import parameter
from vkit.games.hex_and_counter.rules.state import Debt, State


class Displacement(Mechanic):
    """A unit with no other retreat may go to a full hex. A friend there is displaced, and retreats one hex
    next.

    It is the one longest on the map, and then the first listed, of those that are not spared.
    """

    parts = {"silenced": "Some units cannot attack in the phase in which they are displaced."}
    marks = {"displaced": ("unit", "phase")}

    spared: str = parameter(
        kinds.one_of("fighters", "retreated"),
        "Who is never displaced, besides those in the same chain: the attack's units, or those that "
        "retreated from it.",
        "retreated",
    )
    if_trapped: str = parameter(
        kinds.one_of("refused", "eliminated"),
        "If the friend could not retreat: the hex is no option, or the unit that came is eliminated.",
        "refused",
    )
    silenced: frozenset[str] = parameter(kinds.UNITS, "Units that then cannot attack.", [])

    def prepare(self, node: Node) -> None:
        if not self.figures.find(Retreat):
            raise node.error("displacement needs a [retreat] table")

    def _victim(self, state: State, at: Hex, newcomer: str) -> str | None:
        marks = ("assaulters", "bombarders", "defenders") if self.spared == "fighters" else ("fled",)
        spared = {newcomer}.union(*map(state.marked, ("chain", *marks)))
        friends = [name for name in state.at(at) if name not in spared]
        return min(
            friends, key=lambda name: state.arrived.index(name) if name in state.arrived else -1, default=None
        )

    def can_make_room(self, state: State, unit: Unit, at: Hex) -> bool:
        first = self._victim(state, at, unit.id)
        if first is None or self.if_trapped == "eliminated":
            return first is not None
        state, chain, reached = state.put(unit.id, at), [first], {at}
        for name in chain:  # it grows, by each friend that the chain could displace in turn
            friend = self.figures.units[name]
            for to in ways.steps(state, friend, state.units[name], "retreat"):
                if ways.has_room(state, friend, to):
                    return True
                if to not in reached and (victim := self._victim(state, to, unit.id)):
                    reached.add(to)
                    chain.append(victim)
        return False

    def make_room(self, change: Change, unit: Unit) -> None:
        state = change.state
        if (victim := self._victim(state, state.units[unit.id], unit.id)) is None:
            return
        change.mark("chain", [unit.id])
        debt = Debt("displaced", unit.side, (victim,), (), 1)
        if not self.figures.the(Retreat).options(change.state, victim, debt):
            change.eliminate([unit.id], f"{victim} cannot make room for it ({self.rule})")
            return
        change.mark("displaced", [victim])
        change.announce(self.rule, f"{unit.id} displaces {victim}.")
        rest = [
            old._replace(units=tuple([name for name in old.units if name != victim]))
            if old.kind == "retreat"
            else old
            for old in change.state.owed
        ]
        change.state = change.state.but(owed=tuple(rest))
        change.owe(debt)

    def prevents(self, state: State, unit: Unit, action: str) -> Violation | None:
        if action == "attack" and unit.id in self.silenced and unit.id in state.marked("displaced"):
            return self.broken(
                f"{unit} was displaced in this phase, and cannot attack.", "silenced", unit=unit.id
            )
        return None
