"""W5 and the other rolls: who rolls what against whom, and what the hits do."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.events import Modifiers
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, Figures, Ratings, Special
from vkit.games.war_of_kingdoms.rules.state import Piece, State

Threshold = tuple[int, Modifiers]
"""The highest die that hits, and the terms of which it is the sum."""


def ratings(unit: Piece) -> Ratings:
    """The ratings of a piece that is known to be a unit."""
    assert unit.ratings is not None
    return unit.ratings


def _threshold(figures: Figures, modifiers: Modifiers) -> Threshold:
    """W5.4: every threshold is kept within bounds."""
    total = 0
    for _, number in modifiers:
        total += number
    least, most = figures.threshold
    return least if total < least else most if total > most else total, modifiers


def _type_modifier(figures: Figures, unit: Piece, other: Piece) -> Modifiers:
    """W5.5"""
    return (("type", figures.type_bonus),) if other.kind in figures.types[unit.kind].beats else ()


def _forest_modifier(state: State, target: Hex) -> Modifiers:
    """W5.6"""
    return (("forest", -state.figures.forest_penalty),) if target in state.forest else ()


def attack_threshold(state: State, unit: Piece, target: Hex, special: Special | None = None) -> Threshold:
    """W5.4, W6.4"""
    figures, own = state.figures, ratings(unit)
    modifiers: Modifiers = (("ATK", own.atk), ("WAR", own.war))
    modifiers += _type_modifier(figures, unit, state.pieces[target]) + _forest_modifier(state, target)
    if special and special.bonus:
        modifiers += ((special.name, special.bonus),)
    return _threshold(figures, modifiers)


def strikes_back(figures: Figures, target: Piece, distance: int) -> bool:
    """W5.7, W7.5"""
    return target.ratings is not None and not target.confused and distance <= figures.types[target.kind].range


def strike_back_threshold(figures: Figures, target: Piece, attacker: Piece) -> Threshold:
    """W5.7"""
    return _threshold(figures, (("WAR", ratings(target).war), *_type_modifier(figures, target, attacker)))


def confuse_threshold(figures: Figures, unit: Piece, target: Piece) -> Threshold:
    """W7.4"""
    own, other = ratings(unit).int, ratings(target).int
    return _threshold(figures, (("base", figures.confuse_base), ("INT", own), ("target's INT", -other)))


def ignite_threshold(figures: Figures, unit: Piece) -> Threshold:
    """W8.1"""
    return _threshold(figures, (("INT", ratings(unit).int), ("base", figures.ignite_base)))


def shoot_threshold(state: State, unit: Piece, target: Hex) -> Threshold:
    """W10.3"""
    modifiers = (("INT", ratings(unit).int), ("tower", state.figures.tower.base))
    return _threshold(state.figures, modifiers + _forest_modifier(state, target))


def loss(figures: Figures, piece: Piece, hits: int) -> int:
    """W5.8, W5.9, W10.2: the strength that so many hits take from a piece."""
    if hits and piece.ratings is None and piece.kind != CAPITAL and not figures.damage_per_hit:
        return 1
    return hits if hits < piece.strength else piece.strength


def fire_loss(figures: Figures, piece: Piece) -> int:
    """W8.3, W8.5, W10.2: the strength that fire takes from a piece."""
    if piece.kind == CAPITAL:
        return 0
    damage = figures.unit_fire_damage if piece.ratings else figures.structure_fire_damage
    return damage if damage < piece.strength else piece.strength


def area(state: State, side: str, origin: Hex, target: Hex, special: Special) -> list[Hex]:
    """W6.4: where the other enemy units stand that an area attack strikes."""
    if special.area is None:
        return []
    board, pieces = state.figures.map, state.pieces
    if special.area == "line":
        hexes: Sequence[Hex] = (next(board.beyond(origin, target), target),)
    elif special.area == "arc":
        hexes = [at for at in board.neighbours[origin] if at in board.neighbours[target]]
    else:
        hexes = board.neighbours[origin if special.area == "ring" else target]
    return [at for at in hexes if at in pieces and at != target and is_enemy_unit(pieces[at], side)]


def is_enemy_unit(piece: Piece | None, side: str) -> bool:
    return piece is not None and piece.ratings is not None and piece.side != side


def flames(figures: Figures, kind: str, origin: Hex, hay: Hex) -> tuple[Hex, ...]:
    """W8.2: the hexes that hay sets on fire when the unit at `origin` lights it."""
    reach = figures.hay[kind].flames
    if kind == "haystack":
        return (hay, *figures.map.within(hay, reach))
    return tuple(islice(figures.map.beyond(origin, hay), reach))
