"""A change to a piece in a player's words."""

from __future__ import annotations

import re
from collections.abc import Sequence

from vkit.vassal import traits as t
from vkit.vassal.logs.commands import integer
from vkit.vassal.state.body import Form

_WORD = re.compile(r"[-+\w.]+")
_FLAGS = {
    "Moved": ("no longer marked as moved", "marked as moved"),
    "ObscuredToOthers": ("revealed", "masked"),
    "InvisibleToOthers": ("visible again", "made invisible"),
}


def difference(old: str | None, new: str | None) -> str:
    """Two values, in quotes unless they are single words or numbers."""
    return _value(new) if old is None else f"{_value(old)} -> {_value(new)}"


def _value(text: str | None) -> str:
    return text if text and _WORD.fullmatch(text) else f'"{text or ""}"'


def change_of(name: str, form: Form, old: str, new: str, levels: Sequence[str] = ()) -> str:
    """What it means that a property of this form went from one value to another."""
    trait = name.rpartition("_")[0]
    if form == "flag":
        return _FLAGS[name.rstrip("0123456789")][new == "true"]
    if form == "level":
        label = re.sub(r"^Layer(?=[0-9]*$)", "", trait) or "1"
        if flip := _flip(levels, integer(old), integer(new)):
            return flip if label.isdecimal() else f"{label} {flip}"
        return f"layer {label} {_level(integer(old), integer(new))}"
    if form in ("facing", "angle"):
        label = "" if re.fullmatch(r"Rotation[0-9]*", trait) else f"{trait} "
        if form == "facing":
            return f"{label}turns from facing {old} to {new}"
        return f"{label}turns from {old} to {new} degrees"
    return f"{name} {difference(old, new)}"


def level_names(layer: t.Trait) -> list[str]:
    """What each level of a layer is called: by its name if it has one of its own, else by its image."""
    if isinstance(layer, t.Layer):
        levels = list(zip([*layer.level_names, *[""] * len(layer.images)], layer.images, strict=False))
    else:
        levels = (
            [(level.name, level.image) for level in layer.levels] if isinstance(layer, t.OldLayer) else []
        )
    names = [name.strip("+ ()") for name, _ in levels]
    return [
        name if name and names.count(name) == 1 else image.strip()
        for name, (_, image) in zip(names, levels, strict=True)
    ]


def _flip(levels: Sequence[str], old: int, new: int) -> str | None:
    """A change of level by what it shows, if that has a name."""
    before, after = (levels[level - 1] if 0 < level <= len(levels) else "" for level in (old, new))
    if before == after:
        return None
    if before and after:
        return f"flips from {before} to {after}"
    return f"flips to {after}" if after else f"flips back from {before}"


def _level(old: int, new: int) -> str:
    """A layer that is off has a negative level."""
    if old > 0 >= new:
        return "goes off"
    if new > 0 >= old:
        return "comes on" if new == 1 else f"comes on at level {new}"
    return f"goes from level {abs(old)} to {abs(new)}" + ("" if new > 0 else ", while off")
