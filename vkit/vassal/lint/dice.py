"""Checks for dice that cannot give a result."""

from __future__ import annotations

from collections.abc import Iterator

from vkit.base.errors import excerpt
from vkit.vassal import components as c
from vkit.vassal.components.dice import Roller
from vkit.vassal.expressions import parse_int
from vkit.vassal.lint.findings import Sighting
from vkit.vassal.lint.index import Index


def impossible_dice(index: Index) -> Iterator[Sighting]:
    for one, place in index.every(c.Component):
        for cause, fix, harmless in _faults(one):
            message = f"{one.label} {cause}"
            yield Sighting("bad-dice", message, message, fix, place, harmless)
        if (
            isinstance(one, c.DieFace)
            and one.stored
            and not one.image
            and "icon" not in one.stored.attributes
        ):
            message = "a die's face lacks the attribute for its image, so Vassal fails when it comes up"
            yield Sighting("bad-value", "face without icon", message, 'Give it an image, or "".', place)


def _faults(one: c.Component) -> Iterator[tuple[str, str, bool]]:
    if isinstance(one, Roller) and one.count < 1 and not one.prompt:
        yield "rolls no dice", "Set `count` to 1 or more.", True
    if isinstance(one, c.RandomTextButton):
        if not one.faces:
            yield "has no faces, so it always gives 0", "Give it its texts.", True
        elif one.numeric and (words := [face for face in one.faces if parse_int(face) is None]):
            cause = f"is marked numeric, but its face {excerpt(words[0])} is no whole number, so it gives 0"
            yield cause, "Turn `numeric` off, or make every face a number.", False
    elif isinstance(one, c.DiceButton) and one.sides > 0 and not one.prompt and (cause := _idle_keeping(one)):
        yield cause, "Correct `keep` or `keep_number`.", True
    elif isinstance(one, c.SymbolicDiceButton | c.SymbolicDie) and not one.children:
        is_die = isinstance(one, c.SymbolicDie)
        yield f"has no {'faces' if is_die else 'dice'}", "Add some, or remove it.", not is_die


def _idle_keeping(dice: c.DiceButton) -> str:
    least, most, wanted = 1 + dice.add_to_each, dice.sides + dice.add_to_each, dice.keep_number
    if dice.keep in ("smallest", "largest"):
        if not dice.keep_some and wanted < dice.count:
            return f"keeps only the {dice.keep} {wanted} of its dice, although `keep_some` is off"
        if dice.keep_some and not 0 < wanted <= dice.count:
            return f"keeps {wanted} of {dice.count} dice"
    elif dice.keep_some and (
        (dice.keep != "less" and wanted > most) or (dice.keep != "greater" and wanted < least)
    ):
        return f"keeps no die, since each shows {least} to {most} and is compared with {wanted}"
    return ""
