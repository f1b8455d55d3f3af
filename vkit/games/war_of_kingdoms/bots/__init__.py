"""A competent player. It looks one unit ahead: each in turn takes the hex and action that are worth most."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from math import inf
from random import Random

from vkit.core.game import AnyGame
from vkit.games.war_of_kingdoms.bots import city, masks
from vkit.games.war_of_kingdoms.bots.distances import distances
from vkit.games.war_of_kingdoms.bots.tactics import Tactician
from vkit.games.war_of_kingdoms.rules import combat
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.board import Hex, Map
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
        self.threats: dict[Hex, float] = {}
        self.road: dict[Hex, int] = defaultdict(int)  # the cost from each hex to beside the enemy Capital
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
        self.threats = _threats(state)
        strength = sum([piece.strength for piece in state.pieces.values()])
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
        board = masks.masks_of(figures.map)
        blocked = board.mask(obstacles)
        ground = [*masks.ground(state, blocked), (5 * figures.plain_cost, blocked)]
        levels: dict[int, int] = defaultdict(int)
        for cost, ring in board.rings(goal, ground):
            for toll, hexes in ground:
                if hexes & ring:
                    levels[cost - toll] |= hexes & ring  # the road leaves a hex that the search entered
        for cost, hexes in levels.items():
            self.road |= dict.fromkeys(board.unmask(hexes), cost)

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
        board, kind = figures.map, figures.types[unit.kind]
        siege = kind.siege
        caution = (
            _SIEGE_CAUTION if siege else _CAUTION * (2 if 3 * unit.strength <= figures.unit_strength else 1)
        )
        caution *= max(0, 1 - self.quiet / _PATIENCE)
        home, goal = self.homes[side], self.homes[ENEMY[side]]
        quarry = None if siege and goal else self._quarry(state, origin) or home  # at last, out of the way
        goals = () if origin in state.moved else masks.goals(state, origin, kind.move, side)
        way = distances(board, quarry) if quarry else self.road
        threats, random = self.threats, rng.random
        places = {
            at: 0.05 * random() - _ADVANCE * way[at] - caution * threats.get(at, 0.0)
            for at in (origin, *goals)
        }
        doors = {
            *(board.neighbours[home] if home and (state.reserve[side] or state.undrawn[side]) else ()),
            *(board.neighbours[goal] if goal and not siege else ()),
        }
        for at in doors:
            if at in places:
                places[at] -= 0.8
        return places

    def _quarry(self, state: State, origin: Hex) -> Hex | None:
        """The enemy to go for: a near one, a unit before a Location, and above all one at our gates."""
        board, enemy = state.figures.map, ENEMY[state.active]
        from_unit, from_home = distances(board, origin), distances(board, self.homes[state.active] or origin)
        best, least, capital = None, inf, self.homes[enemy]
        for at, piece in state.pieces.items():
            if piece.side == enemy and from_unit[at] < least and at != capital:
                cost = from_unit[at] + 0.7 * from_home[at] + (0 if piece.ratings else 4)
                if cost < least:
                    best, least = at, cost
        return best


def _threats(state: State) -> dict[Hex, float]:
    """How many enemies could strike each hex in their next turn, up to three. They count less in forest."""
    figures, once, twice, thrice = state.figures, 0, 0, 0
    for at, unit in state.units(ENEMY[state.active]).items():
        if not unit.confused:
            kind = figures.types[unit.kind]
            disc = _disc(figures.map, at, kind.move + kind.range)
            once, twice, thrice = once | disc, twice | once & disc, thrice | twice & disc
    threats: dict[Hex, float] = {}
    for many, hexes in enumerate((once ^ twice, twice ^ thrice, thrice), 1):
        threats |= dict.fromkeys(masks.masks_of(figures.map).unmask(hexes), float(many))
    return threats | {at: 0.6 * threats[at] for at in state.forest if at in threats}


@lru_cache(maxsize=1024)
def _disc(board: Map, centre: Hex, reach: int) -> int:
    return masks.masks_of(board).mask(board.within(centre, reach))
