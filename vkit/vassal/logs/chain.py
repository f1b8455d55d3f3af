"""Several logs of one game, put in order and joined.

One log follows another if it opens at a position that the other passes through. The steps that it
then repeats, because its player recorded while replaying, are counted once. What that player did in
between, such as a retreat, comes after them.
"""

from __future__ import annotations

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, cmp_to_key, partial
from typing import Any, NamedTuple

import attrs

from vkit.vassal.logs.commands import Join, Step
from vkit.vassal.logs.files import Log
from vkit.vassal.logs.history import History, resolve_undo
from vkit.vassal.logs.mending import mended
from vkit.vassal.logs.positions import Difference, compare, fingerprints
from vkit.vassal.logs.table import Table
from vkit.vassal.logs.undo import effect_of

_TRIES = 16


@attrs.frozen
class Run:
    """An unbroken stretch of play: `start()`, then each of `history.steps`."""

    log: Log
    """The log in which it begins."""
    skipped: tuple[Step, ...] = attrs.field(repr=False)
    """The first steps of that log, which an earlier run holds already."""
    steps: tuple[Step, ...] = attrs.field(repr=False)
    """As recorded, undos too, but each once."""
    history: History = attrs.field(repr=False)
    after: Log | None
    """The log before the break; None in the first run."""
    differences: tuple[Difference, ...]
    """From the end of `after` to the start of this run. A log is missing, or the position was changed."""

    def start(self) -> Table:
        """A new table, as the run begins."""
        return Table(self.log.opening).play(self.skipped)


@attrs.frozen
class Chain:
    logs: tuple[Log, ...]
    """In the order of play."""
    runs: tuple[Run, ...]
    """One, unless the chain is broken."""


def chain_logs(logs: Iterable[Log], clock: Callable[[Table], Any] | None = None) -> Chain:
    """Order and join the logs of one game.

    Across a break, logs go by `clock` of their opening position (a turn number, say), then by the dates
    that they were saved, then by whose end is nearer to the other's start.
    Players who are new in a later log's roster join in a step 0 of that file.
    """
    given = [attrs.evolve(log, steps=tuple(mended(log.steps))) for log in logs]
    if len(given) < 2:
        runs = (Run(log, (), log.steps, resolve_undo(log.steps), None, ()) for log in given)
        return Chain(tuple(given), tuple(runs))
    parts = _connected([_Link(log) for log in given])
    parts.sort(key=cmp_to_key(partial(_order, clock=clock)))
    links = [link for part in parts for link in part]
    return Chain(tuple(link.log for link in links), tuple(_runs(links)))


class _Link:
    """A log, with what is needed to find its place."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.end = Table(log.opening)
        self.prints = fingerprints(self.end, log.steps)
        self.effects = [effect_of(step) for step in log.steps]
        self.places: defaultdict[tuple[int, bool], list[int]] = defaultdict(list)
        for index, effect in enumerate(self.effects):
            self.places[effect.forward, effect.undo].append(index)

    @cached_property
    def start(self) -> Table:
        return Table(self.log.opening)

    @property
    def rank(self) -> tuple[int, int, str]:
        return self.log.metadata.saved or 0, len(self.effects), self.log.file


class _Overlap(NamedTuple):
    reached: int
    """How far the earlier log was replayed."""
    used: int
    """How many steps of the later log that took."""
    asides: list[int]
    """Those among them that are its own: chat typed, and moves made, while replaying."""


def _connected(links: list[_Link]) -> list[list[_Link]]:
    """Group the logs that lead into each other, each group in order."""
    waiting: defaultdict[int, list[_Link]] = defaultdict(list)
    for link in sorted(links, key=lambda link: link.rank):
        waiting[link.prints[0]].append(link)
    reached = {digest for link in links for digest in link.prints if digest != link.prints[0]}
    parts = []
    for start in sorted(waiting, key=lambda digest: digest in reached):
        part: list[_Link] = []
        ready = [(0, link.rank, id(link), link) for link in waiting.pop(start, ())]
        while ready:
            offset, _, _, link = heapq.heappop(ready)
            part.append(link)
            for index, digest in enumerate(link.prints):
                for later in waiting.pop(digest, ()):
                    heapq.heappush(ready, (offset + index, later.rank, id(later), later))
        if part:
            parts.append(part)
    return parts


def _order(a: list[_Link], b: list[_Link], clock: Callable[[Table], Any] | None) -> int:
    starts = a[0].start, b[0].start
    dates = a[0].log.metadata.saved, b[0].log.metadata.saved
    clues: list[Any] = [(clock(starts[0]), clock(starts[1]))] if clock else []
    clues += [] if None in dates else [dates]
    clues += [
        (len(compare(a[-1].end, starts[1])), len(compare(b[-1].end, starts[0]))),
        (a[0].rank, b[0].rank),
    ]
    return next((-1 if first < second else 1 for first, second in clues if first != second), 0)


def _runs(links: list[_Link]) -> Iterable[Run]:
    tail = links[0]
    run = Run(tail.log, (), (), History((), ()), None, ())
    steps = list(tail.log.steps)
    roster = {command for command in tail.log.opening.commands if isinstance(command, Join)}
    passed = set(tail.prints)
    for link in links[1:]:
        known = link.prints[0] in passed
        passed.update(link.prints)
        if known and _is_copied(link, tail):
            continue
        overlap = _overlap(tail, link)
        new = link.log.steps[overlap.used :]
        asides = [link.log.steps[index] for index in overlap.asides]
        steps += asides
        behind = overlap.reached < len(tail.effects)
        if behind and not any(effect.acts for effect in link.effects[overlap.used :]):
            steps += new  # it holds a part of the log before, and no play of its own
            continue
        if asides or link.prints[overlap.used] != tail.prints[-1]:
            skipped = link.log.steps[: overlap.used]
            if differences := compare(tail.end.play(asides), Table(link.log.opening).play(skipped)):
                yield attrs.evolve(run, steps=tuple(steps), history=resolve_undo(steps))
                run = Run(link.log, skipped, (), run.history, tail.log, tuple(differences))
                steps = []
        if joined := tuple(c for c in link.log.opening.commands if isinstance(c, Join) and c not in roster):
            roster = {command for command in link.log.opening.commands if isinstance(command, Join)}
            steps.append(Step(link.log.file, 0, joined))
        steps += new
        tail = link
    yield attrs.evolve(run, steps=tuple(steps), history=resolve_undo(steps))


def _is_copied(link: _Link, into: _Link) -> bool:
    """Whether a log that began earlier has recorded all of this one, among steps of its own."""
    if link.prints[0] == into.prints[-1] or not any(effect.acts for effect in link.effects):
        return False
    rest = iter(into.effects)
    return len(link.effects) > 1 and all(effect in rest for effect in link.effects)


def _overlap(earlier: _Link, later: _Link) -> _Overlap:
    """Find the steps at the start of one log that repeat another."""
    size = len(earlier.effects)
    joins = later.prints[0] == earlier.prints[-1]
    starts: list[int] = []
    for effect in later.effects[:_TRIES]:  # its player may chat before the first repeated step
        places = earlier.places.get((effect.forward, effect.undo), [])
        same = [index for index in places if earlier.prints[index] == later.prints[0]]
        starts += same[:_TRIES] + same[-_TRIES:]
        if effect.acts:
            starts += [] if same or joins else places[-_TRIES:]  # replayed from a position that was changed
            break
    found = [(start, _walk(earlier, later, start)) for start in sorted(set(starts))]
    for start, overlap in found:
        if overlap.reached == size and not (joins and _by_chance(earlier, start, overlap)):
            return overlap
    whole = [overlap for _, overlap in found if overlap.used == len(later.effects) > 1]
    if joins and not whole:
        return _Overlap(size, 0, [])
    opens = [index for index, digest in enumerate(earlier.prints[:-1]) if digest == later.prints[0]]
    for start in () if whole else opens[:_TRIES] + opens[-_TRIES:]:
        if (overlap := _walk(earlier, later, start, answering=True)).reached == size:
            return overlap
    if not found and not later.effects and later.prints[0] in earlier.prints:  # a save from along the way
        return _Overlap(0, 0, [])
    return max((overlap for _, overlap in found), key=lambda o: o.used, default=_Overlap(size, 0, []))


def _by_chance(earlier: _Link, start: int, overlap: _Overlap) -> bool:
    """One log may end with the roll that the next begins with, and neither be a copy."""
    return 0 < start == overlap.reached - 1 and earlier.prints[start] == earlier.prints[-1]


def _walk(earlier: _Link, later: _Link, start: int, *, answering: bool = False) -> _Overlap:
    """Follow two logs together for as long as one repeats the other, through undos made to watch again.

    With `answering`, the later log's player may also play between the steps that they watch.
    """
    old = earlier.effects
    at = start
    best = _Overlap(start, 0, [])
    asides: list[int] = []
    for index, effect in enumerate(later.effects):
        if at < len(old) and (effect.forward, effect.undo) == (old[at].forward, old[at].undo):
            at += 1
            if at >= best.reached:
                best = _Overlap(at, index + 1, asides)
        elif effect.undo and at > start and effect.forward == old[at - 1].backward:
            at -= 1
        elif (answering or not effect.acts) and at < len(old):
            asides.append(index)
        else:
            break
    return best._replace(asides=[index for index in asides if index < best.used])
