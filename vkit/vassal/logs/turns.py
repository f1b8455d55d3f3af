"""What a module's turn counter shows."""

from __future__ import annotations

from collections.abc import Mapping

from vkit.vassal.codec import decode
from vkit.vassal.grids.geometry import class_of, fill
from vkit.vassal.logs.commands import integer
from vkit.vassal.logs.naming import filled
from vkit.vassal.xmlfile import Element

_LEVELS = 15  # that a format can name
_FIELDS = 4  # of a level's state, before the states of its own levels


def turn_name(tracker: Element, state: str, properties: Mapping[str, str]) -> str:
    """The counter's text in some state, such as `Turn 3 Combat`. Its format may name global properties."""
    names: list[str] = []
    current, *states = decode(state, "|")
    element = tracker
    while True:
        levels = [child for child in element.children if class_of(child).endswith("TurnLevel")]
        index = integer(current)
        if not 0 <= index < min(len(levels), len(states)):
            break
        element = levels[index]
        fields = decode(states[index], ";")
        value, current, states = _value(element, fields[0]), [*fields, ""][1], fields[_FIELDS:]
        names.append(fill(element.attributes.get("turnFormat", "$value$"), {"value": value}, value))
    plain = " ".join(names)
    levels_shown = {f"level{index + 1}": name for index, name in enumerate(names + [""] * _LEVELS)}
    text = filled(tracker.attributes.get("turnFormat", ""), {**properties, **levels_shown})
    return " ".join(text.split()) or plain


def _value(level: Element, current: str) -> str:
    if class_of(level) != "ListTurnLevel":
        return current
    return dict(enumerate(decode(level.attributes.get("list", ""), ","))).get(integer(current), "")
