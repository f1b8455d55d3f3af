"""A module while it is put together."""

from __future__ import annotations

from collections.abc import Iterable

from attrs import frozen

from vkit.core.pictures import Picture
from vkit.games.war_of_kingdoms.rules.figures import Figures
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.module import Module
from vkit.vassal.pieces import Piece
from vkit.vassal.values import Color, expr

LEVELS = ("ground", "fire", "counters", "aim")
"""The values of the property `Level`, from the bottom up."""


@frozen
class Kit:
    module: Module
    figures: Figures

    def image(self, name: str, picture: Picture) -> str:
        """Add a picture, once, and give the name by which pieces use it."""
        file = f"{name}.svg"
        if f"images/{file}" not in self.module.files:
            self.module.add_image(file, picture.svg())
        return file

    def prototype(self, name: str, traits: Iterable[t.Trait]) -> None:
        self.module.add(c.PrototypeDefinition(name=name, piece=Piece(traits)))


def marks(**properties: object) -> t.Marker:
    return t.Marker(properties={name: str(value) for name, value in properties.items()})


def layer(name: str, level: str, images: Iterable[str], under: bool = False) -> t.Layer:
    """Pictures of which an expression chooses one, counting from 0. An empty name shows nothing."""
    return t.Layer(
        name=name,
        images=list(images),
        follow=True,
        expression=expr(level),
        first_level=0,
        activate_text="",
        activate_key=None,
        under_when_selected=under,
    )


def label(words: str, size: int, colour: str, x: int = 0, y: int = 0, background: str = "") -> t.Label:
    """Text that an expression gives, centred at an offset from the piece's centre."""
    return t.Label(
        text=expr(words),
        menu_text="",
        font_size=size,
        font_style="bold",
        color=Color.parse(colour),
        background=Color.parse(background) if background else None,
        vertical="center",
        vertical_align="center",
        x=x,
        y=y,
        name_format="$pieceName$",
        property="",
    )


def fixed(selectable: bool = False) -> t.DoesNotStack:
    """Keeps a piece where it is. One with a menu must be selectable."""
    return t.DoesNotStack(select="normally" if selectable else "never", band_select="never", move="never")
