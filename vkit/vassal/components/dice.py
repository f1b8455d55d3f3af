"""Dice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from vkit.vassal.components.actions import ActionButton
from vkit.vassal.components.base import Component, component, xml
from vkit.vassal.components.common import (
    IN_MODULE,
    GatedButton,
    description_field,
    icon_field,
    name_field,
    report_field,
    text_field,
    tooltip_field,
)
from vkit.vassal.kinds import (
    BOOLEAN,
    COLOR,
    EXPRESSION,
    IMAGE,
    INTEGER,
    TEXT,
    TEXTS,
    choice,
)
from vkit.vassal.values import Color


@component()
class Roller(GatedButton):
    """A button that rolls dice and sets the property `name_result`."""

    name: str = name_field(default="Dice", absent="2d6")
    text: str = text_field(absent="2d6")
    tooltip: str = tooltip_field(absent="2d6")
    icon: str = icon_field("/images/die.gif")
    report: str = report_field(default="** $name$ = $result$ *** &lt;$PlayerName$&gt;")
    count: int = xml(INTEGER, "nDice", 2, "How many dice it rolls.")
    add_to_each: int = xml(INTEGER, "plus", 0, "What is added to each die.")
    add_to_total: int = xml(INTEGER, "addToTotal", 0, "What is added to the total.")
    report_total: bool = xml(BOOLEAN, "reportTotal", False, "Report the total instead of each die.")
    sort: bool = xml(BOOLEAN, "sortDice", False, "Sort the results.")
    keep_some: bool = xml(BOOLEAN, "keepDice", False, "Keep only some of the dice.")
    keep: Literal["smallest", "largest", "equal", "greater", "less"] = xml(
        choice(smallest="s", largest="l", equal="=", greater=">", less="<"),
        "keepOption",
        "greater",
        "Which dice are kept.",
    )
    keep_number: int = xml(
        INTEGER, "keepCount", 1, "How many are kept, or the value that they are compared with."
    )
    prompt: bool = xml(BOOLEAN, "prompt", False, "Ask for the numbers before each roll.")
    lock_count: bool = xml(BOOLEAN, "lockDice", False, "Do not ask for `count`.")
    lock_sides: bool = xml(BOOLEAN, "lockSides", False, "Do not ask for the number of sides.")
    lock_add_to_each: bool = xml(BOOLEAN, "lockPlus", False, "Do not ask for `add_to_each`.")
    lock_add_to_total: bool = xml(BOOLEAN, "lockAdd", False, "Do not ask for `add_to_total`.")


@component(".module.DiceButton", IN_MODULE)
class DiceButton(Roller):
    """Rolls numbered dice, and sets the property `name_result`."""

    sides: int = xml(INTEGER, "nSides", 6, "How many sides each die has.")


@component(".module.InternetDiceButton", IN_MODULE)
class InternetDiceButton(DiceButton):
    """Rolls dice on a server. Only older editors add it."""


@component(".module.RandomTextButton", IN_MODULE)
class RandomTextButton(Roller):
    """Picks texts at random."""

    text: str = text_field()
    faces: Sequence[str] = xml(TEXTS, "faces", (), "The texts.")
    numeric: bool = xml(BOOLEAN, "numeric", False, "The texts are numbers, which can be added up.")


@component(".module.SpecialDiceButton", IN_MODULE)
class SymbolicDiceButton(ActionButton):
    """Rolls dice whose faces are pictures."""

    name: str = name_field(default="Symbols")
    text: str = text_field(default="Symbols")
    tooltip: str = tooltip_field("Symbols")
    icon: str = icon_field("/images/die.gif")
    description: str = description_field()
    result_in_chat: bool = xml(BOOLEAN, "resultChatter", True, "Report the result in the chat.")
    result_report: str = xml(
        EXPRESSION, "format", "** $name$ = [$result1$] *** &lt;$PlayerName$&gt;", "That report."
    )
    result_in_window: bool = xml(BOOLEAN, "resultWindow", False, "Show the faces in a window.")
    window_title: str = xml(EXPRESSION, "windowTitleResultFormat", "$name$", "That window's title.")
    result_in_button: bool = xml(BOOLEAN, "resultButton", False, "Show the faces on the button.")
    width: int = xml(INTEGER, "windowX", 0, "The width of the area that shows them.")
    height: int = xml(INTEGER, "windowY", 0, "The height of that area.")
    background: Color | None = xml(COLOR, "backgroundColor", None, "The colour of that area.")


@component(".module.SpecialDie", "SymbolicDiceButton")
class SymbolicDie(Component):
    """One die with pictures."""

    name: str = name_field()
    result_format: str = xml(EXPRESSION, "format", "$result$", "How its result reads.")


@component(".module.SpecialDieFace", "SymbolicDie")
class DieFace(Component):
    """One face of a die."""

    name: str = xml(TEXT, "text", "", "Its text.")
    value: int = xml(INTEGER, "value", 0, "Its number.")
    image: str = xml(IMAGE, "icon", "", "Its picture.")

    def _parts(self) -> tuple[str, dict[str, str], str, Sequence[Component]]:
        tag, attributes, text, children = super()._parts()
        needed = {} if self.stored else {"icon": ""}  # Vassal fails on a face without the attribute
        return tag, needed | attributes, text, children
