"""Judging the logs of one game: from a chain of logs to a verdict."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from vkit.base.errors import InputError
from vkit.base.files import StrPath
from vkit.core.events import IllegalMove, Violation
from vkit.core.referee import Referee
from vkit.core.steps import Place
from vkit.core.verdict import Verdict
from vkit.table import identity
from vkit.table.identity import Identity
from vkit.table.tabletop import Reader, Seen
from vkit.vassal.logs import Changes, Log, SetProperty, Step, Table, read_log
from vkit.vassal.logs.chain import Run, chain_logs
from vkit.vassal.logs.commands import MODULE
from vkit.vassal.logs.history import Undone

_NAMED = 5  # differences named in a finding's message; its figures hold them all
_NEAR = 10  # later rolls among which an undone roll's second try is looked for


def judge(files: Sequence[str], agreed: StrPath | None, keep_going: bool, secrets: bool) -> Verdict:
    logs = [read_log(file) for file in files]
    who = _identity(logs)
    game, tabletop = who.game, who.tabletop
    chain = chain_logs(logs, tabletop.clock)
    who = _with_choices(who, chain.logs)
    referee = Referee(game, who.setup, game.start(who.setup), keep_going)
    if agreed is not None:
        referee.insist(agreed, Place(chain.logs[0].file, None, 0))
    elif who.custom:
        referee.notes.append(
            f"The game is played under a user's rules file, {who.setup.rules.name}, and judged under it."
        )
    follower = _Follower(who, referee, secrets)
    for run in chain.runs:
        if not referee.stopped:
            follower.follow(run)
    follower.finish()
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


def _place(step: Step) -> Place:
    return Place(step.file, None, step.number)


class _Follower:
    """Takes the runs of a chain to the referee. A reader lasts until a break that matters to the game."""

    def __init__(self, who: Identity, referee: Referee, secrets: bool) -> None:
        self.who = who
        self.referee = referee
        self.secrets = secrets
        self._reading: Reader | None = None
        self._place = Place()
        self._reached = 0

    def _reader(self, table: Table) -> Reader:
        return self.who.tabletop.reader(self.who.setup, table, self.secrets, self.who.layout)

    def follow(self, run: Run) -> None:
        reader, referee = self._enter(run), self.referee
        if reader is None:
            return
        undos = self._undos(run)
        for index, step in enumerate((*run.history.steps, None)):
            for violation, undo in undos.get(index, ()):
                referee.report([violation], _place(undo), "warning")
            if step is None or referee.stopped:
                break
            changes, self._place = reader.table.apply(step), _place(step)
            referee.report(_tampering(changes), self._place)
            reader.read(changes, referee, self._place)
        self._reached = self.who.tabletop.clock(reader.table)

    def finish(self) -> None:
        if self._reading is not None:
            self._reading.finish(self.referee, self._place)
        self._reading = None

    def _enter(self, run: Run) -> Reader | None:
        """The reader for a run, at its start. None if no game can have that position."""
        table, referee = run.start(), self.referee
        reader = self._reader(table)
        differences = reader.differences(run.differences) if run.after else []
        if self._reading is not None and not differences:
            vars(self._reading.table).update(vars(table))  # in place, for the reader holds on to its table
            return self._reading
        self.finish()
        self._place = place = Place(run.log.file, None, len(run.skipped))
        if run.after is not None and differences:
            goes_back = self.who.tabletop.clock(table) < self._reached
            referee.report([_break(differences, run.after, goes_back)], place)
        try:
            referee.resume(reader.position())
        except IllegalMove as error:
            referee.report(error.violations, place)
            referee.notes.append(f"Play from {place} on was not checked: no game can have that position.")
            return None
        if run.after is None:
            self._open(referee.state)
        self._reading = reader
        return reader

    def _open(self, state: Any) -> None:
        if state != self.referee.start:
            self.referee.notes.append(
                "The log does not begin at the start of a game. It is judged from its opening position:"
                " the set-up, and the moves, dice and draws that led there, could not be checked."
            )
        self.referee.start = state

    def _undos(self, run: Run) -> dict[int, list[tuple[Violation, Step]]]:
        """Warnings about undone steps, by the number of standing steps before them."""
        history = run.history
        taken_back = [undone for undone in history.undone if not undone.repeated]
        if not taken_back:
            return {}
        table = run.start()
        reader = self._reader(table)
        seen: dict[Place, Seen | None] = {}
        acted = set()
        for step in run.steps:
            changes = table.apply(step)
            seen[_place(step)] = reader.seen(changes)
            if changes.pieces or changes.properties:
                acted.add(_place(step))
        shown = [(n, step, result) for n, step in enumerate(history.steps) if (result := seen[_place(step)])]
        warnings = defaultdict(list)
        for undone in taken_back:
            if first := seen[_place(undone.step)]:
                start = bisect_left(shown, undone.at, key=lambda entry: entry[0])
                later = [(step, result) for _, step, result in shown[start : start + _NEAR]]
                warnings[undone.at].append((_second_chance(undone, first, later), undone.by))
            elif undone.step.file != undone.by.file and _place(undone.step) in acted:
                message = f"This takes back {_cite(undone.step, undone.by)}, which had been sent already."
                warnings[undone.at].append(
                    (Violation("undo", message, {"undone": undone.step.number}), undone.by)
                )
        return warnings


def _cite(step: Step, here: Step) -> str:
    return f"step {step.number}" + ("" if step.file == here.file else f" of {os.path.basename(step.file)}")


def _second_chance(undone: Undone, first: Seen, later: list[tuple[Step, Seen]]) -> Violation:
    """The warning for dice or cards that were seen and taken back, with both results."""
    again = [entry for entry in later if entry[1].subject == first.subject] or later
    message = f"This undoes {_cite(undone.step, undone.by)} after its result was seen: {first.subject}"
    message += f" gave {first.result}. "
    if again:
        step, second = again[0]
        message += "What stands" if second.subject == first.subject else "The next result that stands"
        message += f" is {_cite(step, undone.by)}: {second.subject} gave {second.result}."
    else:
        message += "Nothing was rolled or drawn in its place."
    figures = {
        "undone": undone.step.number,
        "first": first.result,
        "second": again[0][1].result if again else None,
    }
    return Violation("undo", message, figures)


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
