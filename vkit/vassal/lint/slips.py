"""Checks for what Vassal takes in silence, though it was hardly meant."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vkit.base.errors import excerpt
from vkit.vassal import components as c
from vkit.vassal.fields import Role, fields_of
from vkit.vassal.lint.findings import Sighting
from vkit.vassal.lint.index import Index, switch_of
from vkit.vassal.lint.names import fixed_name, unknown
from vkit.vassal.values import Key

_LIKE_A_STROKE = re.compile(
    r"(?i)(?:(?:c[tn]{1,2}[rl]{1,2}|crtl|control|strg|alt|shi?ft|cmd) *[-+ ] *|\^)+([a-z0-9]|f[0-9]{1,2})"
)


def mistyped_strokes(index: Index) -> Iterator[Sighting]:
    """Text that is no key stroke is the name of a command, so a slip in typing one would go unseen."""
    for heard, sent in ((Role.LISTENS, Role.SENDS), (Role.LISTENS_HOTKEY, Role.SENDS_HOTKEY)):
        for use in index.uses[heard]:
            name = use.value.name
            meant = name and _stroke_meant(name, typed=use.at.route[-1].stored is None)
            if meant and not index.has_command(name, sent):
                message = f"{excerpt(name)} is no key stroke, but the name of a command that nothing sends"
                yield Sighting("bad-key", name, message, f"For the key, write {meant}.", use.place, True)


def _stroke_meant(name: str, *, typed: bool) -> str:
    if found := _LIKE_A_STROKE.fullmatch(name):
        return f'it like "Ctrl+{found[1].upper()}"'
    try:
        return f'"{Key.parse(f"<{name}>")}"' if typed else ""
    except ValueError:
        return ""


def ignored_fields(index: Index) -> Iterator[Sighting]:
    for owner, field, place in index.switched_off:
        name = switch_of(owner, field)
        if name == field or field in ("map", "board"):
            continue  # the value itself means none, or only says where a deck or a zone is
        now = fields_of(type(owner))[name].kind.to_data(getattr(owner, name))
        shown = str(now).lower() if isinstance(now, bool) else excerpt(str(now)) if now else "empty"
        message = f"Vassal ignores `{field}` while `{name}` is {shown}"
        yield Sighting("ignored-field", field, message, f"Set `{name}`, or leave `{field}` out.", place)


def unknown_sides(index: Index) -> Iterator[Sighting]:
    if any("Roster" in one.class_name for one, _ in index.every(c.Custom)):
        return
    sides = {side.name for side, _ in index.every(c.Side)}
    for use in index.uses[Role.SIDE]:
        name = fixed_name(use)
        if name and name not in sides and name != "<observer>" and not isinstance(use.owner, c.ChessClock):
            others = getattr(use.owner, use.field)
            if use.at.route[-1].stored is None or sides.isdisjoint(others):  # editors leave spare ones
                yield unknown("side", name, sides, use.place)
