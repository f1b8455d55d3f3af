"""Finds commands and properties that set each other off without end. What has a condition is trusted."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import chain
from typing import NamedTuple, TypeVar

from vkit.base.errors import excerpt
from vkit.vassal import components as c
from vkit.vassal import expressions
from vkit.vassal import traits as t
from vkit.vassal.components.actions import KeyCommandButton
from vkit.vassal.fields import Role
from vkit.vassal.lint.findings import Sighting, Spot
from vkit.vassal.lint.index import Index
from vkit.vassal.lint.names import map_of
from vkit.vassal.lint.pieces import WholePiece, Written
from vkit.vassal.values import Key

N = TypeVar("N")

_MOST_CYCLES = 10  # in one piece


class _Signal(NamedTuple):
    key: Key
    is_hotkey: bool = False

    def __str__(self) -> str:
        return f"{'hotkey ' * self.is_hotkey}{self.key}"


_Edges = dict[_Signal, dict[_Signal, Spot]]


def cycles(edges: dict[N, dict[N, Spot]]) -> Iterator[list[N]]:
    """Some cycles that share no node, each from its first name round to that again."""
    left = {node: list(targets) for node, targets in edges.items()}
    for _ in range(_MOST_CYCLES):
        try:
            TopologicalSorter(left).prepare()
            return
        except CycleError as error:
            ring = error.args[1][:0:-1]
            first = ring.index(min(ring, key=str))
            yield ring[first:] + ring[: first + 1]
            for node in ring:
                del left[node]


def _arrows(cycle: list[N]) -> str:
    return " -> ".join(excerpt(str(node)) for node in cycle)


def command_loops(index: Index) -> Iterator[Sighting]:
    buttons = _button_edges(index)
    senders = Counter(use.value for role in (Role.SENDS, Role.SENDS_HOTKEY) for use in index.uses[role])
    seen = set()
    for edges, offered in chain(
        [(buttons, set[Key]())], (_edges(piece, buttons) for piece in index.expansion.pieces)
    ):
        for cycle in cycles(edges):
            place = edges[cycle[0]][cycle[1]]
            if (place, shown := _arrows(cycle)) not in seen:
                seen.add((place, shown))
                started = any(
                    it.is_hotkey or not it.key.name or it.key in offered or senders[it.key] > 1
                    for it in cycle
                )
                message = f"commands send each other without end: {shown}"
                message += "" if started else " (nothing sets them off)"
                fix = "Give one of them a condition, or send another command."
                yield Sighting("endless-loop", shown, message, fix, place, harmless=not started)


def _button_edges(index: Index) -> _Edges:
    edges: _Edges = defaultdict(dict)
    one_map = len(list(index.every(c.Map))) == 1
    for button, place in index.every(c.ActionButton):
        if button.hotkey and button.sends and not button.can_disable and not button.loops:
            edges[_Signal(button.hotkey, True)] |= {
                _Signal(key, True): place for key in button.hotkeys if key
            }
    for sender, place in chain(index.every(c.GlobalKeyCommand), index.every(c.MapKeyCommand)):
        everywhere = one_map or not (map_of(place) and sender.this_map_only)
        if sender.hotkey and sender.key and everywhere and not sender.can_disable and _reaches_all(sender):
            edges[_Signal(sender.hotkey, True)][_Signal(sender.key)] = place
    return edges


def _reaches_all(sender: t.GlobalKeyCommand | KeyCommandButton) -> bool:
    return not (sender.condition.strip("{ }") or sender.target.by_location or sender.target.by_property)


def _sure_to_send(one: Written) -> list[_Signal]:
    match one.trait:
        case t.Trigger(condition=condition, loop=loop) as it if not condition.strip():
            once = it.loop_type == "until" or (
                it.loop_type == "counted" and (expressions.parse_int(it.loop_count) or 0) > 0
            )
            return [
                _Signal(key)
                for key in (one.sends if once or not loop else (it.before_loop, it.after_loop))
                if key
            ]
        case t.GlobalKeyCommand(send=Key() as key) as it if _reaches_all(it):
            return [] if it.restrict_range else [_Signal(key)]
        case t.GlobalHotkey(hotkey=Key() as key):
            return [_Signal(key, True)]
    return []


def _edges(piece: WholePiece, buttons: _Edges) -> tuple[_Edges, set[Key]]:
    """What each command leads to, and the commands on the menu. A piece that goes away sends no more."""
    edges: _Edges = {}
    blocked: set[Key | None] = set()
    for one in reversed(piece.traits):
        if isinstance(one.trait, t.RestrictCommands):
            blocked.update(one.trait.keys)
        elif one.hears and (targets := dict.fromkeys(_sure_to_send(one), one.place)):
            for key in (key for key in one.hears if key not in blocked):
                edges.setdefault(_Signal(key), {}).update(targets)
    if any(target.is_hotkey for targets in edges.values() for target in targets):
        edges |= buttons
    ends = [
        _Signal(key)
        for one in piece.traits
        if isinstance(one.trait, t.Delete | t.Replace)
        for key in one.hears
    ]
    sources = defaultdict(list)
    for source, targets in edges.items():
        for target in targets:
            sources[target].append(source)
    for end in ends:  # and whatever leads to one
        edges.pop(end, None)
        ends += sources.pop(end, ())
    return edges, {key for one in piece.traits for key, _ in one.menu}


def counted_loops(index: Index) -> Iterator[Sighting]:
    loops = [(one, one.loop_type, at) for one, at in index.traits if isinstance(one, t.Trigger) and one.loop]
    buttons = [(one, one.loop, at) for one, at in index.every(c.ActionButton) if one.loops]
    for owner, kind, place in (*loops, *buttons):
        condition = "".join(getattr(owner, f"loop_{kind}", "-").split())
        if condition in {"while": ("{true}",), "until": ("", "{false}")}.get(kind, ()):
            message = f"this `{kind}` loop has no condition that could end it"
            yield Sighting(
                "endless-loop", f"{kind} {condition}", message, "Give it one.", place.further(f"loop_{kind}")
            )


def property_loops(index: Index) -> Iterator[Sighting]:
    reads, seen = cache(expressions.names_bound), set()
    for piece in index.expansion.pieces:
        edges: dict[str, dict[str, Spot]] = {}
        for trait, place, *_ in piece.traits:  # of two traits that give a property, the later counts
            if isinstance(trait, t.CalculatedProperty):
                edges[trait.name] = dict.fromkeys(reads(trait.expression), place)
            elif isinstance(trait, t.Layer) and trait.follow and trait.name:
                edges[f"{trait.name}_Level"] = dict.fromkeys(reads(trait.expression), place)
            elif edges and isinstance(trait, t.Marker | t.DynamicProperty):
                for name in trait.properties if isinstance(trait, t.Marker) else [trait.name]:
                    edges.pop(name, None)
        for cycle in cycles(edges) if edges else ():
            if (found := (_arrows(cycle), edges[cycle[0]][cycle[1]])) not in seen:
                seen.add(found)
                message = f"properties are worked out from each other without end: {found[0]}"
                fix = (
                    "Take the name out of one expression. Vassal reads it even in a branch that is not taken."
                )
                yield Sighting("endless-loop", found[0], message, fix, found[1])
