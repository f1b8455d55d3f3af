"""Merging two people's changes to one value: a field, a list in order, a trait or a piece."""

from __future__ import annotations

import copy
from collections.abc import Hashable, Sequence
from typing import Any, TypeVar

from vkit.vassal.diff.matching import match_traits
from vkit.vassal.diff.meaning import plain, spelled, values_of
from vkit.vassal.records import Record
from vkit.vassal.traits import Trait
from vkit.vassal.traits.piece import Piece

K = TypeVar("K", bound=Hashable)
Path = tuple[str, ...]
_SHOWN = 120  # characters of a value in a conflict


class Merger:
    """Merges values, and keeps the conflicts in words. Where both changed a thing, ours stands."""

    def __init__(self) -> None:
        self.conflicts: list[str] = []

    def conflict(self, path: Path, cause: str) -> None:
        self.conflicts.append(f"{' > '.join(path)}: {cause}")

    def takes_theirs(self, path: Path, base: Any, ours: Any, theirs: Any) -> bool:
        """Whether their value stands, among three that are compared whole."""
        if base != theirs != ours != base:
            was = "" if base is None else f"it was {_shown(base)}; "
            self.conflict(path, f"{was}ours has {_shown(ours)} and theirs {_shown(theirs)}. Ours is kept.")
        return bool(ours == base != theirs)

    def order(self, path: Path, base: Sequence[K], ours: Sequence[K], theirs: Sequence[K]) -> list[K]:
        """All that either list holds, in the order of whoever changed it, with ours first in a gap."""
        shared = set(base) & set(ours) & set(theirs)
        was, mine, yours = ([key for key in keys if key in shared] for keys in (base, ours, theirs))
        if was != yours != mine != was:
            self.conflict(path, "both put what is in it in another order. Ours is kept.")
        first, second = (theirs, ours) if mine == was != yours else (ours, theirs)
        in_first, in_second = set(first), set(second)
        after: dict[K | None, list[K]] = {}
        anchor = None
        for key in second:
            if key in in_first:
                anchor = key
            else:
                after.setdefault(anchor, []).append(key)
        merged, waiting = [], after.get(None, [])
        for key in first:
            if key in in_second:
                merged += waiting
                waiting = after.get(key, [])
            merged.append(key)
        return merged + waiting

    def piece(self, path: Path, base: Piece | None, ours: Piece, theirs: Piece) -> Piece:
        olds = base.traits if base else []
        sides: list[dict[Hashable, Trait]] = []
        for side in (ours, theirs):
            was, keyed = match_traits(olds, side.traits), {}
            for index, trait in enumerate(side.traits):
                key: Hashable = was.get(index, spelled(trait) if index else 0)
                while key in keyed:
                    key = (key,)
                keyed[key] = trait
            sides.append(keyed)
        mine, yours = sides
        traits = []
        for key in self.order(path, range(len(olds)), list(mine), list(yours)):
            old = olds[key] if isinstance(key, int) and olds else None
            kept = mine.get(key) or yours[key]
            inside = (*path, f"trait {kept.NAME}")
            if key in mine and key in yours:
                traits.append(self._value(inside, old, kept, yours[key]))
            elif old is None or plain(old) != plain(kept):
                traits.append(kept)
                if old is not None:
                    self.removed_and_changed(inside, key in mine)
        return Piece(traits, id=ours.id)

    def removed_and_changed(self, path: Path, ours_changed: bool) -> None:
        remover, changer = ("theirs", "ours") if ours_changed else ("ours", "theirs")
        self.conflict(path, f"{remover} removed it, and {changer} changed it. It is kept.")

    def _value(self, path: Path, base: Any, ours: Any, theirs: Any) -> Any:
        was, mine, yours = plain(base), plain(ours), plain(theirs)
        if was != yours != mine != was and type(ours) is type(theirs):
            base = base if type(base) is type(ours) else None
            if isinstance(ours, Piece):
                return self.piece(path, base, ours, theirs)
            if isinstance(ours, Record):
                return self._record(path, base, ours, theirs)
            if isinstance(ours, dict):
                merged = {
                    key: self._value((*path, key), (base or {}).get(key), ours.get(key), theirs.get(key))
                    for key in ours | theirs
                }
                return {key: value for key, value in merged.items() if value is not None}
        return theirs if self.takes_theirs(path, was, mine, yours) else ours

    def _record(self, path: Path, base: Record | None, ours: Record, theirs: Record) -> Record:
        merged = copy.copy(ours)
        was, mine, yours = (values_of(one, defaults=True) if one else {} for one in (base, ours, theirs))
        for name in mine | yours:
            old, own, other = (getattr(one, name, None) for one in (base, ours, theirs))
            if isinstance(own, Piece | Record | dict):
                setattr(merged, name, self._value((*path, name), old, own, other))
            elif self.takes_theirs((*path, name), *(plain(one.get(name)) for one in (was, mine, yours))):
                setattr(merged, name, other)
        return merged


def _shown(value: Any) -> str:
    text = "nothing" if value is None else spelled(value)
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}..."
