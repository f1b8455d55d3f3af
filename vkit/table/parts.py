"""The traits and components that our modules are made of."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from typing import Any, Literal

from vkit.core.pictures import Picture
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.module import Module
from vkit.vassal.traits.piece import Piece
from vkit.vassal.values import Color, Key, expr, named

Point = tuple[int, int]
PieceAt = tuple[Piece, Point]


class Assets:
    """Adds pictures, prototypes and help to a module."""

    def __init__(self, module: Module) -> None:
        self.module = module

    def image(self, name: str, picture: Picture) -> str:
        """Add a picture, once for each name, and give the file name by which pieces use it."""
        file = f"{name}.svg"
        if f"images/{file}" not in self.module.files:
            self.module.add_image(file, picture.svg())
        return file

    def images(self, name: str, pictures: Iterable[Picture | None]) -> list[str]:
        return [self.image(f"{name}-{n}", picture) if picture else "" for n, picture in enumerate(pictures)]

    def prototype(self, name: str, traits: Iterable[t.Trait]) -> t.Prototype:
        self.module.add(c.PrototypeDefinition(name=name, piece=Piece(traits)))
        return t.Prototype(name=name)

    def help_page(self, title: str, file: str, body: str) -> None:
        """Vassal's help window takes no notice of an encoding, so the page is written in ASCII."""
        page = f'<html><body style="font-family: sans-serif; margin: 12px">{body}</body></html>'
        path = self.module.add_file(file, page.encode("ascii", "xmlcharrefreplace"))
        self.module.add(c.HelpFile(name=title, file=path))

    def play_aid(self, picture: Picture) -> None:
        title = "Play aid"
        chart = c.Chart(name=title, image=self.image("play-aid", picture))
        self.module.add(
            c.ChartWindow(name=title, text=title, tooltip="The game on one page", children=[chart])
        )

    def button(self, name: str, tooltip: str, hotkey: Key, key: Key, target: t.Target, **more: Any) -> None:
        """A button of the toolbar, which sends a command to some pieces."""
        self.module.add(
            c.GlobalKeyCommand(
                name=name, text=name, tooltip=tooltip, hotkey=hotkey, key=key, target=target, **more
            )
        )


def html_table(rows: Iterable[Iterable[object]], head: Iterable[object] = ()) -> str:
    def row(cells: Iterable[object], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    body = (row(head, "th") if head else "") + "".join(row(cells, "td") for cells in rows)
    return f'<table border="1" cellpadding="4" cellspacing="0">{body}</table>'


def at_start(board: str, placed: Iterable[PieceAt]) -> list[c.Component]:
    """The stacks that put pieces on a board when a game begins."""
    return [
        c.AtStartStack(name=piece.name, board=board, x=x, y=y, children=[c.PieceSlot(piece=piece)])
        for piece, (x, y) in placed
    ]


def rectangle(left: int, top: int, right: int, bottom: int) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def marks(**properties: object) -> t.Marker:
    return t.Marker(properties={name: str(value) for name, value in properties.items()})


def stored(
    name: str, start: object, changes: Mapping[Key, str], menu: Mapping[Key, str] = {}
) -> t.DynamicProperty:
    """A property that commands set to the values of expressions. Those in `menu` have an entry there."""
    listed = [t.Change(menu_text=menu.get(key, ""), key=key, value=expr(new)) for key, new in changes.items()]
    return t.DynamicProperty(name=name, value=str(start), changes=listed)


def regions(points: Mapping[str, Point]) -> c.RegionGrid:
    """Named points serve any grid: either way up, with holes, or on a picture that was scanned askew."""
    return c.RegionGrid(children=[c.Region(name=name, x=x, y=y) for name, (x, y) in points.items()])


def fixed(selectable: bool = True) -> t.DoesNotStack:
    """Keeps a piece where it is. One with a menu must be selectable."""
    select: Literal["normally", "never"] = "normally" if selectable else "never"
    return t.DoesNotStack(select=select, band_select="never", move="never", ignore_grid=True)


def gates(conditions: Mapping[str, Sequence[Key]]) -> list[t.Trait]:
    """Hide and block commands unless their conditions hold."""
    return [t.RestrictCommands(condition=expr(f"!({test})"), keys=keys) for test, keys in conditions.items()]


def layer(
    level: str,
    images: Iterable[str],
    at: Point = (0, 0),
    *,
    name: str = "",
    only: str = "",
    unless: str = "",
    under: bool = False,
) -> t.Layer:
    """Pictures of which `level` chooses one, counting from 0. An empty name shows nothing.

    A property's bare name is far cheaper to paint than code. `only` and `unless` name properties too.
    """
    return t.Layer(
        name=name,
        images=list(images),
        follow=True,
        expression=level if level.isidentifier() else expr(level),
        first_level=0,
        x=at[0],
        y=at[1],
        activate_text="",
        activate_key=None,
        only_property=only or unless,
        only_value="false" if unless else "true",
        under_when_selected=under,
    )


def label(
    text: str,
    size: int,
    colour: str,
    at: Point = (0, 0),
    *,
    align: Literal["left", "center"] = "center",
    bold: bool = True,
    background: str = "",
) -> t.Label:
    """Text at an offset from the piece's centre. Having a command keeps it out of the piece's shape."""
    return t.Label(
        text=text,
        key=named("never sent"),
        menu_text="",
        font="SansSerif",
        font_size=size,
        font_style="bold" if bold else "plain",
        color=Color.parse(colour),
        background=Color.parse(background) if background else None,
        vertical="center",
        vertical_align="center",
        horizontal_align=align,
        x=at[0],
        y=at[1],
        name_format="$pieceName$",
        property="",
    )
