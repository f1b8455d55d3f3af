"""Finds what the Vassal that a module names does not have yet."""

from __future__ import annotations

import re
from collections.abc import Iterator

from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.fields import fields_of
from vkit.vassal.lint.findings import Sighting, Spot
from vkit.vassal.lint.index import Index
from vkit.vassal.traits.base import GrownTrait

_PROPERTIES = re.compile(r"\b(?:pieceCount|[XY]OfCommand)\b")


def later_features(index: Index) -> Iterator[Sighting]:
    for what, version, place in _features(index):
        declared = max(
            _numbers(it.vassal_version) for it in index.packages if it in (index.module, place.route[0])
        )
        if declared < _numbers(version):
            breaks = not place.inside  # older versions fail on a class, and pass over the rest
            message = f"{what} needs Vassal {version}, but this says that it is for an earlier one"
            fix = f'Save it with Vassal {version}, or set vassal_version = "{version}.0" in its source.'
            yield Sighting("needs-newer-vassal", version, message, fix, place, harmless=not breaks)


def _features(index: Index) -> Iterator[tuple[str, str, Spot]]:
    for component, place in index.every(c.Component):
        if component.since:
            yield component.label, component.since, place
    own = {one.name for one, _ in index.every(c.GlobalProperty)}
    for trait, place in index.traits:
        own.update(trait.properties if isinstance(trait, t.Marker) else [getattr(trait, "name", "")])
        for name, field in fields_of(type(trait)).items() if isinstance(trait, GrownTrait) else ():
            if field.since and name in ("sort_by", "ignore_same_location") and getattr(trait, name):
                yield f"`{name}`", field.since, place.further(name)
    for use in index.expressions:
        for name in _PROPERTIES.findall(use.value):
            if name not in own and (name != "pieceCount" or isinstance(use.owner, c.Map)):
                yield f"the property {name}", "3.8", use.place


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall("[0-9]{1,4}", version)[:2]]
