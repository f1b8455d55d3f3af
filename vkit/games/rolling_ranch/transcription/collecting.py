"""A player's clicks in a round, as moves.

At the table boxes are crossed one by one, and a player may draw a building or use a bonus between two
of them. To the rules all the boxes that the dice, or one barn, pay for are a single move.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from attrs import evolve

from vkit.core.entries import Play
from vkit.games.rolling_ranch.rules import checks, effects
from vkit.games.rolling_ranch.rules.moves import Breed, Collect, Mission, Move
from vkit.games.rolling_ranch.rules.state import State

_MOST_REORDERED = 12  # a mission, an action, two bonuses and every building


def whole_collections(state: State, plays: Sequence[Play]) -> list[Play]:
    """One player's plays with each collection made whole: if one was split, in an order that is legal."""
    whole: list[Play] = []
    collections: dict[str | None, int] = {}
    split = False
    for play in plays:
        move = play.move
        at = collections.setdefault(move.using, len(whole)) if isinstance(move, Collect) else len(whole)
        if at == len(whole):
            whole.append(play)
        else:
            split = split or at + 1 < len(whole)
            whole[at] = evolve(play, move=_joined(whole[at].move, move))
    before = list(takewhile(lambda play: not isinstance(play.move, Breed), whole)) if split else []
    order = _legal_order(state, before) if len(before) <= _MOST_REORDERED else None
    return whole if order is None else order + whole[len(order) :]


def _joined(first: Move, second: Move) -> Collect:
    assert isinstance(first, Collect) and isinstance(second, Collect)
    boxes: dict[str, tuple[int, int]] = {}
    for name, wood, nail in (*first.boxes, *second.boxes):
        earlier = boxes.get(name, (0, 0))
        boxes[name] = earlier[0] + wood, earlier[1] + nail
    return evolve(first, boxes=tuple((name, *boxes[name]) for name in sorted(boxes)))


def _legal_order(state: State, plays: list[Play]) -> list[Play] | None:
    """The plays in an order that breaks no rule. Neither a mission nor a building need be tried later."""
    if not plays:
        return []
    for index, play in enumerate(plays):
        if not checks.check(state, play.move, play.outcome):
            after = effects.apply(state, play.move, play.outcome)[0]
            if (rest := _legal_order(after, plays[:index] + plays[index + 1 :])) is not None:
                return [play, *rest]
            if isinstance(play.move, Mission) or state.turn(play.move.player).undrawn:
                break
    return None
