"""Turn counters and chess clocks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from vkit.vassal.components.base import Component, component, xml
from vkit.vassal.components.common import (
    BLACK,
    description_field,
    hotkey_field,
    icon_field,
    name_field,
    report_field,
    text_field,
    tooltip_field,
)
from vkit.vassal.fields import Role
from vkit.vassal.kinds import (
    BOOLEAN,
    COLOR,
    EXPRESSION,
    FILTER,
    INTEGER,
    LISTENS_HOTKEY,
    SENDS_HOTKEY,
    TEXT,
    TEXTS,
    choice,
)
from vkit.vassal.values import Color, Key


@component(".module.turn.TurnTracker", "Module")
class TurnTracker(Component):
    """Counts turns and phases, with levels inside levels."""

    name: str = name_field(default="Turn")
    description: str = description_field()
    text: str = text_field("buttonText", "Turn")
    tooltip: str = tooltip_field()
    icon: str = icon_field()
    hotkey: Key | None = hotkey_field()
    next_hotkey: Key | None = xml(LISTENS_HOTKEY, "nexthotkey", None, "The key that steps forward.")
    previous_hotkey: Key | None = xml(LISTENS_HOTKEY, "prevhotkey", None, "The key that steps back.")
    forward_only: bool = xml(BOOLEAN, "fwdOnly", False, "It cannot step back.")
    format: str = xml(EXPRESSION, "turnFormat", "$level1$ $level2$ $level3$ $level4$", "The turn's name.")
    report: str = report_field(default="* &lt;$PlayerId$&gt; Turn Updated from $oldTurn$ to $newTurn$")
    width_style: Literal["variable", "fixed", "maximum"] = xml(
        choice(variable="Variable", fixed="Fixed", maximum="Maximum"),
        "lengthStyle",
        "maximum",
        "How wide the name is shown.",
    )
    width: int = xml(INTEGER, "length", -1, "The width, if it is fixed.")
    button_width: int = xml(INTEGER, "plusButtonSize", 22, "The width of the plus and minus buttons.")
    height: int = xml(INTEGER, "turnButtonHeight", 22, "Its height.")


@component(inside="TurnTracker TurnLevel")
class TurnLevel(Component):
    """One level of a turn tracker."""

    name: str = name_field()
    property: str = xml(TEXT, "property", "", "The global property that holds its value.")
    format: str = xml(EXPRESSION, "turnFormat", "$value$", "Its part of the turn's name.")


@component(".module.turn.CounterTurnLevel")
class TurnCounter(TurnLevel):
    """A level that counts."""

    start: int = xml(INTEGER, "start", 1, "Its first value.")
    step: int = xml(INTEGER, "incr", 1, "What each step adds.")
    loops: bool = xml(BOOLEAN, "loop", False, "It starts again after a last value.")
    last: int = xml(INTEGER, "loopLimit", -1, "That value.")


@component(".module.turn.ListTurnLevel")
class TurnList(TurnLevel):
    """A level that goes through a list."""

    items: Sequence[str] = xml(TEXTS, "list", (), "The list.")
    can_skip: bool = xml(BOOLEAN, "configList", False, "Players may turn items off.")
    can_choose_first: bool = xml(BOOLEAN, "configFirst", False, "Players may choose the first item.")
    prompt: str = xml(TEXT, "prompt", "", "The prompt for that choice.")


@component(".module.turn.TurnGlobalHotkey", "TurnTracker")
class TurnHotkey(Component):
    """Sends a hotkey when the turn changes."""

    name: str = name_field()
    hotkey: Key | None = xml(SENDS_HOTKEY, "hotkey", None, "The hotkey.")
    condition: str = xml(FILTER, "match", "", "The turns in which it is sent.")
    report: str = report_field()


_SHOWN = choice(always="Always", auto="Auto", never="Never")


@component(".module.ChessClockControl", "Module")
class ChessClocks(Component):
    """Holds and switches the players' clocks."""

    name: str = name_field(default="Chess Clock Control")
    description: str = description_field()
    text: str = text_field("buttonText", "Chess Clocks")
    tooltip: str = tooltip_field(attribute="buttonTooltip", absent="Tooltip text")
    icon: str = icon_field("chess_clock.png")
    show_hotkey: Key | None = xml(
        LISTENS_HOTKEY, "showHotkey", None, "The key that shows or hides the clocks."
    )
    next_hotkey: Key | None = xml(LISTENS_HOTKEY, "nextHotkey", None, "The key that starts the next clock.")
    opponent_hotkey: Key | None = xml(
        LISTENS_HOTKEY, "startOpponentHotkey", None, "The key that starts the opponent's clock."
    )
    pause_hotkey: Key | None = xml(LISTENS_HOTKEY, "pauseHotkey", None, "The key that stops all the clocks.")
    tenths: Literal["always", "auto", "never"] = xml(
        _SHOWN, "showTenths", "auto", "When tenths of a second are shown."
    )
    seconds: Literal["always", "auto", "never"] = xml(
        _SHOWN, "showSeconds", "auto", "When seconds are shown."
    )
    hours: Literal["always", "auto", "never"] = xml(_SHOWN, "showHours", "auto", "When hours are shown.")
    days: Literal["always", "auto", "never"] = xml(_SHOWN, "showDays", "auto", "When days are shown.")
    can_reset: bool = xml(BOOLEAN, "allowReset", False, "Players may reset the clocks.")


@component(".module.chessclockcontrol.ChessClock", "ChessClocks")
class ChessClock(Component):
    """One side's clock."""

    side: str = xml(TEXT.refers(Role.SIDE), "side", "Player", "The side.", absent="")
    description: str = description_field()
    text: str = text_field("buttonText", "Player", absent="")
    tooltip: str = tooltip_field()
    icon: str = icon_field()
    start_hotkey: Key | None = xml(LISTENS_HOTKEY, "startHotkey", None, "The key that starts it.")
    stop_hotkey: Key | None = xml(LISTENS_HOTKEY, "stopHotkey", None, "The key that stops it.")
    running_background: Color | None = xml(
        COLOR, "tickingBackgroundColor", Color(255, 255, 0), "Its background while it runs."
    )
    tick_color: Color | None = xml(
        COLOR, "tickingFontColor", Color(51, 51, 51), "The colour of its digits on one beat."
    )
    tock_color: Color | None = xml(COLOR, "tockingFontColor", BLACK, "The colour of its digits on the other.")
