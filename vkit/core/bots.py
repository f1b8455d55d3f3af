"""Bots, and the loop in which they play."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, Protocol

from vkit.core.chance import roll
from vkit.core.events import IllegalMove
from vkit.core.game import TABLE, AnyGame
from vkit.core.verdict import Step


class Bot(Protocol):
    """A player. A new one is made for each seat of each game, so it may keep plans."""

    def choose(self, game: AnyGame, view: Any, player: str, rng: Random) -> Any:
        """A legal move. An actor who is `optional` in the status may return None to do nothing."""


class RandomBot:
    """Picks a kind of action at random, then one legal move of that kind. It never resigns."""

    def choose(self, game: AnyGame, view: Any, player: str, rng: Random) -> Any:
        kinds: dict[str, list[Any]] = {}
        for move in game.moves(view, player):
            kinds.setdefault(game.action(move), []).append(move)
        kinds.pop("resign", None)
        return rng.choice(rng.choice(list(kinds.values()))) if kinds else None


def next_move(game: AnyGame, state: Any, bots: Mapping[str, Bot], rng: Random) -> Any:
    """The next deal, the move of the first bot that wants one, or the table's. None if nobody moves."""
    for move in game.deals(state):
        return move
    status = game.status(state)
    for player in status.actors:
        if player == TABLE:
            return next(game.moves(state, TABLE))
        move = bots[player].choose(game, game.view(state, player), player, rng)
        if move is not None:
            return move
        if player not in status.optional:
            raise ValueError(f"the bot that plays {player} must move, and chose nothing")
    return None


def playout(
    game: AnyGame, state: Any, bots: Mapping[str, Bot], seed: int | str, turns: int
) -> Iterator[Step]:
    """Play on until the game ends or the last of these turns is over. The seed decides everything."""
    choices, dice = Random(f"bots {seed}"), Random(f"dice {seed}")
    while game.status(state).turn <= turns and (move := next_move(game, state, bots, choices)) is not None:
        if violations := game.check(state, move):
            raise IllegalMove(violations)
        outcome = roll(game.chance(state, move), dice)
        state, events = game.apply(state, move, outcome)
        yield Step(move, outcome, events, state)
