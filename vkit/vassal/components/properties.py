"""Global properties, scenario options and preferences."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

import attrs

from vkit.vassal import codec
from vkit.vassal.components.base import Component, component, xml
from vkit.vassal.components.common import (
    Folder,
    GatedButton,
    description_field,
    name_field,
    report_field,
    text_field,
    tooltip_field,
)
from vkit.vassal.fields import Kind
from vkit.vassal.kinds import (
    BOOLEAN,
    EXPRESSION,
    INTEGER,
    NUMBER,
    SENDS_HOTKEY,
    TEXT,
    TEXTS,
    choice,
    expect,
)
from vkit.vassal.records import kind_of
from vkit.vassal.traits import Change
from vkit.vassal.values import Key

CHANGE: Kind[Change] = attrs.evolve(
    kind_of(Change),
    decode=lambda text: Change.decode(codec.encode(["", "", text], ":")),
    encode=lambda change: codec.decode(expect(change, Change, "a Change").encode(), ":")[2],
)
"""A trait's change to a property, without the menu text and the key."""
_IN_PROPERTIES = "GlobalProperties PropertyFolder"


@component(".module.properties.GlobalProperties", "Module Map", single=True)
class GlobalProperties(Component):
    """Holds the properties of a module or a map."""


@component(".module.folder.GlobalPropertyFolder", _IN_PROPERTIES)
class PropertyFolder(Folder):
    """A folder of properties."""


@component(".module.properties.GlobalProperty", _IN_PROPERTIES)
class GlobalProperty(Component):
    """A named value that is saved with the game."""

    name: str = name_field()
    value: str = xml(TEXT, "initialValue", "", "Its value at the start.")
    description: str = description_field()
    numeric: bool = xml(BOOLEAN, "isNumeric", False, "It is a whole number.")
    minimum: str = xml(EXPRESSION, "min", "", "The least number.")
    maximum: str = xml(EXPRESSION, "max", "", "The greatest number.")
    wrap: bool = xml(BOOLEAN, "wrap", False, "Past one end it goes on from the other.")


@component(".module.properties.ZoneProperty", "Zone")
class ZoneProperty(GlobalProperty):
    """A property that the pieces in a zone see."""


@component(".module.properties.ChangePropertyButton", "GlobalProperty")
class ChangePropertyButton(GatedButton):
    """A button that changes its property."""

    text: str = text_field(default="Change")
    tooltip: str = tooltip_field("Change")
    description: str = description_field("desc")
    change: Change = xml(CHANGE, "propChanger", Change(), "How it changes the property.")
    report: str = report_field()


@component(".module.properties.ScenarioPropertiesOptionTab", _IN_PROPERTIES)
class ScenarioOptions(Component):
    """A tab of options that players set for one game."""

    name: str = name_field()
    description: str = description_field()
    heading: str = xml(TEXT, "heading", "", "The text at the top of the tab.")
    align: Literal["left", "right"] = xml(
        choice("left", "right"), "leftAlign", "right", "How the prompts are aligned."
    )
    report: str = report_field(
        "report",
        "$PlayerId$ changed Scenario Option [$tabName$] $propertyPrompt$ from $oldValue$ to $newValue$",
    )


@component(inside="ScenarioOptions")
class ScenarioOption(Component):
    """A global property that players set for one game."""

    name: str = name_field()
    prompt: str = xml(TEXT, "description", "", "The text beside it.")
    value: str = xml(TEXT, "initialValue", "", "Its value at the start.")
    prompt_on_right: bool = xml(BOOLEAN, "switch", False, "Put the prompt in the right-hand column.")
    on_change: Key | None = xml(SENDS_HOTKEY, "hotkey", None, "The hotkey sent when it changes.")


@component(".module.properties.BooleanScenarioProperty")
class BooleanOption(ScenarioOption):
    """A scenario option that is `true` or `false`."""


@component(".module.properties.NumberScenarioProperty")
class NumberOption(ScenarioOption):
    """A scenario option that is a whole number."""


@component(".module.properties.StringScenarioProperty")
class TextOption(ScenarioOption):
    """A scenario option that is text."""


@component(".module.properties.ListScenarioProperty")
class ListOption(ScenarioOption):
    """A scenario option chosen from a list."""

    choices: Sequence[str] = xml(TEXTS, "options", (), "The list.")


@component(".module.properties.GlobalTranslatableMessages", "Module", single=True)
class Messages(Component):
    """Holds the messages that can be translated."""


@component(".module.properties.GlobalTranslatableMessage", "Messages")
class Message(Component):
    """A constant global property that can be translated."""

    name: str = name_field()
    value: str = xml(TEXT, "initialValue", "", "Its text.")
    description: str = description_field()


@component(inside="GlobalOptions")
class Preference(Component):
    """A global property that each player sets for themselves."""

    name: str = xml(TEXT, "name", "", "The property's name.")
    prompt: str = xml(TEXT, "desc", "", "The text beside it.")
    tab: str = xml(TEXT, "tab", "", "The tab of the preferences window that it is on.")


@component("VASSAL.preferences.BooleanPreference")
class BooleanPreference(Preference):
    """A check box among the preferences."""

    default: bool = xml(BOOLEAN, "default", False, "Its value at first.")


@component("VASSAL.preferences.IntegerPreference")
class IntegerPreference(Preference):
    """A whole number among the preferences."""

    default: int = xml(INTEGER, "default", 0, "Its value at first.")


@component("VASSAL.preferences.DoublePreference")
class NumberPreference(Preference):
    """A decimal number among the preferences."""

    default: float = xml(NUMBER, "default", 0.0, "Its value at first.")


@component("VASSAL.preferences.StringPreference")
class StringPreference(Preference):
    """A line of text among the preferences."""

    default: str = xml(TEXT, "default", "", "Its value at first.")


@component("VASSAL.preferences.TextPreference")
class TextPreference(Preference):
    """A box of text among the preferences."""

    default: str = xml(TEXT, "default", "", "Its value at first.")


@component("VASSAL.preferences.EnumPreference")
class ListPreference(Preference):
    """A drop-down list among the preferences."""

    default: str = xml(TEXT, "default", "", "Its value at first.")
    choices: Sequence[str] = xml(TEXTS, "list", (), "The list.")
