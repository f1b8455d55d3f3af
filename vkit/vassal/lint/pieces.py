"""Each piece as it comes into play, with its prototypes' traits in their place."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from vkit.base import limits
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.fields import Role, fields_of, per_class
from vkit.vassal.lint.findings import Spot
from vkit.vassal.values import Key


class Written(NamedTuple):
    """A trait where its author wrote it, with the commands that it listens to and sends to its own piece."""

    trait: t.Trait
    place: Spot
    hears: list[Key]
    sends: list[Key]
    menu: list[tuple[Key, str]]
    """The commands that it puts on the menu, each with its text."""


class WholePiece(NamedTuple):
    place: Spot
    traits: list[Written]
    """From the basic piece outwards."""
    certain: bool
    """Whether nothing hides what it does: no custom trait, absent prototype or parameter for a command."""


class Expansion:
    """Expands each prototype once. `too_large` gets the pieces that are past the limit of traits."""

    def __init__(self, definitions: list[tuple[Spot, list[Written]]]) -> None:
        self.pieces: list[WholePiece] = []
        self.too_large: list[Spot] = []
        self._prototypes = {
            name: own for place, own in definitions if (name := _prototype_at(place)) is not None
        }
        self._expanded: dict[str, list[Written]] = {}
        self._room = limits.LINTED_TRAITS
        for place, own in definitions:
            if _prototype_at(place) is None and self._room > 0:
                traits = self._expand(own, 0)
                if len(traits) > limits.MOST_TRAITS:
                    self.too_large.append(place)
                else:
                    self.pieces.append(WholePiece(place, traits, not any(map(_is_opaque, traits))))
        self.complete = self._room > 0

    def _expand(self, own: list[Written], depth: int) -> list[Written]:
        """A prototype that is absent, or includes itself, stays as it is."""
        traits: list[Written] = []
        for one in own:
            name = one.trait.name if isinstance(one.trait, t.Prototype) else None
            if name in self._prototypes and name not in self._expanded and depth < 500 and self._room > 0:
                self._expanded[name] = [one]
                self._expanded[name] = self._expand(self._prototypes[name], depth + 1)
            if name is not None or not isinstance(one.trait, t.Comment):
                traits += [one] if name is None else self._expanded.get(name, [one])
            if len(traits) > limits.MOST_TRAITS:
                break
        self._room -= len(traits)
        return traits


def _prototype_at(place: Spot) -> str | None:
    holder = place.route[-1]
    return holder.name if isinstance(holder, c.PrototypeDefinition) and not place.inside else None


def _is_opaque(one: Written) -> bool:
    return isinstance(one.trait, t.Custom | t.Prototype) or any("$" in key.name for key in one.hears)


def written(trait: t.Trait, place: Spot) -> Written:
    commands = list(_commands(trait))
    sends: list[Key | None] = []
    if isinstance(trait, t.Trigger):
        sends = [*trait.actions, *([trait.before_loop, trait.after_loop] if trait.loop else [])]
    elif isinstance(trait, t.ActionButton | t.MultiLocationCommand):
        sends = [trait.send]
    menu = [(key, text) for key, text in commands if text.strip()]
    return Written(trait, place, [key for key, _ in commands], [key for key in sends if key], menu)


def _commands(trait: t.Trait) -> Iterator[tuple[Key, str]]:
    for owner in (trait, *getattr(trait, "changes", ())):
        for name, text_field in _key_fields(type(owner)):
            value = getattr(owner, name)
            text = getattr(owner, text_field, "") if value and _is_offered(owner, name) else ""
            yield from ((key, text) for key in (value if isinstance(value, tuple) else [value]) if key)


def _is_offered(owner: object, field: str) -> bool:
    """Whether a command can be on the menu. Editors leave texts in the fields of those that cannot."""
    if isinstance(owner, t.Layer):
        return not owner.follow and (
            not owner.always_active if field == "activate_key" else len(owner.images) > 1
        )
    if isinstance(owner, t.Rotate):
        return (owner.facings == 1) == (field == "free_key")
    return not (isinstance(owner, t.AreaOfEffect) and owner.always_active) and field != "peek_key"


@per_class
def _key_fields(cls: type) -> list[tuple[str, str]]:
    """The fields of commands listened to, each with the field that would hold its text."""
    names = [name for name, one in fields_of(cls).items() if (one.kind.item or one.kind).role is Role.LISTENS]
    return [(name, "menu_text" if name == "key" else f"{name.removesuffix('_key')}_text") for name in names]
