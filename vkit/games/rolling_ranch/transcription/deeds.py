"""A player's clicks in a round, as moves.

At the table boxes are crossed one by one, and a player may draw a building or use a bonus between two
of them. To the rules all the boxes that the dice, or one barn, pay for are a single move.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from attrs import evolve

from vkit.core.chance import Outcome
from vkit.core.steps import Place
from vkit.games.rolling_ranch.rules import checks, effects
from vkit.games.rolling_ranch.rules.moves import Breed, Collect, Mission, Move
from vkit.games.rolling_ranch.rules.state import State

_MOST_REORDERED = 12  # a mission, an action, two bonuses and every building


class Deed(NamedTuple):
    """A move, and when it was made. `time` counts the steps that have been read."""

    time: int
    place: Place
    move: Move
    outcome: Outcome = ()


def as_moves(state: State, deeds: Sequence[Deed]) -> list[Deed]:
    """One player's deeds with each collection made whole: if one was split, in an order that is legal."""
    whole: list[Deed] = []
    collections: dict[str | None, int] = {}
    split = False
    for deed in deeds:
        move = deed.move
        at = collections.setdefault(move.using, len(whole)) if isinstance(move, Collect) else len(whole)
        if at == len(whole):
            whole.append(deed)
        else:
            split = split or at + 1 < len(whole)
            whole[at] = deed._replace(move=_joined(whole[at].move, move))
    before = list(takewhile(lambda deed: not isinstance(deed.move, Breed), whole)) if split else []
    order = _legal_order(state, before) if len(before) <= _MOST_REORDERED else None
    return whole if order is None else order + whole[len(order) :]


def _joined(first: Move, second: Move) -> Collect:
    assert isinstance(first, Collect) and isinstance(second, Collect)
    boxes: dict[str, tuple[int, int]] = {}
    for name, wood, nail in (*first.boxes, *second.boxes):
        earlier = boxes.get(name, (0, 0))
        boxes[name] = earlier[0] + wood, earlier[1] + nail
    return evolve(first, boxes=tuple((name, *boxes[name]) for name in sorted(boxes)))


def _legal_order(state: State, deeds: list[Deed]) -> list[Deed] | None:
    """The deeds in an order that breaks no rule. Neither a mission nor a building need be tried later."""
    if not deeds:
        return []
    for index, deed in enumerate(deeds):
        if not checks.check(state, deed.move, deed.outcome):
            after = effects.apply(state, deed.move, deed.outcome)[0]
            if (rest := _legal_order(after, deeds[:index] + deeds[index + 1 :])) is not None:
                return [deed, *rest]
            if isinstance(deed.move, Mission) or state.turn(deed.move.player).undrawn:
                break
    return None
