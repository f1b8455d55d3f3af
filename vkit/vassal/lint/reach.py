"""Finds the parts of a module that no player can reach, where a fault breaks nothing."""

from __future__ import annotations

from collections import defaultdict

from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.fields import Role, leaves
from vkit.vassal.lint.findings import Spot
from vkit.vassal.lint.index import Index

_ACT_ON_COMMAND = (
    *(t.GlobalKeyCommand, t.MoveFixedDistance, t.PlaceMarker, t.PlaySound, t.Replace),
    *(t.Report, t.ReturnToDeck, t.SendToLocation, t.SetGlobalProperty, t.Trigger),
)


class Reachability:
    """What an index says about hidden palettes, unused prototypes and traits that nothing sets off."""

    def __init__(self, index: Index) -> None:
        self._hidden = _hidden_slots(index)
        self._included = included_prototypes(index)
        self._idle = {
            place
            for trait, place in index.traits
            if isinstance(trait, _ACT_ON_COMMAND) and not _can_be_set_off(trait, index)
        }

    def why_unreached(self, place: Spot) -> str:
        """Why no player comes to a place; nothing if one can."""
        holder = place.route[-1]
        if holder in self._hidden:
            return "its palette is hidden, and nothing places this piece"
        if isinstance(holder, c.PrototypeDefinition) and holder.name not in self._included:
            return "no piece includes this prototype"
        outer = (Spot(place.route, place.inside[:depth]) for depth in range(1, len(place.inside) + 1))
        return "" if self._idle.isdisjoint(outer) else "nothing sets off this trait"


def _hidden_slots(index: Index) -> set[c.Component]:
    if index.module is None:
        return set()
    palettes = [palette for palette, _ in index.every(c.Palette) if palette.hidden]
    slots: set[c.Component] = {
        slot
        for palette in palettes
        for slot in palette.find_all(c.PieceSlot)
        if slot.gpid not in index.set_out
    }
    return slots - {index.follow(use.value) for use in index.uses[Role.PIECE]} if slots else slots


def included_prototypes(index: Index) -> set[str]:
    includes = defaultdict(set)
    for use in index.uses[Role.PROTOTYPE]:
        holder = use.at.route[-1]
        includes[holder.name if isinstance(holder, c.PrototypeDefinition) else None].add(use.value)
    found = set(includes[None])
    waiting = list(found)
    while waiting:
        new = includes[waiting.pop()] - found
        found |= new
        waiting += new
    if any("$" in name for name in found):  # a parameter could name any
        return {definition.name for definition, _ in index.every(c.PrototypeDefinition)}
    return found


def _can_be_set_off(trait: t.Trait, index: Index) -> bool:
    keys = [key for _, kind, key in leaves(trait) if kind.role is Role.LISTENS]
    in_menu = any(path.endswith(("menu_text", "back_text")) for path, _, _ in leaves(trait))
    return any(in_menu or not key.name or index.has_command(key.name, Role.SENDS) for key in keys)
