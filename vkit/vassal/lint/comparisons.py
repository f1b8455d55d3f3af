"""Checks of what conditions compare with: names that nothing has, and faulty regular expressions."""

from __future__ import annotations

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from vkit.base import limits
from vkit.base.errors import excerpt
from vkit.vassal import components as c
from vkit.vassal import expressions
from vkit.vassal import traits as t
from vkit.vassal.lint.findings import Sighting, Spot
from vkit.vassal.lint.index import Index
from vkit.vassal.lint.names import fixed_name
from vkit.vassal.lint.spelling import Speller

_PLACES: dict[str, type[c.Component]] = {
    **dict.fromkeys(("CurrentMap", "OldMap", "MapOfCommand"), c.Map),
    **dict.fromkeys(("CurrentBoard", "OldBoard", "BoardOfCommand"), c.Board),
    **dict.fromkeys(("CurrentZone", "OldZone", "ZoneOfCommand"), c.Zone),
    **dict.fromkeys(("DeckName", "OldDeckName"), c.Deck),
    **dict.fromkeys(("PlayerSide", "playerSide"), c.Side),
}
_ALWAYS_POSSIBLE = {"", "null", "offboard", "<observer>", "true", "false"}
# Faults that Java finds as Python does. Their patterns differ in much else.
_SURE_FAULTS = (
    "missing )",
    "unbalanced parenthesis",
    "unterminated character set",
    "bad escape (end",
    "min repeat",
)


def _comparisons(index: Index) -> Iterator[tuple[expressions.Comparison, Spot]]:
    found_in = cache(expressions.comparisons_in)
    for use in index.expressions:
        yield from ((one, use.place) for one in found_in(use.value, use.kind.syntax))
        if isinstance(use.owner, t.Target) and use.field == "value" and (text := fixed_name(use)):
            yield expressions.Comparison(use.owner.property, use.owner.compare, text), use.place


def faulty_patterns(index: Index) -> Iterator[Sighting]:
    fault_of = cache(_pattern_fault)
    for (_, sign, text), place in _comparisons(index):
        if sign in ("=~", "!~") and (fault := fault_of(text)):
            message = f"{excerpt(text)} is no regular expression: {fault}"
            fix = "Correct it. A backslash before a bracket or a star makes it plain."
            yield Sighting("bad-expression", text, message, fix, place)


def _pattern_fault(pattern: str) -> str:
    if len(pattern) > limits.EXPRESSION_PATTERN_CHARS or pattern.count("$") > 1:
        return ""
    try:
        with warnings.catch_warnings(action="ignore"):
            re.compile(pattern)
    except re.error as error:
        repeats_nothing = error.msg == "nothing to repeat" and pattern[: error.pos][-1:] in ("", "(", "|")
        backwards = re.fullmatch(r"bad character range \w-\w", error.msg)
        if (
            error.msg.startswith(_SURE_FAULTS)
            or backwards
            or (repeats_nothing and pattern[error.pos or 0] != "{")
        ):
            return error.msg
    except (RecursionError, OverflowError):
        pass
    return ""


def impossible_values(index: Index) -> Iterator[Sighting]:
    """A place must exist. Of other values, which an extension may add to, only a near miss is reported."""
    values, open_ended = _values(index)
    speller = cache(lambda name: Speller(values[name], index.allowance))
    for (name, sign, text), place in _comparisons(index):
        if sign not in ("==", "!=") or name not in values or name in open_ended:
            continue
        if text in values[name] or text in _ALWAYS_POSSIBLE or "$" in text:
            continue
        if (near := speller(name).meant(text)) or name in _PLACES:
            what = (
                f"no {_PLACES[name].__name__.lower()} has that name"
                if name in _PLACES
                else "no piece has that value"
            )
            message = f"{name} is compared with {excerpt(text)}, but {what}"
            fix = "Correct the text." + (f" Did you mean {excerpt(near)}?" if near else "")
            yield Sighting("suspect-expression", text, message, fix, place)


def _values(index: Index) -> tuple[dict[str, set[str]], set[str]]:
    """What the properties with few values can be, and the properties that can be anything."""
    custom = {one.configure_name for one, _ in index.every(c.Custom)}
    named = {
        cls: custom | {one.configure_name for one, _ in index.every(cls)} for cls in set(_PLACES.values())
    }
    values = defaultdict(set, {name: set(named[cls]) for name, cls in _PLACES.items()})
    open_ended = {one.name for one, _ in index.every(c.GlobalProperty)}
    for trait, _ in index.traits:
        if isinstance(trait, t.Marker):
            for name, value in trait.properties.items():
                values[name].add(value)
                open_ended.update([name] if "$" in value else [])
        elif isinstance(trait, t.BasicPiece | t.BasicName):
            values["BasicName"].add(trait.name)
        elif isinstance(trait, t.DynamicProperty | t.CalculatedProperty | t.Label):
            open_ended.add(trait.property if isinstance(trait, t.Label) else trait.name)
    return values, open_ended
