"""Judging the logs of one game: from its files to a verdict."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from vkit.base.errors import InputError, SeveralGamesError
from vkit.base.files import StrPath
from vkit.core.entries import Entry, Person
from vkit.core.game import AnyGame
from vkit.core.referee import Referee
from vkit.core.rulesets import Setup
from vkit.core.steps import Place
from vkit.core.verdict import Verdict
from vkit.core.words import digest
from vkit.table import identity, resuming
from vkit.table.following import Follower
from vkit.table.gaps import Ending
from vkit.table.identity import Identity
from vkit.table.reading import EntryReader, Readers, Relay
from vkit.table.resuming import SavePoint
from vkit.vassal.logs import Join, Log, SetProperty, Step, Table, read_log, read_steps
from vkit.vassal.logs.chain import Chain, chain_logs, one_game
from vkit.vassal.logs.commands import MODULE
from vkit.vassal.logs.container import read_metadata
from vkit.vassal.logs.joining import cautions
from vkit.vassal.logs.passwords import Rewriter


def judge(
    files: Sequence[str], agreed: StrPath | None, keep_going: bool, secrets: bool, rulings: Mapping[str, str]
) -> Verdict:
    if len(files) == 1:  # a log of another module is refused at its opening, however long it is
        identity.read(Log(files[0], read_metadata(files[0]), next(read_steps(files[0])), ()))
    logs = {file: read_log(file) for file in files}
    parts = _parts(list(logs.values()))
    unused = [part for _, part in parts[1:] if not any(log.steps for log in part)]
    chains = [(who, chain_logs(part, who.tabletop.clock)) for who, part in parts if part not in unused]
    who = chains[0][0]
    game, setup = who.game, _with_choices(who, [chain for _, chain in chains])
    followers = [Follower(chain, _readers(one, setup, secrets), logs) for one, chain in chains]
    ordered = [file for _, chain in chains for file in files_in_order(chain)]

    referee = referee_for(game, setup, logs, keep_going, rulings)
    if agreed is not None:
        referee.insist(agreed, Place(ordered[0], None, 0))
    elif who.custom:
        referee.notes.append(
            f"The game is played under a user's rules file, {setup.rules.name}, and judged under it."
        )
    for log in (log for part in unused for log in part):
        referee.notes.append(f"{log.file} was written by `vkit save`, and no log goes on from it yet.")
    joins = _joins(step for one in followers for run in one.runs for step in (run.log.opening, *run.steps))
    people = [Person(player, name, Place()) for player, name in followers[0].seats.people(joins).items()]
    said = [line for follower in followers for line in follower.chat()]
    entries = _entries(followers, [SavePoint.parse(one.saved) for one, _ in chains])
    return verdict_on(referee, entries, [*people, *said], ordered)


def referee_for(
    game: AnyGame, setup: Setup[object], logs: Mapping[str, Log], keep_going: bool, rulings: Mapping[str, str]
) -> Referee:
    """A referee whose findings are tied to what these logs hold."""
    evidence = cache(lambda file: log_digest(logs[file]) if file in logs else "")
    referee = Referee(game, setup, game.start(setup), keep_going, rulings=rulings, evidence=evidence)
    referee.notes += cautions(logs.values())
    return referee


def verdict_on(
    referee: Referee, entries: Iterable[Entry], asides: Iterable[Entry], files: Sequence[str]
) -> Verdict:
    """Hand over the entries, each after the asides that came before it, until the referee stops."""
    order = {file: index for index, file in enumerate(files)}

    def time(entry: Entry) -> tuple[int, int]:
        return order.get(entry.place.file, -1), entry.place.step or 0

    waiting = deque(sorted(asides, key=time))
    for entry in entries:
        while waiting and time(waiting[0]) < time(entry):
            referee.take(waiting.popleft())
        if not referee.stopped:
            referee.take(entry)
        if referee.stopped:
            break
    for aside in waiting:
        referee.take(aside)
    return referee.verdict(files)


def _parts(logs: Sequence[Log]) -> list[tuple[Identity, list[Log]]]:
    """The logs from before any `vkit save`, and those that go on from each."""
    first, *others = identities = [identity.read(log) for log in logs]
    for log, other in zip(logs[1:], others, strict=True):
        if (other.game, other.id) != (first.game, first.id):
            raise InputError(
                f"this log is of another game than {logs[0].file}: their game ids differ", log.file
            )
        if other.setup != first.setup or (other.saved == first.saved and other.layout != first.layout):
            raise InputError(f"this log carries other rules or options than {logs[0].file}", log.file)
    parts: dict[str, tuple[Identity, list[Log]]] = {}
    for who, log in zip(identities, logs, strict=True):
        parts.setdefault(who.saved, (who, []))[1].append(log)
    ordered = [parts[saved] for saved in sorted(parts, key=SavePoint.parse)]
    try:
        one_game(ordered[0][1])
    except SeveralGamesError as error:
        people = {log.file: {join.player for join in _joins((log.opening, *log.steps))} for log in logs}
        games = [[*game] for game in error.games]
        for log in (log for _, part in ordered[1:] for log in part):  # a save keeps its game's seats
            shared = [max(len(people[file] & people[log.file]) for file in game) for game in error.games]
            games[shared.index(max(shared))].append(log.file)
        raise SeveralGamesError([*map(tuple, games)]) from None
    return ordered


def _with_choices(who: Identity, chains: Sequence[Chain]) -> Setup[object]:
    """The set-up with the options that were chosen at the table."""
    steps: list[Step] = []
    for chain in chains:
        steps += (step for log in chain.logs for step in (log.opening, *log.steps))
        replies = (fork for fork in chain.forks if fork.simultaneous and not fork.followed.answered)
        steps += (step for fork in replies for step in fork.aside.run.steps)
    settings = (command for step in steps for command in step.commands if isinstance(command, SetProperty))
    chosen = who.tabletop.chosen({f"{s.scope}:{s.name}".removeprefix(f"{MODULE}:"): s.new for s in settings})
    try:
        return who.game.setup(who.setup.rules, **{**who.setup.options, **chosen}) if chosen else who.setup
    except InputError as error:
        cause = f"what was chosen at the table cannot be used: {error.cause}"
        raise InputError(cause, steps[-1].file) from None


def _readers(who: Identity, setup: Setup[object], secrets: bool) -> Readers:
    tabletop = who.tabletop

    def make(table: Table, secrets: bool) -> EntryReader:
        reader = tabletop.reader(setup, table, secrets, who.layout)
        return reader if isinstance(reader, EntryReader) else Relay(who.game, reader)

    return Readers(who.game, setup, secrets, make, tabletop.clock)


def files_in_order(chain: Chain) -> list[str]:
    """Every file, and those that were set aside just before the version that was followed."""
    aside: dict[str, list[Log]] = defaultdict(list)
    for fork in chain.forks:
        aside[fork.followed.log.file] += (fork.aside.log, *fork.aside.later)
    logs = [one for log in chain.logs for one in (*aside.pop(log.file, ()), log)]
    return list(dict.fromkeys(log.file for log in (*logs, *chain.aside, *chain.copies)))


def _entries(followers: Sequence[Follower], points: Sequence[SavePoint]) -> Iterable[Entry]:
    entries: Iterable[Entry] = followers[0].entries()
    for before, follower, point in zip(followers, followers[1:], points[1:], strict=False):
        place, last = Place(follower.chain.logs[0].file, None, 0), before.runs[-1]
        kept, state = resuming.cut(list(entries), point, follower.readers, place)
        ending = Ending(
            state, last.start().play(last.history.steps), before.chain.logs[-1].file, rebuilt=True
        )
        entries = [*kept, *follower.entries(ending)]
    return entries


def _joins(steps: Iterable[Step]) -> list[Join]:
    return [command for step in steps for command in step.commands if isinstance(command, Join)]


def log_digest(log: Log) -> str:
    """Stands for all that a log holds, except its passwords, so that `vkit scrub` does not change it."""
    rewrite = Rewriter(lambda _: "somebody").rewrite
    steps = (log.opening, *log.steps)
    return digest(f"{step.number} {rewrite(command).encode()}" for step in steps for command in step.commands)
