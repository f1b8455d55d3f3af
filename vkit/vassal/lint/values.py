"""Checks of single values: types, key strokes, expressions, classes and traits."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from vkit.base.errors import excerpt, suggest
from vkit.vassal import components as c
from vkit.vassal import expressions
from vkit.vassal import traits as t
from vkit.vassal.components.base import CLASSES, Fault
from vkit.vassal.components.grids import GridNumbering
from vkit.vassal.fields import Role
from vkit.vassal.lint.findings import Place, Sighting
from vkit.vassal.lint.survey import Survey

_FORGIVING = (c.PieceSlot, c.BoardPicker, c.GlobalOptions, c.Stacking)
"""Components that take their defaults for numbers that they cannot read."""
UNLISTED = {
    f"VASSAL.{package}.{name}"
    for package, names in {
        "build.module": "BasicLogger ConnectionWindow DieManager EventLog Plugin turn.TurnComponent",
        "build.module.gamepieceimage": """ImageItem ImageItemInstance ShapeItem ShapeItemInstance SymbolItem
            SymbolItemInstance TextBoxItem TextBoxItemInstance TextItem TextItemInstance""",
        "chat.ui": "ChatServerControls",
        "i18n": "VassalTranslation",
        "script": "ActionScript BshCommandEncoder BshPlugin GeneralScript ScriptContainer",
        "tools": "DebugControls icon.IconFamily",
    }.items()
    for name in names.split()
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
        yield from _target_faults(place)
    for trait, place in survey.traits:
        for field, cause in trait.faults():
            if cause.count("$") > 1:
                continue  # a prototype's parameter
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
    elif _stops_loading(fault, place.route[-1]):
        yield Sighting(
            "bad-value", fault.message, f"{fault.message}, so Vassal cannot load this", _RETYPE, here
        )
    elif fault.text in ("", "null") or _is_boolean_anyway(fault.message):
        return
    elif kind.name == "key":
        yield Sighting("bad-key", fault.message, f"{fault.message}, so nothing sets it off", _RETYPE, here)
    else:
        yield Sighting("bad-value", fault.message, fault.message, _RETYPE, here, harmless=True)


def _target_faults(place: Place) -> Iterator[Sighting]:
    target = getattr(place.route[-1], "target", None)
    for field, cause in target.faults() if isinstance(target, t.Target) else ():
        if not _is_boolean_anyway(cause):
            here = place.further(f"target.{field}")
            yield Sighting("bad-value", cause, cause, _RETYPE, here, harmless="neither" in cause)


def _stops_loading(fault: Fault, component: c.Component) -> bool:
    if (fault.field.kind.item or fault.field.kind).name in ("integer", "number"):
        return not isinstance(component, _FORGIVING)
    return isinstance(component, GridNumbering) and bool(fault.field.kind.choices) and not fault.text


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
        has_code |= name not in UNLISTED
        if name not in UNLISTED and f"{name.replace('.', '/')}.class" not in survey.files:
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
    if survey.module is None:
        return
    to_pieces = "A button has it as its hotkey, but this is sent only to pieces."
    to_buttons = "A trait has it as its key, but a hotkey reaches no piece."
    for sent, heard, other, hint in (
        (Role.SENDS, Role.LISTENS, Role.LISTENS_HOTKEY, to_pieces),
        (Role.SENDS_HOTKEY, Role.LISTENS_HOTKEY, Role.LISTENS, to_buttons),
    ):
        for use in survey.uses[sent]:
            name = use.value.name
            if name and not survey.has_command(name, heard):
                fix = (
                    hint
                    if name in survey.commands(other)
                    else "Add what should answer it, or correct the name."
                )
                message = f"nothing listens to the command {excerpt(name)}"
                yield Sighting(
                    "unheard-command", name, message, fix, use.place, choices=survey.commands(heard)
                )
