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
from vkit.vassal.components.grids import GridNumbering
from vkit.vassal.fields import Role
from vkit.vassal.lint.findings import Sighting, Spot
from vkit.vassal.lint.index import Index

_FORGIVING = (c.PieceSlot, c.BoardPicker, c.GlobalOptions, c.Stacking)
"""Components that take their defaults for numbers that they cannot read."""
_NO_DEFAULT = ("facings", "owner", "where", "compare")
"""The fields of traits and of fast matches for which Vassal has no default to fall back on."""
_FEWEST_FIELDS: dict[type, int] = {
    **dict.fromkeys((t.Attachment, t.Mask, t.Mat, t.PropertySheet, t.SubMenu), 2),
    **dict.fromkeys((t.PlaceMarker, t.Replace), 3),
}
_POSITIVE: dict[type, tuple[str, ...]] = {
    t.Rotate: ("facings",),
    c.DiceButton: ("sides",),
    **dict.fromkeys((c.HexGrid, c.SquareGrid), ("dx", "dy")),
}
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
_DEFAULTED = "; Vassal takes a default instead"


def stored_values(index: Index) -> Iterator[Sighting]:
    for place, cause in index.unwritable:
        yield Sighting("bad-value", cause, cause, "Give a value of the field's type.", place)
    for place in index.places:
        for fault in place.route[-1].faults():
            yield from _component_fault(fault, place)
        if isinstance(target := getattr(place.route[-1], "target", None), t.Target):
            yield from _record_faults(target, place.further("target"))
    for trait, place in index.traits:
        yield from _trait_faults(trait, place)


def _trait_faults(trait: t.Trait, place: Spot) -> Iterator[Sighting]:
    if noted := trait.as_written:
        short = noted.fields is not None and noted.fields < _FEWEST_FIELDS.get(type(trait), 0)
        if short or "" in (noted.tokens.get("facings"), noted.tokens.get("style")):
            message = f"this {trait.NAME} trait lacks a field, so Vassal cannot build the piece"
            yield Sighting("bad-piece", trait.encode_type()[:60], message, "Define the trait again.", place)
    yield from _record_faults(trait, place)


def _record_faults(record: t.Trait | t.Target, place: Spot) -> Iterator[Sighting]:
    for field, cause in record.faults():
        if cause.count("$") > 1 or cause.lower().startswith(('"true" is neither', '"false" is neither')):
            continue  # a prototype's parameter can stand in any field
        if "key stroke" in cause:
            yield _wrong("bad-key", place, field, cause, ", so nothing sets it off")
        elif field.rpartition(".")[2] in _NO_DEFAULT or cause.endswith("colour"):
            yield _wrong("bad-value", place, field, cause)
        else:
            yield _wrong("bad-value", place, field, cause, _DEFAULTED)


def _component_fault(fault: Fault, place: Spot) -> Iterator[Sighting]:
    kind, field, cause = fault.field.kind.item or fault.field.kind, fault.field.name, fault.message
    if kind.role is Role.PIECE:
        yield Sighting("bad-piece", fault.text[:60], cause, "Define the piece again.", place)
    elif _stops_loading(fault, place.route[-1]):
        yield _wrong("bad-value", place, field, cause, ", so Vassal cannot load this")
    elif fault.text in ("", "null"):
        return
    elif kind.name == "key":
        yield _wrong("bad-key", place, field, cause, ", so nothing sets it off")
    else:
        yield _wrong("bad-value", place, field, cause, "" if kind.name == "colour" else _DEFAULTED)


def _wrong(code: str, place: Spot, field: str, cause: str, outcome: str = "") -> Sighting:
    fix = "Set it again in Vassal's editor, or correct it in the source."
    harmless = outcome == _DEFAULTED
    return Sighting(code, f"{field}: {cause}", cause + outcome, fix, place.further(field), harmless)


def _stops_loading(fault: Fault, component: c.Component) -> bool:
    if (fault.field.kind.item or fault.field.kind).name in ("integer", "number"):
        return not isinstance(component, _FORGIVING)
    return isinstance(component, GridNumbering) and bool(fault.field.kind.choices) and not fault.text


def numbers_in_range(index: Index) -> Iterator[Sighting]:
    for owner, place in (*index.traits, *index.every(c.Component)):
        for field in _POSITIVE.get(type(owner), ()):
            if isinstance(value := getattr(owner, field), int | float) and value <= 0:
                message = f"`{field}` is {value:g}, and must be more than 0"
                yield Sighting("bad-value", message, message, "Correct the number.", place.further(field))


def expression_syntax(index: Index) -> Iterator[Sighting]:
    check = cache(expressions.check)
    for use in index.expressions:
        if use.kind.syntax and (problem := check(use.value, use.kind.syntax)):
            code = "bad-expression" if problem.fatal else "suspect-expression"
            message = f"{excerpt(use.value, 100)}: {problem.message}"
            fix = "Correct the expression."
            if column := re.fullmatch(r"\{\{ *(\w+) *\}\}", use.value):
                fix = f"Only a Pieces table fills in a placeholder. For the property, write {{{column[1]}}}."
            yield Sighting(code, use.value, message, fix, use.place)


def custom_code(index: Index) -> Iterator[Sighting]:
    has_code = False
    for custom, place in index.every(c.Custom):
        name, parent = custom.class_name, place.route[-2]
        if isinstance(parent, c.PlayerRoster) or (isinstance(parent, c.Custom) and "." not in name):
            continue  # the parent's own data
        has_code |= name not in UNLISTED
        if name not in UNLISTED and f"{name.replace('.', '/')}.class" not in index.files:
            hint = suggest(name, CLASSES) if name.startswith("VASSAL.") else ""
            fix = f"Add {name.replace('.', '/')}.class to the archive, or remove the component.{hint}"
            yield Sighting("missing-class", name, f"the class {name} is not in the archive", fix, place)
    for trait, place in () if has_code else index.traits:
        if isinstance(trait, t.Custom):
            prefix = trait.type.partition(";")[0]
            message = f"Vassal has no trait {excerpt(prefix)}, and the module has no class that could read it"
            yield Sighting(
                "unknown-trait", prefix, message, "Remove the trait, or add its Java class.", place
            )
