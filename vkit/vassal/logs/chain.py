"""Several logs and saves of one game, put in order and joined.

The steps that a log repeats, because its player recorded while replaying, are counted once. What that
player did in between, such as a retreat, comes after them. A save is a log with no steps.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import Any

import attrs

from vkit.base.errors import SeveralGamesError
from vkit.vassal.logs.chat import OBSERVER
from vkit.vassal.logs.commands import Add, Change, Join, Move, Remove, SetProperty, Step
from vkit.vassal.logs.files import Log
from vkit.vassal.logs.history import Standing, resolve_undo
from vkit.vassal.logs.mending import mended
from vkit.vassal.logs.order import Fitted, Segment, in_order
from vkit.vassal.logs.overlap import overlap_of
from vkit.vassal.logs.positions import Difference, compare
from vkit.vassal.state.table import Table

Clock = Callable[[Table], Any]


@attrs.frozen
class Run:
    """An unbroken stretch of play: `start()`, then each of `history.steps`."""

    log: Log
    """The log in which it begins."""
    skipped: tuple[Step, ...] = attrs.field(repr=False)
    """The first steps of that log, which an earlier run holds already."""
    steps: tuple[Step, ...] = attrs.field(repr=False)
    """As recorded, undos too, but each once."""
    after: Log | None = None
    """The log before the break; None in the first run."""
    differences: tuple[Difference, ...] = ()
    """From the end of `after` to the start of this run. A log is missing, or the position was changed."""

    @cached_property
    def history(self) -> Standing:
        return resolve_undo(self.steps)

    def start(self) -> Table:
        """A new table, as the run begins."""
        return Table(self.log.opening).play(self.skipped)


@attrs.frozen
class Version:
    """One of two logs that go on from the same play."""

    run: Run
    """Its own steps, without those that it replays."""
    later: tuple[Log, ...]
    """The logs and saves that go on from it."""

    @property
    def log(self) -> Log:
        return self.run.log

    @property
    def answered(self) -> bool:
        return any(log.steps for log in self.later)


@attrs.frozen
class Fork:
    """Play went two ways. The way with more logs is followed or, if neither was answered, the later one."""

    followed: Version
    aside: Version
    simultaneous: bool
    """They are replies by different players, and not two versions of one player's turn."""

    @property
    def both_answered(self) -> bool:
        return self.followed.answered and self.aside.answered


@attrs.frozen
class Chain:
    logs: tuple[Log, ...]
    """In the order of play, with copies and other logs that only repeat, but not those set aside."""
    runs: tuple[Run, ...]
    """One, unless the chain is broken."""
    forks: tuple[Fork, ...] = ()
    copies: tuple[Log, ...] = ()
    """The files that are the same as another."""
    repeats: frozenset[str] = frozenset()
    """The names of those that lie within earlier play, and add at most some chat."""

    @property
    def aside(self) -> tuple[Log, ...]:
        """The logs that the forks set aside. None of their steps is in a run."""
        return tuple(log for fork in self.forks for log in (fork.aside.log, *fork.aside.later))


def chain_logs(logs: Iterable[Log], clock: Clock | None = None) -> Chain:
    """Order and join the logs of one game.

    Across a break, logs go by `clock` of their opening position (a turn number, say), then by the dates
    that they were saved if those can be trusted, and else by whose end is nearest to whose start.
    Players who are new in a later log's roster join in a step 0 of that file.
    """
    given = [attrs.evolve(log, steps=tuple(mended(log.steps))) for log in logs]
    if len(given) < 2:
        return Chain(tuple(given), tuple(Run(log, (), log.steps) for log in given))
    parts = in_order(given, clock)
    links = [
        one.link for part in parts for placed in part.line for one in (placed, *part.repeats[placed.link])
    ]
    aside = [one.link for part in parts for branch in part.branches for one in branch.logs]
    return Chain(
        tuple(log for link in links for log in (link.log, *link.copies)),
        tuple(_runs(parts)),
        tuple(_forks(parts)),
        tuple(log for link in links + aside for log in link.copies),
        frozenset(one.link.log.file for part in parts for held in part.repeats.values() for one in held),
    )


def one_game(logs: Sequence[Log]) -> None:
    """Refuse logs that `split_games` would split."""
    if len(games := split_games(logs)) > 1:
        raise SeveralGamesError([tuple(log.file for log in game) for game in games])


def split_games(logs: Sequence[Log]) -> list[list[Log]]:
    """The logs of each game, where two people took the same side in answer to one opening.

    The logs from before either joined are in both games. One who takes over from another makes no new game.
    """
    seated = {log.file: _seated(log) for log in logs}
    if not _rivals({join for joins in seated.values() for join in joins}):
        return [list(logs)]
    for fork in chain_logs(logs).forks:
        ours, theirs = seated[fork.followed.log.file], seated[fork.aside.log.file]
        if pair := _rivals(ours ^ theirs):
            games = ([log for log in logs if rival not in seated[log.file]] for rival in reversed(pair))
            return [game for logs in games for game in split_games(_without_strange_copies(logs))]
    return [list(logs)]


def _without_strange_copies(logs: list[Log]) -> list[Log]:
    """Each game's folder may have its own copy of the opening."""
    copies = {log.file for log in chain_logs(logs).copies}
    folders = {os.path.dirname(log.file) for log in logs if log.file not in copies}
    return [log for log in logs if os.path.dirname(log.file) in folders]


def _rivals(joins: Iterable[Join]) -> tuple[Join, Join] | None:
    """Two people who took the same side, if there are any. A new name or a new password is no new person."""
    seated = sorted(
        (join for join in joins if join.side != OBSERVER), key=lambda join: (join.name, join.side)
    )
    for one, other in combinations(seated, 2):
        if one.side == other.side and one.name != other.name and one.player != other.player:
            return one, other
    return None


def _seated(log: Log) -> set[Join]:
    return {c for step in (log.opening, *log.steps) for c in step.commands if isinstance(c, Join)}


def _runs(parts: list[Segment]) -> Iterator[Run]:
    tail = parts[0].line[0].link
    run = Run(tail.log, (), ())
    steps: list[Step] = []
    roster = set(_roster(tail.log))
    for part in parts:
        for link, overlap in part.line:
            log = link.log
            if link is not tail:
                if not overlap.used and link.prints[0] != tail.prints[-1]:
                    overlap = overlap_of(tail, link)  # it may replay the last log from a changed position
                asides = [log.steps[index] for index in overlap.asides]
                steps += asides
                if asides or link.prints[overlap.used] != tail.prints[-1]:
                    start = Table(log.opening).play(log.steps[: overlap.used])
                    if differences := compare(tail.end.play(asides), start):
                        yield attrs.evolve(run, steps=tuple(steps))
                        run, steps = Run(log, log.steps[: overlap.used], (), tail.log, tuple(differences)), []
                if joined := tuple(join for join in _roster(log) if join not in roster):
                    roster = set(_roster(log))
                    steps.append(Step(log.file, 0, joined))
            steps += log.steps[overlap.used :]
            for repeat, (_, used, remarks) in part.repeats[link]:
                steps += [*(repeat.log.steps[index] for index in remarks), *repeat.log.steps[used:]]
            tail = link
    yield attrs.evolve(run, steps=tuple(steps))


def _roster(log: Log) -> list[Join]:
    return [command for command in log.opening.commands if isinstance(command, Join)]


def _forks(parts: list[Segment]) -> Iterator[Fork]:
    line = [placed for part in parts for placed in part.line]
    for part in parts:
        for instead, branch in part.branches:
            followed = line[line.index(instead) :]
            yield Fork(_version(followed), _version(branch), _simultaneous(instead, branch[0]))


def _version(line: Sequence[Fitted]) -> Version:
    (link, overlap), *later = line
    run = Run(link.log, link.log.steps[: overlap.used], link.log.steps[overlap.used :])
    return Version(run, tuple(placed.link.log for placed in later))


def _simultaneous(one: Fitted, other: Fitted) -> bool:
    """Vassal names a player only in a move. Without one, two players' logs touch nothing in common."""
    movers = [{*link.movers[overlap.used :]} - {None} for link, overlap in (one, other)]
    if all(movers):
        return movers[0].isdisjoint(movers[1])
    return _touched(one).isdisjoint(_touched(other))


def _touched(placed: Fitted) -> set[object]:
    found: set[object] = set()
    for step in placed.link.log.steps[placed.overlap.used :]:
        found.update(c.id for c in step.commands if isinstance(c, Add | Change | Move | Remove))
        found.update((c.scope, c.name) for c in step.commands if isinstance(c, SetProperty))
    return found
