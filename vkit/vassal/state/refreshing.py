"""Vassal's Refresh Counters: each piece is made anew from its slot, and inherits what state it can."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain, islice

import attrs

from vkit.base.errors import InputError
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.codec import encode, nest
from vkit.vassal.logs.commands import Add, Move, Remove, Step
from vkit.vassal.paths import follow
from vkit.vassal.state.body import Body, PieceType, Room, shared_trait
from vkit.vassal.state.builder import Builder, deck_type
from vkit.vassal.state.catalogue import Catalogue
from vkit.vassal.state.piece import Piece, Pile
from vkit.vassal.state.table import Table
from vkit.vassal.traits.piece import Piece as Definition

_KNOWN_BY = {t.Label: "description", t.Layer: "name", t.Rotate: "name", t.Attachment: "name"}
_KNOWN_BY |= {t.Mat: "ID", t.MatCargo: "ID"}
"""The field by which a changed trait is still taken for the same one."""


@attrs.frozen
class Update:
    """What a refresh does to one piece. It tells nothing that is hidden from any player."""

    piece: str
    """Its name, or what can be seen of it."""
    place: str
    """Where it stands."""
    changes: tuple[str, ...] = ()
    """How its traits differ, each as a phrase."""
    resets: tuple[str, ...] = ()
    """What play had set and the refresh sets back, each as a phrase."""
    unmatched: str = ""
    """Why it stays as it was. Empty if it is refreshed."""


class Refresher:
    """Brings the pieces of any number of games up to one module.

    With `by_name`, a piece whose id no slot has is matched by its name. With `keep_values`, a dynamic
    property that is redefined keeps its value, and an unchanged trait is never taken for another of its name.
    """

    def __init__(self, catalogue: Catalogue, *, by_name: bool = False, keep_values: bool = False) -> None:
        self._catalogue = catalogue
        self._by_name, self._keep_values = by_name, keep_values
        self._known_by = _KNOWN_BY | ({t.DynamicProperty: "name"} if keep_values else {})
        self._sources: dict[str, list[Definition | str]] = {}
        self._made: dict[str, Body] = {}
        self._room = Room()
        self._heirs = lru_cache(maxsize=4096)(self._match)
        for slot in catalogue.find_all(c.PieceSlot):
            self._sources.setdefault(slot.gpid, []).append(slot.piece or "")
        for marker in catalogue.markers:
            self._sources.setdefault(marker.gpid, []).append(marker.marker)

    def survey(self, table: Table) -> list[Update]:
        """The pieces that the module has changed, or that could not be matched. The table stays as it is."""
        updates = (self._renew(table, piece)[1] for piece in table.pieces.values())
        return [update for update in updates if update and (update.changes or update.unmatched)]

    def refresh(self, table: Table) -> list[Update]:
        """Refresh every piece that is on a map. Each keeps its id, and is dropped again where it stood."""
        renewed, room = {}, Room()
        for id, piece in table.pieces.items():
            renewed[id] = self._renew(table, piece)
            room.take(renewed[id][0])
        maps = dict.fromkeys(table.map_name(piece.map) for piece in table.pieces.values() if piece.map)
        groups = [ids for map in maps for ids in _in_drawing_order(table, map)]
        order = {id: index for index, id in enumerate(id for ids in groups for id in ids)}
        for ids in groups:
            pieces = [table.pieces[id] for id in ids]
            table.apply(Step("", 1, tuple(map(Remove, ids))))
            for piece in pieces:
                new = Piece(piece.id, _with_cargo_in(order, renewed[piece.id][0]), None, piece.x, piece.y)
                table.apply(
                    Step("", 1, (Add(new.id, new.type, new.state), Move(new.id, *piece.position, "")))
                )
        return [update for _, update in renewed.values() if update]

    def _renew(self, table: Table, piece: Piece) -> tuple[Body, Update | None]:
        if piece.map is None:
            return piece.body, None
        try:
            new = self._carried(piece.body, self._fresh(piece))
            if not piece.deck and _cover(piece) - _cover(Piece(piece.id, new)):
                raise InputError("a refresh would reveal it; its owner can refresh it in Vassal")
        except InputError as error:
            return piece.body, Update(*_seen(table, piece), unmatched=error.cause)
        except ValueError:  # its message quotes a state, which may be a password
            return piece.body, Update(*_seen(table, piece), unmatched="its state or its slot is damaged")
        changes = list(_differences(piece.body.kind, new.kind))
        resets: list[str] = []
        for name, value in new.stored.items():
            if (old := piece.stored.get(name, value)) != value:
                fixed = _is_fixed(new.trait(new.kind.slots[name].trait))
                (changes if fixed else resets).append(f'{name} goes from "{old}" to "{value}"')
        if _is_secret(table, piece):  # the names of its traits might give it away
            changes, resets = ["its traits change"] * bool(changes), ["a value is set back"] * bool(resets)
        if not changes and not resets:
            return new, None
        return new, Update(*_seen(table, piece), tuple(changes), tuple(resets))

    def _fresh(self, piece: Piece) -> Body:
        """A new piece from the slot or trait that made this one."""
        gpid = piece.gpid
        if self._by_name and not (gpid and gpid in self._sources):
            named = self._named.get(piece.name, [])
            if len({self._body_of(id).type for id in named}) != 1:
                raise InputError(f"{'several different slots have' if named else 'no slot has'} its name")
            gpid = named[-1]
        if not gpid or gpid not in self._sources:
            raise InputError("no slot has its id" if gpid else "it has no id")
        return self._body_of(gpid)

    @cached_property
    def _named(self) -> dict[str, list[str]]:
        """The ids of the slots that make a piece of each name."""
        named: dict[str, list[str]] = {}
        for gpid in self._catalogue.slots:
            with suppress(InputError, ValueError):
                named.setdefault(Piece("", self._body_of(gpid)).name, []).append(gpid)
        return named

    def _body_of(self, gpid: str) -> Body:
        if gpid not in self._made:
            source, *others = self._sources[gpid]
            if any(other != source for other in others):
                raise InputError("several different slots or traits have its id")
            definition = source if isinstance(source, Definition) else None
            if isinstance(source, str) and source:
                definition = getattr(follow(self._catalogue.module, source), "piece", None)
            if definition is None:
                raise InputError("the trait that placed it names a slot that is gone")
            self._made[gpid] = self._room.take(self._catalogue.expand(definition, gpid))
        return self._made[gpid]

    def _carried(self, old: Body, fresh: Body) -> Body:
        """The fresh body, with the states of the old one's traits."""
        before, states = old.states, list(fresh.states)
        for index, heir in self._heirs(old.kind, fresh.kind):
            if heir < len(before) - 1:
                states[index] = before[heir]
        place = old.basic()
        states[-1] = encode([*place[:3], fresh.basic()[3], *place[4:]], ";")
        return Body(fresh.type, nest(states))

    def _match(self, old: PieceType, new: PieceType) -> list[tuple[int, int]]:
        """For each new trait that inherits a state, the outermost old one that it is taken for."""
        by_id: dict[str, list[int]] = {}
        for index, id in enumerate(old.ids[:-1]):
            by_id.setdefault(id, []).append(index)
        found = []
        for index, text in enumerate(new.texts[:-1]):
            trait = shared_trait(text)
            if not _is_fixed(trait):
                olds = [(at, shared_trait(old.texts[at])) for at in by_id.get(new.ids[index], ())]
                equal = (at for at, one in olds if self._keep_values and one == trait)
                alike = (at for at, one in olds if self._same(one, trait))
                found += [(index, heir) for heir in islice(chain(equal, alike), 1)]
        return found

    def _same(self, old: t.Trait, new: t.Trait) -> bool:
        field = self._known_by.get(type(new))
        if isinstance(old, t.Rotate) and isinstance(new, t.Rotate) and old.facings == 1 != new.facings:
            return False  # an angle is no facing
        if field and type(old) is type(new):
            return bool(getattr(old, field) == getattr(new, field))
        return old is new or old == new


def refresh_decks(table: Table, catalogue: Catalogue) -> list[str]:
    """Give each deck the module's settings and place, and add those that are new. Says what was done."""
    builder, done = Builder(catalogue, table), []
    defined = [
        (deck, map.name, point)
        for map in catalogue.find_all(c.Map)
        for deck in map.find_all(c.Deck)
        if (point := builder.point_of(deck, map.name))
    ]
    decks = [pile for pile in table.piles.values() if pile.deck is not None and pile.map is not None]
    for pile in decks:
        named = [found for found in defined if found[0].name == pile.deck]
        for deck, map, point in sorted(named, key=lambda found: found[1] != table.map_name(pile.map or ""))[
            :1
        ]:
            if (table.map_name(pile.map or ""), pile.x, pile.y) != (map, *point):
                done.append(f'the deck "{deck.name}" moves to {point} on {map}')
            state = Pile(pile.id, pile.type, map, *point, list(pile.contents), pile.face_down).state
            table.apply(Step("", 1, (Add(pile.id, deck_type(deck), state),)))
    for deck, map, point in defined if table.started else ():
        if all(pile.deck != deck.name for pile in decks):
            builder.deck(deck, map, point)
            done.append(f'the deck "{deck.name}" is added, with no cards')
    return done


def _in_drawing_order(table: Table, map: str) -> list[list[str]]:
    """The ids in each pile of a map, and of each loose piece."""
    groups = [[thing.id] if isinstance(thing, Piece) else list(thing.contents) for thing in table.on(map)]
    return sorted(filter(None, groups), key=lambda ids: table.layer(table.pieces[ids[-1]], map) or 0)


def _with_cargo_in(order: dict[str, int], body: Body) -> Body:
    """Vassal loads each mat again, in the order in which it refreshes the cargo."""
    for index, _ in body.kind.find(t.Mat):
        mat, states = body.trait(index), list(body.states)
        cargo = sorted(mat.cargo, key=lambda id: order.get(id, len(order)))
        states[index] = attrs.evolve(mat, cargo=cargo).encode_state()
        return Body(body.type, nest(states))
    return body


def _is_fixed(trait: t.Trait) -> bool:
    """Whether no player can change its state, so that the module's new value counts."""
    return isinstance(trait, t.Marker) or (isinstance(trait, t.Label) and trait.key is None)


def _cover(piece: Piece) -> set[str]:
    return {word for word in ("mask", "invisible") if getattr(piece, word)}


def _is_secret(table: Table, piece: Piece) -> bool:
    return bool(
        piece.deck or _cover(piece) or (table.catalogue and table.catalogue.is_private(piece.map or ""))
    )


def _seen(table: Table, piece: Piece) -> tuple[str, str]:
    """What anybody can see of a piece, and of its place."""
    map = table.map_name(piece.map or "")
    place = "out of sight" if piece.invisible else f"{table.location(piece) or (piece.x, piece.y)} on {map}"
    if _is_secret(table, piece):
        return "a card" if piece.deck else "a hidden piece", place
    return piece.name or table.name(piece) or "a piece with no name", place


@lru_cache(maxsize=4096)
def _differences(old: PieceType, new: PieceType) -> tuple[str, ...]:
    """How the traits of two types differ, as phrases."""
    before, after = ([shared_trait(text) for text in kind.texts] for kind in (old, new))
    if before == after:
        return ()
    gone, come = Counter(_others(before, after)), Counter(_others(after, before))
    verbs = (gone & come, "changes"), (come - gone, "is added"), (gone - come, "is removed")
    return tuple(f"{what} {verb}" for found, verb in verbs for what in found) or ("the traits are reordered",)


def _others(traits: list[t.Trait], known: list[t.Trait]) -> Iterator[str]:
    """How messages name those of some traits that have no equal among others."""
    left: dict[type, list[t.Trait]] = {}
    for trait in known:
        left.setdefault(type(trait), []).append(trait)
    for trait in traits:
        if trait in left.get(type(trait), ()):
            left[type(trait)].remove(trait)
        else:
            name = "" if isinstance(trait, t.BasicPiece | t.BasicName) else getattr(trait, "name", "")
            yield f'the {trait.NAME} "{name}"' if name else f"a {trait.NAME} trait"
