"""The bot's movement phase: set up good attacks, and march the rest towards what matters."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from vkit.core.board import Costs
from vkit.core.events import IllegalMove
from vkit.games.hex_and_counter import aims
from vkit.games.hex_and_counter.bots.values import Stakes, expected, worth
from vkit.games.hex_and_counter.mechanics.arrivals import Arrivals
from vkit.games.hex_and_counter.mechanics.compulsory import Compulsory
from vkit.games.hex_and_counter.mechanics.control import Control
from vkit.games.hex_and_counter.mechanics.exits import exits_for
from vkit.games.hex_and_counter.mechanics.movement import Movement
from vkit.games.hex_and_counter.mechanics.table import Table
from vkit.games.hex_and_counter.rules import engine, standing, ways
from vkit.games.hex_and_counter.rules.figures import POINT, Hex, Unit
from vkit.games.hex_and_counter.rules.odds import Attack
from vkit.games.hex_and_counter.rules.state import Move, State

_FAR = 1000 * POINT
_WORTH_A_UNIT = 0.05  # what one more attacker must add


class _Gathering(NamedTuple):
    gain: float
    targets: frozenset[Hex]
    places: dict[str, Hex]


class Manoeuvres:
    """Plans one phase on a state of its own, on which it plays each line that it chooses."""

    def __init__(self, state: State, stakes: Stakes) -> None:
        self.state = state
        self.figures = state.figures
        self.side = state.side
        self.objectives = aims.objectives(state.figures, state.side)
        self.stakes, self.left = stakes, state.figures.turns - state.turn
        self.needed = aims.must_hold(state, self.side)
        if self.needed and aims.ground_decides(self.figures):  # the rest are of no use to either side
            self.objectives = {at: self.objectives[at] for at in sorted(self.needed)}
        self.phase = state.turn, state.phase
        self.lines: list[Move] = []
        self.busy: set[str] = set()
        self.attacked: set[Hex] = set()
        self._fields: dict[object, Mapping[Hex, int]] = {}
        self.enemies = state.enemies(self.side)
        self.beside: dict[Hex, set[Hex]] = {}
        """For each hex next to enemies, their hexes."""
        for at in self.enemies:
            for near in self.figures.board.neighbours[at]:
                self.beside.setdefault(near, set()).add(at)
        self.bound = self.figures.find(Compulsory) is not None

    def plan(self) -> list[Move]:
        self._arrive()
        self._leave()
        self._hold()
        self._assault()
        if aims.ground_decides(self.figures) and self.enemies.keys().isdisjoint(self.objectives):
            self._guard()
        fronts = self._fronts()
        for unit in sorted(
            self._free(), key=lambda unit: self._field(unit, fronts).get(self.state.units[unit.id], _FAR)
        ):
            self._march(unit, fronts)
        return self.lines

    def _play(self, action: str, unit: Unit, at: Hex) -> bool:
        move = Move(self.side, action, (unit.id,), (at,))
        if (self.state.turn, self.state.phase) != self.phase or engine.check(self.state, move):
            return False
        self.state = engine.apply(self.state, move)[0]
        self.lines.append(move)
        return True

    def _free(self) -> list[Unit]:
        """Units with no task yet."""
        return [unit for unit in self.state.army(self.side) if unit.id not in self.busy]

    def _mobile(self) -> list[Unit]:
        return [
            u
            for u in self._free()
            if self.state.factors(u.id).move and not ways.prevented(self.state, u, "move")
        ]

    def _places(self, unit: Unit) -> list[Hex]:
        """Where a unit could end the phase."""
        reach = self.figures.the(Movement).reach(self.state, unit)
        return [self.state.units[unit.id], *(at for at in reach if ways.has_room(self.state, unit, at))]

    def _field(self, unit: Unit, goals: Sequence[Hex]) -> Mapping[Hex, int]:
        """Roughly what it costs from each hex to the nearest goal. Passing next to an enemy is dear."""
        key = self.figures.likeness[unit.id], tuple(goals)
        if key not in self._fields:
            costs = self.figures.costs(unit)
            wary = Costs(self.figures.board, costs.cost, costs.least)
            for at in self.beside:
                wary[at] = [(near, cost + 4 * POINT) for near, cost in costs[at]]
            wary.update({at: costs[at] for at in self.figures.terrain if at not in self.beside})
            self._fields[key] = self.figures.board.search(goals, wary, closed=self.enemies)
        return self._fields[key]

    def _fronts(self) -> list[Hex]:
        """Enemies on decisive hexes, or else those hexes if only they count, or else all enemies."""
        decisive = [at for at in self.enemies if self.objectives.get(at, 0) >= aims.DECISIVE]
        return sorted(decisive or (self.objectives if aims.ground_decides(self.figures) else self.enemies))

    def _march(self, unit: Unit, goals: Sequence[Hex]) -> None:
        field = self._field(unit, goals)
        self.busy.add(unit.id)

        def rank(at: Hex) -> tuple[bool, int]:
            exposed = not self.beside.get(at, set()) <= self.attacked
            return exposed and (at not in goals or len(goals) > 1), field.get(at, _FAR)

        for at in sorted(self._places(unit), key=rank)[:5]:
            if at == self.state.units[unit.id] or self._play("move", unit, at):
                return

    def _arrive(self) -> None:
        arrivals, fronts = self.figures.find(Arrivals), self._fronts()
        named = aims.must_exit(self.state, self.side)[0]
        for unit in sorted(
            arrivals.due(self.state) if arrivals else (), key=lambda unit: unit.id not in named
        ):
            goals = (unit.id in named and exits_for(self.figures, unit)) or fronts
            field = self._field(unit, goals)
            entries = sorted(unit.entry, key=lambda at: (at in self.beside, field.get(at, _FAR)))
            if any(self._play("enter", unit, at) for at in entries):
                self._march(unit, goals)

    def _turns_to(self, unit: Unit, goals: Sequence[Hex]) -> float:
        way = self._field(unit, goals).get(self.state.units[unit.id], _FAR)
        return way / POINT / self.state.factors(unit.id).move

    def _leave(self) -> None:
        """Send off those whose exit is needed and, when it is time, those that score by it."""
        state, figures = self.state, self.figures
        (named, needed), left = aims.must_exit(state, self.side), figures.turns - state.turn + 1
        exits = {unit: found for unit in self._mobile() if (found := exits_for(figures, unit))}
        scoring = aims.exit_scorers(state, self.side)
        lags = {
            u: self._turns_to(u, exits[u]) for u in exits if needed > 0 or u.id in scoring or u.id in named
        }
        ranked = sorted(lags, key=lambda unit: (lags[unit] > left, worth(state, [unit.id]) + lags[unit]))
        for index, unit in enumerate(ranked):
            if index < needed or unit.id in named or (unit.id in scoring and lags[unit] * 1.25 + 2 >= left):
                reach = figures.the(Movement).reach(self.state, unit) | {self.state.units[unit.id]: 0}
                if not any(self._play("exit", unit, at) for at in exits[unit] if at in reach):
                    self._march(unit, exits[unit])

    def _danger(self, at: Hex) -> int:
        """How near the nearest enemy is that can move."""
        movers = [where for where, stack in self.enemies.items() if self.state.factors(stack[0]).move]
        return min((self.figures.board.distance(at, where) for where in movers), default=_FAR)

    def _send(self, at: Hex, strong: bool) -> Unit | None:
        """The unit to send to a hex: a near one, and of those a strong or a weak one."""
        weight = (
            (-1 if self.left > 2 else -0.01) if strong else 0.1
        )  # what a point of strength counts for, in turns
        ranks = {
            unit: ceil(self._turns_to(unit, [at])) + worth(self.state, [unit.id]) * weight
            for unit in self._mobile()
            if self.state.units[unit.id] not in self.objectives
            and any(self.figures.allows(unit, near, at, "move") for near in self.figures.board.neighbours[at])
        }
        return min(ranks, key=ranks.__getitem__, default=None)

    def _hold(self) -> None:
        """Give a unit to each objective that is free and needs one. One that is only denied is worth no
        fight.
        """
        control, cleared = self.figures.find(Control), self.enemies.keys().isdisjoint(self.objectives)
        for at in sorted(self.objectives, key=lambda at: -self.objectives[at])[: len(self._free()) // 2 + 2]:
            kept = control and at in control.hexes and standing.holder(self.state, at) == self.side
            denied = self.objectives[at] >= aims.DECISIVE and at not in self.needed
            if at in self.enemies or (kept and self._danger(at) > 4):
                continue
            if denied and self.left > 1 and (at in self.beside or not cleared):
                continue
            if self.state.at(at):
                self.busy.add(self.state.at(at)[0])
            elif unit := self._send(at, strong=not denied):
                self._march(unit, [at])

    def _guard(self) -> None:
        """Wait behind the objectives, and screen them only against the enemy's last moves."""
        posts, sign = [], 1 if self.left <= 1 else -1
        for at in self.objectives:
            ring = [near for near in self.figures.board.neighbours[at] if near not in self.objectives]
            ring = [
                near
                for near in ring
                if near not in self.enemies and self.beside.get(near, set()) <= self.attacked
            ]
            ring.sort(key=lambda near: sign * self._danger(near))
            posts += [(rank + self._danger(at), near) for rank, near in enumerate(ring)]
        for at in dict.fromkeys(near for _, near in sorted(posts)):
            if unit := self._send(at, strong=True):
                self._march(unit, [at])

    def _assault(self) -> None:
        """Take the best attack that can be set up, again and again."""
        able = [unit for unit in self.state.army(self.side) if self.state.factors(unit.id).attack]
        able.sort(key=lambda unit: -self.state.factors(unit.id).attack)
        reach = {
            unit: self._places(unit) if unit.id not in self.busy else [self.state.units[unit.id]]
            for unit in able
        }
        self.comers: dict[Hex, list[Unit]] = {}
        for unit, places in reach.items():
            for at in places:
                self.comers.setdefault(at, []).append(unit)
        self.committed: set[str] = set()
        groups = {frozenset(self.beside[at]) for at in self.comers if at in self.beside and self.bound}
        singles = {frozenset([target]) for at in self.comers for target in self.beside.get(at, ())}
        options = [self._gather(targets) for targets in sorted(groups | singles, key=sorted)]
        while options := sorted(
            (option for option in options if option.gain > 0.2), key=lambda option: option.gain
        ):
            best = self._gather(options.pop().targets)
            if best.gain <= 0.2 or (options and best.gain < options[-1].gain - 0.01):
                options.append(best)
                continue
            for name, at in best.places.items():
                if at == self.state.units[name] or self._play("move", self.figures.units[name], at):
                    self.committed.add(name)
            self.busy |= self.committed
            self.attacked |= best.targets
            near = {other for at in best.targets for other in self.figures.board.within(at, 2)}
            options += [self._gather(targets) for targets in sorted(singles, key=sorted) if targets <= near]

    def _gather(self, targets: frozenset[Hex]) -> _Gathering:
        """The attack on these hexes that adding one strong unit after another gives."""
        state, places = self.state, dict[str, Hex]()
        if targets & self.attacked:
            return _Gathering(0, targets, places)
        slots = [at for at in self.figures.board.neighbours[min(targets)] if targets <= self.beside[at]]
        for at in slots:  # those that are there already, and cannot get away
            for unit in self.comers.get(at, ()):
                if (
                    unit.id not in self.committed
                    and state.units[unit.id] == at
                    and ways.prevented(state, unit, "move")
                ):
                    places[unit.id] = at
        base = self._gain(state, targets, places) if places and self.bound else 0
        slots = [at for at in slots if not self.bound or self.beside[at] <= targets | self.attacked]
        best = _Gathering(self._gain(state, targets, places) - base if places else 0, targets, dict(places))
        while tries := [(comer, at) for at in slots if (comer := self._comer(state, at, targets, places))]:
            gains = {
                (u, at): self._gain(state.put(u.id, at), targets, {**places, u.id: at}) for u, at in tries
            }
            unit, at = max(tries, key=lambda one: (gains[one], state.factors(one[0].id).attack))
            state, places[unit.id] = state.put(unit.id, at), at
            if (gain := gains[unit, at] - base - _WORTH_A_UNIT * len(places)) > best.gain:
                best = _Gathering(gain, targets, dict(places))
        return best

    def _comer(
        self, state: State, at: Hex, targets: frozenset[Hex], places: Mapping[str, Hex]
    ) -> Unit | None:
        for unit in self.comers.get(at, ()):
            if (
                unit.id not in places
                and unit.id not in self.committed
                and (state.units[unit.id] == at or ways.has_room(state, unit, at))
                and all(self.figures.allows(unit, at, target, "attack") for target in targets)
            ):
                return unit
        return None

    def _gain(self, state: State, targets: frozenset[Hex], places: Mapping[str, Hex]) -> float:
        defenders = tuple([name for at in sorted(targets) for name in self.enemies[at]])
        try:
            odds = self.figures.the(Table).odds(state, Attack(self.side, tuple(places), (), defenders))
        except IllegalMove:
            return -1
        return expected(state, odds, self.stakes)
