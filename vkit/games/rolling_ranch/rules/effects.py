"""What moves do."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any, cast

from attrs import define, evolve, fields_dict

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
from vkit.games.rolling_ranch.rules.state import Building, Ranch, State, Turn, first_empty

Events = tuple[Event, ...]

_ACTING = ROUND.after(ROUND.initial, "roll")
_NONE: frozenset[Any] = frozenset()
_building = lru_cache(maxsize=1024)(Building)  # a sheet has few, and equal ones can be one object


@define
class _Ranch:
    """A `Ranch` while moves change it."""

    marks: list[str | None]
    buildings: dict[str, Building]
    mission: int | None


@define
class _Turn:
    """A `Turn` while moves change it."""

    phase: str
    acted: bool | None
    undrawn: tuple[str, ...] = ()
    new: frozenset[str] = _NONE
    used: frozenset[str] = _NONE
    bred: frozenset[tuple[str, str]] = _NONE


_parts = attrgetter(*fields_dict(Turn))


class Draft:
    """A state while moves change it. It has a state's fields, so the checks read it as one.

    Only the ranches and turns of these seats can change. `events` is None if none are wanted.
    """

    def __init__(self, state: State, seats: Iterable[int], events: list[Event] | None = None) -> None:
        self.match, self.round, self.dice, self.events = state.match, state.round, state.dice, events
        self.ranches: list[Any] = [*state.ranches]
        self.turns: list[Any] = [*state.turns]
        for seat in seats:
            ranch = state.ranches[seat]
            self.ranches[seat] = _Ranch([*ranch.marks], {**ranch.buildings}, ranch.mission)
            self.turns[seat] = _Turn(*_parts(state.turns[seat]))

    def freeze(self) -> State:
        ranches = [
            Ranch(tuple(r.marks), FrozenMap(r.buildings), r.mission) if type(r) is _Ranch else r
            for r in self.ranches
        ]
        turns = [Turn(*_parts(turn)) if type(turn) is _Turn else turn for turn in self.turns]
        return State(self.match, self.round, self.dice, tuple(ranches), tuple(turns))

    def draw(self, seat: int, mark: str, space: str) -> int:
        """Draw in a space that is empty. Gives its index."""
        marks = self.ranches[seat].marks
        index = first_empty(self.match.sheet, marks, space)
        if index is None:
            raise ValueError(f"{space} is not an empty space: check a move before applying it")
        marks[index] = mark
        if self.events is not None:
            drawn = Drawn(self.match.players[seat], mark, index)
            self.events += (drawn, Filled(drawn.player)) if all(marks) else (drawn,)
        return index

    def cross(self, seat: int, boxes: Crossing) -> bool:
        """Cross open boxes. Gives whether that completes a building, which waits to be drawn (R4.2)."""
        buildings, costs = self.ranches[seat].buildings, self.match.rules.costs
        completed: tuple[str, ...] = ()
        for name, wood, nail in boxes:
            if wood or nail:
                old, cost = buildings[name], costs[name]
                buildings[name] = new = _building(name, old.wood + wood, old.nail + nail)
                if new.wood == cost.wood and new.nail == cost.nail:
                    completed += (name,)
        if completed:
            self.turns[seat].undrawn = tuple(sorted(self.turns[seat].undrawn + completed))
        if self.events is not None:
            wood, nail = sum(box[1] for box in boxes), sum(box[2] for box in boxes)
            self.events.append(Crossed(self.match.players[seat], wood, nail, completed))
        return bool(completed)


def apply(state: State, move: Move, outcome: Outcome = ()) -> tuple[State, Events]:
    """The state after a legal move, and its events."""
    events: list[Event] = []
    draft = Draft(state, () if type(move) is Roll else (state.match.seats[move.player],), events)
    _EFFECTS[type(move)](draft, move, outcome)
    return draft.freeze(), tuple(events)


def advance(state: State, plays: Iterable[tuple[Move, Outcome | None]]) -> tuple[State, int]:
    """The state after these moves, up to the first that is illegal, and how many were played."""
    draft, played = Draft(state, range(len(state.ranches))), 0
    check, current = checks.check, cast(State, draft)
    for move, outcome in plays:
        if check(current, move, outcome or ()):
            break
        _EFFECTS[type(move)](draft, move, outcome or ())
        played += 1
    return draft.freeze(), played


def seated(state: State, seat: int, ranch: Ranch, turn: Turn) -> State:
    """The state with one player's ranch and turn replaced."""
    ranches, turns = [*state.ranches], [*state.turns]
    ranches[seat] = ranch
    turns[seat] = turn
    return State(state.match, state.round, state.dice, tuple(ranches), tuple(turns))


def with_building(ranch: Ranch, building: Building) -> FrozenMap[str, Building]:
    """A ranch's buildings with one replaced."""
    return FrozenMap(ranch.buildings, **{building.name: building})


def _spend(turn: _Turn, action: str, using: str | None = None, when: str = "") -> None:
    """Use up the round's action (R2.2) or a barn's bonus (R4.4)."""
    turn.phase = after(turn.phase, action, when)
    turn.acted = turn.acted or action != "bonus"
    if using in BARNS:
        turn.used |= {using}


def _roll(draft: Draft, move: Roll, outcome: Outcome) -> None:
    draft.round += 1
    draft.dice = dice = draft.match.rolls[outcome[0] + outcome[1]]
    draft.turns = [_Turn(_ACTING, False) for _ in draft.turns]
    if draft.events is not None:
        draft.events.append(Rolled(draft.round, dice.blue, dice.yellow))


def _mission(draft: Draft, move: Mission, outcome: Outcome) -> None:
    draft.ranches[draft.match.seats[move.player]].mission = outcome[0][0]


def _rescue(draft: Draft, move: Rescue, outcome: Outcome) -> None:
    seat, using = draft.match.seats[move.player], move.using
    draft.draw(seat, move.animal, move.space)
    if using is not None and using in WAREHOUSES:  # R4.5
        buildings = draft.ranches[seat].buildings
        old = buildings[using]
        used = min(old.used + 1, WAREHOUSE_USES)
        buildings[using] = _building(using, old.wood, old.nail, old.space, None, used)
    _spend(draft.turns[seat], move.action, using)


def _collect(draft: Draft, move: Collect, outcome: Outcome) -> None:
    seat = draft.match.seats[move.player]
    _spend(draft.turns[seat], move.action, move.using, COMPLETED if draft.cross(seat, move.boxes) else "")


def _pass(draft: Draft, move: Pass, outcome: Outcome) -> None:
    _spend(draft.turns[draft.match.seats[move.player]], "pass")


def _build(draft: Draft, move: Build, outcome: Outcome) -> None:
    seat, name = draft.match.seats[move.player], move.building
    turn, cost = draft.turns[seat], draft.match.rules.costs[name]
    index = draft.draw(seat, name, move.space)
    draft.ranches[seat].buildings[name] = _building(name, cost.wood, cost.nail, index, move.bonus)
    turn.undrawn = tuple([other for other in turn.undrawn if other != name])
    turn.phase = after_building(turn)
    turn.new |= {name}


def _breed(draft: Draft, move: Breed, outcome: Outcome) -> None:
    seat = draft.match.seats[move.player]
    turn, index = draft.turns[seat], draft.draw(seat, move.animal, move.space)
    turn.phase = after(turn.phase, "breed", "two hearts")
    turn.bred |= {(draft.match.sheet.spaces[index].pen, move.animal)}


_EFFECTS: dict[type, Callable[[Draft, Any, Outcome], None]] = {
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
