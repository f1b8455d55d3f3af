"""A chain of logs played step by step, each step once, with the table and the events that a viewer sees."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from vkit.base.files import cited
from vkit.vassal.logs.chain import Chain
from vkit.vassal.logs.commands import PlayerId, Step
from vkit.vassal.logs.events import Event
from vkit.vassal.logs.files import Log
from vkit.vassal.logs.narrator import Narrator
from vkit.vassal.logs.passwords import Censor
from vkit.vassal.state.table import Table
from vkit.vassal.state.viewer import Viewer

if TYPE_CHECKING:
    from vkit.vassal.state import Catalogue


class Moment(NamedTuple):
    step: Step
    """Step 0 is a log's opening."""
    table: Table
    """As it is after the step. It is live: the next moment changes it, or brings another."""
    events: list[Event]


def censor_of(logs: Iterable[Log]) -> Censor:
    return Censor.of(step for log in logs for step in (log.opening, *log.steps))


def play(
    chain: Chain, catalogue: Catalogue | None, *, side: str | None = None, secrets: bool = False
) -> Iterator[Moment]:
    """The line of play that a chain follows. A log that adds nothing to it has no moment."""
    censor = censor_of((*chain.logs, *chain.aside))
    return Playback(chain, catalogue, Viewer(side, secrets), censor).moments()


class Playback:
    def __init__(self, chain: Chain, catalogue: Catalogue | None, viewer: Viewer, censor: Censor) -> None:
        self._chain, self._catalogue, self._viewer, self._censor = chain, catalogue, viewer, censor
        self._seats: dict[PlayerId, str] = {}
        self._runs = {run.log.file: run for run in chain.runs}
        self._new = {id(step) for run in chain.runs for step in run.steps}
        self._instead: dict[str, str] = {}
        for fork in chain.forks:
            later = (step for log in fork.aside.later for step in log.steps)
            self._new.update(map(id, (*fork.aside.run.steps, *later)))
            aside = (fork.aside.log, *fork.aside.later)
            self._instead.update({log.file: fork.followed.log.file for log in aside})

    def moments(self) -> Iterator[Moment]:
        table = None
        for log in self._chain.logs:
            if log.file in self._runs or any(id(step) in self._new for step in log.steps):
                for moment in self._moments(log, self._narrator(log)):
                    # A log that stops within the one before adds only remarks, and must not turn time back.
                    table = table if table and log.file in self._chain.repeats else moment.table
                    yield moment._replace(table=table)

    def events(self, log: Log) -> Iterator[Event]:
        """The story of one log, and then what stands where at its end."""
        narrator = self._narrator(log)
        for moment in self._moments(log, narrator):
            yield from moment.events
        yield from narrator.end()

    def _narrator(self, log: Log) -> Narrator:
        return Narrator(log.file, self._catalogue, self._censor, self._viewer, self._seats)

    def _moments(self, log: Log, narrator: Narrator) -> Iterator[Moment]:
        """What a player did while replaying comes once the replay has caught up."""
        opening = narrator.step(log.opening)
        repeats = [index for index, step in enumerate(log.steps) if id(step) not in self._new]
        if repeats:
            text = f"{len(repeats)} of its {len(log.steps)} steps repeat an earlier log, and are told there"
            opening.append(Event(log.file, 0, "repeat", text=text))
        if followed := self._instead.get(log.file):
            text = f"this is set aside: the game goes on from the same point with {cited(followed, log.file)}"
            opening.append(Event(log.file, 0, "warning", text=text))
        if (run := self._runs.get(log.file)) and run.after:
            opening += narrator.gap(run.after.file, run.differences)
        caught_up = repeats[-1] + 1 if repeats else 0
        early = [Moment(step, narrator.table, narrator.step(step)) for step in log.steps[:caught_up]]
        yield Moment(log.opening, narrator.table, opening)
        yield from (moment for moment in early if id(moment.step) in self._new)
        for step in log.steps[caught_up:]:
            yield Moment(step, narrator.table, narrator.step(step))
