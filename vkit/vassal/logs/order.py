"""Putting the logs of one game in the order of play, by what they hold.

One log follows another if it opens where the other ends, or opens earlier and replays it to its end. Where
several could come next, as when a position recurs or a turn was sent twice, the one that leads on to most
logs does. Dates, and last of all names, settle only what that leaves open.
"""

from __future__ import annotations

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise, product
from typing import Any, NamedTuple

import attrs

from vkit.vassal.logs.commands import Join, Move, PlayerId, Step
from vkit.vassal.logs.files import Log
from vkit.vassal.logs.overlap import Overlap, Track, continuation, repetition, spliced
from vkit.vassal.logs.positions import digests, fingerprints
from vkit.vassal.logs.undo import effect_of
from vkit.vassal.state.table import Table

_REPLAYED = 12  # the most logs that one player is taken to have replayed while recording
_WEIGHED = 12  # logs that could come next; among more, those with only chat simply come first
_MOVED_TOGETHER = 8  # parts, in the search for their best order
_FRESH = Overlap(0, 0, [])


class Link(Track):
    """A log, with what is needed to find its place."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.end = Table(log.opening)
        self.copies: list[Log] = []
        prints = fingerprints(self.end, log.steps)
        super().__init__(prints, [*map(effect_of, log.steps)], [*map(_mover, log.steps)])
        self.roster = frozenset(c.player for c in log.opening.commands if isinstance(c, Join))
        name = [(len(part) * part.isdigit(), part) for part in re.split(r"([0-9]+)", log.file)]
        self.rank = log.metadata.saved or 0, len(log.steps), name


def _mover(step: Step) -> PlayerId | None:
    return next((c.player for c in step.commands if isinstance(c, Move) and c.player), None)


class Fitted(NamedTuple):
    link: Link
    overlap: Overlap
    """With the play before it."""


class Sideline(NamedTuple):
    """Logs that go on from a position from which the game went another way."""

    instead: Fitted
    """The log that was followed."""
    logs: list[Fitted]


@attrs.define
class Segment:
    """Logs that lead into each other."""

    line: list[Fitted]
    repeats: defaultdict[Link, list[Fitted]] = attrs.Factory(lambda: defaultdict(list))
    """Logs with no play of their own, by the log of the line in which they open."""
    branches: list[Sideline] = attrs.Factory(list)


def in_order(logs: Sequence[Log], clock: Callable[[Table], Any] | None) -> list[Segment]:
    """The parts of a game, in order. There are several if logs are missing."""
    sorter = _Sorter(_without_copies(logs))
    parts = []
    while sorter.waiting:
        parts.append(sorter.part())
    if len(parts) < 2:
        return parts
    starts = {id(part): Table(part.line[0].link.log.opening) for part in parts}
    times = {key: clock(table) if clock else 0 for key, table in starts.items()}
    dated = _dates_agree(parts)
    parts.sort(key=lambda part: (times[id(part)], part.line[0].link.rank))
    groups = ([*group] for _, group in groupby(parts, key=lambda part: times[id(part)]))
    return parts if dated else [part for group in groups for part in _by_likeness(group, starts)]


def _without_copies(logs: Sequence[Log]) -> list[Link]:
    """Of equal files, the one in the fullest folder and with the shortest name stands for the rest."""
    folders = Counter(os.path.dirname(log.file) for log in logs)
    links: dict[object, Link] = {}
    for log in sorted(logs, key=lambda log: (-folders[os.path.dirname(log.file)], len(log.file), log.file)):
        link = Link(log)
        first = links.setdefault((log.metadata.saved, link.roster, link.prints[0], *link.effects), link)
        if first is not link:
            first.copies.append(log)
    return sorted(links.values(), key=lambda link: link.rank)


class _Sorter:
    def __init__(self, links: list[Link]) -> None:
        self.waiting = dict.fromkeys(links)
        self._opening: defaultdict[int, list[Link]] = defaultdict(list)
        for link in links:
            self._opening[link.prints[0]].append(link)
        self._next = {
            link: [later for later in self._within([link]) if later is not link and continuation(link, later)]
            for link in links
        }
        led_to = {later for nexts in self._next.values() for later in nexts}
        self._loose = [link for link in links if link not in led_to]
        self._passed_over: dict[Link, tuple[Fitted, Overlap]] = {}

    def part(self) -> Segment:
        """Take one part from the logs that wait."""
        part = Segment(self._line(self._first()))
        while strays := self._within(placed.link for placed in part.line):
            strays = [link for link in strays if not self._take_repeat(part, link)]
            if strays:
                self._take_stray(part, strays)
        return part

    def _within(self, links: Iterable[Link]) -> list[Link]:
        """The waiting logs that open at a position which some logs pass through."""
        positions = {digest for link in links for digest in link.passes if digest in self._opening}
        found = (link for digest in positions for link in self._opening[digest] if link in self.waiting)
        return sorted(found, key=lambda link: link.rank)

    def _first(self) -> int:
        """A position to which no log leads or, since positions recur, the one from which most logs follow."""
        reached = {digest for link in self.waiting for digest in link.passes if digest != link.prints[0]}
        starts = dict.fromkeys(link.prints[0] for link in self.waiting)
        unreached = next((start for start in starts if start not in reached), None)
        return max(starts, key=self._trial) if unreached is None else unreached

    def _trial(self, start: int) -> tuple[int, int]:
        """How many logs follow from a position, and how many of their steps are then seen to be replays."""
        waiting = dict(self.waiting)
        line = self._line(start)
        self.waiting = waiting
        self._passed_over.clear()
        return len(line), sum(placed.overlap.used for placed in line)

    def _line(self, start: int) -> list[Fitted]:
        line: list[Fitted] = []
        self._take(line, [Fitted(link, _FRESH) for link in self._opening[start] if link in self.waiting])
        return line

    def _take(self, line: list[Fitted], choices: list[Fitted]) -> None:
        """Add one of some logs to a line, and then all that follow it."""
        while choices:
            chosen = choices[0] if len(choices) == 1 else self._choose(line, choices)
            self._passed_over.update({other.link: (chosen, other.overlap) for other in choices})
            del self.waiting[chosen.link]
            line.append(chosen)
            near = self._within(placed.link for placed in line[-_REPLAYED:])
            choices = [Fitted(link, overlap) for link in near if (overlap := _fit(line, link))]

    def _choose(self, line: list[Fitted], choices: list[Fitted]) -> Fitted:
        if len(choices) > _WEIGHED and (idle := [one for one in choices if not one.link.acts()]):
            return idle[0]
        reach, worth = {}, {}
        for one in choices:
            after = [*line[-_REPLAYED:], one]
            fits = {other.link: _fit(after, other.link) for other in choices if other is not one}
            still = {link: overlap.used for link, overlap in fits.items() if overlap}
            if any(_too_early(link, one.link, fits[link]) for link in still):
                continue
            led = reach[one.link] = self._reach([one.link, *still])
            replayed = one.overlap.used + sum(still.values()) if still else 0
            worth[one.link] = sum(bool(link.effects) for link in led), len(led), replayed
        most = max(worth.values())
        best = [one for one in choices if worth.get(one.link) == most]
        if len(best) == 1 or any(one.link in reach[best[0].link] for one in best[1:]):
            return best[0]
        # They are versions of one turn. An answer may have been begun late; failing that, the last is meant.
        opens = {one.link.prints[0] for one in (*line, *choices)}
        answers = [digests(Table(link.log.opening)) for link in self._loose if link.prints[0] not in opens]

        def gap(one: Fitted) -> int:
            end = digests(one.link.end)
            return min((len(end ^ start) for start in answers), default=0)

        return min(reversed(best), key=gap)

    def _reach(self, links: list[Link]) -> set[Link]:
        """Some logs, and the waiting ones that they lead to."""
        found, edge = set(links), [*links]
        while edge:
            new = [link for link in self._next[edge.pop()] if link in self.waiting and link not in found]
            found.update(new)
            edge += new
        return found

    def _take_repeat(self, part: Segment, link: Link) -> bool:
        for index, (holder, _) in enumerate(part.line):
            if link.prints[0] in holder.passes:
                later = part.line[index : index + _REPLAYED]
                if overlap := repetition(holder, link) or repetition(_spliced(later), link):
                    part.repeats[holder].append(Fitted(link, overlap))
                    del self.waiting[link]
                    return True
        return False

    def _take_stray(self, part: Segment, strays: list[Link]) -> None:
        """Place a log that leaves the line before its end, and those that follow it."""
        line = part.line
        link = max(strays, key=lambda link: len(self._reach([link])))
        instead, overlap = self._passed_over.get(link, (None, _FRESH))
        if instead not in line:  # it opens in the middle of a log: its player did not step to the end
            inside = max(index for index, one in enumerate(line) if link.prints[0] in one.link.passes)
            instead = next((one for one in line[inside + 1 :] if one.link.acts(one.overlap.used)), None)
        if instead is None:
            self._take(line, [Fitted(link, _FRESH)])
            return
        at = line.index(instead)
        branch = line[:at]
        self._take(branch, [Fitted(link, overlap)])
        part.branches.append(Sideline(instead, branch[at:]))


def _fit(line: Sequence[Fitted], link: Link) -> Overlap | None:
    """How a log goes on from the end of a line, if it does."""
    if overlap := continuation(line[-1].link, link):
        return overlap
    return continuation(_spliced(line[-_REPLAYED:]), link) if len(line) > 1 else None


def _too_early(link: Link, replayed: Link, overlap: Overlap | None) -> bool:
    """Whether a log seems to replay another, but is older and lacks its last remarks: it is the original."""
    saved, later = link.log.metadata.saved, replayed.log.metadata.saved
    partly = overlap and overlap.used and overlap.reached < len(replayed.effects)
    return bool(partly and saved and later and saved < later and link.prints[0] == replayed.prints[0])


def _spliced(line: Sequence[Fitted]) -> Track:
    return spliced(line[0].link, [(link, overlap.used) for link, overlap in line[1:]])


def _dates_agree(parts: list[Segment]) -> bool:
    """Whether every log has a date, and the dates contradict nothing that is known of the order."""
    spans = [[placed.link.log.metadata.saved or 0 for placed in part.line] for part in parts]
    dates = [date for span in sorted(spans) for date in span]
    return all(dates) and all(earlier < later for earlier, later in pairwise(dates))


def _by_likeness(parts: list[Segment], starts: dict[int, Table]) -> list[Segment]:
    """The order in which each part's end differs least from the next one's start, summed over all."""
    ends = [digests(part.line[-1].link.end) for part in parts]
    gaps: dict[tuple[int | None, int | None], int] = defaultdict(int)
    for later, part in enumerate(parts):
        start = digests(starts[id(part)])
        gaps.update({(earlier, later): len(end ^ start) for earlier, end in enumerate(ends)})

    def inserted(row: list[int], some: list[int]) -> list[int]:
        places = pairwise([None, *row, None])
        costs = [gaps[left, some[0]] + gaps[some[-1], right] - gaps[left, right] for left, right in places]
        at = min(reversed(range(len(costs))), key=costs.__getitem__)
        return row[:at] + some + row[at:]

    def length(row: list[int]) -> int:
        return sum(gaps[pair] for pair in pairwise(row))

    row: list[int] = []
    for index in range(len(parts)):
        row = inserted(row, [index])
    before = None
    while row != before:
        before = row
        for at, size in product(range(len(row)), range(1, _MOVED_TOGETHER + 1)):
            row = min(row, inserted(row[:at] + row[at + size :], row[at : at + size]), key=length)
    return [parts[index] for index in row]
