"""Bots, and the loop in which they play."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from random import Random
from traceback import extract_tb
from typing import Any

from vkit.base import limits
from vkit.base.errors import VkitError
from vkit.core.chance import roll
from vkit.core.events import IllegalMove
from vkit.core.game import TABLE, AnyGame, Bot, Status
from vkit.core.steps import Step


class BotError(VkitError):
    """A bot that cannot be made, fails, or chooses a move that is not legal."""


def listed(game: AnyGame, state: Any, player: str) -> tuple[list[Any], bool]:
    """A player's legal moves, and whether the list is cut because a `countless` action has too many."""
    if not game.countless:
        return list(game.moves(state, player)), False
    moves, left = list[Any](), limits.LISTED_MOVES
    for move in game.moves(state, player):
        if game.action(move) in game.countless and (left := left - 1) < 0:
            return moves, True
        moves.append(move)
    return moves, False


class RandomBot:
    """Picks a kind of action at random, then one legal move of that kind. It never resigns."""

    def choose(self, game: AnyGame, view: Any, player: str, rng: Random) -> Any:
        kinds: dict[str, list[Any]] = {}
        for move in listed(game, view, player)[0]:
            kinds.setdefault(game.action(move), []).append(move)
        kinds.pop("resign", None)
        return rng.choice(rng.choice(list(kinds.values()))) if kinds else None


def describe_failure(error: Exception) -> str:
    """An error in a user's code, in one line, with the place that raised it."""
    frames = [frame for frame in extract_tb(error.__traceback__)[1:] if not frame.filename.startswith("<")]
    inside = frames and not isinstance(error, ImportError | OSError | SyntaxError)
    return f"{type(error).__name__}: {error}" + (
        f" ({frames[-1].filename}:{frames[-1].lineno})" if inside else ""
    )


def consult(game: AnyGame, state: Any, status: Status, player: str, bot: Bot, rng: Random) -> Any:
    """The legal move that a bot chooses from its player's view, or None if it need not move and does not."""
    view = game.view(state, player)
    try:
        move = bot.choose(game, view, player, rng)
    except Exception as error:
        raise BotError(f"the bot that plays {player} failed with {describe_failure(error)}") from error
    if move is None:
        if player not in status.optional:
            raise BotError(f"the bot that plays {player} must move, and chose nothing")
        return None
    try:
        own, violations = game.actor(move) == player, game.check(state, move)
    except (AttributeError, KeyError, TypeError):
        own, violations = False, ()
    if violations or not own:
        why = IllegalMove(violations) if own else "It is none of that player's moves."
        raise BotError(f"the bot that plays {player} chose {move!r}. {why}")
    if game.action(move) == "resign":
        raise BotError(f'the bot that plays {player} resigned: skip moves whose game.action() is "resign"')
    return move


def next_move(game: AnyGame, state: Any, status: Status, bots: Mapping[str, Bot], rng: Random) -> Any:
    """The next deal, the move of the first of these bots that wants one, or the table's; or else None."""
    for move in game.deals(state):
        return move
    for player, bot in bots.items():
        if player in status.actors and (move := consult(game, state, status, player, bot, rng)) is not None:
            return move
    return next(game.moves(state, TABLE)) if TABLE in status.actors else None


def playout(
    game: AnyGame, state: Any, bots: Mapping[str, Bot], seed: int | str, turns: int
) -> Iterator[Step]:
    """Play on until the game ends or the last of these turns is over. The seed decides everything."""
    choices, dice = Random(f"bots {seed}"), Random(f"dice {seed}")
    while (status := game.status(state)).turn <= turns:
        if (move := next_move(game, state, status, bots, choices)) is None:
            break
        outcome = roll(game.chance(state, move), dice)
        state, events = game.apply(state, move, outcome)
        yield Step(move, outcome, events, state)
