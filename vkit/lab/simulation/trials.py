"""The work of a simulation's worker: whole games, each decided by the seed and its own number alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

from attrs import evolve, frozen

from vkit.core.bots import BotError, playout
from vkit.core.chance import Outcome
from vkit.core.game import AnyGame, Status
from vkit.core.rulesets import Ruleset
from vkit.core.statistics import Sample
from vkit.core.steps import Place, Step
from vkit.core.verdict import History
from vkit.lab import seating
from vkit.lab.seating import BotSource

Cell = tuple[str, str, str, bool]
"""A table, a row or its key, a column, and whether the cell is a share."""


@frozen
class PlayedGame:
    """One game. `turns` is None if it reached the cap, and `lines` is empty unless they were asked for.

    `names` holds the name of each row that has a key, by its table and that key.
    """

    options: Mapping[str, str]
    bots: Mapping[str, str]
    turns: int | None
    cells: Mapping[Cell, tuple[float, float]]
    names: Mapping[tuple[str, str], str]
    lines: Sequence[str]


class _Unfolding(Sequence[Step]):
    """A game that is played while it is read. Keeping every state would take a tenth of the time.

    Only the moves are kept, and a reader that looks back or ahead has them played again.
    """

    def __init__(self, game: AnyGame, start: Any, steps: Iterator[Step]) -> None:
        self.game, self.start, self.state, self._steps = game, start, start, steps
        self.plays: list[tuple[Any, Outcome | None]] = []

    def _next(self) -> Step | None:
        if step := next(self._steps, None):
            self.state = step.state
            self.plays.append(step[:2])
        return step

    def __iter__(self) -> Iterator[Step]:
        index = 0
        while step := self[index] if index < len(self.plays) else self._next():
            yield step
            index += 1

    def __len__(self) -> int:
        while self._next():
            pass
        return len(self.plays)

    @cached_property
    def _again(self) -> History:
        return History(self.game, self.plays, [Place()] * len(self), frozenset(), {0: self.start})

    def __getitem__(self, index: Any) -> Any:
        return self._again[index]


@frozen
class Experiment:
    """All that a worker needs. The `rotating` bots move up by one seat from each game to the next."""

    game: AnyGame
    rulesets: tuple[Ruleset, ...]
    options: Mapping[str, str]
    seated: Mapping[str, BotSource]
    rotating: Sequence[BotSource]
    seed: int
    turns: int
    keep_lines: bool

    def with_bots(self, sources: Iterable[BotSource | tuple[str, BotSource]]) -> Experiment:
        """The experiment with these bots, or else the best. Bad input fails here, at once."""
        game = self.game
        setups = [game.setup(rules, **self._options(rules, 1)) for rules in self.rulesets]
        players = game.players(setups[0])
        seated, rotating = seating.assign(game, players, sources)
        if not rotating and len(seated) < len(players):
            rotating = [seating.best(game)]
        for source in (*seated.values(), *rotating):
            seating.make(game, source)
        return evolve(self, seated=seated, rotating=rotating)

    def _options(self, rules: Ruleset, number: int) -> Mapping[str, str]:
        return self.game.vary(rules, self.options, Random(f"options {self.seed} {number}"))

    def play(self, rules: Ruleset, number: int) -> PlayedGame:
        game, options = self.game, self._options(rules, number)
        setup = game.setup(rules, **options)
        players, start = game.players(setup), game.start(setup)
        free = [player for player in players if player not in self.seated]
        rotated = {p: self.rotating[(i + number - 1) % len(self.rotating)] for i, p in enumerate(free)}
        sources = {player: {**rotated, **self.seated}[player] for player in players}
        # Of players who move at once, a later one sees the others' moves, so no seat may always be first.
        order = Random(f"order {self.seed} {number}").sample(players, len(players))
        bots = {player: seating.make(game, sources[player]) for player in order}
        history = _Unfolding(game, start, playout(game, start, bots, f"{self.seed} {number}", self.turns))
        try:
            samples = list(game.samples(setup, start, history))
            moves = len(history)
        except BotError as error:
            raise BotError(f"in game {number} of seed {self.seed}, {error}") from error
        status = game.status(history.state)
        labels = {player: seating.label(source) for player, source in sources.items()}
        cells: dict[Cell, tuple[float, float]] = {}
        names = {}
        for sample in (*_common(status, labels, moves), *samples):
            if sample.key:
                names[sample.table, sample.key] = sample.row
            cell = (sample.table, sample.key or sample.row, sample.column, sample.share)
            value, per = cells.get(cell, (0, 0))
            cells[cell] = (value + sample.value, per + sample.per)
        lines = [game.format(setup, *play) for play in history.plays] if self.keep_lines else ()
        return PlayedGame(options, labels, status.turn if status.finished else None, cells, names, lines)


def play_batch(experiment: Experiment, numbers: range) -> list[list[PlayedGame]]:
    """For each number, its game under each ruleset."""
    return [[experiment.play(rules, number) for rules in experiment.rulesets] for number in numbers]


def _common(status: Status, bots: Mapping[str, str], moves: int) -> Iterator[Sample]:
    """What is counted in any game. Lengths and wins are those of finished games; a shared win is split."""
    done = status.finished
    yield Sample("Games", "all", "finished", done, share=True)
    yield Sample("Games", "all", "turns", status.turn * done, done)
    yield Sample("Games", "all", "moves", moves * done, done)
    wins = {player: 1 / len(status.winners) if player in status.winners else 0 for player in bots}
    for player, won in wins.items():
        yield Sample("Wins by seat", player, "wins", won, done, share=True)
    if len(set(bots.values())) > 1:
        for bot in sorted(set(bots.values())):
            won = sum(wins[player] for player in bots if bots[player] == bot)
            yield Sample("Wins by bot", bot, "wins", won, done, share=True)
