"""Piece ids, by which Vassal finds the definition of a piece in a saved game when it refreshes it.

Vassal's editor counts them up. Here each is a hash of what tells its piece from the others, so that it does
not depend on what else the module holds, or in which order.
"""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from hashlib import blake2b

from vkit.vassal.components import Component, Map, PieceSlot, PrototypeDefinition
from vkit.vassal.components.slots import Placed
from vkit.vassal.traits import BasicPiece, PlaceMarker, Replace
from vkit.vassal.traits.piece import Piece

_FIRST = 1_000_000  # above the ids that an editor has counted out
_SPAN = 2_000_000_000  # Vassal's editor renumbers ids that are not 32-bit numbers
PLACING = (PlaceMarker, Replace)
"""The traits that have a piece id of their own."""

Holder = PieceSlot | PrototypeDefinition


def number_of(gpid: str) -> int | None:
    """The number in an id such as `17`, or an extension's `a3f:17`."""
    digits = str(gpid).rpartition(":")[2]
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) <= 10 else None


def assign_ids(root: Component, prefix: str = "") -> int:
    """Give each new slot and marker a numeric id if it has none. Returns the next free number, or 0."""
    first: dict[str, Holder] = {}
    twins: dict[str, list[Holder]] = {}
    taken: set[int | None] = {None}
    placing, placers = set(), set(_with_subclasses(PLACING))
    for place, holder in _holders(root, "", set()):
        gpid = holder.gpid if isinstance(holder, PieceSlot) else ""
        if not isinstance(gpid, str):
            continue  # writing it names the field
        if gpid:
            taken.add(number_of(gpid))
        if isinstance(holder.piece, Piece) and not placers.isdisjoint(map(type, holder.piece.traits)):
            placing.add(holder)
            taken.update(number_of(one.gpid) for one in holder.piece.traits if isinstance(one, PLACING))
        if holder.stored is None:
            shared = f"id\n{gpid}" if gpid else _identity(place, holder)
            if first.setdefault(shared, holder) is not holder:
                twins.setdefault(shared, [first[shared]]).append(holder)
    known = len(taken)

    def new_id(identity: str) -> str:
        digest = blake2b(identity.encode("utf-8", "replace"), digest_size=8).digest()
        number = _FIRST + int.from_bytes(digest) % _SPAN
        while number in taken:
            number += 1
        taken.add(number)
        return f"{prefix}{number}"

    for shared in sorted(first):
        for identity, holder in (
            _tell_apart(shared, twins[shared]) if shared in twins else ((shared, first[shared]),)
        ):
            if isinstance(holder, PieceSlot) and (not holder.gpid or number_of(holder.gpid) is None):
                holder.gpid = new_id(identity)
            if holder in placing and holder.piece:
                holder.piece = _with_marker_ids(holder.piece, identity, new_id)
    return max(filter(None, taken)) + 1 if len(taken) > known else 0


def _holders(parent: Component, place: str, seen: set[Component]) -> Iterator[tuple[str, Holder]]:
    """Each slot and prototype, with its map and its stack or deck. One that is there twice becomes two."""
    for index, child in enumerate(parent.children):
        if child in seen:
            child = parent.children[index] = copy.copy(child)
            child.children = list(child.children)
        seen.add(child)
        if isinstance(child, (PieceSlot, PrototypeDefinition)):
            yield place, child
        else:
            inside = f"{place}\n{child.name}" if isinstance(child, Map | Placed) else place
            yield from _holders(child, inside, seen)


def _with_subclasses(classes: Iterable[type]) -> Iterator[type]:
    for cls in classes:
        yield cls
        yield from _with_subclasses(cls.__subclasses__())


def _with_marker_ids(piece: Piece, identity: str, new_id: Callable[[str], str]) -> Piece:
    """Other slots may share the piece or a trait, so what changes is copied."""
    traits = list(piece.traits)
    repeats: Counter[str] = Counter()
    for index, one in enumerate(traits):
        if isinstance(one, PLACING) and number_of(one.gpid) is None:
            made = one.marker.name if isinstance(one.marker, Piece) else one.marker
            own = f"id\n{one.gpid}" if one.gpid else f"{one.NAME}\n{one.key}\n{made}"
            repeats[own] += 1
            traits[index] = numbered = copy.copy(one)
            numbered.gpid = new_id(f"{identity}\n{own}\n{repeats[own]}")
    return Piece(traits) if repeats else piece


def _identity(place: str, holder: Holder) -> str:
    if isinstance(holder, PrototypeDefinition):
        return f"prototype\n{holder.name}"
    basic = holder.piece.traits[0] if isinstance(holder.piece, Piece) else None
    name, image = (basic.name, basic.image) if isinstance(basic, BasicPiece) else ("", "")
    return f"slot{place}\n{name or holder.name}\n{image}"


def _tell_apart(identity: str, twins: list[Holder]) -> list[tuple[str, Holder]]:
    """Copies of one piece are counted. Twins that differ go by their definitions, so they never swap ids."""
    definitions = [repr(holder.piece) for holder in twins]
    differ = len(set(definitions)) > 1
    repeats: Counter[str] = Counter()
    told = []
    for holder, definition in zip(twins, definitions, strict=True):
        own = f"{identity}\n{definition}" if differ else identity
        told.append((f"{own}\n{repeats[own]}" if repeats[own] else own, holder))
        repeats[own] += 1
    return told
