"""A game in progress, kept in step with its record."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from random import Random
from typing import Any

from vkit.base import files
from vkit.base.errors import InputError
from vkit.core import recording
from vkit.core.chance import Outcome, roll
from vkit.core.events import IllegalMove
from vkit.core.game import TABLE, AnyGame, Bot, Status
from vkit.core.rulesets import Setup
from vkit.core.steps import Place, Step
from vkit.core.verdict import Verdict
from vkit.core.words import fold, player_named, quote, split, unquote
from vkit.lab import seating

PERSON = "person"
"""The name that, in place of a bot's, gives a seat back to a person."""
_HEADER = "bots"


def choose_bots(game: AnyGame, setup: Setup[Any], choices: Iterable[str]) -> dict[str, str]:
    """Each seat's bot, from choices such as `blue`, `blue=random` or, for the last free seat, `random`."""
    players = game.players(setup)
    seated, free = seating.assign(game, players, choices)
    last = [player for player in players if player not in seated][::-1][: len(free)]
    seated |= zip(reversed(last), free, strict=True)
    return {player: str(seated[player]) for player in players if player in seated}


def create(path: Path, game: AnyGame, setup: Setup[Any], bots: Mapping[str, str]) -> None:
    """Write a new game's record, once its bots are seen to exist. A header says who plays each bot's seat."""
    named = {player: name for player, name in bots.items() if fold(name) != PERSON}
    for name in named.values():
        seating.make(game, name)
    header = ", ".join(f"{quote(player)} {quote(name)}" for player, name in named.items())
    recording.write(path, game, setup, (), {_HEADER: header} if header else None)


class Session:
    """Goes on from a legal record, and writes it again after every move. Its earlier lines stay as typed."""

    def __init__(self, verdict: Verdict, choices: Iterable[str], seed: int) -> None:
        self.game, self.setup, self.seed = verdict.game, verdict.setup, seed
        self.path = Path(verdict.files[0])
        self.history = list(verdict.history)
        self._start = verdict.start
        self._lines = re.sub(r"\n\Z", "", files.read_text(self.path)).split("\n")
        names = choose_bots(self.game, self.setup, choices)
        names = {**self._recorded_bots(verdict.headers.get(_HEADER, ""), names), **names}
        self.bots: dict[str, Bot] = {}
        self._names = {player: name for player, name in names.items() if fold(name) != PERSON}
        self._seat_bots()
        self.people = [player for player in self.game.players(self.setup) if player not in self.bots]

    def _recorded_bots(self, header: str, overridden: Mapping[str, str]) -> dict[str, str]:
        """The header's bots. Only built-in ones are taken from it: a record never names code to run."""
        words, players = [unquote(word) for word in split(header)], self.game.players(self.setup)
        if len(words) % 2:
            raise InputError(f'the "{_HEADER}" header lists players, each followed by a bot', self.path)
        bots = {player_named(players, who): name for who, name in zip(words[::2], words[1::2], strict=True)}
        for player, name in bots.items():
            if player not in overridden and fold(name) not in (*seating.built_in(self.game), PERSON):
                cause = (
                    f"{player} was played by {name}, which is not built in: name it with --bot {player}=BOT"
                )
                raise InputError(cause, self.path)
        return bots

    def _seat_bots(self) -> None:
        self.bots = {player: seating.make(self.game, name) for player, name in self._names.items()}

    @property
    def state(self) -> Any:
        return self._before(len(self.history))

    @property
    def status(self) -> Status:
        return self.game.status(self.state)

    def _before(self, step: int) -> Any:
        return self.history[step - 1].state if step else self._start

    def rng(self) -> Random:
        """The random numbers for a bot's next choice."""
        return Random(f"bots {self.seed} {len(self.history)}")

    def play(self, move: Any, outcome: Outcome | None = None) -> Step:
        """Make a move and save it, or raise `IllegalMove`. Dice that are not given are rolled.

        They depend on the seed and on the number of rolls before them, so undoing a roll does not change it.
        """
        game, state = self.game, self.state
        if violations := game.check(state, move, outcome):
            raise IllegalMove(violations)
        if outcome is None:
            rolls = sum(bool(step.outcome) for step in self.history)
            outcome = roll(game.chance(state, move), Random(f"dice {self.seed} {rolls}"))
        after, events = game.apply(state, move, outcome)
        self._save([*self._lines, game.format(self.setup, move, outcome)])
        self.history.append(Step(move, outcome, events, after, Place(str(self.path), len(self._lines))))
        return self.history[-1]

    def forced(self, state: Any, player: str) -> Any:
        """A player's move if it is their only one and is all chance, such as a draw. Otherwise None."""
        moves = (move for move in self.game.moves(state, player) if self.game.action(move) != "resign")
        only = next(moves, None)
        return (
            only if only is not None and self.game.chance(state, only) and next(moves, None) is None else None
        )

    def undo(self, dice_are_typed: bool) -> list[Step]:
        """Take back the last move that a person typed, with all that followed it. Gives the steps undone."""
        for number in reversed(range(len(self.history))):
            step, before = self.history[number], self._before(number)
            actor = self.game.actor(step.move)
            if step.move in self.game.deals(before) or actor in self.bots:
                continue
            if dice_are_typed or (actor != TABLE and self.forced(before, actor) != step.move):
                return self._cut(number)
        return []

    def _cut(self, number: int) -> list[Step]:
        """Go back to before a step. Deals that came after it stay as they were dealt."""
        later = list(enumerate(self.history))[number:]
        deals = [step for place, step in later if step.move in self.game.deals(self._before(place))]
        self._save(self._lines[: (self.history[number].place.line or 1) - 1])
        del self.history[number:]
        for deal in deals:
            self.play(deal.move, deal.outcome)
        self._seat_bots()  # their plans were made for a future that is gone
        return [step for _, step in later if step not in deals]

    def _save(self, lines: list[str]) -> None:
        files.release(self.path)
        files.write(self.path, "\n".join([*lines, ""]))
        self._lines = lines
