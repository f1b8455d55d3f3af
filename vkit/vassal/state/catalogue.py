"""What a module and its extensions say about play."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Self, TypeVar

from vkit.base import limits
from vkit.base.errors import InputError, unknown
from vkit.base.files import StrPath
from vkit.vassal import components as c
from vkit.vassal import grids
from vkit.vassal import traits as t
from vkit.vassal.codec import decode, encode, nest
from vkit.vassal.components.base import CLASSES
from vkit.vassal.components.properties import Preference, ScenarioOption
from vkit.vassal.components.turns import TurnLevel
from vkit.vassal.module import Extension, Module, Package
from vkit.vassal.paths import follow
from vkit.vassal.state.body import Body, PieceType, shared_trait
from vkit.vassal.traits.piece import Piece as Definition
from vkit.vassal.xmlfile import Element

C = TypeVar("C", bound=c.Component)

_LEAVES = (c.PieceSlot, c.PrototypeDefinition)
_PLACING = re.compile(f"{t.PlaceMarker.ID};|{t.Replace.ID};")
_EXTENDED = "PrivateMap Hand BoardPicker Board HexGrid SquareGrid RegionGrid ZonedGrid Zone Region DrawPile"
_EXTENDED += " HexGridNumbering SquareGridNumbering SetupStack PieceSlot CardSlot StackMetrics"
_STANDARD = {
    word: cls for word in _EXTENDED.split() for tag, cls in CLASSES.items() if tag.endswith(f".{word}")
}
_STANDARD["Hand"] = c.PlayerHand


class Catalogue:
    """A module with its extensions, as Vassal has them once they are loaded. Neither is changed."""

    def __init__(self, *packages: Package) -> None:
        modules = [package for package in packages if isinstance(package, Module)]
        if len(modules) > 1:
            raise InputError(f'give one module and its extensions, not also the module "{modules[1].name}"')
        self.module = _copied(modules[0] if modules else Module(name="", version=""))
        """One tree that holds what the extensions add, and all their files."""
        self.extensions: dict[str, Extension] = {}
        """The extensions that were read from files, by the names that saves know them by."""
        for extension in (package for package in packages if isinstance(package, Extension)):
            self.module.files = extension.files | self.module.files
            for element in extension.find_all(c.ExtensionElement):
                parent = follow(self.module, element.target) or self.module
                parent.children += map(_copied, element.children)
        self._expanded: dict[str, list[tuple[str, str]]] = {}
        self._all = list(self.module.walk())

    @classmethod
    def read(cls, *paths: StrPath, read: Callable[[StrPath], Package] = Package.read) -> Self:
        """Read a module and any of its extensions."""
        packages = [read(path) for path in paths]
        self = cls(*packages)
        named = zip(paths, packages, strict=True)
        self.extensions = {Path(path).stem: one for path, one in named if isinstance(one, Extension)}
        return self

    def find_all(self, kind: type[C]) -> list[C]:
        """Every component of a class."""
        return [found for found in self._all if isinstance(found, kind)]

    @cached_property
    def maps(self) -> dict[str, c.Map]:
        """Every map, by the names that logs use: its own, and `Map0`, `Map1` and so on."""
        maps = self.find_all(c.Map)
        numbered = {f"Map{index}": map for index, map in enumerate(maps)}
        return numbered | {map.name: map for map in reversed(maps)}

    def geometry(self, map: str) -> grids.MapGeometry:
        """A map's boards and grids."""
        if self.maps.get(map) not in self._geometries:
            raise unknown("map", map, (one.name for one in self._geometries))
        return self._geometries[self.maps[map]]

    @cached_property
    def _geometries(self) -> dict[c.Map, grids.MapGeometry]:
        return grids.geometry_of(self.find_all(c.Map), self.module.files)

    def is_private(self, map: str) -> bool:
        """Whether only its owner may look at a map."""
        found = self.maps.get(map)
        return isinstance(found, c.PrivateMap) and not found.visible

    @cached_property
    def layers(self) -> dict[c.Map, c.PieceLayers]:
        """The layers of each map that has some."""
        return {map: it for map in self.maps.values() for it in map.children if isinstance(it, c.PieceLayers)}

    @cached_property
    def unstacked(self) -> set[c.Map]:
        """The maps on which pieces never stack."""
        maps = self.maps.values()
        return {map for map in maps for it in map.children if isinstance(it, c.Stacking) and it.disabled}

    @cached_property
    def scopes(self) -> dict[str, dict[str, str | None]]:
        """The first values of the module's properties, each map's and each zone's. None is not known here."""
        scopes: dict[str, dict[str, str | None]] = {}
        for *route, one in self.module.routes():
            values: Mapping[str, str | None] = {}
            if isinstance(one, c.GlobalProperty | ScenarioOption | c.Message):
                values = {one.name: one.value}
            elif isinstance(one, c.DiceButton | c.RandomTextButton | c.SymbolicDiceButton):
                values = dict.fromkeys(f"{one.name}_{end}" for end in ("result", "total", "keep", "summary"))
            elif isinstance(one, c.Deck):
                ends = "numPieces", *(count.partition(":")[0].strip() for count in one.counts)
                values = dict.fromkeys(f"{one.name}_{end}" for end in ends)
            elif isinstance(one, Preference | TurnLevel):
                values = {getattr(one, "property", "") or one.name: None}
            if values:
                scope = ":".join(holder.name for holder in route if isinstance(holder, c.Map | c.Zone))
                for name, value in values.items():
                    scopes.setdefault(scope or "Module", {}).setdefault(name, value)
        own = {"Name": "name", "Version": "version", "Description": "description"}
        for word, field in (own | {"Other1": "other1", "Other2": "other2"}).items():
            scopes.setdefault("Module", {})[f"Module{word}"] = getattr(self.module, field)
        return scopes

    @cached_property
    def trackers(self) -> dict[str, c.TurnTracker]:
        """The turn counters, by the ids that logs use."""
        return {f"TurnTracker{index}": one for index, one in enumerate(self.find_all(c.TurnTracker))}

    @cached_property
    def has_custom_code(self) -> bool:
        """Whether it has Java classes of its own, which may give any property."""
        return any(name.endswith(".class") for name in self.module.files)

    @cached_property
    def keeps_zeros(self) -> bool:
        """Whether its expressions keep `007` as text."""
        return any(options.keep_leading_zeros for options in self.find_all(c.GlobalOptions))

    @cached_property
    def slots(self) -> dict[str, c.PieceSlot]:
        """The slots by their piece ids. Of two with one id, the first counts."""
        return {slot.gpid: slot for slot in reversed(self.find_all(c.PieceSlot)) if slot.gpid}

    @cached_property
    def prototypes(self) -> dict[str, Definition]:
        """The prototypes by name."""
        return {one.name: one.piece for one in self.find_all(c.PrototypeDefinition) if one.piece}

    @cached_property
    def markers(self) -> list[t.PlaceMarker | t.Replace]:
        """The traits of its slots and prototypes that place or swap in a piece."""
        return _markers_of(one.piece for one in self._all if isinstance(one, _LEAVES))

    def has(self, body: Body) -> bool:
        """Whether a slot, or a trait that places markers, makes such a piece."""
        gpid, name = body.basic()[3], body.kind.name
        slot = self.slots.get(gpid)
        if (slot and slot.name == name) or ((slot or not gpid) and name in self._names):
            return True
        return (gpid or name) in self._marker_keys

    @cached_property
    def _marker_keys(self) -> set[str]:
        found = list(self.markers)
        for one in found:
            found += _markers_of([one.marker])
        names = {_name_of(one.marker) for one in found if isinstance(one.marker, Definition)}
        return names | {one.gpid for one in found if one.gpid}

    @cached_property
    def _names(self) -> set[str]:
        return {_name_of(slot.piece) for slot in self.find_all(c.PieceSlot) if slot.piece}

    def expand(self, definition: Definition, gpid: str = "") -> Body:
        """A piece as it comes into play: its prototypes' traits in their place, and no comments."""
        *outer, (basic, state) = definition.texts()
        rows = list(islice(self._expand(outer, ()), limits.MOST_TRAITS))
        if len(rows) == limits.MOST_TRAITS:
            cause = f'with its prototypes, "{definition.name}" has more than {limits.MOST_TRAITS} traits'
            raise InputError(cause)
        if sum(map(len, chain.from_iterable(rows))) > limits.LOG_COMMAND_BYTES:
            cause = f'with its prototypes, "{definition.name}" is over {limits.LOG_COMMAND_BYTES >> 20} MB'
            raise InputError(cause)
        rows.append((basic, encode(["null", "0", "0", gpid, *(decode(state, ";")[4:] or ["0"])], ";")))
        return Body(nest([type for type, _ in rows]), nest([state for _, state in rows]))

    def _expand(self, rows: list[tuple[str, str]], inside: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        for type, state in rows:
            id = type.partition(";")[0]
            if id == t.Prototype.ID and isinstance(trait := shared_trait(type), t.Prototype):
                if trait.name in inside:
                    raise InputError(f'the prototype "{trait.name}" includes itself')
                if len(inside) > limits.PROTOTYPE_NESTING:
                    raise InputError(f"prototypes nest deeper than the limit of {limits.PROTOTYPE_NESTING}")
                if type not in self._expanded:
                    prototype = self.prototypes.get(trait.name)
                    own = _filled(prototype, trait.parameters).texts()[:-1] if prototype else []
                    whole = self._expand(own, (*inside, trait.name))
                    self._expanded[type] = list(islice(whole, limits.MOST_TRAITS))
                yield from self._expanded[type]
            elif id != t.Comment.ID:
                yield type, state


def _markers_of(definitions: Iterable[object]) -> list[t.PlaceMarker | t.Replace]:
    placing = (one for one in definitions if isinstance(one, Definition) and _PLACING.search(one.encode()))
    traits = (shared_trait(type) for one in placing for type, _ in one.texts() if _PLACING.match(type))
    return [trait for trait in traits if isinstance(trait, t.PlaceMarker | t.Replace)]


def _name_of(definition: Definition) -> str:
    """The basic piece's name, without decoding the other traits."""
    return PieceType(definition.texts()[-1][0]).name


def _filled(prototype: Definition, parameters: Mapping[str, str]) -> Definition:
    """With any parameter, Vassal fills in every `$name$`: one that has no value becomes the bare name."""
    if not parameters:
        return prototype
    parts = decode(prototype.encode(), "$")
    parts[1:-1:2] = [parameters.get(name, name) for name in parts[1:-1:2]]
    return Definition.deferred("".join(parts))


def _copied(component: C) -> C:
    """A tree that can be added to. A custom class named like a standard one is taken to extend it."""
    children = [child if isinstance(child, _LEAVES) else _copied(child) for child in component.children]
    standard: type[c.Component] | None = None
    if isinstance(component, c.Custom):
        standard = next((cls for word, cls in _STANDARD.items() if component.class_name.endswith(word)), None)
        if "mapName" in component.extra and any(isinstance(child, c.BoardPicker) for child in children):
            standard = standard if standard in (c.PrivateMap, c.PlayerHand) else c.Map
    if standard and isinstance(component, c.Custom):
        made = standard._read(Element(component.class_name, component.extra, component.text))
    else:
        made = copy.copy(component)
    made.children = children
    return made  # type: ignore[return-value]
