"""From a chain of logs to entries, whatever the module."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Mapping

from vkit.base.files import cited
from vkit.core.entries import Chat, Entry, Incident, Note, Resume
from vkit.core.events import IllegalMove, Violation
from vkit.core.steps import Place
from vkit.table import forks, gaps, identity, undos
from vkit.table.gaps import Ending
from vkit.table.reading import EntryReader, Readers
from vkit.vassal import logs
from vkit.vassal.logs import Changes, Leave, Log, Remove, Step, Table, chat
from vkit.vassal.logs.chain import Chain, Run
from vkit.vassal.logs.passwords import Censor
from vkit.vassal.logs.positions import compare

_GOES_BACK = (
    "It starts earlier in the game: its player did not step to that log's end, or the two may be versions of"
    " one turn. Leave one out, and play on from the end of the other."
)
_STRAY = (
    "This save was set aside: the game did not go through its position, and nobody played on from it. It may"
    " be another version of a turn. Its moves, and any dice that it holds, were not checked."
)


class Follower:
    """Reads a chain, once. One reader lasts until a gap that matters to the game."""

    def __init__(self, chain: Chain, readers: Readers, written: Mapping[str, Log]) -> None:
        """`written` has each file as it was read, before the chain completed any step."""
        self.chain = chain
        self.readers = readers
        self.runs, self._of_forks = forks.resolve(chain, readers)
        self._strays = self._take_stray_saves()
        self._last = next(log for log in reversed(chain.logs) if log not in self._strays)
        self._written = written
        self._reader: EntryReader | None = None
        self._place = Place()
        self._first = readers.reader(self.runs[0].start())
        self.seats = self._first.seats

    def entries(self, ending: Ending | None = None) -> Iterator[Entry]:
        """What the logs mean. They begin a game, or go on from an `ending`."""
        waiting = self._of_forks
        for run, later in zip(self.runs, [*self.runs[1:], None], strict=True):
            yield from self._enter(run, ending)
            if reader := self._reader:
                watcher = self.readers.reader(run.start()) if run.history.undone else None
                undone = undos.warnings(run, watcher.table, watcher.seen) if watcher else {}
                for index, step in enumerate(run.history.steps):
                    for entry in waiting.pop(step.file, ()):
                        stops = isinstance(entry, Incident) and entry.severity == "error"
                        yield from (*(self._held_back() if stops else ()), entry)
                    yield from undone.get(index, ())
                    changes, self._place = reader.table.apply(step), undos.place_of(step)
                    yield from _tampering(changes, self._place)
                    yield from reader.follow(reader.entries(changes, self._place))
                    reader.upcoming.popleft()
                yield from undone.get(len(run.history.steps), ())
                yield from self._partly_written(later.after if later else self._last)
        yield from self._held_back()
        yield from (entry for entries in waiting.values() for entry in entries)
        for log in self._strays:
            yield Incident(Violation("chain", _STRAY), Place(log.file, None, 0), "warning")

    def chat(self) -> list[Chat]:
        return typed_chat(self.runs, self._written.values())

    def _take_stray_saves(self) -> list[Log]:
        """Saves that nobody played on from, of an earlier position than the logs reach. They are no link."""
        strays: list[Log] = []
        while len(self.runs) > 1 and not any(step.number for step in self.runs[-1].steps):
            before, last = self.runs[-2:]
            if self.readers.clock(last.start()) >= self.readers.clock(
                before.start().play(before.history.steps)
            ):
                break
            strays.append(self.runs.pop().log)
        return strays

    def _held_back(self) -> Iterable[Entry]:
        return self._reader.follow(self._reader.last_entries(self._place)) if self._reader else ()

    def _enter(self, run: Run, ending: Ending | None) -> Iterator[Entry]:
        """Bring a reader to the start of a run. None is left if no game can have that position."""
        old, new = self._reader, self.readers.reader(run.start()) if run.after else self._first
        differences = new.differences(run.differences) if run.after else []
        if old is not None and not differences:
            _set_out(old.table, run)
            old.upcoming = deque(run.history.steps)
            return
        yield from self._held_back()
        self._reader, new.upcoming = new, deque(run.history.steps)
        self._place = place = Place(run.log.file, None, len(run.skipped))
        try:
            if run.after and old:
                fault = gaps.broken(
                    differences, run.after.file, place.file, self._cause(run, old, differences)
                )
                ending = Ending(old.expected, old.table, run.after.file)
                yield from new.follow(gaps.cross(ending, run, new, self.readers, fault))
            elif run.after:
                yield from new.follow([Resume(new.position(), place)])
            elif ending:
                fault = gaps.broken(
                    ["it does not show the position that `vkit save` wrote"], ending.file, place.file
                )
                yield from new.follow(gaps.cross(ending, run, new, self.readers, fault))
            else:
                yield from new.follow(new.opening(place))
        except IllegalMove as error:
            yield from (Incident(violation, place) for violation in error.violations)
            yield Note(f"Play from {place} on was not checked: no game can have that position.", place)
            self._reader = None

    def _cause(self, run: Run, old: EntryReader, differences: list[str]) -> str:
        assert run.after is not None
        if lost := self._lost(run.after):
            step = f"step {_first_mended(run.after).step} of {cited(run.after.file, run.log.file)}"
            why = f"it replays only a part of {step}, which was played a second time after an undo."
            if sorted(lost) == sorted(differences):
                return f"That is nobody's fault. Vassal lost it: {why} A ruling lets play go on without it."
            return f"Vassal may be the cause: {why}"
        return _GOES_BACK if self.readers.clock(run.start()) < self.readers.clock(old.table) else ""

    def _lost(self, log: Log) -> list[str]:
        """What the table of whoever replays a log lacks, where Vassal wrote a step only in part."""
        if not any(step.mended for step in log.steps):
            return []
        seen, replayed = (Table(log.opening).play(one.steps) for one in (log, self._written[log.file]))
        return self.readers.reader(replayed).differences(compare(seen, replayed))

    def _partly_written(self, log: Log | None) -> Iterator[Entry]:
        if log is not None and (lost := self._lost(log)):
            message = (
                "Vassal wrote only a part of this step, which was watched again after an undo. That is"
                f" nobody's fault, but whoever replays this log gets another position: {gaps.listed(lost)}."
                " Play on from a save of its sender's table, or from one that `vkit save` writes."
            )
            yield Incident(Violation("chain", message, {"differences": lost}), _first_mended(log), "warning")


def typed_chat(runs: Iterable[Run], written: Iterable[Log]) -> list[Chat]:
    """What was typed in the steps that stand, without any password."""
    typed = [
        (chat.speech(chat.plain(command.text)), undos.place_of(step))
        for run in runs
        for step in run.history.steps
        for command in step.commands
        if isinstance(command, logs.Chat) and chat.is_typed(command.text)
    ]
    steps = (step for log in written for step in (log.opening, *log.steps))
    hide = Censor.of(steps if typed else ()).replace
    return [Chat(hide(speaker or ""), hide(text), place) for (speaker, text), place in typed]


def _first_mended(log: Log) -> Place:
    return undos.place_of(next(step for step in log.steps if step.mended))


def _set_out(table: Table, run: Run) -> None:
    """Clear a table and set it out as a run begins, as Vassal does on opening a log."""
    clearing: list[Remove | Leave] = [*map(Remove, (*table.pieces, *table.piles)), *map(Leave, table.roster)]
    table.play([Step(run.log.file, 0, tuple(clearing)), run.log.opening, *run.skipped])


def _tampering(changes: Changes, place: Place) -> Iterator[Incident]:
    for change in changes.properties:
        if change.name in identity.NAMES and change.before and change.after != change.before:
            message = f"The property {change.name}, which identifies the game, was changed during play."
            yield Incident(Violation("edit", message, {"property": change.name}), place)
