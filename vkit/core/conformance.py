"""Checks that a game's rules and notation keep the promises of the game interface."""

from __future__ import annotations

import json
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any

import networkx as nx
from lxml import etree

from vkit.base.errors import InputError
from vkit.core import rulebook
from vkit.core.bots import RandomBot, playout
from vkit.core.chance import roll
from vkit.core.events import IllegalMove, Violation
from vkit.core.game import TABLE, AnyGame
from vkit.core.rulesets import Setup
from vkit.core.steps import Step
from vkit.core.words import Line, fold, split

_SAMPLE = 25  # moves tried in each position, of those that are listed and of those that are not
_STRAY = ("zz", "0", "999")  # words that a person might type by mistake


def require(holds: object, promise: str) -> None:
    """Fail, also when Python runs with assertions off."""
    if not holds:
        raise AssertionError(promise)


@contextmanager
def _no_crash(line: str) -> Iterator[None]:
    try:
        yield
    except (InputError, IllegalMove):
        pass
    except Exception as error:
        raise AssertionError(f"the line `{line}` raises {error!r}, where InputError is due") from error


class Conformance:
    """Plays random games under one set-up, and fails at the first promise that is broken."""

    def __init__(self, game: AnyGame, setup: Setup[Any], seed: int) -> None:
        self.game = game
        self.setup = setup
        self.rng = Random(seed)
        self.book = rulebook.load(game)
        self.players = game.players(setup)
        self.seen: list[Any] = []  # moves that were legal in some earlier position

    def declarations(self) -> None:
        machine = self.game.machine
        lost = set(machine.phases) - {machine.initial} - nx.descendants(machine.graph(), machine.initial)
        require(not lost, f"no transition leads to the phases {sorted(lost)}")
        require(self.book.rules, "rulebook.md has no numbered rule, such as `- **X1.1** Text.`")
        require(
            json.loads(json.dumps(self.setup.rules.data)) == self.setup.rules.data, "figures are not JSON"
        )
        require(self.game.start(self.setup) == self.game.start(self.setup), "start() gives different states")

    def play(self, turns: int) -> list[Step]:
        """Check every position and step of one random game."""
        state = self.game.start(self.setup)
        bots = {player: RandomBot() for player in self.players}
        history = list(playout(self.game, state, bots, self.rng.getrandbits(32), turns))
        require(history, "nobody can move in the first position")
        self.position(state)
        for step in history:
            self.step(state, step)
            self.dice(state, step)
            self.slips(state, step)
            self.position(state := step.state)
        self.reports(history[-1])
        return history

    def step(self, before: Any, step: Step) -> None:
        game = self.game
        line = game.format(self.setup, step.move, step.outcome)
        move, outcome = game.parse(self.setup, split(fold(line)))
        require((move, outcome or ()) == (step.move, step.outcome), f"`{line}` reads back as another move")
        require(not game.check(before, move, step.outcome), f"check() refuses the dice of `{line}`")
        copy = pickle.loads(pickle.dumps(before))
        after, events = game.apply(before, move, step.outcome)
        require(before == copy, f"apply() changed the state that it was given, in `{line}`")
        require(after == step.state, f"apply() gives different states for the same `{line}`")
        json.dumps([[event.to_json(), event.text()] for event in events])
        action, actor = game.action(move), game.actor(move)
        for player in self.players if actor == TABLE else (actor,):
            source, target = game.phase(before, player), game.phase(after, player)
            declared = (
                t.target for t in game.machine.transitions if t.source == source and action in t.actions
            )
            require(
                target in declared, f"the machine has no `{action}` from {source} to {target}, in `{line}`"
            )

    def dice(self, before: Any, step: Step) -> None:
        """A move is refused without its dice or with impossible ones, and secret ones show in no view."""
        game, move = self.game, step.move
        if not any(step.outcome):
            return
        line = game.format(self.setup, move, step.outcome)
        require(game.check(before, move, ()), f"check() accepts `{line}` with the empty outcome")
        wrong = tuple(tuple(999_999 if type(one) is int else one for one in pool) for pool in step.outcome)
        if wrong != step.outcome:
            require(game.check(before, move, wrong), f"check() accepts `{line}` with the outcome {wrong}")
        if game.secret(move) and not game.status(step.state).finished:
            other = game.apply(before, move, roll(game.chance(before, move), self.rng))[0]
            for viewer in {None, *self.players} - {game.actor(move)}:
                hidden = game.view(other, viewer) == game.view(step.state, viewer)
                require(hidden, f"the view of {viewer or 'an onlooker'} shows the secret of `{line}`")

    def slips(self, before: Any, step: Step) -> None:
        """A line with a word missing or mistyped is judged or is an `InputError`, whatever its kind."""
        game, setup = self.game, self.setup
        line = game.format(setup, step.move, step.outcome)
        if words := self._mistyped(split(fold(line))):
            with _no_crash(" ".join(words)):
                move, outcome = game.parse(setup, words)
                carry_out = game.force if game.check(before, move, outcome or ()) else game.apply
                carry_out(before, move, outcome or ())
        given = [split(fold(line))[1:] for line in game.describe(before)] or [[]]
        words = self._mistyped(self.rng.choice(given))
        with _no_crash(" ".join(["given", *words])):
            game.given(setup, [Line(1, words)])
        with _no_crash(" ".join(["claim", *words])):
            game.claim(before, words)

    def _mistyped(self, words: list[str]) -> list[str]:
        at, stray = self.rng.randrange(len(words) or 1), self.rng.choice(_STRAY)
        return self.rng.choice([words[:at], [*words[:at], stray, *words[at + 1 :]], [*words, stray]])

    def position(self, state: Any) -> None:
        game = self.game
        status, given = game.status(state), game.describe(state)
        where = "\nin the position:\n" + "\n".join(given)
        lines = [Line(number, split(fold(line))[1:]) for number, line in enumerate(given, 1)]
        back = game.given(self.setup, lines) if lines else game.start(self.setup)
        require(back == state, f"given lines read back as another state{where}")
        require(status.finished or status.actors, f"the game is not finished, and nobody may act{where}")
        require(set(status.winners) <= set(self.players), f"a winner is not a player{where}")
        listed = {player: list(game.moves(state, player)) for player in (*self.players, TABLE)}
        for player, moves in listed.items():
            require(moves or player not in status.actors, f"{player!r} is to act, and has no move{where}")
            require(len(set(moves)) == len(moves), f"a move of {player!r} is listed twice{where}")
            if player in status.actors and player != TABLE:
                in_view = list(game.moves(game.view(state, player), player))
                require(in_view == moves, f"{player!r} has other moves in their own view{where}")
        self.agreement(state, listed, where)

    def agreement(self, state: Any, listed: dict[str, list[Any]], where: str) -> None:
        """Each listed move is accepted, and each move that is not listed is refused."""
        game = self.game
        legal = [move for moves in listed.values() for move in moves]
        tried = self.rng.sample(legal, min(len(legal), _SAMPLE))
        for move in tried:
            line = game.format(self.setup, move)
            require(move in listed[game.actor(move)], f"`{line}` is listed for another than its actor{where}")
            require(not game.check(state, move), f"`{line}` is listed, and check() refuses it{where}")
        allowed = {*legal, *game.deals(state)}
        for move in self.rng.sample(self.seen, min(len(self.seen), _SAMPLE)):
            if move not in allowed:
                violations = game.check(state, move)
                require(violations, f"`{game.format(self.setup, move)}` is not listed, yet accepted{where}")
                for violation in violations:
                    self.violation(violation)
        self.seen += tried

    def violation(self, violation: Violation) -> None:
        require(violation.rule in self.book.rules, f"the rulebook has no rule {violation.rule}")
        require(violation.message.strip(), f"a violation of {violation.rule} has no message")
        json.dumps(dict(violation.figures))

    def reports(self, last: Step) -> None:
        game = self.game
        json.dumps(game.report(last.state))
        require(game.summary(last.state) and game.summary(last.state, explain=True), "the summary is empty")
        art, view = game.art(), game.view(last.state, None)
        etree.fromstring(art.scene(view, last.move, last.events).flatten().svg())
        require(art.text(view), "the position's text is empty")
