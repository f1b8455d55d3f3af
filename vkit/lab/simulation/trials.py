"""The work of a simulation's worker: whole games, each decided by the seed and its own number alone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from attrs import evolve, frozen

from vkit.core.bots import BotError, playout
from vkit.core.game import AnyGame, Status
from vkit.core.rulesets import Ruleset
from vkit.core.statistics import Sample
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
        try:
            history = list(playout(game, start, bots, f"{self.seed} {number}", self.turns))
        except BotError as error:
            raise BotError(f"in game {number} of seed {self.seed}, {error}") from error
        status = game.status(history[-1].state if history else start)
        labels = {player: seating.label(source) for player, source in sources.items()}
        cells: dict[Cell, tuple[float, float]] = {}
        names = {}
        for sample in (*_common(status, labels, len(history)), *game.samples(setup, start, history)):
            if sample.key:
                names[sample.table, sample.key] = sample.row
            cell = (sample.table, sample.key or sample.row, sample.column, sample.share)
            value, per = cells.get(cell, (0, 0))
            cells[cell] = (value + sample.value, per + sample.per)
        lines = [game.format(setup, step.move, step.outcome) for step in history] if self.keep_lines else ()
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
