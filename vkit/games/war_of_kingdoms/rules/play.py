"""Carrying out a move: the next state, and the events that say what happened."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from types import MappingProxyType
from typing import Any, TypeVar

from vkit.core.chance import Outcome
from vkit.core.events import Event
from vkit.core.frozenmap import FrozenMap
from vkit.games.war_of_kingdoms.rules import combat, turn
from vkit.games.war_of_kingdoms.rules import events as e
from vkit.games.war_of_kingdoms.rules import moves as m
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.checks import check
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, ENEMY, FORTIFICATIONS, SIDES, Figures, Special
from vkit.games.war_of_kingdoms.rules.state import City, Piece, State, find_cities, shared_piece

V = TypeVar("V")


def _with(old: Mapping[str, V], key: str, value: V) -> FrozenMap[str, V]:
    return FrozenMap({**old, key: value})


def _without(units: tuple[str, ...], gone: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([unit for unit in units if unit not in gone])


class _Draft:
    """A state while moves change it. `when` tells the machine which of an action's transitions to take.

    Its `__dict__` holds a state's fields and nothing else, and is shared with `state`, which so shows every
    change at once. Copying the fields to and fro would take as long as playing the move.
    """

    __slots__ = ("__dict__", "events", "state", "telling", "when")

    figures: Figures
    phase: str
    active: str
    turn: int
    fires: Mapping[Hex, str]
    gold: Mapping[str, int]
    reserve: Mapping[str, tuple[str, ...]]
    undrawn: Mapping[str, tuple[str, ...]]
    deployed: tuple[str, ...]
    winner: str | None
    cities: Mapping[str, City]

    def __init__(self, state: State, telling: bool = True) -> None:
        self.__dict__ = {**state.__dict__}
        self.pieces = state.pieces.copy()
        self.moved, self.acted = set(state.moved), set(state.acted)
        self.state = object.__new__(State)
        object.__setattr__(self.state, "__dict__", self.__dict__)
        self.telling = telling
        self.events: list[Event] = []
        self.when = ""

    def play(self, move: m.Move, outcome: Outcome) -> None:
        action = move.action
        self.when = ""
        if action != "move" and isinstance(move, m.Order):  # W3.6
            self.acted.add(move.origin)
        _PLAY[action](self, move, outcome)
        self.phase = turn.MACHINE.after(self.phase, action, self.when)

    def freeze(self) -> State:
        """The state, which nothing may change from now on."""
        fields = self.__dict__
        fields["pieces"] = MappingProxyType(self.pieces)
        fields["moved"], fields["acted"] = frozenset(self.moved), frozenset(self.acted)
        return self.state

    def lift(self, at: Hex) -> Piece:
        self.moved.discard(at)
        self.acted.discard(at)
        return self.pieces.pop(at)

    def enter(self, side: str, kind: str, at: Hex, how: str) -> None:
        """W1.4: a structure appears. Fortifications belong to nobody."""
        piece = shared_piece(None if kind in FORTIFICATIONS else side, kind, self.figures.full_strength(kind))
        self.pieces[at] = piece
        if piece.side:
            capital, locations = self.cities[side]
            city = City(at, locations) if kind == CAPITAL else City(capital, (*locations, kind))
            self.cities = _with(self.cities, side, city)
        if self.telling:
            self.events.append(e.Entered(piece, at, how))

    def pay(self, side: str, price: int, what: str) -> None:
        """W6.3"""
        self.gold = _with(self.gold, side, max(self.gold[side] - price, 0))
        if self.telling:
            self.events.append(e.Paid(side, price, what, self.gold[side]))

    def roll(
        self, purpose: str, origin: Hex, target: Hex, need: combat.Threshold, dice: tuple[int, ...]
    ) -> int:
        """W5.3: the hits among the dice that the unit at `origin` rolled."""
        threshold, modifiers = need
        hits = 0
        for die in dice:
            if die <= threshold:
                hits += 1
        if self.telling:
            unit, other = self.pieces[origin], self.pieces[target]
            self.events.append(
                e.Rolled(purpose, unit, origin, other, target, modifiers, threshold, dice, hits)
            )
        return hits

    def wound(self, at: Hex, loss: int, cause: str) -> None:
        """W1.4: a piece at strength 0 leaves the game."""
        if loss:
            piece = self.pieces[at]
            strength = piece.strength - loss
            if strength:
                self.pieces[at] = piece.at_strength(strength)
            else:
                self.lift(at)
                if piece.side and piece.ratings is None:
                    self.cities = find_cities(self.pieces)
            if self.telling:
                self.events.append(e.Damaged(piece, at, loss, strength, cause))

    def burn(self, at: Hex) -> None:
        self.wound(at, combat.fire_loss(self.figures, self.pieces[at]), "fire")

    def light(self, side: str, hexes: tuple[Hex, ...], hay: Hex | None = None) -> None:
        """W8.3, W8.4: hexes catch fire, even those that burn already."""
        self.fires = FrozenMap({**self.fires, **dict.fromkeys(hexes, side)})
        if self.telling:
            self.events.append(e.Lit(side, hexes, hay))
        for at in hexes:
            if at in self.pieces:
                self.burn(at)

    def shift(self, at: Hex, hexes: Iterable[Hex], how: str) -> Hex:
        """W6.5, W8.5: an effect takes a unit on until a piece or fire stops it. Gives its last hex."""
        for to in hexes:
            if to in self.pieces or at not in self.pieces:
                break
            if at in self.moved:
                self.moved.add(to)
            if at in self.acted:
                self.acted.add(to)
            unit = self.pieces[to] = self.lift(at)
            if self.telling:
                self.events.append(e.Moved(unit, at, to, how))
            if (at := to) in self.fires:
                self.burn(at)
        return at

    def begin_turn(self, side: str) -> None:
        """W3.2, W8.4: the side's income is paid, and its fires go out."""
        villages = self.state.locations(side).count("village")
        income = villages * self.figures.village_income
        self.active, self.turn = side, self.turn + 1
        self.gold = _with(self.gold, side, self.gold[side] + income)
        fires = self.fires
        if side in fires.values():
            self.fires = FrozenMap({at: lit for at, lit in fires.items() if lit != side})
        self.when = turn.DRAW if self.state.draws(side) else turn.NO_DRAW
        if self.telling:
            out = tuple(self.figures.map.sorted(fires.keys() - self.fires.keys()))
            self.events.append(e.TurnBegan(side, self.turn, villages, income, self.gold[side], out))


def _place(draft: _Draft, move: m.PlaceStructure, outcome: Outcome) -> None:
    draft.enter(move.side, move.kind, move.target, "place")


def _draw(draft: _Draft, move: m.Draw, outcome: Outcome) -> None:
    """W3.3"""
    side, drawn = move.side, outcome[0]
    draft.reserve = _with(draft.reserve, side, draft.reserve[side] + drawn)
    draft.undrawn = _with(draft.undrawn, side, _without(draft.undrawn[side], drawn))
    if draft.telling:
        draft.events.append(e.Drew(side, drawn))


def _deploy(draft: _Draft, move: m.Deploy, outcome: Outcome) -> None:
    """W3.4, W3.5"""
    side, figures = move.side, draft.figures
    unit = figures.units[move.unit]
    draft.reserve = _with(draft.reserve, side, _without(draft.reserve[side], (unit.id,)))
    needs = figures.types[unit.kind].needs
    if needs and draft.turn:
        draft.deployed = tuple(sorted((*draft.deployed, needs)))
    piece = draft.pieces[move.target] = shared_piece(
        side, unit.kind, figures.unit_strength, unit.ratings, unit.id
    )
    if draft.telling:
        draft.events.append(e.Entered(piece, move.target, "deploy"))


def _march(draft: _Draft, move: m.March, outcome: Outcome) -> None:
    unit = draft.pieces[move.target] = draft.lift(move.origin)
    draft.moved.add(move.target)
    if draft.telling:
        draft.events.append(e.Moved(unit, move.origin, move.target, "move"))


def _attack(draft: _Draft, move: m.Attack, outcome: Outcome) -> None:
    """W5.8: everybody rolls at the strength that they had, and then the losses are taken."""
    state, figures, origin, target = draft.state, draft.figures, move.origin, move.target
    unit, other = state.pieces[origin], state.pieces[target]
    special = figures.specials[move.special] if move.special else None
    if special:
        draft.pay(move.side, special.cost, special.name)
    hits = draft.roll(
        "attack", origin, target, combat.attack_threshold(state, unit, target, special), outcome[0]
    )
    struck = [(target, hits, "attack")]
    for at in combat.area(state, move.side, origin, target, special) if special else ():
        need = combat.attack_threshold(state, unit, at, special)
        struck.append((at, draft.roll("area", origin, at, need, outcome[0]), "area"))
    if len(outcome) > 1 and outcome[1] and other.ratings:
        need = combat.strike_back_threshold(figures, other, unit)
        struck.append((origin, draft.roll("strike back", target, origin, need, outcome[1]), "strike back"))
    for at, suffered, cause in struck:
        if suffered:
            draft.wound(at, combat.loss(figures, state.pieces[at], suffered), cause)
    if other.kind == CAPITAL and target not in draft.pieces:  # W9.1
        draft.winner, draft.when = ENEMY[other.side or move.side], turn.WON
        if draft.telling:
            draft.events.append(e.Won(draft.winner, "capital"))
    elif special and hits and origin in draft.pieces:
        _effects(draft, move, special)


def _effects(draft: _Draft, move: m.Attack, special: Special) -> None:
    """W6.5, in the rule's order. `attacker` and `target` follow the two units as they are moved."""
    board, pieces = draft.figures.map, draft.pieces
    attacker, target = move.origin, move.target
    movable = target in pieces and pieces[target].ratings is not None
    if special.push and movable:
        target = draft.shift(target, islice(board.beyond(attacker, target), special.push), "push")
    movable = movable and target in pieces
    if special.follow:
        attacker = draft.shift(attacker, (move.target,), "follow")
    if special.pull and movable:
        stood, attacker = attacker, draft.shift(attacker, islice(board.beyond(target, attacker), 1), "pull")
        if attacker != stood:
            target = draft.shift(target, (stood,), "pull")
    if special.passes:
        draft.shift(attacker, islice(board.beyond(attacker, target), 1), "pass")
    if special.fire:
        draft.light(move.side, (target,))


def _build(draft: _Draft, move: m.Build, outcome: Outcome) -> None:
    """W7.1, W7.2"""
    price = draft.figures.price(move.kind, combat.ratings(draft.pieces[move.origin]))
    draft.pay(move.side, price, f"the {move.kind}")
    draft.enter(move.side, move.kind, move.target, "build")


def _replenish(draft: _Draft, move: m.Replenish, outcome: Outcome) -> None:
    """W7.3"""
    unit = draft.pieces[move.origin]
    strength = min(unit.strength + combat.ratings(unit).cha, draft.figures.unit_strength)
    draft.pieces[move.origin] = unit.at_strength(strength)
    if draft.telling:
        draft.events.append(e.Replenished(unit, move.origin, strength - unit.strength, strength))


def _confuse(draft: _Draft, move: m.Confuse, outcome: Outcome) -> None:
    """W7.4, W7.5"""
    other = draft.pieces[move.target]
    draft.pay(move.side, draft.figures.confuse_cost, "confusion")
    need = combat.confuse_threshold(draft.figures, draft.pieces[move.origin], other)
    if draft.roll("confuse", move.origin, move.target, need, outcome[0]):
        draft.pieces[move.target] = shared_piece(
            other.side, other.kind, other.strength, other.ratings, other.id, True
        )
        if draft.telling:
            draft.events.append(e.Confused(other, move.target))


def _ignite(draft: _Draft, move: m.Ignite, outcome: Outcome) -> None:
    """W8.1, W8.2"""
    need = combat.ignite_threshold(draft.figures, draft.pieces[move.origin])
    if draft.roll("ignite", move.origin, move.target, need, outcome[0]):
        hay = draft.lift(move.target)
        draft.light(move.side, combat.flames(draft.figures, hay.kind, move.origin, move.target), move.target)


def _shoot(draft: _Draft, move: m.Shoot, outcome: Outcome) -> None:
    """W10.3"""
    need = combat.shoot_threshold(draft.state, draft.pieces[move.origin], move.target)
    hits = draft.roll("shoot", move.origin, move.target, need, outcome[0])
    draft.wound(move.target, combat.loss(draft.figures, draft.pieces[move.target], hits), "shoot")


def _end(draft: _Draft, move: m.End, outcome: Outcome) -> None:
    """W2.1, W3.1: the other side is next. W7.5: this side's confusion ends."""
    side, other = draft.active, ENEMY[draft.active]
    for at, unit in draft.pieces.items():
        if unit.confused and unit.side == side:
            draft.pieces[at] = shared_piece(side, unit.kind, unit.strength, unit.ratings, unit.id)
    draft.deployed, draft.moved, draft.acted, draft.active = (), set(), set(), other
    phase = draft.phase
    if phase == "city" and side == SIDES[0]:
        draft.when = turn.CITY_NEXT
    elif phase == "city" or (phase == "army" and side == SIDES[0]):
        draft.when = turn.MUSTER if draft.state.musters(other) else turn.NO_MUSTER
    else:
        draft.begin_turn(other)


def _resign(draft: _Draft, move: m.Resign, outcome: Outcome) -> None:
    """W9.2"""
    draft.winner = ENEMY[move.side]
    if draft.telling:
        draft.events.append(e.Won(draft.winner, "resignation"))


_PLAY: dict[str, Callable[[_Draft, Any, Outcome], None]] = {
    "place": _place,
    "draw": _draw,
    "deploy": _deploy,
    "move": _march,
    "attack": _attack,
    "build": _build,
    "replenish": _replenish,
    "confuse": _confuse,
    "ignite": _ignite,
    "shoot": _shoot,
    "end": _end,
    "resign": _resign,
}


def apply(state: State, move: m.Move, outcome: Outcome = ()) -> tuple[State, tuple[Event, ...]]:
    """The state after a legal move, and what happened."""
    draft = _Draft(state)
    draft.play(move, outcome)
    return draft.freeze(), tuple(draft.events)


def advance(state: State, plays: Iterable[tuple[m.Move, Outcome | None]]) -> tuple[State, int]:
    """The state after these moves, up to the first that is illegal, and how many were played."""
    draft, played = _Draft(state, telling=False), 0
    current, play = draft.state, draft.play
    for move, outcome in plays:
        if check(current, move, outcome or ()):
            break
        play(move, outcome or ())
        played += 1
    return draft.freeze(), played


def begin_turn(state: State) -> State:
    """The state once the active side's turn, which is the next, has begun."""
    draft = _Draft(state)
    draft.begin_turn(state.active)
    draft.phase = turn.MACHINE.after("units", "end", draft.when)
    return draft.freeze()
