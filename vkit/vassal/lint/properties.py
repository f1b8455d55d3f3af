"""Checks of the names of properties."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from vkit.base.errors import excerpt
from vkit.vassal import components as c
from vkit.vassal import expressions
from vkit.vassal import traits as t
from vkit.vassal.components.properties import Preference, ScenarioOption
from vkit.vassal.fields import fields_of
from vkit.vassal.lint.findings import Sighting
from vkit.vassal.lint.index import Index, made_by_parameters
from vkit.vassal.lint.names import unknown
from vkit.vassal.lint.spelling import Speller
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
_OF_REPORTS = frozenset(
    """AllLocationsChecked FlareLocation FlareMap FlareName FlareZone FromLocation NumberOfLocationsChecked
    Range ToLocation addToTotal column commandName deckName description gridLocation keepCount keepDice
    label location mapName menuCommand message nDice nSides name newPieceName newTurn newValue
    numericalTotal numericalValue oldLocation oldMapName oldPieceName oldTurn oldValue pieceCount
    pieceName plus previousLocation previousMap propertyName propertyPrompt rawRolls result rollDetails
    row sentCount summary tabName targetDeck value countPieces level count rawCount
    """.split()  # noqa: SIM905
)
_DERIVED: dict[type, tuple[str, ...]] = {
    t.Layer: ("Level", "Name", "Image", "Active"),
    t.Rotate: ("Facing", "Degrees"),
    c.Deck: ("numPieces",),
    **dict.fromkeys((c.DiceButton, c.RandomTextButton), ("result", "total", "keep", "summary")),
    c.SymbolicDiceButton: ("result",),
}
"""The endings of the properties that Vassal makes for a named thing."""
_NAMING_FIELDS = ("property", "index_property")
_BARE_NAMES = {(t.Layer, "expression"), (t.Target, "property")}
_GLOBAL = (c.GlobalProperty, ScenarioOption, Preference, c.Message)
_OF_PIECES = (t.DynamicProperty, t.CalculatedProperty, t.TranslatableMessage)


def unknown_globals(index: Index) -> Iterator[Sighting]:
    known, stems = _global_names(index), {place.route[-1].configure_name for place in index.places}
    for trait, place in index.traits:
        if isinstance(trait, t.SetGlobalProperty) and trait.changes and Expression(trait.name).is_constant:
            name = trait.name
            if name and name not in known and name not in index.foreign and not _derives(name, stems):
                found = unknown("property", name, known, place.further("name"), harmless=index.has_classes)
                yield found._replace(message=f"there is no global property {excerpt(name)}")


def misspelt_names(index: Index) -> Iterator[Sighting]:
    """An unknown name is empty text to Vassal. Modules rely on that, so only a near miss is reported."""
    known, stems = _defined(index)
    may_be_made = made_by_parameters(known)
    speller, derived = Speller(known, index.allowance), Speller(known & _derived(index), index.allowance)

    @cache
    def meant(name: str) -> str:
        if (
            name in known
            or name in index.foreign
            or name.rstrip("0123456789") in _OF_REPORTS
            or may_be_made(name)
        ):
            return ""
        if name.startswith("old") and name[3:] in known:
            return ""  # a report's name for the value before the command
        if _derives(name, stems):
            near = derived.meant(name)
            return near if near.rpartition("_")[0] == name.rpartition("_")[0] else ""
        return speller.meant(name)

    names_in = cache(expressions.names_in)
    for use in index.expressions:
        bare = (type(use.owner), use.field) in _BARE_NAMES and Expression(use.value).is_constant
        for name in [use.value.strip()] if bare else names_in(use.value, use.kind.syntax):
            if other := meant(name):
                message = f"nothing defines the property {excerpt(name)}, so it has no value"
                fix = f"Define it, or correct the name. Did you mean {excerpt(other)}?"
                yield Sighting("suspect-expression", name, message, fix, use.place)


def _defined(index: Index) -> tuple[set[str], set[str]]:
    """The names of properties, and the names from which Vassal may make more."""
    known = _global_names(index) | _BUILT_IN | _OF_REPORTS | _derived(index)
    stems = {place.route[-1].configure_name for place in index.places}
    for trait, _ in index.traits:
        known |= _names_in(trait)
        if isinstance(trait, t.Marker):
            known |= trait.properties.keys()
        elif isinstance(trait, _OF_PIECES):
            known.add(trait.name)
        elif isinstance(trait, t.Prototype):
            known |= trait.parameters.keys()
        elif isinstance(trait, t.PropertySheet):
            known |= {row.name for row in trait.rows}
        elif not isinstance(trait, t.BasicPiece):
            stems.add(getattr(trait, "name", ""))
    return known, stems


def _derived(index: Index) -> set[str]:
    owners = [owner for owner, _ in (*index.traits, *index.every(c.Component))]
    return {f"{getattr(one, 'name', '')}_{end}" for one in owners for end in _DERIVED.get(type(one), ())}


def _global_names(index: Index) -> set[str]:
    components = [place.route[-1] for place in index.places]
    names = {one.name for one in components if isinstance(one, _GLOBAL) and isinstance(one.name, str)}
    return names.union(*map(_names_in, components))


def _names_in(owner: object) -> set[str]:
    """The properties that labels, turn levels and loops define."""
    values = (getattr(owner, field) for field in _NAMING_FIELDS if field in fields_of(type(owner)))
    if isinstance(owner, t.BorderOutline):
        return set()  # it reads its property
    return {value for value in values if value and isinstance(value, str)}


def _derives(name: str, stems: set[str]) -> bool:
    """Whether it is like `Back_Level` or `2d6_result`, of which Vassal makes many for a named thing."""
    return any(name[:at] in stems for at, letter in enumerate(name[:200]) if letter == "_")
