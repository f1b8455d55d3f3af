"""One pass over a module and its extensions, which gathers everything that the checks look at."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.components.base import by_attribute
from vkit.vassal.fields import Kind, Role, fields_of, per_class
from vkit.vassal.lint.findings import Spot
from vkit.vassal.lint.pieces import Expansion, Written, written
from vkit.vassal.lint.spelling import Allowance
from vkit.vassal.module import Module, Package
from vkit.vassal.paths import follow
from vkit.vassal.traits.piece import Piece
from vkit.vassal.xmlfile import check_text

C = TypeVar("C", bound=c.Component)

_When = Mapping[str, Callable[[Any], object]]
_PIECES = ("piece", "next-piece", "nearest-piece")
_COUNTS_WHEN: dict[type, _When] = {
    t.Trigger: {
        "before_loop after_loop": lambda it: it.loop,
        "loop_while": lambda it: it.loop and it.loop_type == "while",
        "loop_until": lambda it: it.loop and it.loop_type == "until",
        "loop_count": lambda it: it.loop and it.loop_type == "counted",
        "index_start index_step": lambda it: it.loop and it.index,
    },
    t.Attachment: {"clear_condition": lambda it: it.clear_matching_key},
    t.Layer: {"expression": lambda it: it.follow, "reset_level": lambda it: it.reset_key},
    t.Mask: {
        "others_image": lambda it: it.display == "image",
        "deal_to": lambda it: it.deal_key,
        "sides": lambda it: it.access == "sides",
    },
    t.Invisible: {"sides": lambda it: it.access == "sides"},
    t.Rotate: {"direct_to": lambda it: it.direct_key},
    t.ReturnToDeck: {"deck": lambda it: not it.ask},
    t.SendToLocation: {
        "map": lambda it: it.destination not in _PIECES,
        "board": lambda it: it.destination in ("point", "grid-location"),
        "x y": lambda it: it.destination == "point",
        "zone": lambda it: it.destination == "zone",
        "region": lambda it: it.destination == "region",
        "grid_location": lambda it: it.destination == "grid-location",
        "condition": lambda it: it.destination in _PIECES,
    },
    t.SetGlobalProperty: {"scope_name": lambda it: it.scope != "nearest"},
    t.Target: {
        "map": lambda it: it.by_location and it.where in ("map", "zone", "location", "xy"),
        "board x y": lambda it: it.by_location and it.where == "xy",
        "zone": lambda it: it.by_location and it.where == "zone",
        "location": lambda it: it.by_location and it.where == "location",
        "deck": lambda it: it.by_location and it.where == "deck",
        "property value": lambda it: it.by_property,
    },
    c.ActionButton: {
        "report": lambda it: it.reports,
        "sound": lambda it: it.plays,
        "hotkeys": lambda it: it.sends,
        "before_loop after_loop": lambda it: it.loops,
        "loop_while": lambda it: it.loops and it.loop == "while",
        "loop_until": lambda it: it.loops and it.loop == "until",
        "loop_count": lambda it: it.loops and it.loop == "counted",
    },
    c.Deck: {
        "send_to": lambda it: it.can_send and it.send_to != "<none>",
        "empty_hotkey": lambda it: it.signals_empty,
        "accepts": lambda it: it.restricted,
        "sides": lambda it: it.private,
    },
    c.DeckSendCommand: {
        "deck": lambda it: not it.use_expression and it.deck != "<none>",
        "deck_expression": lambda it: it.use_expression,
        "condition": lambda it: it.matching_only,
        "limit": lambda it: it.limited,
        "stop_at": lambda it: it.stops,
    },
    c.GlobalProperty: {"minimum maximum": lambda it: it.numeric},
    c.HelpFile: {"file": lambda it: it.source == "archive" and it.file != "Intro.txt"},  # Vassal's own
    c.LineOfSight: {"staying_icon": lambda it: it.stays != "never"},
    c.Map: {"unmark_icon": lambda it: it.mark_moved != "never"},
    c.MapShader: {"image": lambda it: it.pattern == "image", "boards": lambda it: it.shades != "all-boards"},
    c.MouseOverViewer: {"condition": lambda it: it.include == "condition"},
    c.MoveCameraButton: {
        "board": lambda it: it.destination in ("point", "grid-location"),
        "zone": lambda it: it.destination == "zone",
        "region": lambda it: it.destination == "region",
        "x y": lambda it: it.destination == "point",
        "location": lambda it: it.destination == "grid-location",
        "condition": lambda it: it.destination in _PIECES,
    },
    c.PlayerRoster: {"icon": lambda it: it.icon != "Retire"},
    c.PredefinedSetup: {"file": lambda it: it.use_file and not it.is_menu},
    c.SelectionHighlighter: {"image": lambda it: it.use_image},
    c.StartupKeyCommand: {
        "key condition target": lambda it: it.sends == "key",
        "global_hotkey": lambda it: it.sends == "hotkey",
    },
    c.ZoneHighlight: {"image": lambda it: it.style == "image"},
}
"""Fields that Vassal ignores unless another field turns them on. Editors leave old values in them."""


class Use(NamedTuple):
    """One value of one field."""

    value: Any
    kind: Kind[Any]
    owner: Any
    """The component, trait or part that has the field."""
    at: Spot
    field: str

    @property
    def place(self) -> Spot:
        return self.at.further(self.field)


class Index:
    """What a set of archives defines and what it refers to."""

    def __init__(self, packages: Sequence[Package]) -> None:
        self.packages = packages
        self.module = next((package for package in packages if isinstance(package, Module)), None)
        self.files = {name: content for package in packages for name, content in package.files.items()}
        self.has_classes = any(name.endswith(".class") for name in self.files)
        self.places = [Spot(route) for package in packages for route in package.routes()]
        self.traits: list[tuple[t.Trait, Spot]] = []
        self._definitions: list[tuple[Spot, list[Written]]] = []
        self.set_out: set[str] = set()
        """The piece ids that the predefined set-ups hold, once those are checked."""
        self.allowance = Allowance()
        self.uses: dict[Role, list[Use]] = defaultdict(list)
        self.expressions: list[Use] = []
        self.texts: set[str] = set()
        """Every text in any field, whether Vassal uses it or not."""
        self.foreign: set[str] = set()
        """The texts whose meaning only a custom class, or Vassal itself, knows."""
        self.unwritable: list[tuple[Spot, str]] = []
        """Values given in Python that have the wrong type, each with the cause."""
        self.switched_off: list[tuple[object, str, Spot]] = []
        """The fields of new components and traits that were given a value, and that Vassal ignores."""
        self._kinds: dict[type, list[Spot]] = {}
        self._followed: dict[str, c.Component | None] = {}
        for place in self.places:
            component = place.route[-1]
            self.foreign.update(component.extra.values())
            if isinstance(component, c.Custom):
                self.foreign.add(component.text)
            elif not self._is_writable(component, place):
                continue
            elif isinstance(component, c.Option):
                self.foreign.add(component.value)
            else:
                self._read(component, place)
        self.texts |= self.foreign

    def every(self, kind: type[C]) -> Iterator[tuple[C, Spot]]:
        """The components of a class."""
        if kind not in self._kinds:
            self._kinds[kind] = [place for place in self.places if isinstance(place.route[-1], kind)]
        return ((cast(C, place.route[-1]), place) for place in self._kinds[kind])

    @cached_property
    def expansion(self) -> Expansion:
        return Expansion(self._definitions)

    def follow(self, path: str) -> c.Component | None:
        """The module's component at one of Vassal's paths."""
        if self.module and path not in self._followed:
            self._followed[path] = follow(self.module, path)
        return self._followed.get(path)

    def has_command(self, name: str, role: Role) -> bool:
        """Whether a command of this name is, or might be, among them."""
        known = name in self.commands[role] or name in self._foreign_commands
        return known or "$" in name or self._variable[role](name)

    @cached_property
    def commands(self) -> dict[Role, set[str]]:
        """The names of the commands that are sent, or listened to."""
        roles = (Role.SENDS, Role.LISTENS, Role.SENDS_HOTKEY, Role.LISTENS_HOTKEY)
        return {role: {use.value.name for use in self.uses[role]} - {""} for role in roles}

    @cached_property
    def _variable(self) -> dict[Role, Callable[[str], bool]]:
        return {role: made_by_parameters(names) for role, names in self.commands.items()}

    @cached_property
    def _foreign_commands(self) -> set[str]:
        return {name for text in self.foreign for name in re.findall(r"\d\\*,\d\\*,([^,;:\\]+)", text)}

    def _is_writable(self, component: c.Component, place: Spot) -> bool:
        before = len(self.unwritable)
        for declared in by_attribute(type(component)).values():
            if component.stored is None or declared.kind.role is not Role.PIECE:
                try:
                    check_text(declared.kind.encode(getattr(component, declared.name)))
                except (TypeError, ValueError) as error:
                    self.unwritable.append((place.further(declared.name), str(error)))
        return len(self.unwritable) == before

    def _read(self, owner: object, place: Spot, counts: bool = True) -> None:
        for name, kind, when in _plan(type(owner)):
            value = getattr(owner, name)
            if not value:
                continue
            active = counts and (when is None or bool(when(owner)))
            is_new = place.route[-1].stored is None
            if counts and not active and is_new and value != fields_of(type(owner))[name].default:
                self.switched_off.append((owner, name, place.further(name)))
            if kind.item is None:
                self._note(Use(value, kind, owner, place, name), active)
            else:
                for item in filter(None, value.values() if isinstance(value, Mapping) else value):
                    self._note(Use(item, kind.item, owner, place, name), active)

    def _note(self, use: Use, active: bool) -> None:
        value, kind = use.value, use.kind
        if kind.record:
            self._read(value, use.place, active)
        elif isinstance(value, Piece):
            self._read_piece(value, use.place if isinstance(use.owner, t.Trait) else use.at)
        else:
            if isinstance(value, str):
                self.texts.add(value)
            if active and kind.role:
                self.uses[kind.role].append(use)
            if active and kind.syntax:
                self.expressions.append(use)

    def _read_piece(self, piece: Piece, place: Spot) -> None:
        own: list[Written] = []
        self._definitions.append((place, own))
        for number, trait in enumerate(piece.traits, 1):
            here = place.further(f"trait {number} ({trait.NAME})")
            self.traits.append((trait, here))
            own.append(written(trait, here))
            if isinstance(trait, t.Custom):
                self.foreign.update((trait.type, trait.state))
            else:
                self.foreign.update(trait.extra)
                self._read(trait, here)


def made_by_parameters(names: Iterable[str]) -> Callable[[str], bool]:
    """A test of whether one of these names can become another, when prototypes' parameters are put in."""
    ends = {(name.partition("$")[0], name.rpartition("$")[2]) for name in names if name.count("$") > 1}
    return lambda name: any(name.startswith(start) and name.endswith(end) for start, end in ends)


def switch_of(owner: object, field: str) -> str:
    """The field that turns another off: the last that its test looks at."""
    seen = []

    class Watched:
        def __getattr__(self, name: str) -> object:
            seen.append(name)
            return getattr(owner, name)

    next(when for name, _, when in _plan(type(owner)) if name == field and when)(Watched())
    return seen[-1]


@per_class
def _plan(cls: type) -> list[tuple[str, Kind[Any], Callable[[Any], object] | None]]:
    """The fields that can refer to something, each with the test of whether it counts."""
    tests = {
        name: test
        for base in cls.__mro__
        for names, test in _COUNTS_WHEN.get(base, {}).items()
        for name in names.split()
    }
    plain = ("boolean", "integer", "number", "colour", "choice")
    return [(n, one.kind, tests.get(n)) for n, one in fields_of(cls).items() if one.kind.name not in plain]
