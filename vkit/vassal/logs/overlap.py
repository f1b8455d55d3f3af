"""Finding the steps of one log that repeat another, because its player recorded while replaying."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from vkit.vassal.logs.commands import PlayerId
from vkit.vassal.logs.undo import Effect

_TRIES = 16


class Track:
    """A stretch of play, as digests."""

    def __init__(self, prints: list[int], effects: list[Effect], movers: list[PlayerId | None]) -> None:
        self.prints = prints
        """Of the position at the start, and after each step."""
        self.effects = effects
        self.movers = movers
        """Who made each step, where Vassal says so."""
        self.roster: frozenset[PlayerId] = frozenset()
        """Who had joined when its last log began."""

    @cached_property
    def places(self) -> dict[tuple[int, bool], list[int]]:
        """The steps that have each effect."""
        found = defaultdict(list)
        for index, effect in enumerate(self.effects):
            found[effect.forward, effect.undo].append(index)
        return found

    @cached_property
    def passes(self) -> frozenset[int]:
        return frozenset(self.prints)

    def acts(self, start: int = 0) -> bool:
        """Whether it holds more than chat, from some step on."""
        return any(effect.acts for effect in self.effects[start:])


def spliced(first: Track, later: Sequence[tuple[Track, int]]) -> Track:
    """One track, and then others, each without so many of its first steps."""
    whole = Track([*first.prints], [*first.effects], [*first.movers])
    for track, used in later:
        whole.prints += track.prints[used + 1 :]
        whole.effects += track.effects[used:]
        whole.movers += track.movers[used:]
        whole.roster = track.roster
    return whole


class Overlap(NamedTuple):
    reached: int
    """How far the earlier log was replayed."""
    used: int
    """How many steps of the later log that took."""
    asides: list[int]
    """Those among them that are its own: chat typed, and moves made, while replaying."""


def continuation(earlier: Track, later: Track) -> Overlap | None:
    """How one log goes on from the end of another, if it does."""
    if later.prints[0] not in earlier.passes:
        return None
    overlap = overlap_of(earlier, later)
    if overlap.used and _strangers(earlier, later):
        return None
    to_the_end = overlap.used and overlap.reached == len(earlier.effects)
    return overlap if to_the_end or later.prints[overlap.used] == earlier.prints[-1] else None


def repetition(earlier: Track, later: Track) -> Overlap | None:
    """How one log repeats a part of another, if it holds no play of its own."""
    if later.prints[0] not in earlier.passes:
        return None
    overlap = overlap_of(earlier, later)
    own = later.acts(overlap.used) or any(later.effects[index].acts for index in overlap.asides)
    return None if own or (overlap.used and _strangers(earlier, later)) else overlap


def _strangers(one: Track, other: Track) -> bool:
    """Whether each has a player whom the other lacks. Then neither was recorded while replaying the other."""
    return bool(one.roster - other.roster and other.roster - one.roster)


def overlap_of(earlier: Track, later: Track) -> Overlap:
    """Find the steps at the start of one log that repeat another."""
    size = len(earlier.effects)
    joins = later.prints[0] == earlier.prints[-1]
    changed = later.prints[0] not in earlier.passes  # it may still replay the other, from there
    starts: list[int] = []
    for effect in later.effects[:_TRIES]:  # its player may chat before the first repeated step
        places = earlier.places.get((effect.forward, effect.undo), [])
        same = [index for index in places if earlier.prints[index] == later.prints[0]]
        starts += same[:_TRIES] + same[-_TRIES:]
        if effect.acts:
            starts += places[-_TRIES:] if changed else []
            break
    found = [(start, _walk(earlier, later, start)) for start in sorted(set(starts))]
    for start, overlap in found:
        if overlap.reached == size and not (joins and _by_chance(earlier, start, overlap)):
            return overlap
    whole = [overlap for _, overlap in found if overlap.used == len(later.effects) > 1]
    if joins and not whole:
        return Overlap(size, 0, [])
    opens = [index for index, digest in enumerate(earlier.prints[:-1]) if digest == later.prints[0]]
    for start in () if whole else opens[:_TRIES] + opens[-_TRIES:]:
        overlap = _walk(earlier, later, start, answering=True)
        if overlap.reached == size and not _one_mover(earlier, later, start, overlap):
            return overlap
    if not found and not later.effects and later.prints[0] in earlier.prints:  # a save from along the way
        return Overlap(0, 0, [])
    return max((overlap for _, overlap in found), key=lambda o: o.used, default=Overlap(size, 0, []))


def _by_chance(earlier: Track, start: int, overlap: Overlap) -> bool:
    """One log may end with the roll that the next begins with, and neither be a copy."""
    return 0 < start == overlap.reached - 1 and earlier.prints[start] == earlier.prints[-1]


def _one_mover(earlier: Track, later: Track, start: int, overlap: Overlap) -> bool:
    """Nobody answers their own moves: a log that seems to is another version of them."""
    own = {later.movers[index] for index in overlap.asides} - {None}
    return len(own) == 1 and own == set(earlier.movers[start:]) - {None}


def _walk(earlier: Track, later: Track, start: int, *, answering: bool = False) -> Overlap:
    """Follow two logs together for as long as one repeats the other, through undos made to watch again.

    With `answering`, the later log's player may also play between the steps that they watch.
    """
    old = earlier.effects
    at = start
    best = Overlap(start, 0, [])
    asides: list[int] = []
    for index, effect in enumerate(later.effects):
        if at < len(old) and (effect.forward, effect.undo) == (old[at].forward, old[at].undo):
            at += 1
            if at >= best.reached:
                best = Overlap(at, index + 1, asides)
        elif effect.undo and at > start and effect.forward == old[at - 1].backward:
            at -= 1
        elif (answering or not effect.acts) and at < len(old):
            asides.append(index)
        else:
            break
    return best._replace(asides=[index for index in asides if index < best.used])
