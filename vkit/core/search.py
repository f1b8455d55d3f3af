"""Finding legal moves that explain what is known about a later position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice
from typing import Any

from attrs import frozen

from vkit.base import limits
from vkit.core.chance import Chance, Outcome
from vkit.core.game import AnyGame

Candidate = tuple[Any, Outcome | None]
"""A move to try, with its dice or draw. With None, it takes what it needs from the known dice."""


@frozen
class Explanation:
    """Legal moves with their outcomes, the state that they lead to, and how many known dice they use."""

    plays: tuple[tuple[Any, Outcome], ...]
    state: Any
    dice_used: int = 0


class Search:
    """Tries at most `budget` moves, over all its calls. It invents no dice and no draw."""

    def __init__(
        self,
        game: AnyGame,
        budget: int = limits.SEARCH_MOVES,
        key: Callable[[Any], Hashable] = lambda state: state,
    ) -> None:
        """States with the same `key` count as one."""
        self.game = game
        self.key = key
        self.left = budget
        self.exhausted = False
        """The budget ran out, so finding nothing proves nothing."""
        self.nearest: Explanation | None = None
        """In the last call, the first of the lines that came to the least distance."""

    def explanations(
        self,
        state: Any,
        goal: Callable[[Any], bool],
        candidates: Callable[[Any], Iterable[Candidate]],
        dice: Sequence[Any] = (),
        distance: Callable[[Any], float] = lambda _: 0,
        promising: Callable[[Any, Any, Sequence[Any]], bool] | None = None,
    ) -> Iterator[Explanation]:
        """One line for each state that meets the goal and uses all the dice, in their order.

        `candidates` gives the moves worth trying in a state; the rules sift them. States at a lesser
        `distance` from the goal are taken first and, among equals, the deepest and the earliest candidate's.
        `promising` is shown a candidate with the dice that are left, and may spare the rules from trying it.
        """
        self.nearest, least = None, float("inf")
        waiting = [(distance(state), 0, 0, Explanation((), state))]
        reached = {(self.key(state), 0)}
        while waiting:
            far, depth, _, line = heappop(waiting)
            if far < least:
                self.nearest, least = line, far
            if line.dice_used == len(dice) and goal(line.state):
                yield line
            left = dice[line.dice_used :]
            tried = (
                one for one in candidates(line.state) if not promising or promising(line.state, one[0], left)
            )
            for longer in self._longer(line, tried, dice):
                if (key := (self.key(longer.state), longer.dice_used)) not in reached:
                    reached.add(key)
                    heappush(waiting, (distance(longer.state), depth - 1, len(reached), longer))

    def _longer(
        self, line: Explanation, candidates: Iterable[Candidate], dice: Sequence[Any]
    ) -> Iterator[Explanation]:
        game, state = self.game, line.state
        for move, outcome in candidates:
            if not self.left:
                self.exhausted = True
                return
            self.left -= 1
            used = line.dice_used
            if outcome is None and not game.check(state, move):
                outcome = _rolled(game.chance(state, move), dice[used:])
                used += sum(map(len, outcome or ()))
            if outcome is not None and not game.check(state, move, outcome):
                yield Explanation((*line.plays, (move, outcome)), game.apply(state, move, outcome)[0], used)


def _rolled(chance: Chance, dice: Sequence[Any]) -> Outcome | None:
    if any(pool.draw for pool in chance) or sum(pool.count for pool in chance) > len(dice):
        return None
    rest = iter(dice)
    return tuple(tuple(islice(rest, pool.count)) for pool in chance)


def moves_of(game: AnyGame, state: Any, player: str) -> Iterator[Candidate]:
    """Candidates for any game: a player's legal moves, and each card for a move that draws one."""
    deals = (move for move in game.deals(state) if game.actor(move) == player)
    for move in (*deals, *game.moves(state, player)):
        match game.chance(state, move):
            case [pool] if pool.draw and pool.count == 1:
                yield from ((move, ((card,),)) for card in pool.values)
            case _:
                yield move, None


def distance_to(game: AnyGame, goal: Any) -> Callable[[Any], int]:
    """A distance for any game: in how many words the `given` lines of a state differ from the goal's."""

    def words(state: Any) -> Counter[tuple[str, ...]]:
        lines = (line.split() for line in game.describe(state))
        return Counter((*line[1:3], word) for line in lines for word in line[2:])

    due = words(goal)

    def distance(state: Any) -> int:
        shown = words(state)
        return (shown - due).total() + (due - shown).total()

    return distance
