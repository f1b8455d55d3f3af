"""A table as an onlooker, or one side, sees it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from vkit.base.wording import counted
from vkit.vassal import traits as t
from vkit.vassal.expressions import UnknownError
from vkit.vassal.logs.events import Event, Place, spot
from vkit.vassal.state.piece import Piece, Pile
from vkit.vassal.state.table import Changes, Table
from vkit.vassal.state.viewer import Viewer

_SOUNDS_PRIVATE = re.compile(r"(?<![a-z])(?:[Hh]ands?|HANDS?)(?![a-z])|Hand\b|(?i:private|secret|hidden)")


class View:
    """Names and places of pieces, with what the viewer cannot see left out.

    Only a module says which windows are private. Without it, one is taken to be so if its name suggests it,
    and a card drawn from a face-down deck into another window stays hidden while it is there.
    """

    def __init__(self, table: Table, viewer: Viewer) -> None:
        self._table = table
        self._viewer = viewer
        self._secrets = viewer.secrets
        self._drawn: set[tuple[str, str | None]] = set()

    def follow(self, changes: Changes) -> None:
        """Take note of a step that the table has played."""
        for change in changes.pieces:
            before, after = change.before, change.after
            if before and after and before.map != after.map and not after.deck and self._face_down(before):
                self._drawn.add((after.id, after.map))

    def shows(self, piece: Piece) -> bool:
        """Whether the viewer can tell what the piece is."""
        if self._secrets:
            return True
        if piece.body.kind.hides:
            masked = piece.mask and not self._owns(piece, piece.body.kind.masks)
            if masked or self._unseen(piece):
                return False
        return not ((piece.deck and self._face_down(piece)) or self._in_private(piece))

    def _unseen(self, piece: Piece) -> bool:
        return piece.invisible and not self._secrets and not self._owns(piece, piece.body.kind.invisibles)

    def _owns(self, piece: Piece, hiding: Sequence[int]) -> bool:
        """Whether the viewer sees through each of these traits that is on."""
        if self._viewer.side is None:
            return False
        on = filter(piece.body.is_hiding, hiding)
        return all(self._viewer.owns(self._table, piece.body.trait(at)) for at in on)

    def name(self, piece: Piece, shown: bool = False) -> str:
        """What the viewer calls a piece. `shown` saves asking again whether it shows."""
        if shown or self.shows(piece):
            return self._table.name(piece) or self._other_name(piece) or "a piece with no name"
        if piece.deck:
            return "a card"
        mask = None if piece.invisible or self._in_private(piece) else piece.mask
        return f"a hidden piece ({mask})" if mask and not re.search(r"^\?$|[{$]", mask) else "a hidden piece"

    def place(self, piece: Piece | None) -> Place | None:
        if piece is None or piece.map is None or (piece.body.kind.hides and self._unseen(piece)):
            return None
        return Place(piece.map, piece.x, piece.y, self._table.location(piece))

    def position(self, file: str) -> list[Event]:
        """What stands where: by map, then by location, and each stack or deck from the top."""
        found = [*self._decks(file), *self._pieces(file)]
        depth = {id: -index for pile in self._table.piles.values() for index, id in enumerate(pile.contents)}

        def order(event: Event) -> tuple[object, ...]:
            place = event.place
            assert place is not None
            where = place.map, place.location is None, _natural(spot(place))
            return *where, event.kind, place.x, place.y, depth.get(event.id or "", 1), event.piece

        return sorted(found, key=order)

    def _other_name(self, piece: Piece) -> str:
        """The name of its slot, or its image, or else that of the innermost layer that shows one."""
        slot = self._table.catalogue and self._table.catalogue.slots.get(piece.gpid)
        if name := (slot and slot.name) or piece.body.trait(-1).image:
            return name
        context = self._table.context(piece)
        for layer in piece.find(t.Layer):
            level = 1
            with suppress(UnknownError):
                level = context.level(layer)
            if 0 < level <= len(layer.images) and layer.images[level - 1]:
                return layer.images[level - 1]
        return ""

    def _pieces(self, file: str) -> Iterator[Event]:
        event = partial(Event, file, None, "piece")
        for piece in self._table.pieces.values():
            if (self._secrets or not piece.deck) and (place := self.place(piece)):
                shown = self.shows(piece)
                yield event(piece=self.name(piece, shown), id=piece.id if shown else None, place=place)

    def _decks(self, file: str) -> Iterator[Event]:
        for pile in self._table.piles.values():
            if pile.deck is not None and pile.map is not None:
                place = Place(pile.map, pile.x, pile.y, pile.deck)
                yield Event(file, None, "deck", name=pile.deck, place=place, text=self._deck(pile))

    def _deck(self, pile: Pile) -> str:
        if not pile.contents:
            return "an empty deck"
        text = f"a deck of {counted(len(pile.contents), 'card')}, face {'down' if pile.face_down else 'up'}"
        top = self._table.pieces[pile.contents[-1]]
        return f"{text}, with {self.name(top)} on top" if self.shows(top) and not self._secrets else text

    def _face_down(self, piece: Piece) -> bool:
        if not piece.deck:
            return False
        deck = self._table.piles.get(piece.pile or "")
        return deck is None or deck.face_down

    def _in_private(self, piece: Piece) -> bool:
        if (catalogue := self._table.catalogue) and piece.map in catalogue.maps:
            return not self._viewer.may_open(catalogue.maps[piece.map])
        return (piece.id, piece.map) in self._drawn or _sounds_private(piece.map or "")


@lru_cache(maxsize=256)
def _sounds_private(map: str) -> bool:
    return bool(_SOUNDS_PRIVATE.search(map))


def _natural(name: str) -> list[tuple[int, str]]:
    """A key that puts A2 before A10."""
    parts = re.split(r"([0-9]+)", name)
    return [(len(part) if index % 2 else 0, part) for index, part in enumerate(parts)]
