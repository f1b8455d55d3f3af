"""What moves do."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from attrs import evolve

from vkit.core.chance import Outcome
from vkit.core.events import Event
from vkit.core.frozenmap import FrozenMap
from vkit.games.rolling_ranch.rules import checks, offers
from vkit.games.rolling_ranch.rules.events import Crossed, Drawn, Filled, Rolled
from vkit.games.rolling_ranch.rules.figures import BARNS, WAREHOUSE_USES, WAREHOUSES
from vkit.games.rolling_ranch.rules.moves import (
    Breed,
    Build,
    Collect,
    Crossing,
    Mission,
    Move,
    Pass,
    Rescue,
    Roll,
)
from vkit.games.rolling_ranch.rules.round import COMPLETED, ROUND, after, after_building, rejoined
from vkit.games.rolling_ranch.rules.state import Building, Marks, Ranch, State, Turn, first_empty

Events = tuple[Event, ...]
_Change = tuple[State, Events]

_ACTING = Turn(ROUND.after(ROUND.initial, "roll"), acted=False)
_ACTED = Turn(after(_ACTING, "rescue"), acted=True)


def apply(state: State, move: Move, outcome: Outcome = ()) -> tuple[State, Events]:
    """The state after a legal move, and its events."""
    return _EFFECTS[type(move)](state, move, outcome)


def seated(state: State, seat: int, ranch: Ranch, turn: Turn) -> State:
    """The state with one player's ranch and turn replaced."""
    ranches, turns = [*state.ranches], [*state.turns]
    ranches[seat] = ranch
    turns[seat] = turn
    return State(state.match, state.round, state.dice, tuple(ranches), tuple(turns))


def draw(state: State, seat: int, mark: str, space: str) -> tuple[Marks, int, Events]:
    """A player's marks with one more in a space that is empty, that space's index, and the events."""
    match, marks = state.match, [*state.ranches[seat].marks]
    index = first_empty(match.sheet, marks, space)
    if index is None:
        raise ValueError(f"{space} is not an empty space: check a move before applying it")
    marks[index] = mark
    drawn = Drawn(match.players[seat], mark, index)
    return tuple(marks), index, (drawn, Filled(drawn.player)) if all(marks) else (drawn,)


def with_building(ranch: Ranch, building: Building) -> FrozenMap[str, Building]:
    """A ranch's buildings with one replaced."""
    return FrozenMap(ranch.buildings, **{building.name: building})


def _spent(turn: Turn, move: Rescue | Collect | Pass, using: str | None) -> Turn:
    """The turn with the round's action (R2.2) or a barn's bonus (R4.4) used up."""
    if turn is _ACTING and using is None:
        return _ACTED
    used = turn.used | {using} if using in BARNS else turn.used
    return Turn(
        after(turn, move.action),
        turn.acted or move.action != "bonus",
        turn.undrawn,
        turn.new,
        used,
        turn.bred,
    )


def _roll(state: State, move: Roll, outcome: Outcome) -> _Change:
    match, number = state.match, state.round + 1
    dice, turns = match.rolls[outcome[0] + outcome[1]], (_ACTING,) * len(state.turns)
    return State(match, number, dice, state.ranches, turns), (Rolled(number, dice.blue, dice.yellow),)


def _mission(state: State, move: Mission, outcome: Outcome) -> _Change:
    seat = state.match.seats[move.player]
    ranch = state.ranches[seat]
    return seated(state, seat, Ranch(ranch.marks, ranch.buildings, outcome[0][0]), state.turns[seat]), ()


def _rescue(state: State, move: Rescue, outcome: Outcome) -> _Change:
    seat, using = state.match.seats[move.player], move.using
    ranch = state.ranches[seat]
    marks, _, events = draw(state, seat, move.animal, move.space)
    buildings = ranch.buildings
    if using is not None and using in WAREHOUSES:  # R4.5
        old = buildings[using]
        used = min(old.used + 1, WAREHOUSE_USES)
        buildings = with_building(ranch, Building(using, old.wood, old.nail, old.space, None, used))
    turn = _spent(state.turns[seat], move, using)
    return seated(state, seat, Ranch(marks, buildings, ranch.mission), turn), events


def _collect(state: State, move: Collect, outcome: Outcome) -> _Change:
    seat = state.match.seats[move.player]
    return cross(state, seat, _spent(state.turns[seat], move, move.using), move.boxes, move.action)


def cross(state: State, seat: int, turn: Turn, boxes: Crossing, action: str = "collect") -> _Change:
    """Cross boxes that are open. A building whose last box is crossed waits to be drawn (R4.2)."""
    ranch, costs = state.ranches[seat], state.match.rules.costs
    changed = {}
    all_wood = all_nail = 0
    completed: tuple[str, ...] = ()
    for name, wood, nail in boxes:
        if wood or nail:
            old, cost = ranch.buildings[name], costs[name]
            changed[name] = new = Building(name, old.wood + wood, old.nail + nail)
            all_wood += wood
            all_nail += nail
            if new.wood == cost.wood and new.nail == cost.nail:
                completed += (name,)
    if completed:
        phase = after(state.turns[seat], action, COMPLETED)
        turn = Turn(
            phase, turn.acted, tuple(sorted(turn.undrawn + completed)), turn.new, turn.used, turn.bred
        )
    ranch = Ranch(ranch.marks, FrozenMap(ranch.buildings, **changed), ranch.mission)
    crossed = Crossed(state.match.players[seat], all_wood, all_nail, completed)
    return seated(state, seat, ranch, turn), (crossed,)


def _pass(state: State, move: Pass, outcome: Outcome) -> _Change:
    seat = state.match.seats[move.player]
    return seated(state, seat, state.ranches[seat], _spent(state.turns[seat], move, None)), ()


def _build(state: State, move: Build, outcome: Outcome) -> _Change:
    seat, name = state.match.seats[move.player], move.building
    ranch, turn, cost = state.ranches[seat], state.turns[seat], state.match.rules.costs[name]
    marks, index, events = draw(state, seat, name, move.space)
    buildings = with_building(ranch, Building(name, cost.wood, cost.nail, index, move.bonus))
    undrawn = tuple([other for other in turn.undrawn if other != name])
    turn = Turn(
        after_building(turn, bool(undrawn)), turn.acted, undrawn, turn.new | {name}, turn.used, turn.bred
    )
    return seated(state, seat, Ranch(marks, buildings, ranch.mission), turn), events


def _breed(state: State, move: Breed, outcome: Outcome) -> _Change:
    seat = state.match.seats[move.player]
    ranch, turn = state.ranches[seat], state.turns[seat]
    marks, index, events = draw(state, seat, move.animal, move.space)
    young = (state.match.sheet.spaces[index].pen, move.animal)
    phase = after(turn, "breed", "two hearts")
    turn = Turn(phase, turn.acted, turn.undrawn, turn.new, turn.used, turn.bred | {young})
    return seated(state, seat, Ranch(marks, ranch.buildings, ranch.mission), turn), events


_EFFECTS: dict[type, Callable[[State, Any, Outcome], _Change]] = {
    Roll: _roll,
    Mission: _mission,
    Rescue: _rescue,
    Collect: _collect,
    Pass: _pass,
    Build: _build,
    Breed: _breed,
}


def force(state: State, move: Move, outcome: Outcome) -> tuple[State, Events]:
    """Carry out an illegal move as far as a sheet can show it."""
    if isinstance(move, Roll):
        if sum(outcome, ()) not in state.match.rolls:
            return state, ()
        forced, events = apply(state, move, outcome)
        turns = tuple(Turn(acted=False, undrawn=turn.undrawn) for turn in state.turns)
        return rejoined(evolve(forced, turns=turns)), events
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
    forced, events = apply(state, move, outcome)
    if state.dice is None:  # no round has begun, so there is no action to use up
        forced = seated(forced, seat, forced.ranches[seat], evolve(turn, undrawn=forced.turns[seat].undrawn))
    return rejoined(forced), events
