"""A piece's properties and name, as Vassal works them out."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

from vkit.vassal import traits as t
from vkit.vassal.codec import decode
from vkit.vassal.expressions import LookUp, UnknownError, evaluate, parse_int
from vkit.vassal.state.body import Body, PieceType, degrees, shared_trait
from vkit.vassal.traits.base import BY_ID

Getter: TypeAlias = Callable[["Context", Any], object]
"""Gives a property of a trait that has its state."""

_LOOP = UnknownError("a property rests on itself")


def _nowhere(name: str) -> str:
    raise UnknownError(f"{name} is not the piece's own")


class Context:
    """One piece at one moment. Whatever cannot be known raises UnknownError, and is never guessed.

    A property comes from `given`, then from the outermost trait that has it, and then from `around`.
    """

    def __init__(
        self,
        body: Body,
        around: LookUp = _nowhere,
        given: Mapping[str, str | None] | None = None,
        keep_zeros: bool = False,
    ) -> None:
        self.outside: dict[str, str | UnknownError | None] = {}
        """What has been asked of `around`. While that and the body stay the same, so do all results."""
        self._body, self._kind = body, body.kind
        self._around = around
        self._keep_zeros = keep_zeros
        self._known: dict[str, str | UnknownError | None] = dict(given or {})

    def property(self, name: str) -> str | None:
        """A property's value, or None if there is no such property."""
        if name not in self._known:
            self._known[name] = _LOOP
            try:
                self._known[name] = self._work_out(name)
            except UnknownError as error:
                self._known[name] = error
        if isinstance(value := self._known[name], UnknownError):
            raise UnknownError(*value.args)
        return value

    def text(self, field: str, syntax: Any = "format", *, localized: bool = False, **own: str) -> str:
        """What a format or expression gives. `own` are the properties that only this field has."""
        look_up = (lambda name: own[name] if name in own else self.property(name)) if own else self.property
        return evaluate(field, look_up, syntax, localized=localized, keep_zeros=self._keep_zeros)

    def level(self, layer: t.Layer | t.OldLayer) -> int:
        """A layer's level, from 1, and negative while it is off. A stored level may be stale."""
        count = len(layer.images if isinstance(layer, t.Layer) else layer.levels)
        if isinstance(layer, t.Layer) and layer.follow and layer.expression:
            value = parse_int(self.text(layer.expression, "property") or str(layer.first_level))
            if value is not None:
                return min(max(value - layer.first_level + 1, 1), count) * (1 if layer.level > 0 else -1)
        return min(max(layer.level, -count), count)

    def label(self, label: t.Label, *, localized: bool = False) -> str:
        """A label's text, filled in."""
        text = label.text.strip().replace(f"${label.property}$", "")
        if "PieceName" not in text:
            return self.text(text, localized=localized)
        inside = next((at for at, _ in self._kind.find(t.Label) if self._body.trait(at) == label), -1)
        return self.text(text, localized=localized, PieceName=self.name(inside=inside))

    def name(self, *, exact: bool = True, inside: int = -1) -> str:
        """Its name when it is not masked. Unless `exact`, a trait whose effect is unknown has none."""
        name = self._kind.name
        for index in _naming(self._kind):
            try:
                if index == len(self._kind.ids):
                    name = self.property("BasicName") or ""
                elif index > inside:
                    name = self._renamed(name, self._body.trait(index))
            except UnknownError:
                if exact:
                    raise
        return name

    def _renamed(self, name: str, trait: t.Label | t.Layer | t.OldLayer) -> str:
        if isinstance(trait, t.Label):
            if not trait.text.strip() and not trait.always_use_format:
                return name
            return self.text(trait.name_format, pieceName=name, label=self.label(trait))
        first, *rest = decode(self._shown(trait, "name"), "+")
        return (first or name) if not rest else first + name if first else name + rest[0]

    def _shown(self, layer: t.Layer | t.OldLayer, what: str) -> str:
        """The `name` or `image` of the level that a layer shows."""
        if isinstance(layer, t.Layer):
            values = layer.level_names if what == "name" else layer.images
        else:
            values = [getattr(level, what) for level in layer.levels]
        level = self.level(layer)
        return values[level - 1] if 0 < level <= len(values) else ""

    def _work_out(self, name: str) -> str | None:
        if source := _sources(self._kind).get(name):
            own = source[1](self, self._body.trait(source[0]))
            return str(own).lower() if isinstance(own, bool) else str(own)
        try:
            value = self.outside[name] = self._around(name)
        except UnknownError as error:
            self.outside[name] = error
            raise
        if value is None and not BY_ID.keys() >= set(self._kind.ids):
            raise UnknownError(f"a custom trait may give {name}")
        return value


def _sources(kind: PieceType) -> dict[str, tuple[int, Getter]]:
    """The trait that gives each of a type's properties."""
    if _sources not in kind.derived:
        sources = kind.derived[_sources] = {}
        for index in reversed([index for index, id in enumerate(kind.ids) if id in _GIVING]):
            sources.update({name: (index, getter) for name, getter in _getters(kind.texts[index]).items()})
    return kind.derived[_sources]  # type: ignore[no-any-return]


def _naming(kind: PieceType) -> list[int]:
    """The traits that may change a type's name, innermost first. One past the last stands for `BasicName`."""
    if _naming not in kind.derived:
        found = [at for at, it in kind.find(t.Label, t.Layer, t.OldLayer) if getattr(it, "level_names", True)]
        named = t.BasicName.ID in kind.ids or any("BasicName" in text for text in kind.texts)
        kind.derived[_naming] = [len(kind.ids)] * named + found[::-1]
    return kind.derived[_naming]  # type: ignore[no-any-return]


@lru_cache(maxsize=2**15)
def _getters(type_text: str) -> dict[str, Getter]:
    trait = shared_trait(type_text)
    getters = _GIVERS[type(trait)](trait) if type(trait) in _GIVERS else {}
    return {name: getter for name, getter in getters.items() if name}


def _of_layer(name: str) -> dict[str, Getter]:
    return {
        f"{name}_Level": Context.level,
        f"{name}_Active": lambda _, it: it.level > 0,
        f"{name}_Image": lambda piece, it: piece._shown(it, "image"),
        f"{name}_Name": lambda piece, it: _without_plus(piece._shown(it, "name")),
    }


def _without_plus(name: str) -> str:
    return name[1:] if name.startswith("+") else name.removesuffix("+")


def _marked(name: str) -> Getter:
    return lambda _, it: it.properties[name]


def _cell(place: int, row: t.SheetRow) -> Getter:
    def read(_: Context, sheet: t.PropertySheet) -> str:
        value = "".join(sheet.values[place : place + 1])
        return value.partition("/")[0] or value if row.control.startswith("ticks") else value

    return read


def _unless(secret: object, value: Callable[[], object]) -> object:
    if secret:
        raise UnknownError("it depends on who looks at the piece")
    return value()


def _hiding(word: str, owner: str) -> dict[str, Getter]:
    return {
        f"{word}ToOthers": lambda _, it: bool(getattr(it, owner)),
        word: lambda _, it: _unless(getattr(it, owner), bool),
    }


def _piece_name(piece: Context, _: object) -> object:
    stored = piece._body.stored
    hidden = "true" in (stored.get("ObscuredToOthers"), stored.get("InvisibleToOthers"))
    return _unless(hidden, piece.name)


_GIVERS: dict[type[t.Trait], Callable[[Any], dict[str, Getter]]] = {
    t.BasicPiece: lambda _: {"BasicName": lambda _, it: it.name, "PieceName": _piece_name},
    t.BasicName: lambda _: {"BasicName": lambda _, it: it.name},
    t.Marker: lambda one: {name: _marked(name) for name in one.properties},
    t.DynamicProperty: lambda one: {one.name: lambda piece, it: piece.text(it.value)},
    t.CalculatedProperty: lambda one: {one.name: lambda piece, it: piece.text(it.expression, "beanshell")},
    t.TranslatableMessage: lambda one: {one.name: lambda _, it: it.message},
    t.PropertySheet: lambda one: {row.name: _cell(place, row) for place, row in enumerate(one.rows)},
    t.Label: lambda one: {one.property: Context.label},
    t.Layer: lambda one: _of_layer(one.name),
    t.OldLayer: lambda _: _of_layer(""),
    t.Rotate: lambda one: {
        f"{one.name}_Facing": lambda _, it: min(it.facing + 1, it.facings),
        f"{one.name}_Degrees": lambda _, it: degrees(it),
    },
    t.AreaOfEffect: lambda one: {f"{one.name}_Active": lambda _, it: it.always_active or it.active},
    t.MarkMoved: lambda _: {"Moved": lambda _, it: it.moved},
    t.Mask: lambda _: _hiding("Obscured", "masked_by"),
    t.Invisible: lambda _: _hiding("Invisible", "hidden_by"),
    t.RestrictAccess: lambda _: {"Restricted": lambda *_: _unless(True, bool)},
    t.Mat: lambda _: {"MatName": lambda _, it: it.name, "MatNumCargo": lambda _, it: len(it.cargo)},
    t.MatCargo: lambda _: {"IsCargo": lambda *_: True},
    t.Attachment: lambda _: {"AttachName": lambda _, it: it.name},
}
_GIVING = {cls.ID for cls in _GIVERS}
