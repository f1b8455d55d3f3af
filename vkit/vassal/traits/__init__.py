"""Every standard trait of Vassal 3.7, as a class whose defaults are those of a new trait in the editor."""

from vkit.vassal.traits.access import DoesNotStack, Invisible, Mask, RestrictAccess
from vkit.vassal.traits.base import Custom, Trait, decode_trait
from vkit.vassal.traits.basic import BasicName, BasicPiece, Comment, MenuSeparator, Prototype, SubMenu
from vkit.vassal.traits.commands import (
    ActionButton,
    Deselect,
    GlobalHotkey,
    GlobalKeyCommand,
    MultiLocationCommand,
    PlaySound,
    Report,
    RestrictCommands,
    Trigger,
)
from vkit.vassal.traits.layers import Layer, OldLayer, OldLevel
from vkit.vassal.traits.links import Attachment, Mat, MatCargo
from vkit.vassal.traits.looks import (
    AreaOfEffect,
    BorderOutline,
    Label,
    MarkMoved,
    MovementTrail,
    NonRectangular,
    OldNonRectangular,
)
from vkit.vassal.traits.movement import MoveFixedDistance, Pivot, ReturnToDeck, Rotate, SendToLocation
from vkit.vassal.traits.parts import Change, Target
from vkit.vassal.traits.placing import Clone, Delete, PlaceMarker, Replace
from vkit.vassal.traits.properties import (
    CalculatedProperty,
    DynamicProperty,
    Marker,
    SetGlobalProperty,
    SetPieceProperty,
    TranslatableMessage,
)
from vkit.vassal.traits.sheets import PropertySheet, SheetRow, Spreadsheet

__all__ = [
    "ActionButton",
    "AreaOfEffect",
    "Attachment",
    "BasicName",
    "BasicPiece",
    "BorderOutline",
    "CalculatedProperty",
    "Change",
    "Clone",
    "Comment",
    "Custom",
    "Delete",
    "Deselect",
    "DoesNotStack",
    "DynamicProperty",
    "GlobalHotkey",
    "GlobalKeyCommand",
    "Invisible",
    "Label",
    "Layer",
    "MarkMoved",
    "Marker",
    "Mask",
    "Mat",
    "MatCargo",
    "MenuSeparator",
    "MoveFixedDistance",
    "MovementTrail",
    "MultiLocationCommand",
    "NonRectangular",
    "OldLayer",
    "OldLevel",
    "OldNonRectangular",
    "Pivot",
    "PlaceMarker",
    "PlaySound",
    "PropertySheet",
    "Prototype",
    "Replace",
    "Report",
    "RestrictAccess",
    "RestrictCommands",
    "ReturnToDeck",
    "Rotate",
    "SendToLocation",
    "SetGlobalProperty",
    "SetPieceProperty",
    "SheetRow",
    "Spreadsheet",
    "SubMenu",
    "Target",
    "Trait",
    "TranslatableMessage",
    "Trigger",
    "decode_trait",
]
