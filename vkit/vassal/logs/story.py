"""What happened in any logs or saves, as a stream of events."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import attrs

from vkit.base.files import StrPath
from vkit.vassal import state
from vkit.vassal.logs.chain import Run, chain_logs
from vkit.vassal.logs.commands import Add, PlayerId
from vkit.vassal.logs.container import Metadata, read_metadata
from vkit.vassal.logs.events import Event
from vkit.vassal.logs.files import Log, read_log, read_steps
from vkit.vassal.logs.mending import mended
from vkit.vassal.logs.narrator import Narrator
from vkit.vassal.logs.passwords import Censor, Passwords

if TYPE_CHECKING:
    from vkit.vassal.state import Catalogue


class Story(NamedTuple):
    file: str
    metadata: Metadata
    """Its description holds no password."""
    events: Iterator[Event]
    last: bool = True
    """No later log of its game is among those given."""


def tell(
    *files: StrPath, module: StrPath | Sequence[StrPath] | None = None, secrets: bool = False
) -> Iterator[Event]:
    """Stream the events of each log or save, and after them what stands where at its end.

    Logs of one game come in the order of play, and a step that is in two of them comes once. `module` is
    the module's file, or a list of it and its extensions. Masked and invisible pieces, cards in decks,
    private windows and private notes stay hidden unless `secrets` is set. Passwords always do.
    """
    modules = [module] if isinstance(module, str | os.PathLike) else module
    catalogue = state.Catalogue.read(*modules) if modules else None
    if len(files) == 1:
        yield from story_of(files[0], catalogue, secrets).events
    else:
        for story in stories_of([read_log(file) for file in files], catalogue, secrets):
            yield from story.events


def story_of(path: StrPath, catalogue: Catalogue | None, secrets: bool) -> Story:
    """One file, never all in memory. It is read twice, since a password may be typed before it is used."""
    censor = Censor(Passwords(read_steps(path)).private)
    narrator = Narrator(os.fspath(path), catalogue, censor, secrets, {})

    def events() -> Iterator[Event]:
        for step in mended(read_steps(path)):
            yield from narrator.step(step)
        yield from narrator.end()

    return Story(os.fspath(path), _public(read_metadata(path), censor), events())


def stories_of(logs: Sequence[Log], catalogue: Catalogue | None, secrets: bool) -> Iterator[Story]:
    """Several files, game by game."""
    censor = Censor(Passwords(step for log in logs for step in (log.opening, *log.steps)).private)
    for game in _games(logs):
        joined = chain_logs(game)
        told = {id(step) for run in joined.runs for step in run.steps}
        runs = {id(run.log): run for run in joined.runs}
        seats: dict[PlayerId, str] = {}
        for log in joined.logs:
            narrator = Narrator(log.file, catalogue, censor, secrets, seats)
            events = _events(log, told, runs.get(id(log)), narrator)
            yield Story(log.file, _public(log.metadata, censor), events, log is joined.logs[-1])
        for log in joined.aside:
            events = _events(
                log, set(map(id, log.steps)), None, Narrator(log.file, catalogue, censor, secrets, {})
            )
            yield Story(log.file, _public(log.metadata, censor), events)


def _public(metadata: Metadata, censor: Censor) -> Metadata:
    return attrs.evolve(metadata, description=censor.replace(metadata.description))


def _events(log: Log, told: set[int], run: Run | None, narrator: Narrator) -> Iterator[Event]:
    yield from narrator.step(log.opening)
    if repeats := sum(id(step) not in told for step in log.steps):
        text = f"{repeats} of its {len(log.steps)} steps repeat an earlier log, and are told there"
        yield Event(log.file, 0, "repeat", text=text)
    if run and run.after:
        yield from narrator.gap(run.after.file, run.differences)
    for step in log.steps:
        events = narrator.step(step)
        yield from events if id(step) in told else ()
    yield from narrator.end()


def _games(logs: Sequence[Log]) -> Iterable[list[Log]]:
    """Logs are of one game if they share a piece, or have none and share a module. A save stands alone."""
    leader = list(range(len(logs)))

    def root(index: int) -> int:
        while leader[index] != index:
            leader[index] = leader[leader[index]]
            index = leader[index]
        return index

    first: dict[tuple[str, str], int] = {}
    for index, log in enumerate(logs):
        commands = chain.from_iterable(step.commands for step in (log.opening, *log.steps))
        for id in ([c.id for c in commands if isinstance(c, Add)] or [""]) if log.steps else ():
            leader[root(index)] = root(first.setdefault((log.metadata.module, id), index))
    games: dict[int, list[Log]] = {}
    for index, log in enumerate(logs):
        games.setdefault(root(index), []).append(log)
    return games.values()
