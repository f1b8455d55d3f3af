"""What each action is worth to the bot, in points of a unit's strength."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, lru_cache
from itertools import islice
from math import comb

from vkit.games.war_of_kingdoms.bots import city
from vkit.games.war_of_kingdoms.bots.distances import distances
from vkit.games.war_of_kingdoms.rules import combat
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, D10, ENEMY, Figures, Ratings, Special
from vkit.games.war_of_kingdoms.rules.state import Piece, State

# What a point of strength is worth, and what destroying the piece adds.
_UNIT = (1.0, 2.5)
_SIEGE_UNIT = (1.5, 5.0)
_CAPITAL = (3.0, 100.0)
_LOCATION = 3.0  # for the whole of it
_IN_THE_WAY = 1.5  # for the whole of a fortification near the enemy Capital
_OWN_LOSS = 0.7  # own losses count for less than the enemy's, or nobody would strike first
_FOLLOW_UP = 0.7  # the chance that another unit lights the hay, or shoots from the tower, that one builds


_flames = lru_cache(maxsize=8192)(combat.flames)


@cache
def _expected(dice: int, threshold: int, most: int, burn: int, strength: int) -> tuple[float, float]:
    """The average loss from a roll whose hits take at most so much, and the chance that it destroys."""
    p = threshold / len(D10)
    rolls = [
        (comb(dice, hits) * p**hits * (1 - p) ** (dice - hits), min(min(hits, most) + burn, strength))
        for hits in range(1, dice + 1)
    ]
    return sum(chance * loss for chance, loss in rolls), sum(
        chance for chance, loss in rolls if loss == strength
    )


@lru_cache(maxsize=4096)
def _affordable(figures: Figures, kind: str, own: Ratings, gold: int) -> tuple[list[Special], dict[str, int]]:
    """The special attacks that a unit can pay for, and the structures, with their prices."""
    specials = [
        one for one in figures.specials.values() if one.type == kind and one.cost <= min(own.atk, gold)
    ]
    return specials, {name: price for name in figures.prices if (price := figures.price(name, own)) <= gold}


class Tactician:
    """Finds one unit's best hex and action. `reach` says what it is worth to end the turn in each hex."""

    def __init__(
        self,
        state: State,
        origin: Hex,
        reach: Mapping[Hex, float],
        homes: dict[str, Hex | None],
        floor: float,
    ) -> None:
        self.state, self.origin, self.reach, self.floor = state, origin, reach, floor
        self.at = max(reach, key=reach.__getitem__)
        self.order: m.Order | None = None
        self.best = self.idle = reach[self.at]
        self.figures, self.board = state.figures, state.figures.map
        self.unit = state.pieces[origin]
        self.ratings = combat.ratings(self.unit)
        self.kind = self.figures.types[self.unit.kind]
        self.side = state.active
        self.home, self.goal = homes[self.side], homes[ENEMY[self.side]]
        self.gold = state.gold[self.side]
        self.specials, self.prices = _affordable(self.figures, self.unit.kind, self.ratings, self.gold)
        self._burns: dict[Hex, float] = {}
        self.coin = 0.05 + 1.6 / (4 + self.gold)

    def offer(self, worth: float, at: Hex, kind: Callable[..., m.Order], *details: object) -> None:
        """Keep an action from a hex, if it is worth more than the floor and is the best so far."""
        if worth + self.reach[at] > self.best and worth > self.floor:
            self.best, self.at, self.order = worth + self.reach[at], at, kind(self.side, at, *details)

    def _offer_each(
        self, worth: float, stands: Iterable[Hex], kind: Callable[..., m.Order], *details: object
    ) -> None:
        if worth + self.idle > self.best:
            for at in stands:
                self.offer(worth, at, kind, *details)

    def consider_all(self) -> None:
        pieces, away, side = self.state.pieces, distances(self.board, self.origin), self.side
        within, horizon = self.kind.move + self.kind.range, self.kind.move + max(self.kind.range, 3)
        near = [at for at, piece in pieces.items() if piece.side != side and away[at] <= horizon]
        enemies = [at for at in near if pieces[at].ratings]
        for at in near:
            kind = pieces[at].kind
            if away[at] <= within and (kind != CAPITAL or self.kind.siege):
                self._attacks(at)
            if kind in self.figures.hay:
                self._ignitions(at, kind)
            elif kind == "tower":
                self._shots(at, enemies)
        if self.gold >= self.figures.confuse_cost:
            for at in enemies:
                if away[at] <= self.kind.move + 1:
                    self._confusions(at)
        if self.prices:
            self._locations()
            if enemies and self.ratings.int > self.ratings.atk:
                self._fortifications(enemies)

    def _stands(self, target: Hex, distance: int) -> list[Hex]:
        around = self.board.neighbours[target] if distance == 1 else self.board.within(target, distance)
        reach = self.reach
        return [at for at in around if at in reach]

    def _stakes(self, at: Hex) -> tuple[float, float]:
        """What a point of a piece's strength is worth, and what destroying it adds, whoever's it is."""
        piece = self.state.pieces[at]
        if piece.ratings:
            return _SIEGE_UNIT if self.figures.types[piece.kind].siege else _UNIT
        if piece.kind == CAPITAL:
            return _CAPITAL
        blocks = self.goal and self.board.distance(at, self.goal) <= 2
        whole = _LOCATION if piece.side else _IN_THE_WAY if blocks else 0
        return 0.7 * whole / self.figures.full_strength(piece.kind), 0.3 * whole

    def _worth(self, at: Hex, loss: int) -> float:
        each, all_of_it = self._stakes(at)
        return each * loss + (all_of_it if loss >= self.state.pieces[at].strength else 0)

    def _blow(self, at: Hex, dice: int, threshold: int, burn: int = 0) -> float:
        """The expected worth of a roll at a piece, which loses `burn` more if it is hit at all."""
        piece, (each, all_of_it) = self.state.pieces[at], self._stakes(at)
        most = combat.loss(self.figures, piece, dice)
        loss, destroyed = _expected(dice, threshold, most, burn, piece.strength)
        return each * loss + all_of_it * destroyed

    def _attacks(self, target: Hex) -> None:
        state, figures, unit, reach = self.state, self.figures, self.unit, self.reach
        other, stands = state.pieces[target], self._stands(target, self.kind.range)
        if not stands:
            return
        plain = self._blow(target, unit.strength, combat.attack_threshold(state, unit, target)[0])
        attacks: list[tuple[float, Hex, str | None]] = [(plain, at, None) for at in stands]
        for special in self.specials:
            blow = plain
            if special.bonus or special.fire:
                need, _ = combat.attack_threshold(state, unit, target, special)
                burn = combat.fire_loss(figures, other) if special.fire else 0
                blow = self._blow(target, unit.strength, need, burn)
            gain = blow - special.cost * self.coin
            if gain > plain or special.area or self._may_shift(target, other, special):
                for at in stands:
                    if (worth := gain + self._extras(at, target, other, special)) > plain:
                        attacks.append((worth, at, special.name))
        answer = None
        for worth, at, name in attacks:
            if worth + reach[at] > self.best:
                if combat.strikes_back(figures, other, self.board.distance(at, target)):
                    if answer is None:
                        back, _ = combat.strike_back_threshold(figures, other, unit)
                        answer = _OWN_LOSS * self._blow(self.origin, other.strength, back)
                    worth -= answer
                self.offer(worth, at, m.Attack, target, name)

    def _may_shift(self, target: Hex, other: Piece, special: Special) -> bool:
        """Whether a push or pull can gain anything: by fire, by leaving forest, or by clearing our gates."""
        if not ((special.push or special.pull) and other.ratings):
            return False
        return bool(self.state.fires) or target in self.state.forest or self._at_gates(target)

    def _at_gates(self, at: Hex) -> bool:
        return self.home is not None and self.board.distance(at, self.home) <= 2

    def _extras(self, at: Hex, target: Hex, other: Piece, special: Special) -> float:
        """What a special attack's area and effects add."""
        state, unit = self.state, self.unit
        if (
            at not in self.board.neighbours[target]
            and special.needs_line
            and not self.board.in_line(at, target)
        ):
            return -1000
        worth = 0.0
        for struck in combat.area(state, self.side, at, target, special):
            need, _ = combat.attack_threshold(state, unit, struck, special)
            worth += self._blow(struck, unit.strength, need)
        if (special.push or special.pull) and other.ratings:
            path = islice(self.board.beyond(at, target), special.push) if special.push else (at,)
            for to in path:
                if to in state.pieces and to != self.origin:
                    break
                worth += 0.8 * combat.fire_loss(self.figures, other) * (to in state.fires)
                worth += 0.7 * (target in state.forest and to not in state.forest)
                worth += 0.5 * self._at_gates(target)
        return worth

    def _confusions(self, target: Hex) -> None:
        other = self.state.pieces[target]
        if not other.confused and (stands := self._stands(target, 1)):
            chance = combat.confuse_threshold(self.figures, self.unit, other)[0] / len(D10)
            worth = (
                0.45 * chance * self._worth(target, other.strength - 1)
                - self.figures.confuse_cost * self.coin
            )
            self._offer_each(worth, stands, m.Confuse, target)

    def _blaze(self, kind: str, stand: Hex, hay: Hex) -> float:
        """What it is worth that hay is lit from a hex, with this unit in that hex."""
        pieces, worth = self.state.pieces, 0.0
        for at in _flames(self.figures, kind, stand, hay):
            if at == stand:
                worth += self._burn(self.origin)
            elif at in pieces and at != hay and at != self.origin:
                worth += self._burn(at)
        return worth

    def _burn(self, at: Hex) -> float:
        if at not in self._burns:
            piece = self.state.pieces[at]
            loss = self._worth(at, combat.fire_loss(self.figures, piece))
            self._burns[at] = -loss if piece.side == self.side else loss
        return self._burns[at]

    def _ignitions(self, hay: Hex, kind: str) -> None:
        chance = combat.ignite_threshold(self.figures, self.unit)[0] / len(D10)
        for at in self._stands(hay, self.figures.hay[kind].range):
            self.offer(chance * self._blaze(kind, at, hay), at, m.Ignite, hay)

    def _shot(self, target: Hex) -> float:
        need = combat.shoot_threshold(self.state, self.unit, target)
        return self._blow(target, self.figures.tower.dice, need[0])

    def _shots(self, tower: Hex, enemies: list[Hex]) -> None:
        for target in enemies:
            if self.board.distance(tower, target) <= self.figures.tower.range:
                self._offer_each(self._shot(target), self._stands(tower, 1), m.Shoot, target, tower)

    def _builds(self, kind: str, site: Hex, worth: float, stands: Collection[Hex]) -> None:
        if kind in self.prices and (worth := worth - self.prices[kind] * self.coin) > 0:
            self._offer_each(worth, stands, m.Build, site, kind)

    def _locations(self) -> None:
        limit = self.figures.location_distance.max + self.kind.move + 1
        if self.home and self.board.distance(self.origin, self.home) <= limit:
            kind = city.wanted(self.state, self.side)
            for site in city.sites(self.state, self.side) if kind in self.prices else ():
                self._builds(kind or "", site, _LOCATION, self._stands(site, 1))

    def _fortifications(self, enemies: list[Hex]) -> None:
        """Hay and towers for a unit that is yet to play to use, and walls at the Capital's door."""
        state, board, from_unit = self.state, self.board, distances(self.board, self.origin)
        partners = [
            at
            for at, unit in state.units(self.side).items()
            if at != self.origin and at not in state.moved and at not in state.acted and not unit.confused
        ]
        limit = self.kind.move + 1
        beside = {site: None for at in enemies if from_unit[at] <= limit + 1 for site in board.neighbours[at]}
        besieged = any(self.figures.types[state.pieces[at].kind].siege for at in enemies)
        if not partners and not besieged:
            return
        for site in beside | dict.fromkeys(board.neighbours[self.home] if self.home and besieged else ()):
            if from_unit[site] > limit or site in state.pieces or site in state.fires:
                continue
            if not (stands := self._stands(site, 1)):
                continue
            if besieged and self.home in board.neighbours[site]:
                self._builds("wall", site, _IN_THE_WAY, stands)
            away = distances(board, site)
            helpers = len([at for at in partners if away[at] <= 4])
            if not helpers or site not in beside:
                continue
            if "haystack" in self.prices:
                self._builds("haystack", site, _FOLLOW_UP * self._blaze("haystack", stands[0], site), stands)
            if len(stands) > 1 and "hayball" in self.prices:
                worth, lit_from = max([(self._blaze("hayball", at, site), at) for at in stands])
                others = [at for at in stands if at != lit_from]
                self._builds("hayball", site, 0.7 * _FOLLOW_UP * worth, others)
            if "tower" in self.prices and helpers > 1:
                target = next(at for at in enemies if at in board.neighbours[site])
                self._builds("tower", site, _FOLLOW_UP * self._shot(target), stands)
