"""What moves do."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from attrs import evolve

from vkit.core.chance import Outcome
from vkit.core.events import Event
from vkit.games.rolling_ranch.rules import checks, offers
from vkit.games.rolling_ranch.rules.events import Crossed, Drawn, Filled, Rolled
from vkit.games.rolling_ranch.rules.figures import BARNS, WAREHOUSE_USES, WAREHOUSES
from vkit.games.rolling_ranch.rules.moves import Breed, Build, Collect, Mission, Move, Pass, Rescue, Roll
from vkit.games.rolling_ranch.rules.state import Building, Ranch, State, Turn, first_empty

Events = tuple[Event, ...]
_Change = tuple[Ranch, Turn, Events]

_ACTING, _ACTED = Turn(acted=False), Turn(acted=True)


def apply(state: State, move: Move, outcome: Outcome = ()) -> tuple[State, Events]:
    """The state after a legal move, and its events."""
    match = state.match
    if type(move) is Roll:
        dice, number = match.rolls[sum(outcome, ())], state.round + 1
        turns = (_ACTING,) * len(state.turns)
        return State(match, number, dice, state.ranches, turns), (Rolled(number, dice.blue, dice.yellow),)
    seat = match.seats[move.player]
    ranch, turn = state.ranches[seat], state.turns[seat]
    if type(move) is Mission:
        return seated(state, seat, Ranch(ranch.marks, ranch.buildings, outcome[0][0]), turn), ()
    ranch, turn, events = _EFFECTS[type(move)](state, ranch, turn, move)
    return seated(state, seat, ranch, turn), events


def seated(state: State, seat: int, ranch: Ranch, turn: Turn) -> State:
    """The state with one player's ranch and turn replaced."""
    ranches, turns = [*state.ranches], [*state.turns]
    ranches[seat], turns[seat] = ranch, turn
    return State(state.match, state.round, state.dice, tuple(ranches), tuple(turns))


def draw(state: State, ranch: Ranch, player: str, mark: str, space: str) -> tuple[Ranch, int, Events]:
    """The ranch with a mark in a space that is empty, and that space's index."""
    index = first_empty(state.match.sheet, ranch.marks, space)
    if index is None:
        raise ValueError(f"{space} is not an empty space: check a move before applying it")
    marks = [*ranch.marks]
    marks[index] = mark
    drawn = Drawn(player, mark, index)
    events = (drawn,) if None in marks else (drawn, Filled(player))
    return Ranch(tuple(marks), ranch.buildings, ranch.mission), index, events


def with_building(ranch: Ranch, building: Building) -> Ranch:
    return Ranch(ranch.marks, {**ranch.buildings, building.name: building}, ranch.mission)


def _spend(ranch: Ranch, turn: Turn, move: Rescue | Collect) -> tuple[Ranch, Turn]:
    """Use up the round's action (R2.2), a barn's bonus (R4.4) or a warehouse's (R4.5)."""
    using = move.using
    if using in WAREHOUSES:
        building = ranch.buildings[using]
        ranch = with_building(ranch, evolve(building, used=min(building.used + 1, WAREHOUSE_USES)))
    elif using in BARNS:
        turn = Turn(turn.acted, turn.undrawn, turn.new, turn.used | {using}, turn.bred)
    return ranch, turn if using is not None and move.action == "bonus" else _acted(turn)


def _acted(turn: Turn) -> Turn:
    return _ACTED if turn is _ACTING else Turn(True, turn.undrawn, turn.new, turn.used, turn.bred)


def _rescue(state: State, ranch: Ranch, turn: Turn, move: Rescue) -> _Change:
    ranch, _, events = draw(state, ranch, move.player, move.animal, move.space)
    ranch, turn = _spend(ranch, turn, move)
    return ranch, turn, events


def _collect(state: State, ranch: Ranch, turn: Turn, move: Collect) -> _Change:
    return cross(state, *_spend(ranch, turn, move), move)


def cross(state: State, ranch: Ranch, turn: Turn, move: Collect) -> _Change:
    """Cross boxes that are open. A building whose last box is crossed waits to be drawn (R4.2)."""
    buildings, costs = ranch.buildings.copy(), state.match.rules.costs
    all_wood = all_nail = 0
    completed: tuple[str, ...] = ()
    for name, wood, nail in move.boxes:
        if wood or nail:
            old, cost = buildings[name], costs[name]
            buildings[name] = new = Building(name, old.wood + wood, old.nail + nail)
            all_wood += wood
            all_nail += nail
            if new.wood == cost.wood and new.nail == cost.nail:
                completed += (name,)
    if completed:
        turn = Turn(turn.acted, tuple(sorted(turn.undrawn + completed)), turn.new, turn.used, turn.bred)
    crossed = Crossed(move.player, all_wood, all_nail, completed)
    return Ranch(ranch.marks, buildings, ranch.mission), turn, (crossed,)


def _pass(state: State, ranch: Ranch, turn: Turn, move: Pass) -> _Change:
    return ranch, _acted(turn), ()


def build(state: State, ranch: Ranch, turn: Turn, move: Build) -> _Change:
    name, cost = move.building, state.match.rules.costs[move.building]
    ranch, index, events = draw(state, ranch, move.player, name, move.space)
    ranch = with_building(ranch, Building(name, cost.wood, cost.nail, index, move.bonus))
    undrawn = tuple([other for other in turn.undrawn if other != name])
    return ranch, Turn(turn.acted, undrawn, turn.new | {name}, turn.used, turn.bred), events


def _breed(state: State, ranch: Ranch, turn: Turn, move: Breed) -> _Change:
    ranch, index, events = draw(state, ranch, move.player, move.animal, move.space)
    young = (state.match.sheet.spaces[index].pen, move.animal)
    return ranch, Turn(turn.acted, turn.undrawn, turn.new, turn.used, turn.bred | {young}), events


_EFFECTS: dict[type, Callable[[State, Ranch, Turn, Any], _Change]] = {
    Rescue: _rescue,
    Collect: _collect,
    Pass: _pass,
    Build: build,
    Breed: _breed,
}


def force(state: State, move: Move, outcome: Outcome) -> tuple[State, Events]:
    """Carry out an illegal move as far as a sheet can show it."""
    if isinstance(move, Roll):
        if sum(outcome, ()) not in state.match.rolls:
            return state, ()
        after, events = apply(state, move, outcome)
        return evolve(after, turns=tuple(Turn(False, turn.undrawn) for turn in state.turns)), events
    if isinstance(move, Mission) or move.player not in state.match.seats:
        return state, ()
    seat = state.match.seats[move.player]
    ranch, turn = state.ranches[seat], state.turns[seat]
    if isinstance(move, Collect):
        left = {name: offers.open_boxes(state, ranch, name) for name in ranch.buildings}
        boxes = [(b, min(w, left[b][0]), min(n, left[b][1])) for b, w, n in move.boxes if b in left]
        move = evolve(move, boxes=tuple(boxes))
    elif not isinstance(move, Pass) and checks.space(state, seat, move.space):
        if move.action != "rescue":
            return state, ()
        move = Pass(move.player)
    elif isinstance(move, Build):
        if move.building not in ranch.buildings or ranch.buildings[move.building].space is not None:
            return state, ()
        if checks.choice(move.building, move.bonus):
            move = evolve(move, bonus=BARNS.get(move.building, (None,))[0])
    after, events = apply(state, move, outcome)
    if state.dice is None:  # no round has begun, so there is no action to use up
        after = seated(after, seat, after.ranches[seat], evolve(turn, undrawn=after.turns[seat].undrawn))
    return after, events
