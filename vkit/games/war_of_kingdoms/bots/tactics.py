"""What each action is worth to the bot, in points of a unit's strength."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cache
from itertools import islice
from math import comb

from vkit.games.war_of_kingdoms.bots import city
from vkit.games.war_of_kingdoms.rules import combat
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, D10, ENEMY, Special
from vkit.games.war_of_kingdoms.rules.state import Piece, State

Offer = tuple[float, m.Order]

# What a point of strength is worth, and what destroying the piece adds.
_UNIT = (1.0, 2.5)
_SIEGE_UNIT = (1.5, 5.0)
_CAPITAL = (3.0, 100.0)
_LOCATION = 3.0  # for the whole of it
_IN_THE_WAY = 1.5  # for the whole of a fortification near the enemy Capital
_OWN_LOSS = 0.7  # own losses count for less than the enemy's, or nobody would strike first
_FOLLOW_UP = 0.7  # the chance that another unit lights the hay, or shoots from the tower, that one builds


@cache
def _hit_chances(dice: int, threshold: int) -> tuple[float, ...]:
    p = threshold / len(D10)
    return tuple(comb(dice, hits) * p**hits * (1 - p) ** (dice - hits) for hits in range(dice + 1))


class Tactician:
    """Finds the actions that one unit could take from the hexes in its reach."""

    def __init__(
        self, state: State, origin: Hex, reach: Collection[Hex], homes: dict[str, Hex | None]
    ) -> None:
        self.state, self.origin, self.reach = state, origin, reach
        self.figures, self.board = state.figures, state.figures.map
        self.unit = state.pieces[origin]
        self.ratings = combat.ratings(self.unit)
        self.kind = self.figures.types[self.unit.kind]
        self.side = state.active
        self.home, self.goal = homes[self.side], homes[ENEMY[self.side]]
        self.gold = state.gold[self.side]
        self.coin = 0.05 + 1.6 / (4 + self.gold)

    def offers(self) -> Iterator[Offer]:
        """Actions with their worth. Each order's origin is the hex to act from."""
        state, distance = self.state, self.board.distance
        horizon = self.kind.move + max(self.kind.range, 3)
        near = [
            at
            for at, p in state.pieces.items()
            if p.side != self.side and distance(at, self.origin) <= horizon
        ]
        enemies = [at for at in near if state.pieces[at].ratings]
        for at in near:
            kind = state.pieces[at].kind
            if kind != CAPITAL or self.kind.siege:
                yield from self._attacks(at)
            if kind in self.figures.hay:
                yield from self._ignitions(at, kind)
            elif kind == "tower":
                yield from self._shots(at, enemies)
        if self.gold >= self.figures.confuse_cost:
            for at in enemies:
                yield from self._confusions(at)
        if self.gold >= self.figures.min_price:
            yield from self._locations()
            if enemies and self.ratings.int > self.ratings.atk:
                yield from self._fortifications(enemies)

    def _stands(self, target: Hex, distance: int) -> list[Hex]:
        return [at for at in self.board.within(target, distance) if at in self.reach]

    def _worth(self, at: Hex, loss: int) -> float:
        """What a piece's loss of strength is worth, whoever's it is."""
        piece = self.state.pieces[at]
        if piece.ratings:
            each, all_of_it = _SIEGE_UNIT if self.figures.types[piece.kind].siege else _UNIT
        elif piece.kind == CAPITAL:
            each, all_of_it = _CAPITAL
        else:
            blocks = self.goal and self.board.distance(at, self.goal) <= 2
            whole = _LOCATION if piece.side else _IN_THE_WAY if blocks else 0
            each, all_of_it = 0.7 * whole / self.figures.full_strength(piece.kind), 0.3 * whole
        return each * loss + (all_of_it if loss >= piece.strength else 0)

    def _blow(self, at: Hex, dice: int, threshold: int, burn: int = 0) -> float:
        """The expected worth of a roll at a piece, which loses `burn` more if it is hit at all."""
        piece, figures = self.state.pieces[at], self.figures
        return sum(
            chance * self._worth(at, min(combat.loss(figures, piece, hits) + burn, piece.strength))
            for hits, chance in enumerate(_hit_chances(dice, threshold))
            if hits
        )

    def _attacks(self, target: Hex) -> Iterator[Offer]:
        state, figures, unit = self.state, self.figures, self.unit
        other, stands = state.pieces[target], self._stands(target, self.kind.range)
        if not stands:
            return
        answer = 0.0
        if other.ratings:
            back = combat.strike_back_threshold(figures, other, unit).value
            answer = _OWN_LOSS * self._blow(self.origin, other.strength, back)
        risks = [
            answer * combat.strikes_back(figures, other, self.board.distance(at, target)) for at in stands
        ]
        plain = self._blow(target, unit.strength, combat.attack_threshold(state, unit, target).value)
        for at, risk in zip(stands, risks, strict=True):
            yield plain - risk, m.Attack(self.side, at, target)
        for special in figures.specials.values():
            if special.type == unit.kind and special.cost <= min(self.ratings.atk, self.gold):
                need = combat.attack_threshold(state, unit, target, special).value
                burn = combat.fire_loss(figures, other) if special.fire else 0
                gain = self._blow(target, unit.strength, need, burn) - special.cost * self.coin
                for at, risk in zip(stands, risks, strict=True):
                    worth = gain + self._extras(at, target, other, special)
                    if worth > plain:
                        yield worth - risk, m.Attack(self.side, at, target, special.name)

    def _extras(self, at: Hex, target: Hex, other: Piece, special: Special) -> float:
        """What a special attack's area and effects add."""
        state, unit = self.state, self.unit
        if special.needs_line and not self.board.in_line(at, target):
            return -1000
        worth = sum(
            self._blow(struck, unit.strength, combat.attack_threshold(state, unit, struck, special).value)
            for struck in combat.area(state, self.side, at, target, special)
        )
        if other.ratings and (special.push or special.pull):
            path = islice(self.board.beyond(at, target), special.push) if special.push else (at,)
            for to in path:
                if to in state.pieces and to != self.origin:
                    break
                worth += 0.8 * combat.fire_loss(self.figures, other) * (to in state.fires)
                worth += 0.7 * (target in state.forest and to not in state.forest)
                worth += 0.5 * (self.home is not None and self.board.distance(target, self.home) <= 2)
        return worth

    def _confusions(self, target: Hex) -> Iterator[Offer]:
        other = self.state.pieces[target]
        if not other.confused:
            chance = combat.confuse_threshold(self.figures, self.unit, other).value / len(D10)
            worth = (
                0.45 * chance * self._worth(target, other.strength - 1)
                - self.figures.confuse_cost * self.coin
            )
            yield from ((worth, m.Confuse(self.side, at, target)) for at in self._stands(target, 1))

    def _blaze(self, kind: str, stand: Hex, hay: Hex) -> float:
        """What it is worth that hay is lit from a hex, with this unit in that hex."""
        pieces, worth = self.state.pieces, 0.0
        for at in combat.flames(self.figures, kind, stand, hay):
            if at == stand or (at in pieces and at not in (hay, self.origin)):
                burnt = self.origin if at == stand else at
                loss = self._worth(burnt, combat.fire_loss(self.figures, pieces[burnt]))
                worth += -loss if pieces[burnt].side == self.side else loss
        return worth

    def _ignitions(self, hay: Hex, kind: str) -> Iterator[Offer]:
        chance = combat.ignite_threshold(self.figures, self.unit).value / len(D10)
        for at in self._stands(hay, self.figures.hay[kind].range):
            yield chance * self._blaze(kind, at, hay), m.Ignite(self.side, at, hay)

    def _shot(self, target: Hex) -> float:
        need = combat.shoot_threshold(self.state, self.unit, target)
        return self._blow(target, self.figures.tower.dice, need.value)

    def _shots(self, tower: Hex, enemies: list[Hex]) -> Iterator[Offer]:
        for target in enemies:
            if self.board.distance(tower, target) <= self.figures.tower.range:
                worth = self._shot(target)
                yield from ((worth, m.Shoot(self.side, at, target, tower)) for at in self._stands(tower, 1))

    def _builds(self, kind: str, site: Hex, worth: float, stands: Collection[Hex]) -> Iterator[Offer]:
        if kind in self.figures.prices and (price := self.figures.price(kind, self.ratings)) <= self.gold:
            worth -= price * self.coin
            yield from ((worth, m.Build(self.side, at, site, kind)) for at in stands if worth > 0)

    def _locations(self) -> Iterator[Offer]:
        limit = self.figures.location_distance.max + self.kind.move + 1
        if self.home and self.board.distance(self.origin, self.home) <= limit:
            kind = city.wanted(self.state, self.side)
            for site in city.sites(self.state, self.side) if kind else ():
                yield from self._builds(kind or "", site, _LOCATION, self._stands(site, 1))

    def _fortifications(self, enemies: list[Hex]) -> Iterator[Offer]:
        """Hay and towers for a unit that is yet to play to use, and walls at the Capital's door."""
        state, board = self.state, self.board
        partners = [
            at
            for at, unit in state.units(self.side).items()
            if at != self.origin and at not in state.moved and at not in state.acted and not unit.confused
        ]
        beside = dict.fromkeys(site for at in enemies for site in board.neighbours[at])
        besieged = any(self.figures.types[state.pieces[at].kind].siege for at in enemies)
        for site in beside | dict.fromkeys(board.neighbours[self.home] if self.home and besieged else ()):
            if site in state.pieces or site in state.fires or not (stands := self._stands(site, 1)):
                continue
            if besieged and self.home in board.neighbours[site]:
                yield from self._builds("wall", site, _IN_THE_WAY, stands)
            helpers = sum(board.distance(at, site) <= 4 for at in partners)
            if not helpers or site not in beside:
                continue
            yield from self._builds(
                "haystack", site, _FOLLOW_UP * self._blaze("haystack", stands[0], site), stands
            )
            if len(stands) > 1:
                worth, lit_from = max((self._blaze("hayball", at, site), at) for at in stands)
                others = [at for at in stands if at != lit_from]
                yield from self._builds("hayball", site, 0.7 * _FOLLOW_UP * worth, others)
            if "tower" in self.figures.prices and helpers > 1:
                target = next(at for at in enemies if at in board.neighbours[site])
                yield from self._builds("tower", site, _FOLLOW_UP * self._shot(target), stands)
