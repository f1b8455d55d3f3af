"""Judging the logs of one game: from a chain of logs to a verdict."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import evolve

from vkit.base.errors import InputError
from vkit.base.files import StrPath
from vkit.core.entries import Entry, Incident, Note, Resume, Start
from vkit.core.events import IllegalMove, Violation
from vkit.core.referee import Referee
from vkit.core.steps import Place
from vkit.core.verdict import Verdict
from vkit.table import identity, undos
from vkit.table.identity import Identity
from vkit.table.reading import EntryReader, Relay
from vkit.vassal.logs import Changes, Leave, Log, Remove, SetProperty, Step, Table, read_log
from vkit.vassal.logs.chain import Chain, Run, chain_logs, one_game
from vkit.vassal.logs.commands import MODULE

_NAMED = 5  # differences named in a finding's message; its figures hold them all
_MID_GAME = (
    "The log does not begin at the start of a game. It is judged from its opening position:"
    " the set-up, and the moves, dice and draws that led there, could not be checked."
)


def judge(
    files: Sequence[str], agreed: StrPath | None, keep_going: bool, secrets: bool, rulings: Mapping[str, str]
) -> Verdict:
    logs = [read_log(file) for file in files]
    who = _identity(logs)
    one_game(logs)
    game, tabletop = who.game, who.tabletop
    chain = chain_logs(logs, tabletop.clock)
    who = _with_choices(who, chain.logs)
    referee = Referee(game, who.setup, game.start(who.setup), keep_going, rulings=rulings)
    if agreed is not None:
        referee.insist(agreed, Place(chain.logs[0].file, None, 0))
    elif who.custom:
        referee.notes.append(
            f"The game is played under a user's rules file, {who.setup.rules.name}, and judged under it."
        )

    def reader(table: Table) -> EntryReader:
        made = tabletop.reader(who.setup, table, secrets, who.layout)
        return made if isinstance(made, EntryReader) else Relay(game, made)

    for entry in _entries(chain, reader, tabletop.clock):
        if referee.stopped:
            break
        referee.take(entry)
    for fork in chain.forks:
        message = f"{fork.followed.log.file} begins here too: the two may be versions of one turn."
        referee.report([Violation("chain", message)], Place(fork.aside.log.file, None, 0))
    return referee.verdict([log.file for log in chain.logs])


def _identity(logs: Sequence[Log]) -> Identity:
    first, *others = map(identity.read, logs)
    for log, other in zip(logs[1:], others, strict=True):
        if (other.game, other.id) != (first.game, first.id):
            raise InputError(
                f"this log is of another game than {logs[0].file}: their game ids differ", log.file
            )
        if other != first:
            raise InputError(f"this log carries other rules or options than {logs[0].file}", log.file)
    return first


def _with_choices(who: Identity, logs: Sequence[Log]) -> Identity:
    """The identity with the options that were chosen at the table."""
    commands = (command for log in logs for step in (log.opening, *log.steps) for command in step.commands)
    settings = (command for command in commands if isinstance(command, SetProperty))
    chosen = who.tabletop.chosen({f"{s.scope}:{s.name}".removeprefix(f"{MODULE}:"): s.new for s in settings})
    if not chosen:
        return who
    try:
        return evolve(who, setup=who.game.setup(who.setup.rules, **{**who.setup.options, **chosen}))
    except InputError as error:
        raise InputError(
            f"what was chosen at the table cannot be used: {error.cause}", logs[-1].file
        ) from None


def _entries(
    chain: Chain, new_reader: Callable[[Table], EntryReader], clock: Callable[[Table], int]
) -> Iterator[Entry]:
    """What the runs of a chain mean. A reader lasts until a break that matters to the game."""
    reader, place, reached = None, Place(), 0
    for run in chain.runs:
        fresh = new_reader(run.start())
        differences = fresh.differences(run.differences) if run.after else []
        if reader is not None and not differences:
            _reset(reader.table, run)
            reader.upcoming = deque(run.history.steps)
        else:
            yield from reader.follow(reader.last_entries(place)) if reader else ()
            reader, place = fresh, Place(run.log.file, None, len(run.skipped))
            reader.upcoming = deque(run.history.steps)
            if run.after and differences:
                yield Incident(_break(differences, run.after, clock(reader.table) < reached), place)
            try:
                state = reader.position()
            except IllegalMove as error:
                yield from (Incident(violation, place) for violation in error.violations)
                yield Note(f"Play from {place} on was not checked: no game can have that position.", place)
                reader = None
                continue
            yield from [Note(_MID_GAME, place)] if not run.after and state != reader.expected else ()
            yield from reader.follow([(Resume if run.after else Start)(state, place)])
        warnings = undos.warnings(run, new_reader(run.start())) if run.history.undone else {}
        for index, step in enumerate(run.history.steps):
            yield from warnings.get(index, ())
            changes, place = reader.table.apply(step), undos.place_of(step)
            yield from (Incident(violation, place) for violation in _tampering(changes))
            yield from reader.follow(reader.entries(changes, place))
            reader.upcoming.popleft()
        yield from warnings.get(len(run.history.steps), ())
        reached = clock(reader.table)
    yield from reader.follow(reader.last_entries(place)) if reader else ()


def _reset(table: Table, run: Run) -> None:
    """Clear a table and set it out as a run begins, as Vassal does on opening a log."""
    clearing: tuple[Remove | Leave, ...] = (
        *map(Remove, (*table.pieces, *table.piles)),
        *map(Leave, table.roster),
    )
    table.play([Step(run.log.file, 0, clearing), run.log.opening, *run.skipped])


def _break(differences: list[str], after: Log, goes_back: bool) -> Violation:
    more = f"; and {len(differences) - _NAMED} more" if len(differences) > _NAMED else ""
    message = (
        f"This log does not start where {os.path.basename(after.file)} ends, so a log is missing or the"
        f" position was changed between them: {'; '.join(differences[:_NAMED])}{more}."
    )
    if goes_back:
        message += (
            " It starts earlier in the game: its player did not step to that log's end, or the two may be"
            " versions of one turn. Leave one out, and play on from the end of the other."
        )
    if again := next((step for step in after.steps if step.mended), None):
        message += (
            f" Vassal may be the cause: it replays only a part of step {again.number} of that log,"
            " which was played a second time after an undo."
        )
    return Violation("chain", message, {"after": after.file, "differences": differences})


def _tampering(changes: Changes) -> Iterator[Violation]:
    for change in changes.properties:
        if change.name in identity.NAMES and change.before and change.after != change.before:
            message = f"The property {change.name}, which identifies the game, was changed during play."
            yield Violation("edit", message, {"property": change.name})
