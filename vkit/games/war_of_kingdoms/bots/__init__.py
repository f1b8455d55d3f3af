"""A competent player. It looks one unit ahead: each in turn takes the hex and action that are worth most."""

from __future__ import annotations

from collections import Counter
from random import Random

from vkit.core.game import AnyGame
from vkit.games.war_of_kingdoms.bots import city
from vkit.games.war_of_kingdoms.bots.distances import distances
from vkit.games.war_of_kingdoms.bots.tactics import Tactician
from vkit.games.war_of_kingdoms.rules import combat, legal, movement
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.checks import check
from vkit.games.war_of_kingdoms.rules.figures import ENEMY, SIDES
from vkit.games.war_of_kingdoms.rules.state import State

_ADVANCE = 0.2  # the worth of coming a movement point nearer to the objective
_CAUTION = 0.35  # the cost of each enemy that could strike a hex in its next turn
_SIEGE_CAUTION = 3.0
_PATIENCE = 6  # own turns without bloodshed, after which no caution is left
_REST = 0.6  # the worth of a point of strength regained


class General:
    """Builds a city, keeps its siege units safe until the road is clear, and takes the Capital."""

    def __init__(self) -> None:
        self.turn = -1
        self.waiting: list[Hex] = []  # the units that are yet to play, the next one last
        self.planned: m.Order | None = None  # what the unit that has just moved will do
        self.homes: dict[str, Hex | None] = {}
        self.threats: Counter[Hex] = Counter()
        self.road: dict[Hex, int] = {}  # the cost from each hex to the enemy Capital
        self.obstacles: frozenset[Hex] = frozenset()
        self.strength = self.quiet = 0

    def choose(self, game: AnyGame, view: State, player: str, rng: Random) -> m.Move:
        if view.phase in ("capital", "city"):
            return city.place(view, player, rng)
        if view.phase in ("muster", "draw"):
            return m.Draw(player)
        if view.phase != "units" and (deployment := city.deploy(view, player)):
            return deployment
        if view.phase == "army":
            return m.End(player)
        if view.turn != self.turn or view.phase == "deploy":
            self._survey(view)
        order, self.planned = self.planned, None
        if order and not check(view, order):
            return order
        while self.waiting:
            if order := self._command(view, self.waiting.pop(), rng):
                return order
        self.turn = -1
        return m.End(player)

    def _survey(self, state: State) -> None:
        """Look the board over, once a turn."""
        figures, side = state.figures, state.active
        self.turn, self.planned = state.turn, None
        self.homes = {each: state.capital(each) for each in SIDES}
        self.threats = Counter()
        for at, unit in state.units(ENEMY[side]).items():
            if not unit.confused:
                kind = figures.types[unit.kind]
                self.threats.update(figures.map.within(at, kind.move + kind.range))
        strength = sum(piece.strength for piece in state.pieces.values())
        self.strength, self.quiet = strength, self.quiet + 1 if strength >= self.strength else 0
        self._find_road(state)

        def precedence(at: Hex) -> tuple[bool, bool, bool, float]:
            """Engineers and archers prepare the way, the front ranks follow, and siege units are last."""
            unit = state.pieces[at]
            kind, own = figures.types[unit.kind], combat.ratings(unit)
            return kind.siege, own.int <= own.atk, kind.range == 1, self.road.get(at, 0)

        self.waiting = sorted(figures.map.sorted(state.units(side)), key=precedence, reverse=True)

    def _find_road(self, state: State) -> None:
        """Structures that are not ours must be broken or passed, so the road through one is dear."""
        figures, side, goal = state.figures, state.active, self.homes[ENEMY[state.active]]
        obstacles = frozenset(at for at, p in state.pieces.items() if p.side != side and not p.ratings)
        if not goal or (self.road and obstacles == self.obstacles):
            return
        self.obstacles = obstacles
        tolls = {**movement.entry_costs(state), **dict.fromkeys(obstacles, 5 * figures.plain_cost)}
        outward = figures.map.spread(goal, tolls)
        self.road = {at: cost - tolls[at] + tolls[goal] for at, cost in outward.items()}

    def _command(self, state: State, origin: Hex, rng: Random) -> m.Order | None:
        """A unit's first order, if it has any."""
        side, unit = state.active, state.pieces.get(origin)
        if not unit or unit.side != side or not unit.ratings or unit.confused or origin in state.acted:
            return None
        places = self._places(state, origin, rng)
        tactician = Tactician(state, origin, places, self.homes, -self.quiet)
        if gain := min(unit.ratings.cha, state.figures.unit_strength - unit.strength):
            tactician.offer(_REST * gain, tactician.at, m.Replenish)
        tactician.consider_all()
        if tactician.at == origin:
            return None if tactician.order and check(state, tactician.order) else tactician.order
        self.planned = tactician.order
        return m.March(side, origin, tactician.at)

    def _places(self, state: State, origin: Hex, rng: Random) -> dict[Hex, float]:
        """What it is worth to end the turn in each hex that the unit can reach."""
        figures, side, unit = state.figures, state.active, state.pieces[origin]
        board, siege = figures.map, figures.types[unit.kind].siege
        caution = (
            _SIEGE_CAUTION if siege else _CAUTION * (2 if 3 * unit.strength <= figures.unit_strength else 1)
        )
        caution *= max(0, 1 - self.quiet / _PATIENCE)
        home, goal = self.homes[side], self.homes[ENEMY[side]]
        quarry = None if siege and goal else self._quarry(state, origin) or home  # at last, out of the way
        doors = {
            *(board.neighbours[home] if home and (state.reserve[side] or state.undrawn[side]) else ()),
            *(board.neighbours[goal] if goal and not siege else ()),
        }
        way = distances(board, quarry) if quarry else self.road
        threats, forest, random, places = self.threats, state.forest, rng.random, {}
        for at in (origin, *legal.destinations(state, origin)):
            worth = 0.05 * random() - _ADVANCE * (way[at] if quarry else way.get(at, 0))
            if at in threats:
                worth -= caution * (many if (many := threats[at]) < 3 else 3) * (0.6 if at in forest else 1)
            places[at] = worth - 0.8 if at in doors else worth
        return places

    def _quarry(self, state: State, origin: Hex) -> Hex | None:
        """The enemy to go for: a near one, a unit before a Location, and above all one at our gates."""
        board, enemy = state.figures.map, ENEMY[state.active]
        from_unit, from_home = distances(board, origin), distances(board, self.homes[state.active] or origin)
        costs = {
            at: from_unit[at] + 0.7 * from_home[at] + (0 if piece.ratings else 4)
            for at, piece in state.pieces.items()
            if piece.side == enemy and at != self.homes[enemy]
        }
        return min(costs, key=costs.__getitem__, default=None)
