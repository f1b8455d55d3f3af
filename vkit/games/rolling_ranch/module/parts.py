"""Traits that many of the module's pieces are made of."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from vkit.core.pictures import Picture
from vkit.games.rolling_ranch.art.style import INK
from vkit.games.rolling_ranch.module.geometry import Point
from vkit.games.rolling_ranch.module.names import Order
from vkit.games.rolling_ranch.module.script import role
from vkit.games.rolling_ranch.module.terms import BY_HAND, OBEY
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.module import Module
from vkit.vassal.pieces import Piece
from vkit.vassal.values import Color, Key, expr, named


class Kit:
    """Adds pictures and prototypes to a module, each once."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self._images: dict[Picture, str] = {}

    def image(self, name: str, picture: Picture) -> str:
        if picture not in self._images:
            self._images[picture] = self.module.add_image(f"{name}.svg", picture.svg())
        return self._images[picture]

    def images(self, name: str, pictures: Iterable[Picture | None]) -> list[str]:
        return [self.image(f"{name}-{n}", picture) if picture else "" for n, picture in enumerate(pictures)]

    def prototype(self, name: str, traits: Sequence[t.Trait]) -> t.Prototype:
        self.module.add(c.PrototypeDefinition(name=name, piece=Piece(list(traits))))
        return t.Prototype(name=name)


def fixed(clickable: bool = True) -> t.DoesNotStack:
    select: Literal["normally", "never"] = "normally" if clickable else "never"
    return t.DoesNotStack(select=select, band_select="never", move="never", ignore_grid=True)


def layer(
    follow: str, images: Sequence[str], at: Point = (0, 0), only: str = "", unless: str = ""
) -> t.Layer:
    """Shows the picture that a property counts from 0. A bare name is far cheaper to paint than code."""
    return t.Layer(
        images=images,
        follow=True,
        expression=follow,
        first_level=0,
        x=at[0],
        y=at[1],
        activate_text="",
        activate_key=None,
        only_property=only or unless,
        only_value="false" if unless else "true",
    )


def label(
    text: str,
    at: Point,
    size: int,
    align: Literal["left", "center"] = "center",
    bold: bool = False,
    color: str = INK,
) -> t.Label:
    """Text at an offset from the piece's centre. Having a command keeps it out of the piece's shape."""
    return t.Label(
        text=text,
        key=named("never sent"),
        menu_text="",
        font="SansSerif",
        font_size=size,
        font_style="bold" if bold else "plain",
        color=Color.parse(color),
        vertical="center",
        horizontal="center",
        x=at[0],
        y=at[1],
        vertical_align="center",
        horizontal_align=align,
        name_format="$pieceName$",
        property="",
    )


class Orders:
    """The orders that a piece can leave at its seat's desk, and when each is offered.

    Vassal builds an editor for each trait that sets a property, so the many pieces that give orders lack one.
    """

    def __init__(self) -> None:
        self._senders: list[t.Trait] = []
        self._gates: dict[str, list[Key]] = {}
        self._by_hand: list[str] = []

    def add(self, order: Order, menu: str = "", condition: str = "") -> Key:
        """The order's words may name the piece's properties, as `$Space$`."""
        key = named(f"order {len(self._senders) + 1}")
        desk, wish = role("desk", "current-zone"), {"Wish": str(order)}
        self._senders.append(
            t.GlobalKeyCommand(
                menu_text=menu,
                key=key,
                send=OBEY,
                target=desk,
                deck_count="0",
                parameters=wish,
                suppress_reports=False,
            )
        )
        if condition:
            self._gates.setdefault(condition, []).append(key)
        return key

    def by_hand(self, order: Order, menu: str, condition: str = "") -> Key:
        """A correction, which anybody may make. The referee judges it."""
        self._by_hand.append(menu)
        return self.add(order, menu, condition)

    def traits(self) -> list[t.Trait]:
        submenu = [t.SubMenu(menu_text=BY_HAND, entries=self._by_hand)] if self._by_hand else []
        return [*submenu, *reversed(self._senders), *gates(self._gates)]


def gates(conditions: Mapping[str, Sequence[Key]]) -> list[t.Trait]:
    """Hide and block commands unless their conditions hold."""
    return [t.RestrictCommands(condition=expr(f"!({test})"), keys=keys) for test, keys in conditions.items()]
