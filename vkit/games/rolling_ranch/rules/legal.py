"""The legal moves, and who may make one."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.core.game import TABLE, Status
from vkit.games.rolling_ranch.rules import offers, scoring
from vkit.games.rolling_ranch.rules.figures import ANIMALS, BARNS, BUILDINGS, WAREHOUSES
from vkit.games.rolling_ranch.rules.moves import Breed, Build, Collect, Crossing, Move, Pass, Rescue, Roll
from vkit.games.rolling_ranch.rules.round import ROUND, full_sheets, owes, young_due
from vkit.games.rolling_ranch.rules.sheet import Space
from vkit.games.rolling_ranch.rules.state import Dice, State

_URGENCY = ("building", "acting", "breeding", "acted", "waiting")


def status(state: State) -> Status:
    """Who may move. The phase is that of the player who is least far through the round."""
    players = state.match.players
    owing = [owes(state, seat) for seat in range(len(players))]
    optional = tuple(p for seat, p in enumerate(players) if not owing[seat] and any(bonuses(state, seat)))
    actors = tuple(player for seat, player in enumerate(players) if owing[seat] or player in optional)
    if any(owing) or not full_sheets(state):
        phase = min((turn.phase for turn in state.turns), key=_URGENCY.index)
        return Status(phase, actors if any(owing) else (*actors, TABLE), state.round, optional)
    return Status("over", actors, state.round, optional, True, scoring.winners(state))


def moves(state: State, player: str) -> Iterator[Move]:
    """Every legal move of a player or of the table. A mission is a deal, and is not listed."""
    if player == TABLE:
        if not full_sheets(state) and not any(owes(state, seat) for seat in range(len(state.turns))):
            yield Roll()
        return
    seat, dice = state.match.seats[player], state.dice
    allowed = ROUND.allowed[state.turns[seat].phase]
    if "build" in allowed:
        for name in state.turns[seat].undrawn:
            for space in empty_spaces(state, seat):
                for bonus in BARNS.get(name, (None,)):
                    yield Build(player, name, space.name, bonus)
    if dice is not None and "rescue" in allowed:
        for using in (None, "barn2", *WAREHOUSES):
            yield from rescues(state, seat, dice, using)
        yield from collections(state, seat, dice, None)
        if instead_of_passing(state, seat, dice) is None:
            yield Pass(player)
    yield from bonuses(state, seat)
    if "breed" in allowed:
        for pen, kind in young_due(state, seat):
            yield from (Breed(player, kind, s.name) for s in empty_spaces(state, seat) if s.pen == pen)


def empty_spaces(state: State, seat: int) -> list[Space]:
    """The empty spaces, with each name once (R1.1)."""
    spaces: dict[str, Space] = {}
    for space, mark in zip(state.match.sheet.spaces, state.ranches[seat].marks, strict=True):
        if mark is None:
            spaces.setdefault(space.name, space)
    return list(spaces.values())


def bonuses(state: State, seat: int) -> Iterator[Move]:
    """The barn bonuses that can come on top of the action now (R4.4)."""
    dice = state.dice
    if dice is not None and dice.double and "bonus" in ROUND.allowed[state.turns[seat].phase]:
        yield from rescues(state, seat, dice, "barn1")
        for barn in BARNS:
            yield from collections(state, seat, dice, barn)


def instead_of_passing(state: State, seat: int, dice: Dice) -> Rescue | Collect | None:
    """A move whose being possible forbids a pass (R2.5)."""
    if not (dice.wood or dice.nail):
        return None
    return next(rescues(state, seat, dice, None), None) or next(collections(state, seat, dice, None), None)


def rescues(state: State, seat: int, dice: Dice, using: str | None) -> Iterator[Rescue]:
    if using is None or offers.bonus_refusal(state, seat, dice, using, collecting=False) is None:
        spaces = empty_spaces(state, seat)
        for animal in ANIMALS:
            for space in spaces:
                if offers.may_draw(dice, using, animal, space.number):
                    yield Rescue(state.match.players[seat], animal, space.name, using)


def collections(state: State, seat: int, dice: Dice, using: str | None) -> Iterator[Collect]:
    if using is None or offers.bonus_refusal(state, seat, dice, using, collecting=True) is None:
        ranch = state.ranches[seat]
        boxes = [(name, *offers.open_boxes(state, ranch, name)) for name in sorted(BUILDINGS)]
        for crossing in _crossings(boxes, *offers.resources(dice, ranch, using), ranch.marks.count(None)):
            yield Collect(state.match.players[seat], crossing, using)


def _crossings(boxes: list[tuple[str, int, int]], wood: int, nail: int, room: int) -> Iterator[Crossing]:
    """Every way to cross at least one open box, completing no more than `room` buildings (R4.2)."""
    for place, (name, open_wood, open_nail) in enumerate(boxes, 1):
        for w in range(min(wood, open_wood) + 1):
            for n in range(not w, min(nail, open_nail) + 1):
                left = room - (w == open_wood and n == open_nail)
                if left >= 0:
                    first = ((name, w, n),)
                    yield first
                    if w < wood or n < nail:
                        for rest in _crossings(boxes[place:], wood - w, nail - n, left):
                            yield first + rest
