"""Buttons and commands that act on pieces or on other buttons."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from vkit.vassal.components.base import Component, component, xml
from vkit.vassal.components.common import (
    IN_MAP,
    IN_MODULE,
    GatedButton,
    hotkey_field,
    name_field,
    report_field,
    text_field,
    tooltip_field,
)
from vkit.vassal.fields import Role
from vkit.vassal.kinds import (
    BOOLEAN,
    EXPRESSION,
    FILTER,
    INTEGER,
    SENDS,
    SENDS_HOTKEY,
    TEXT,
    TEXTS,
    choice,
    list_of,
)
from vkit.vassal.traits.parts import PARAMETERS, TARGET, Target
from vkit.vassal.values import Key


def _key_field() -> Any:
    return xml(SENDS, "hotkey", None, "The command that it sends to the pieces.")


def _target_field(owner: Literal["map", "module", "deck"]) -> Any:
    return xml(
        TARGET, "target", Target(owner=owner), "A quick first choice of pieces, by place or by property."
    )


def _condition_field() -> Any:
    return xml(FILTER, "filter", "", "The pieces that get the command.")


def _deck_count_field() -> Any:
    return xml(EXPRESSION, "deckCount", "-1", "How many cards of each deck get it; -1 for all.")


def _quiet_field(default: bool) -> Any:
    return xml(BOOLEAN, "reportSingle", default, "Keep the pieces' own reports out of the chat.")


def _mute_field() -> Any:
    return xml(BOOLEAN, "suppressSounds", False, "Keep the pieces' sounds from playing.")


def _parameters_field() -> Any:
    return xml(PARAMETERS, "parameters", {}, "Dynamic properties to set in the pieces first.")


_PLACEHOLDER = "Do The Thing"
_ON_TOOLBAR = f"{IN_MODULE} {IN_MAP}"


@component()
class KeyCommandButton(GatedButton):
    """A button that sends a command to many pieces."""

    name: str = name_field(absent=_PLACEHOLDER)
    text: str = text_field("buttonText", absent=_PLACEHOLDER)
    tooltip: str = tooltip_field(absent=_PLACEHOLDER)
    hotkey: Key | None = hotkey_field("buttonHotkey")
    key: Key | None = _key_field()
    target: Target = _target_field("module")
    condition: str = _condition_field()
    deck_count: str = _deck_count_field()
    parameters: Mapping[str, str] = _parameters_field()
    this_map_only: bool = xml(BOOLEAN, "singleMap", True, "On a map, it reaches only that map's pieces.")
    report: str = report_field()
    suppress_reports: bool = _quiet_field(False)
    suppress_sounds: bool = _mute_field()


@component(".module.GlobalKeyCommand", IN_MODULE)
class GlobalKeyCommand(KeyCommandButton):
    """A button on the main toolbar that sends a command to many pieces."""


@component(".module.map.MassKeyCommand", IN_MAP)
class MapKeyCommand(KeyCommandButton):
    """A button on a map's toolbar that sends a command to many pieces."""

    target: Target = _target_field("map")


@component(".module.StartupGlobalKeyCommand", IN_MODULE)
class StartupKeyCommand(KeyCommandButton):
    """Sends a command, or a hotkey, when a game starts or is loaded."""

    text: str = text_field("buttonText")
    tooltip: str = tooltip_field()
    when: Literal["first-launch", "every-launch", "new-game", "side-change"] = xml(
        choice(
            first_launch="firstLaunchOfSession",
            every_launch="everyLaunchOfSession",
            new_game="startOfGameOnly",
            side_change="sideChange",
        ),
        "whenToApply",
        "every-launch",
        "When it is sent.",
    )
    sends: Literal["key", "hotkey"] = xml(
        choice(key="sendKeyCommand", hotkey="sendHotkey"),
        "hotkeyOrKeyCommand",
        "key",
        "Whether it sends `key` or `global_hotkey`.",
    )
    global_hotkey: Key | None = xml(SENDS_HOTKEY, "globalHotkey", None, "The hotkey that it sends.")


@component(".module.map.DeckGlobalKeyCommand", "Deck DeckFolder")
class DeckKeyCommand(Component):
    """An item in a deck's menu that sends a command to its cards."""

    name: str = xml(TEXT, "name", "", "The menu item.")
    key: Key | None = _key_field()
    target: Target = _target_field("deck")
    condition: str = _condition_field()
    deck_count: str = _deck_count_field()
    parameters: Mapping[str, str] = _parameters_field()
    report: str = report_field()
    suppress_reports: bool = _quiet_field(True)
    suppress_sounds: bool = _mute_field()


@component(".module.DoActionButton", _ON_TOOLBAR)
class ActionButton(GatedButton):
    """A button that reports, plays a sound and sends hotkeys. Giving one of these turns it on."""

    name: str = name_field(absent="Action Button")
    text: str = text_field(absent="Action Button")
    tooltip: str = tooltip_field(absent="Action Button")
    reports: bool = xml(BOOLEAN, "doReport", False, "Whether `report` counts.")
    report: str = report_field()
    plays: bool = xml(BOOLEAN, "doSound", False, "Whether `sound` counts.")
    sound: str = xml(TEXT.refers(Role.SOUND), "soundClip", "", "The sound that it plays.")
    sends: bool = xml(BOOLEAN, "doHotkey", False, "Whether `hotkeys` count.")
    hotkeys: Sequence[Key | None] = xml(
        list_of(SENDS_HOTKEY), "hotkeys", (), "The hotkeys that it sends, in order."
    )
    loops: bool = xml(BOOLEAN, "doLoop", False, "Repeat the actions.")
    loop: Literal["counted", "while", "until"] = xml(
        choice("counted", "while", "until"), "loopType", "counted", "How the loop ends."
    )
    loop_count: str = xml(EXPRESSION, "loopCount", "1", "How often a counted loop runs.")
    loop_while: str = xml(FILTER, "whileExpression", "", "The condition of a `while` loop.")
    loop_until: str = xml(FILTER, "untilExpression", "", "The condition of an `until` loop.")
    before_loop: Key | None = xml(SENDS_HOTKEY, "preLoopKey", None, "A hotkey sent before the loop.")
    after_loop: Key | None = xml(SENDS_HOTKEY, "postLoopKey", None, "A hotkey sent after the loop.")
    indexed: bool = xml(BOOLEAN, "index", False, "Count the rounds in a property.")
    index_property: str = xml(TEXT, "indexProperty", "", "That property.")
    index_start: int = xml(INTEGER, "indexStart", 1, "Its first value.")
    index_step: int = xml(INTEGER, "indexStep", 1, "What is added to it each round.")

    def __attrs_post_init__(self) -> None:
        self.reports = self.reports or bool(self.report)
        self.plays = self.plays or bool(self.sound)
        self.sends = self.sends or bool(self.hotkeys)
        super().__attrs_post_init__()


@component(".module.ToolbarMenu", _ON_TOOLBAR)
class ToolbarMenu(GatedButton):
    """Gathers other buttons of its toolbar into a menu."""

    name: str = name_field("description", "Menu")
    text: str = text_field(default="Menu")
    tooltip: str = tooltip_field("Display menu options")
    items: Sequence[str] = xml(TEXTS, "menuItems", (), "The texts of the buttons that it takes.")


@component(".module.MultiActionButton", _ON_TOOLBAR)
class MultiActionButton(ToolbarMenu):
    """One button that presses several others, in order."""

    text: str = text_field(default="Multi-Action Button")
    tooltip: str = tooltip_field("Multi-Action Button")
