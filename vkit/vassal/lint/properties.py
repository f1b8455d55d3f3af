"""Checks of the names of properties."""

from __future__ import annotations

import difflib
from collections.abc import Iterator
from functools import cache

from vkit.base.errors import excerpt
from vkit.vassal import components as c
from vkit.vassal import expressions
from vkit.vassal import traits as t
from vkit.vassal.components.properties import Preference, ScenarioOption
from vkit.vassal.fields import fields_of
from vkit.vassal.lint.findings import Sighting
from vkit.vassal.lint.index import Index
from vkit.vassal.lint.names import unknown
from vkit.vassal.values import Expression

_MAT = "BasicName Board ID LocationName Map OffsetX OffsetY PieceName X Y Zone".split()  # noqa: SIM905
_BUILT_IN = {
    *"""AttachCount AttachList AttachName BasicName BoardOfCommand cannotMove ClickedX ClickedY CloneId
    CurrentBoard CurrentLanguage CurrentLanguageName CurrentMap CurrentMat CurrentX CurrentY CurrentZone
    DeckName DeckPosition DrawingMouseover DrawingMouseoverIndex IgnoreGrid Immobile Invisible
    InvisibleToOthers IsCargo LocalizedBasicName LocalizedPieceName LocationName LocationOfCommand
    MapOfCommand MatContents MatID MatName MatNumCargo ModuleDescription ModuleGameFileName ModuleName
    ModuleOther1 ModuleOther2 ModuleVersion Moved NoStack Obscured ObscuredToOthers OldBoard OldDeckName
    OldLocationName OldMap OldMat OldX OldY OldZone ParentID PieceId PieceName PieceUID PlayerId PlayerName
    PlayerSide playerId playerName playerSide Restricted RestrictedMovement Selected StackPos StackSize
    UiPieceCount UiPieceIndex UniqueID VassalVersionCreated VassalVersionRunning XOfCommand
    YOfCommand ZoneOfCommand""".split(),  # noqa: SIM905
    *(f"{when}Mat{what}" for when in ("Current", "Old") for what in _MAT),
    *(f"CurrentMatProp{digit}" for digit in range(10)),
}
_OF_REPORTS = {
    *("location", "mapName", "pieceName", "deckName", "name", "result", "menuCommand", "previousLocation"),
    *("oldLocation", "oldMapName", "oldPieceName", "newPieceName", "previousMap", "pieceCount"),
}
_NAMING_FIELDS = ("property", "index_property")
_GLOBAL = (c.GlobalProperty, ScenarioOption, Preference, c.Message)
_OF_PIECES = (t.DynamicProperty, t.CalculatedProperty, t.TranslatableMessage)
_COMPARISONS = 200_000  # keeps a module with thousands of unknown names quick


def unknown_globals(index: Index) -> Iterator[Sighting]:
    if index.module is None:
        return
    known, stems = _global_names(index), {place.route[-1].configure_name for place in index.places}
    has_code = any(name.endswith(".class") for name in index.files)
    for trait, place in index.traits:
        if isinstance(trait, t.SetGlobalProperty) and trait.changes and Expression(trait.name).is_constant:
            name = trait.name
            if name and name not in known and name not in index.foreign and not _derives(name, stems):
                found = unknown("property", name, known, place.further("name"), harmless=has_code)
                yield found._replace(message=f"there is no global property {excerpt(name)}")


def misspelt_names(index: Index) -> Iterator[Sighting]:
    """An unknown name is empty text to Vassal. Modules rely on that, so only a near miss is reported."""
    if index.module is None:
        return
    known, stems = (
        _global_names(index) | _BUILT_IN,
        {place.route[-1].configure_name for place in index.places},
    )
    for trait, _ in index.traits:
        known |= _names_in(trait)
        if isinstance(trait, t.Marker):
            known |= trait.properties.keys()
        elif isinstance(trait, _OF_PIECES):
            known.add(trait.name)
        elif not isinstance(trait, t.BasicPiece | t.Prototype):
            stems.add(getattr(trait, "name", ""))
    if any(name.count("$") > 1 for name in known):
        return  # a prototype's parameter makes the names
    spellings = {name.casefold(): name for name in sorted(known)}
    budget = _COMPARISONS

    @cache
    def meant(name: str) -> str:
        nonlocal budget
        if name in known or name in _OF_REPORTS or name in index.foreign or _derives(name, stems):
            return ""
        budget -= len(spellings)
        near = difflib.get_close_matches(name[:100].casefold(), spellings if budget > 0 else (), 1, 0.85)
        return spellings[near[0]] if near and _digits(near[0]) == _digits(name) else ""

    names_in = cache(expressions.names_in)
    for use in index.expressions:
        for name in names_in(use.value, use.kind.syntax):
            if other := meant(name):
                message = f"nothing defines the property {excerpt(name)}, so it is empty"
                fix = f"Define it, or correct the name. Did you mean {excerpt(other)}?"
                yield Sighting("suspect-expression", name, message, fix, use.place)


def _global_names(index: Index) -> set[str]:
    components = [place.route[-1] for place in index.places]
    names = {one.name for one in components if isinstance(one, _GLOBAL) and isinstance(one.name, str)}
    return names.union(*map(_names_in, components))


def _names_in(owner: object) -> set[str]:
    """The properties that labels, turn levels and loops define."""
    values = (getattr(owner, field) for field in _NAMING_FIELDS if field in fields_of(type(owner)))
    return {value for value in values if value and isinstance(value, str)}


def _derives(name: str, stems: set[str]) -> bool:
    """Whether it is like `Back_Level` or `2d6_result`, of which Vassal makes many for a named thing."""
    return any(name[:at] in stems for at, letter in enumerate(name[:200]) if letter == "_")


def _digits(name: str) -> str:
    return "".join(filter(str.isdigit, name))
