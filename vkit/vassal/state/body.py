"""A piece's type and state. Each trait is decoded when it is first asked for, and shared with its equals."""

from __future__ import annotations

import copy
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import compress, count, groupby
from operator import ne
from typing import Any, Literal, NamedTuple

import attrs

from vkit.base import limits
from vkit.base.errors import InputError, unknown
from vkit.vassal import traits as t
from vkit.vassal.codec import decode, nest, unnest
from vkit.vassal.layout import usual_layout
from vkit.vassal.traits.base import read_trait

Form = Literal["text", "level", "facing", "angle", "flag"]

MASKS = (t.Mask.ID, "conceal")  # the second is VASL's
_HOLDING = (t.Marker, t.DynamicProperty, t.PropertySheet, t.Layer, t.OldLayer, t.Label, t.Rotate, t.MarkMoved)
_HOLDERS = {cls.ID for cls in _HOLDING}
_NAME = 1 + usual_layout(t.BasicPiece).index("name")
_TRAIT_BYTES = 200
_NAMING = {t.BasicName.ID, t.Label.ID, t.Layer.ID, t.OldLayer.ID}
_HIDING = dict.fromkeys(MASKS, "ObscuredToOthers") | {t.Invisible.ID: "InvisibleToOthers"}
OWNING = (*_HIDING, t.RestrictAccess.ID)
"""The traits that may hold a password."""


def traits_in(text: str) -> tuple[str, ...]:
    """The parts of a piece's type or state, outermost first. Reading a log has refused any deeper piece."""
    return tuple(unnest(text, limits.LOG_NESTING + 2))


@lru_cache(maxsize=2**15)
def shared_trait(type: str, state: str | None = None) -> Any:
    """The trait with this type and state. Many pieces have it: never change it."""
    if state is None:
        return read_trait(type)
    trait = shared_trait(type)
    return attrs.evolve(trait, **values) if (values := trait.read_state(state)) else trait


class Storage(NamedTuple):
    """Where a property is stored: a trait, and a place among that trait's values."""

    trait: int
    form: Form
    place: int = 0


class PieceType:
    """What all pieces of one type have in common. Its traits are numbered from the outermost."""

    __slots__ = ("__dict__", "derived", "hides", "ids", "invisibles", "masks", "name", "renamable", "texts")

    def __init__(self, text: str) -> None:
        *outer, innermost = traits_in(text)
        self.texts = (*outer, f"{t.BasicPiece.ID};{innermost.partition(';')[2]}")  # custom ones extend it
        self.ids = tuple([trait.partition(";")[0] for trait in self.texts])
        self.name = [*decode(self.texts[-1], ";")[_NAME:], ""][0]
        """The basic piece's own name."""
        self.renamable = not _NAMING.isdisjoint(self.ids) or "BasicName" in text
        """Whether a trait may give it another."""
        self.masks = [index for index, id in enumerate(self.ids) if id in MASKS]
        self.invisibles = [index for index, id in enumerate(self.ids) if id == t.Invisible.ID]
        self.hides = bool(self.masks or self.invisibles)
        self.derived: dict[object, Any] = {}
        """What others have worked out from this type alone."""

    def cut(self, state: str) -> list[str] | None:
        """Each trait's state with the backslashes that follow it, which is quicker than `traits_in`.

        It is None if a trait is missing, or if one may be quoted or hold a tab.
        """
        parts = state.split("\t")
        return parts if len(parts) == len(self.ids) and "'" not in state else None

    def find(self, *classes: type[t.Trait]) -> Iterator[tuple[int, Any]]:
        """The number of each trait of some classes, and the trait without its state."""
        wanted = {cls.ID for cls in classes}
        for index in [index for index, id in enumerate(self.ids) if id in wanted]:
            if isinstance(trait := shared_trait(self.texts[index]), classes):
                yield index, trait

    @cached_property
    def stacks(self) -> bool:
        """Whether such a piece can be in a stack."""
        return next((getattr(trait, "stacks", False) for _, trait in self.find(t.DoesNotStack, t.Mat)), True)

    @cached_property
    def dynamic(self) -> list[int]:
        """Its dynamic properties."""
        return [index for index, id in enumerate(self.ids) if id == t.DynamicProperty.ID]

    def sets_dynamic(self, old: str, new: str) -> bool:
        """Whether a change from one state to another sets one of them."""
        before: Sequence[str] | None = self.cut(old)
        after: Sequence[str] | None = self.cut(new)
        if before is None or after is None:
            before, after = traits_in(old), traits_in(new)
        return any(before[at : at + 1] != after[at : at + 1] for at in self.dynamic)

    @cached_property
    def owned(self) -> list[int]:
        """The traits whose state begins with a player's password."""
        found = (index for index, id in enumerate(self.ids) if id in OWNING)
        return [at for at in found if getattr(shared_trait(self.texts[at]), "access", "player") == "player"]

    @cached_property
    def slots(self) -> dict[str, Storage]:
        """The properties that its state holds. A trait with no name gets one, such as `Layer2`."""
        return _storage(self.texts[:-1])[0]

    @cached_property
    def slots_by_trait(self) -> dict[int, list[tuple[str, Storage]]]:
        return _storage(self.texts[:-1])[1]


type_of = lru_cache(maxsize=4096)(PieceType)


@lru_cache(maxsize=4096)
def _storage(texts: tuple[str, ...]) -> tuple[dict[str, Storage], dict[int, list[tuple[str, Storage]]]]:
    """Where some traits store their properties, by name and by trait. Many types share their outer traits."""
    unnamed: Counter[str] = Counter()

    def numbered(word: str) -> str:
        unnamed[word] += 1
        return word if unnamed[word] == 1 else f"{word}{unnamed[word]}"

    slots: dict[str, Storage] = {}
    for index, text in enumerate(texts):
        id = text.partition(";")[0]
        form: Form = "text"
        match trait := shared_trait(text) if id in _HOLDERS else None:
            case None if id in _HIDING:
                names, form = [numbered(_HIDING[id])], "flag"
            case None | t.Custom() | t.Layer(follow=True):
                continue
            case t.Marker():
                names = list(trait.properties)
            case t.DynamicProperty():
                names = [trait.name]
            case t.PropertySheet():
                names = [row.name for row in trait.rows]
            case t.Label():
                names = [trait.property or numbered("Label")]
            case t.Rotate(facings=1):
                names, form = [f"{trait.name or numbered('Rotation')}_Degrees"], "angle"
            case t.Rotate():
                names, form = [f"{trait.name or numbered('Rotation')}_Facing"], "facing"
            case t.MarkMoved():
                names, form = ["Moved"], "flag"
            case _:
                names, form = [f"{getattr(trait, 'name', '') or numbered('Layer')}_Level"], "level"
        for place, name in enumerate(names):
            if name and name not in slots:  # the outermost trait of a name hides the others
                slots[name] = Storage(index, form, place)
    return slots, {at: list(held) for at, held in groupby(slots.items(), lambda it: it[1].trait)}


def degrees(rotate: t.Rotate) -> str:
    """Vassal's `_Degrees`."""
    angle = rotate.angle if rotate.facings == 1 else rotate.facing * 360 / max(rotate.facings, 1)
    return str(int(abs(angle) + 0.5) % 360)


@lru_cache(maxsize=2**15)
def _values(type: str, state: str, form: Form) -> tuple[str, ...]:
    """What one trait's state holds, in the order of its slots."""
    if form == "flag":
        return ("false" if state.partition(";")[0] in ("null", "false", "") else "true",)
    if form == "angle":
        return (degrees(shared_trait(type, state)),)
    trait = shared_trait(type)
    (value,) = trait.read_state(state).values()
    if isinstance(trait, t.PropertySheet):
        return *value, *[""] * len(trait.rows)
    return (
        tuple(value.values()) if isinstance(value, dict) else (str(value + 1 if form == "facing" else value),)
    )


def _differing(before: Sequence[str], after: Sequence[str]) -> Iterator[int]:
    return compress(count(), map(ne, before, after))


def _merged(now: Sequence[str], before: Sequence[str], after: Sequence[str]) -> list[str]:
    states = [*now[:-1], after[-1]]
    for at in _differing(before, after):
        states[at] = after[at]
    return states


class Room:
    """Counts the pieces that are made from prototypes, since a few lines of those can fill any memory."""

    def __init__(self) -> None:
        self._left = limits.EXPANDED_BYTES

    def take(self, body: Body) -> Body:
        self._left -= len(body.type) + len(body.state) + _TRAIT_BYTES * body.type.count("\t")
        if self._left < 0:
            most = limits.EXPANDED_BYTES >> 20
            raise InputError(f"with their prototypes, the pieces are past the limit of {most} MB")
        return body


class Body:
    """A piece's type and state. It is shared for as long as the piece only moves."""

    __slots__ = ("_kind", "_parts", "_states", "_stored", "name", "state", "type")

    def __init__(self, type: str, state: str) -> None:
        self.type = type
        self.state = state
        self.name: str | None = None
        """Its name, once that has been found to rest on nothing else."""
        self._kind: PieceType | None = None
        self._parts: list[str] | None = None
        self._states: tuple[str, ...] | None = None
        self._stored: dict[str, str] | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Body) and (self.type, self.state) == (other.type, other.state)

    def __hash__(self) -> int:
        return hash(self.state)

    @property
    def kind(self) -> PieceType:
        if self._kind is None:
            self._kind = type_of(self.type)
        return self._kind

    @property
    def states(self) -> tuple[str, ...]:
        """Each trait's state."""
        if self._states is None:
            self._states = traits_in(self.state)
        return self._states

    def trait(self, index: int) -> Any:
        """A trait with its state, by its number."""
        states = self.states
        return shared_trait(self.kind.texts[index], states[index] if index < len(states) else "")

    def is_hiding(self, index: int) -> bool:
        """Whether the mask or invisibility with this number is on."""
        states = self.states
        return index < len(states) and states[index].partition(";")[0] != "null"

    def basic(self) -> list[str]:
        """The innermost state: map, x, y, gpid, then the persistent properties after their count."""
        if self._parts:
            last = self._parts[-1]
        else:
            outer, _, last = self.state.rpartition("\t")
            if "'" in last or not outer.endswith("\\" * outer.count("\t")):  # then the rest must be split
                last = self.states[-1]
        fields = decode(last, ";")
        return fields if len(fields) > 3 else fields + ["null", "0", "0", ""][len(fields) :]

    @property
    def stored(self) -> dict[str, str]:
        if self._stored is None:
            kind, states = self.kind, self.states
            self._stored = {
                name: _values(kind.texts[index], states[index], form)[place]
                for name, (index, form, place) in kind.slots.items()
                if index < len(states)
            }
        return self._stored

    def changes_from(self, old: Body) -> dict[str, tuple[str, str]]:
        """The old and new value of each stored property that differs."""
        kind = self.kind
        before, after = old._parts or kind.cut(old.state), self._parts or kind.cut(self.state)
        if old.type != self.type or before is None or after is None:
            was = old.stored
            return {key: (was.get(key, ""), now) for key, now in self.stored.items() if was.get(key) != now}
        changes = {}
        for at in _differing(before, after):
            for name, slot in kind.slots_by_trait.get(at, ()):
                first = _values(kind.texts[at], before[at].rstrip("\\"), slot.form)[slot.place]
                last = _values(kind.texts[at], after[at].rstrip("\\"), slot.form)[slot.place]
                if first != last:
                    changes[name] = first, last
        return changes

    def changed(self, old: str | None, new: str) -> Body:
        """This body after a change from one state to another, which sets only the traits that differ."""
        body = Body(self.type, new)
        body._kind = self._kind
        if old is None or old.rpartition("\t")[0] == self.state.rpartition("\t")[0]:
            return body
        cut = self.kind.cut
        if (now := self._parts or cut(self.state)) and (before := cut(old)) and (after := cut(new)):
            body._parts = _merged(now, before, after)
            body.state = "\t".join(body._parts)
        elif len(self.states) == len(traits := traits_in(old)) == len(traits_in(new)):
            with suppress(ValueError):
                body.state = nest(_merged(self.states, traits, traits_in(new)))
        return body

    def with_values(self, values: Mapping[str, object]) -> Body:
        """A body with some stored properties set. To mask or hide it, give the owner as the value."""
        kind, states = self.kind, list(self.states)
        for name, value in values.items():
            text = str(value).lower() if isinstance(value, bool) else str(value)
            slot = kind.slots.get(name) or kind.slots.get(name.removesuffix("_Angle") + "_Degrees")
            if slot is None or slot.trait >= len(states):
                raise unknown(f"property of {kind.name}", name, kind.slots)
            trait = copy.copy(shared_trait(kind.texts[slot.trait], states[slot.trait]))
            if isinstance(trait, t.Marker):
                trait.properties = {**trait.properties, name: text}
                text = trait.encode_state()
            elif isinstance(trait, t.PropertySheet):
                cells = [*trait.values, *[""] * (slot.place + 1 - len(trait.values))]
                trait.values = [*cells[: slot.place], text, *cells[slot.place + 1 :]]
                text = trait.encode_state()
            elif slot.form == "facing":
                text = str(t.parts.whole_number(text) - 1)
            elif slot.form == "angle" and name in kind.slots:
                text = "-" + text.removeprefix("-")  # it is stored anticlockwise
            elif text == "false" and kind.ids[slot.trait] in _HIDING:
                text = "null"
            states[slot.trait] = text
        return Body(self.type, nest(states))
