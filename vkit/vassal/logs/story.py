"""What happened in any logs or saves, as a stream of events."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, takewhile
from typing import TYPE_CHECKING, NamedTuple

import attrs

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.base.files import StrPath
from vkit.vassal import state
from vkit.vassal.logs.chain import Clock, chain_logs, split_games
from vkit.vassal.logs.commands import Add, Step
from vkit.vassal.logs.container import Metadata, read_metadata, text_size
from vkit.vassal.logs.events import Event
from vkit.vassal.logs.files import Log, read_log, read_steps
from vkit.vassal.logs.mending import mended
from vkit.vassal.logs.narrator import Narrator
from vkit.vassal.logs.passwords import Censor
from vkit.vassal.logs.playback import Playback, censor_of
from vkit.vassal.logs.undo import is_undo
from vkit.vassal.state.viewer import Viewer

if TYPE_CHECKING:
    from vkit.vassal.state import Catalogue

_HELD_BYTES = 32 * limits.MB  # a longer file is streamed, and so read twice


Key = Callable[[Log], str | None]
"""Gives the id of a log's game, for modules that have one."""


def _no_key(log: Log) -> None:
    return None


class Story(NamedTuple):
    file: str
    metadata: Metadata
    """Its description holds no password."""
    events: Iterator[Event]
    censor: Censor
    game: tuple[str, ...]
    """The files of its game."""
    last: bool = True
    """No later log of its game is among those given, or it is a save."""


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
    """One file. It is gone through twice, since a password may be typed before it is used."""
    file = os.fspath(path)
    held: deque[Step] = deque()
    if text_size(path) <= _HELD_BYTES:
        log = read_log(path)
        held += (log.opening, *log.steps)
    undos = False

    def noted(step: Step) -> Step:
        nonlocal undos
        undos = undos or is_undo(step)
        return step

    censor = Censor.of(map(noted, held or read_steps(path)))
    narrator = Narrator(file, catalogue, censor, Viewer(secrets=secrets), {}, undos=undos)

    def events() -> Iterator[Event]:
        steps = (held.popleft() for _ in range(len(held))) if held else read_steps(path)  # let each go
        for step in mended(steps) if undos else steps:
            yield from narrator.step(step)
        yield from narrator.end()

    return Story(file, _public(read_metadata(path), censor), events(), censor, (file,))


def stories_of(
    logs: Sequence[Log],
    catalogue: Catalogue | None,
    secrets: bool,
    key: Key = _no_key,
    clock: Clock | None = None,
) -> Iterator[Story]:
    """Several files, game by game. The logs that a fork sets aside come last."""
    censor, viewer = censor_of(logs), Viewer(secrets=secrets)
    for game in games_in(logs, key):
        joined, files = chain_logs(game, clock), tuple(log.file for log in game)
        playback = Playback(joined, catalogue, viewer, censor)
        for log in (*joined.logs, *joined.aside):
            last = log is joined.logs[-1] or not log.steps
            yield Story(log.file, _public(log.metadata, censor), playback.events(log), censor, files, last)


def stopped(story: Story, step: int, catalogue: Catalogue | None, secrets: bool) -> Story:
    """A story that holds only what stands where after one of its log's steps."""
    narrator = Narrator(story.file, catalogue, story.censor, Viewer(secrets=secrets), {})
    reached = 0
    for one in takewhile(lambda one: one.number <= step, mended(read_steps(story.file))):
        narrator.step(one)
        reached = max(reached, one.number)
    if reached < step:
        raise InputError(f"there is no step {step}: it has the steps 0 to {reached}", story.file)
    return story._replace(events=narrator.end(), last=True)


def _public(metadata: Metadata, censor: Censor) -> Metadata:
    return attrs.evolve(metadata, description=censor.replace(metadata.description))


def games_in(logs: Sequence[Log], key: Key = _no_key) -> Iterator[list[Log]]:
    """The logs and saves of each game. A save that goes with no log stands alone."""
    for alike in _sharing_pieces(logs, key):
        yield from split_games(alike) if any(log.steps for log in alike) else ([save] for save in alike)


def _sharing_pieces(logs: Sequence[Log], key: Key) -> Iterable[list[Log]]:
    """Logs go together if they share a key or, with none, a piece, or have no piece and share a module."""
    leader = list(range(len(logs)))

    def root(index: int) -> int:
        while leader[index] != index:
            leader[index] = leader[leader[index]]
            index = leader[index]
        return index

    first: dict[tuple[str, str], int] = {}
    for index, log in enumerate(logs):
        commands = chain.from_iterable(step.commands for step in (log.opening, *log.steps))
        for id in [named] if (named := key(log)) else [c.id for c in commands if isinstance(c, Add)] or [""]:
            leader[root(index)] = root(first.setdefault((log.metadata.module, id), index))
    games: dict[int, list[Log]] = {}
    for index, log in enumerate(logs):
        games.setdefault(root(index), []).append(log)
    return games.values()
