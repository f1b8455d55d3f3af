"""Kinds, fields and base classes that many components use."""

from __future__ import annotations

from typing import Any

from vkit.vassal.components.base import Component, component, xml
from vkit.vassal.fields import UNSET, Role
from vkit.vassal.kinds import BOOLEAN, EXPRESSION, IMAGE, LISTENS_HOTKEY, TEXT, choice, list_of
from vkit.vassal.values import Color, Key

BLACK = Color(0, 0, 0)
WHITE = Color(255, 255, 255)
RED = Color(255, 0, 0)

FILE = TEXT.refers(Role.FILE)
SIDES = list_of(TEXT.refers(Role.SIDE))
ALWAYS_OR_NEVER = choice(always="Always", never="Never")
ALWAYS_NEVER_OR_PREFERENCE = choice(always="Always", never="Never", preference="Use Preferences Setting")

IN_MODULE = "Module ModuleFolder"
IN_MAP = "Map MapFolder"


def name_field(attribute: str = "name", default: str = "", absent: Any = UNSET) -> Any:
    return xml(TEXT, attribute, default, "Its name.", absent)


def description_field(attribute: str = "description") -> Any:
    return xml(TEXT, attribute, "", "A note for those who edit the module.")


def text_field(attribute: str = "text", default: str = "", absent: Any = UNSET) -> Any:
    return xml(
        EXPRESSION, attribute, default, "The button's text. With no text and no icon it is hidden.", absent
    )


def tooltip_field(default: str = "", attribute: str = "tooltip", absent: Any = UNSET) -> Any:
    return xml(TEXT, attribute, default, "The button's tooltip.", absent)


def icon_field(default: str = "", attribute: str = "icon") -> Any:
    return xml(IMAGE, attribute, default, "The button's icon.")


def hotkey_field(attribute: str = "hotkey", default: Key | None = None) -> Any:
    return xml(LISTENS_HOTKEY, attribute, default, "The key that presses the button.")


def report_field(attribute: str = "reportFormat", default: str = "") -> Any:
    return xml(EXPRESSION, attribute, default, "What it says in the chat.")


@component()
class Folder(Component):
    """A folder, which only tidies the editor's tree."""

    name: str = name_field()
    description: str = description_field("desc")


@component()
class Button(Component):
    """A button on a toolbar."""

    text: str = text_field()
    tooltip: str = tooltip_field()
    icon: str = icon_field()
    hotkey: Key | None = hotkey_field()


@component()
class GatedButton(Button):
    """A button that a global property can disable."""

    can_disable: bool = xml(BOOLEAN, "canDisable", False, "Whether a global property can disable the button.")
    disabled_by: str = xml(TEXT, "propertyGate", "", 'The global property that disables it while "true".')
    hide_when_disabled: bool = xml(
        BOOLEAN, "hideWhenDisabled", False, "Hide the button while it is disabled."
    )
    disabled_icon: str = xml(IMAGE, "disabledIcon", "", "Its icon while it is disabled.")
