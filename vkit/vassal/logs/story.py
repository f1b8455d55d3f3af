"""What happened in any log or save, as a stream of events."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from vkit.base.files import StrPath
from vkit.vassal.logs.chain import chain_logs
from vkit.vassal.logs.commands import Add
from vkit.vassal.logs.events import Event
from vkit.vassal.logs.files import Log, read_log, read_steps
from vkit.vassal.logs.guide import Guide
from vkit.vassal.logs.mending import mended
from vkit.vassal.logs.narrator import Narrator

_DIFFERENCES_TOLD = 10


def tell(path: StrPath, module: Guide | None = None, *, secrets: bool = False) -> Iterator[Event]:
    """Stream the events of one file, then what stands where at its end.

    Masked and invisible pieces, cards in decks, private windows and private notes stay hidden unless
    `secrets` is set. Passwords always do.
    """
    narrator = Narrator(os.fspath(path), module, secrets)
    for step in mended(read_steps(path)):
        yield from narrator.step(step)
    yield from narrator.end()


def tell_all(
    logs: Iterable[Log | StrPath], module: Guide | None = None, *, secrets: bool = False
) -> Iterator[tuple[Log, Iterator[Event]]]:
    """Each file with its events. The logs of one game come in the order of play, and tell each step once."""
    for game in _games([log if isinstance(log, Log) else read_log(log) for log in logs]):
        chain = chain_logs(game)
        told = {id(step) for run in chain.runs for step in run.steps}
        gaps = {id(run.log): run for run in chain.runs if run.after is not None}
        for log in chain.logs:
            notes = []
            if (run := gaps.get(id(log))) and run.after:
                count = len(run.differences)
                shown = [str(difference) for difference in run.differences[:_DIFFERENCES_TOLD]] * secrets
                text = f"this does not go on from where {run.after.file} ends (differences: {count})"
                notes.append(Event(log.file, len(run.skipped), "gap", text="; ".join([text, *shown])))
            yield log, _events(log, told, notes, Narrator(log.file, module, secrets))


def _events(log: Log, told: set[int], notes: list[Event], narrator: Narrator) -> Iterator[Event]:
    yield from narrator.step(log.opening)
    if repeats := sum(id(step) not in told for step in log.steps):
        text = f"{repeats} of its {len(log.steps)} steps repeat an earlier log, and are told there"
        yield Event(log.file, 0, "repeat", text=text)
    yield from notes
    for step in log.steps:
        events = narrator.step(step)
        yield from events if id(step) in told else ()
    yield from narrator.end()


def _games(logs: list[Log]) -> list[list[Log]]:
    """Logs are of one game if they share a piece, or have none and share a module. A save stands alone."""
    leader = list(range(len(logs)))

    def root(index: int) -> int:
        while leader[index] != index:
            leader[index] = leader[leader[index]]
            index = leader[index]
        return index

    first: dict[tuple[str, str], int] = {}
    for index, log in enumerate(logs):
        commands = (c for step in (log.opening, *log.steps) for c in step.commands)
        for id in ([c.id for c in commands if isinstance(c, Add)] or [""]) if log.steps else ():
            leader[root(index)] = root(first.setdefault((log.metadata.module, id), index))
    games: dict[int, list[Log]] = {}
    for index, log in enumerate(logs):
        games.setdefault(root(index), []).append(log)
    return list(games.values())
