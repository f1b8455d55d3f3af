"""Checks of single values: types, key strokes, expressions, classes and traits."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from vkit.base.errors import excerpt, suggest
from vkit.vassal import components as c
from vkit.vassal import expressions
from vkit.vassal import traits as t
from vkit.vassal.components.base import CLASSES, Fault
from vkit.vassal.fields import Role
from vkit.vassal.lint.findings import Place, Sighting
from vkit.vassal.lint.survey import Survey
from vkit.vassal.values import Key

_FORGIVING = (c.PieceSlot, c.BoardPicker)
"""Components that take their defaults for numbers that they cannot read."""
_UNLISTED = {
    *(
        f"VASSAL.build.module.{name}"
        for name in ("DieManager", "EventLog", "ModulePlugin", "Plugin", "PluginsLoader")
    ),
    *(f"VASSAL.script.{name}" for name in ("ScriptContainer", "GeneralScript", "ExpressionScript")),
    "VASSAL.build.module.map.MovementReporter",
    "VASSAL.build.module.properties.ScenarioOptions",
    "VASSAL.chat.ChatServerControls",
    "VASSAL.i18n.VassalTranslation",
}
"""Classes that Vassal has and its editor does not offer."""
_RETYPE = "Set it again in Vassal's editor, or correct it in the source."


def stored_values(survey: Survey) -> Iterator[Sighting]:
    for package in survey.packages:
        for warning in package.warnings:
            fix = "Unpack the module and build it again, which writes UTF-8."
            yield Sighting("bad-encoding", warning, warning, fix, Place((package,)))
    for place, cause in survey.unwritable:
        yield Sighting("bad-value", cause, cause, "Give a value of the field's type.", place)
    for place in survey.places:
        for fault in place.route[-1].faults():
            yield from _component_fault(fault, place)
    for trait, place in survey.traits:
        for field, cause in trait.faults():
            if "key stroke" in cause:
                yield Sighting(
                    "bad-key", cause, f"{cause}, so nothing sets it off", _RETYPE, place.further(field)
                )
            elif not _is_boolean_anyway(cause):
                message = f"{cause}; Vassal takes a default instead"
                yield Sighting("bad-value", cause, message, _RETYPE, place.further(field), harmless=True)


def _component_fault(fault: Fault, place: Place) -> Iterator[Sighting]:
    kind = fault.field.kind.item or fault.field.kind
    here = place.further(fault.field.name)
    if kind.role is Role.PIECE:
        yield Sighting("bad-piece", fault.text[:60], fault.message, "Define the piece again.", place)
    elif kind.name in ("integer", "number") and not isinstance(place.route[-1], _FORGIVING):
        yield Sighting(
            "bad-value", fault.message, f"{fault.message}, so Vassal cannot load this", _RETYPE, here
        )
    elif fault.text in ("", "null") or _is_boolean_anyway(fault.message):
        return
    elif kind.name == "key":
        yield Sighting("bad-key", fault.message, f"{fault.message}, so nothing sets it off", _RETYPE, here)
    else:
        yield Sighting("bad-value", fault.message, fault.message, _RETYPE, here, harmless=True)


def _is_boolean_anyway(cause: str) -> bool:
    """Java reads `True` as true."""
    return cause.lower().startswith(('"true" is neither', '"false" is neither'))


def expression_syntax(survey: Survey) -> Iterator[Sighting]:
    check = cache(expressions.check)
    for use in survey.expressions:
        if use.kind.syntax and (problem := check(use.value, use.kind.syntax)):
            code = "bad-expression" if problem.fatal else "suspect-expression"
            message = f"{excerpt(use.value, 100)}: {problem.message}"
            yield Sighting(code, use.value, message, "Correct the expression.", use.place)


def custom_code(survey: Survey) -> Iterator[Sighting]:
    if survey.module is None:
        return
    has_code = False
    for custom, place in survey.every(c.Custom):
        name, parent = custom.class_name, place.route[-2]
        if isinstance(parent, c.PlayerRoster) or (isinstance(parent, c.Custom) and "." not in name):
            continue  # the parent's own data
        has_code |= name not in _UNLISTED
        if name not in _UNLISTED and f"{name.replace('.', '/')}.class" not in survey.files:
            hint = suggest(name, CLASSES) if name.startswith("VASSAL.") else ""
            fix = f"Add {name.replace('.', '/')}.class to the archive, or remove the component.{hint}"
            yield Sighting("missing-class", name, f"the class {name} is not in the archive", fix, place)
    for trait, place in () if has_code else survey.traits:
        if isinstance(trait, t.Custom):
            prefix = trait.type.partition(";")[0]
            message = f"Vassal has no trait {excerpt(prefix)}, and the module has no class that could read it"
            yield Sighting(
                "unknown-trait", prefix, message, "Remove the trait, or add its Java class.", place
            )


def unheard_commands(survey: Survey) -> Iterator[Sighting]:
    def names(role: Role) -> set[str]:
        return {use.value.name for use in survey.uses[role] if isinstance(use.value, Key)}

    if survey.module is None:
        return
    foreign = {name for text in survey.foreign for name in re.findall(r"\d\\*,\d+\\*,([^,;:\\]+)", text)}
    commands, hotkeys = names(Role.LISTENS), names(Role.LISTENS_HOTKEY)
    for role, heard, others, hint in (
        (Role.SENDS, commands, hotkeys, "A button has it as its hotkey, but this is sent only to pieces."),
        (Role.SENDS_HOTKEY, hotkeys, commands, "A trait has it as its key, but a hotkey reaches no piece."),
    ):
        for use in survey.uses[role]:
            name = use.value.name
            if name and name not in heard and name not in foreign and "$" not in name:
                fix = hint if name in others else "Add what should answer it, or correct the name."
                message = f"nothing listens to the command {excerpt(name)}"
                yield Sighting("unheard-command", name, message, fix, use.place, choices=heard)
