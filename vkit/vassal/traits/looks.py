"""Traits that draw on a piece or change its shape."""

from collections.abc import Sequence
from typing import Any, Literal

from vkit.vassal import codec
from vkit.vassal.fields import field
from vkit.vassal.kinds import (
    BOOLEAN,
    COLOR,
    EXPRESSION,
    IMAGE,
    INTEGER,
    NUMBER,
    TEXT,
    choice,
    each,
    list_of,
)
from vkit.vassal.traits.base import GrownTrait, Trait, join_state, trait
from vkit.vassal.traits.parts import POINT, Point, command, description, menu_text, read_counted, whole_number
from vkit.vassal.values import Color, Key, ctrl

_BLACK = Color(0, 0, 0)
_VERTICAL = choice(top="t", center="c", bottom="b")
_HORIZONTAL = choice(left="l", center="c", right="r")
Vertical = Literal["top", "center", "bottom"]
Horizontal = Literal["left", "center", "right"]


@trait
class Label(Trait):
    """Draws text on the piece."""

    ID = "label"
    key: Key | None = command(None, "The command that asks for a new text.")
    menu_text: str = menu_text("Change label")
    font_size: int = field(INTEGER, 10, "The size of the letters.")
    background: Color | None = field(COLOR, None, "The colour behind the text.")
    color: Color | None = field(COLOR, _BLACK, "The colour of the text.")
    vertical: Vertical = field(_VERTICAL, "top", "The point of the piece that it hangs from.")
    y: int = field(INTEGER, 0, "Offset downwards from that point.")
    horizontal: Horizontal = field(_HORIZONTAL, "center", "The point of the piece that it hangs from.")
    x: int = field(INTEGER, 0, "Offset to the right of that point.")
    vertical_align: Vertical = field(_VERTICAL, "bottom", "The edge of the text that lies on the point.")
    horizontal_align: Horizontal = field(
        _HORIZONTAL, "center", "The edge of the text that lies on the point."
    )
    name_format: str = field(EXPRESSION, "$pieceName$ ($label$)", "The piece's name while it has a label.")
    font: str = field(TEXT, "Dialog", "The font's family.")
    font_style: Literal["plain", "bold", "italic", "bold-italic"] = field(
        choice(plain="0", bold="1", italic="2", bold_italic="3"), "plain", "The font's style."
    )
    rotation: int = field(INTEGER, 0, "Degrees to turn the text by.")
    property: str = field(TEXT, "TextLabel", "A property that gives the text.")
    description: str = description()
    always_use_format: bool = field(BOOLEAN, False, "Whether `name_format` applies to an empty label too.")
    text: str = field(EXPRESSION, "", "The text; it may be HTML.", state=True)


@trait
class AreaOfEffect(Trait):
    """Shades the map around the piece."""

    ID = "AreaOfEffect"
    color: Color | None = field(COLOR, Color(128, 128, 128), "The shade's colour.")
    opacity: int = field(INTEGER, 30, "Its opacity, in percent.")
    radius: int = field(INTEGER, 1, "Its radius, in grid cells or else pixels.")
    always_active: bool = field(BOOLEAN, True, "Whether it is always shown.")
    menu_text: str = menu_text("Show area")
    key: Key | None = command(None, "The command that turns it on and off.")
    shader: str = field(TEXT, "", "A map shading to draw with, in place of the colour.")
    fixed_radius: bool = field(BOOLEAN, True, "Whether to use `radius` rather than `radius_property`.")
    radius_property: str = field(TEXT, "", "The property that holds the radius.")
    description: str = description()
    name: str = field(TEXT, "", "Its name, which starts the property `_Active`.")
    on_text: str = field(TEXT, "", "The menu entry that turns it on.")
    on_key: Key | None = command(None, "The command that turns it on.")
    off_text: str = field(TEXT, "", "The menu entry that turns it off.")
    off_key: Key | None = command(None, "The command that turns it off.")
    visible_to_all: bool = field(BOOLEAN, True, "Whether the other players see it turned on.")
    active: bool = field(BOOLEAN, False, "Whether it is turned on.", state=True)


@trait
class BorderOutline(Trait):
    """Draws a border round the piece while properties are true."""

    ID = "border"
    property: str = field(TEXT, "", "The property that shows it; always shown if empty.")
    description: str = description()
    thickness: int = field(INTEGER, 2, "Its width in pixels.")
    color: Color | None = field(COLOR, Color(255, 0, 0), "Its colour.")
    second_property: str = field(TEXT, "", "Another property to take into account.")
    combine: Literal["and", "or", "xor", "nor"] = field(
        choice(**{word: word.upper() for word in ("and", "or", "xor", "nor")}), "and", "How the two combine."
    )


@trait
class NonRectangular(Trait):
    """Gives the piece an outline for clicks."""

    ID = "nonRect2"
    scale: float = field(NUMBER, 1.0, "The outline's scale.")
    shape: str = field(TEXT, "", "The outline as a path: `dM 0 0 L 9 0 L 0 9 Z`.")


@trait
class OldNonRectangular(Trait):
    """An outline as written before it had a scale. Use `non-rectangular` in new work."""

    ID = "nonRect"
    shape: str = field(TEXT, "", "The outline as a path.")


@trait
class MarkMoved(Trait):
    """Shows an icon once the piece has moved."""

    ID = "markmoved"
    image: str = field(IMAGE, "moved.gif", "The icon.")
    x: int = field(INTEGER, 0, "Offset to the right.")
    y: int = field(INTEGER, 0, "Offset downwards.")
    menu_text: str = menu_text("Toggle whether piece marked as moved")
    key: Key | None = command(ctrl("M"), "The command that turns the mark on and off.")
    description: str = description()
    ignore_same_location: bool = field(BOOLEAN, False, "Whether a move within one location does not count.")
    mark_text: str = field(TEXT, "Mark piece as moved", "The menu entry that turns it on.")
    mark_key: Key | None = command(None, "The command that turns it on.")
    unmark_text: str = field(TEXT, "Mark piece as unmoved", "The menu entry that turns it off.")
    unmark_key: Key | None = command(None, "The command that turns it off.")
    moved: bool = field(BOOLEAN, False, "Whether it is marked.", state=True)


@trait
class MovementTrail(GrownTrait):
    """Draws the path that the piece has moved along."""

    ID = "footprint"
    key: Key | None = command(None, "The command that turns it on and off.")
    menu_text: str = menu_text("Movement Trail")
    initially_visible: bool = field(BOOLEAN, False, "Whether it starts turned on.")
    visible_to_all: bool = field(BOOLEAN, False, "Whether the other players see it turned on.")
    radius: int = field(INTEGER, 10, "The radius of its circles.")
    fill_color: Color | None = field(COLOR, Color(255, 255, 255), "The colour of its circles.")
    line_color: Color | None = field(COLOR, _BLACK, "The colour of its lines.")
    selected_opacity: int = field(INTEGER, 100, "Its opacity in percent while the piece is selected.")
    unselected_opacity: int = field(INTEGER, 50, "Its opacity otherwise.")
    point_margin: int = field(INTEGER, 20, "How far off the map its points are drawn.")
    line_margin: int = field(INTEGER, 30, "How far off the map its lines are drawn.")
    line_width: float = field(NUMBER, 1.0, "The width of its lines.")
    on_key: Key | None = command(None, "The command that turns it on.")
    off_key: Key | None = command(None, "The command that turns it off.")
    clear_key: Key | None = command(None, "The command that clears it.")
    description: str = description()
    ignore_same_location: bool = field(
        BOOLEAN, False, "Whether a move within a location adds no point.", since="3.8"
    )
    visible: bool = field(BOOLEAN, False, "Whether it is turned on for all.", state=True)
    map: str = field(TEXT, "", "The id of the map that it starts on.", state=True)
    points: Sequence[Point] = field(list_of(POINT, ";"), (), "The path so far.", state=True)
    started: bool = field(BOOLEAN, False, "Whether `initially_visible` has been applied.", state=True)
    settled: int = field(
        INTEGER, -1, "How many points a move within a location leaves; -1 for all.", state=True, since="3.8"
    )

    def _state(self) -> str:
        visible, start, _, started = self._write(("visible", "map", "points", "started"))
        points = each(POINT.encode, self.points)
        settled = [] if self.settled < 0 else self._write(("settled",))
        return join_state([visible, start, str(len(points)), *points, started, *settled], ("visible", "map"))

    def read_state(self, text: str) -> dict[str, Any]:
        visible, start, *rest = [*codec.decode(text, ";"), ""]
        tokens = read_counted(rest)
        rows = [[*token.split(","), ""] for token in tokens if token]
        return {
            "visible": visible == "true",
            "map": start,
            "points": tuple((whole_number(row[0]), whole_number(row[1])) for row in rows),
            "started": rest[len(tokens) + 1 : len(tokens) + 2] == ["true"],
            "settled": next(map(whole_number, filter(None, rest[len(tokens) + 2 : len(tokens) + 3])), -1),
        }
