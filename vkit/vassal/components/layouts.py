"""Pictures of pieces that Vassal's editor draws from layouts and saves among the images."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from vkit.vassal.components.base import Component, component, xml
from vkit.vassal.components.common import (
    name_field,
)
from vkit.vassal.kinds import (
    COLOR,
    INTEGER,
    TEXT,
    TEXTS,
    choice,
)
from vkit.vassal.values import Color


@component(".module.gamepieceimage.GamePieceImageDefinitions", "Module", single=True)
class PieceImages(Component):
    """Holds the colours, fonts and layouts."""

    def _usual_children(self) -> list[Component]:
        return [NamedColors(), FontStyles(), Layouts()]


@component(".module.gamepieceimage.ColorManager", "PieceImages", single=True)
class NamedColors(Component):
    """Holds the named colours."""


@component(".module.gamepieceimage.ColorSwatch", "NamedColors")
class NamedColor(Component):
    """A colour for layouts."""

    name: str = name_field()
    color: Color | None = xml(COLOR, "color", None, "The colour.")


@component(".module.gamepieceimage.FontManager", "PieceImages", single=True)
class FontStyles(Component):
    """Holds the font styles."""

    def _usual_children(self) -> list[Component]:
        return [FontStyle()]


@component(".module.gamepieceimage.FontStyle", "FontStyles")
class FontStyle(Component):
    """A font for layouts."""

    name: str = name_field(default="Default")
    style: str = xml(
        TEXT, "style", "Dialog,0,12,false", "Its family, style (1 bold, 2 italic), size and outline."
    )


@component(".module.gamepieceimage.GamePieceLayoutsContainer", "PieceImages", single=True)
class Layouts(Component):
    """Holds the layouts."""


@component(".module.gamepieceimage.GamePieceLayout", "Layouts")
class Layout(Component):
    """Where the symbols, texts and pictures of a counter go."""

    name: str = name_field()
    width: int = xml(INTEGER, "width", 54, "The counter's width.")
    height: int = xml(INTEGER, "height", 54, "The counter's height.")
    border: Literal["plain", "fancy", "raised", "none"] = xml(
        choice(plain="Plain", fancy="Fancy", raised="3D", none="None"), "border", "raised", "Its border."
    )
    items: Sequence[str] = xml(TEXTS, "layout", (), "Its items, each as Vassal stores it.")


@component(".module.gamepieceimage.GamePieceImage", "Layout")
class LayoutImage(Component):
    """One picture made from a layout."""

    name: str = xml(TEXT, "name", "", "The image's name.")
    background: str = xml(TEXT, "bgColor", "WHITE", "The name of its background colour.")
    border_color: str = xml(TEXT, "borderColor", "BLACK", "The name of its border's colour.")
    items: Sequence[str] = xml(TEXTS, "props", (), "What fills each item, as Vassal stores it.")
    version: str = xml(TEXT, "version", "1", "The form of these settings.", absent="0")
