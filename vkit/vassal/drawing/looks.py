"""How a piece looks to one viewer. Its traits draw from the inside out, round the piece's centre."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from attrs import evolve, frozen

from vkit.scene import Box, Image, Picture, Sprite, Tag
from vkit.scene.elements import group
from vkit.scene.fonts import Font
from vkit.vassal import traits as t
from vkit.vassal.drawing import shapes
from vkit.vassal.drawing.images import Images
from vkit.vassal.drawing.labels import label
from vkit.vassal.drawing.omissions import Omissions
from vkit.vassal.drawing.shapes import (
    BLACK,
    NOWHERE,
    Shape,
    around,
    bounds,
    centred,
    fill,
    path,
    rectangle,
    stroke,
)
from vkit.vassal.expressions import UnknownError, parse_int
from vkit.vassal.state.context import Context
from vkit.vassal.traits.base import BY_ID
from vkit.vassal.values import Color

STAND_IN = "\0"
"""Given as an image, it draws a plain counter that shows the piece's name."""
_PLAIN_COUNTER = centred(56, 56)


@frozen
class Look:
    """A piece, drawn. Its shapes have their origin at the piece's place."""

    picture: Picture
    box: Box
    shape: Shape
    upright: Box
    """The bounds of its shape before it is turned, by which a stack lines it up."""
    areas: tuple[tuple[t.AreaOfEffect, int], ...]
    """The areas of effect that are on, each with its radius."""
    trails: tuple[t.MovementTrail, ...]

    def at(self, x: int, y: int, tag: Tag | None = None) -> Sprite:
        return Sprite(self.picture, x + self.box.x, y + self.box.y, tag=tag)

    def blank(self, color: Color, *, squared: bool = False) -> Look:
        """Its bare shape, as the lower pieces of a pile may be drawn."""
        shape = rectangle(bounds(self.shape)) if squared else self.shape
        body = path(shape, **fill(color)) + path(shape, fill="none", **stroke(BLACK))
        return evolve(self, picture=shapes.sprite(body, self.box).picture, areas=(), trails=())


def clockwise(rotate: t.Rotate) -> float:
    """By how many degrees a trait turns its piece."""
    if rotate.facings <= 1:
        return -rotate.angle % 360 if abs(rotate.angle) < 1e9 else 0
    return min(rotate.facing, rotate.facings - 1) * 360 / rotate.facings


class Canvas:
    """What the traits inside the next one have drawn.

    `piece` gives the properties that layers follow. `public` gives those that labels show: a mask hides
    from it all that is inside. `mat_angle` is how far the mat under the piece is turned.
    """

    def __init__(
        self, piece: Context, public: Context, mat_angle: float, images: Images, omissions: Omissions
    ) -> None:
        self._piece, self._public, self._mat_angle = piece, public, mat_angle
        self._images, self._omissions = images, omissions
        self._body = ""
        self._used: list[Image] = []
        self._box = NOWHERE
        self._shape: Shape = ()
        self._upright: Shape = ()
        self._areas: list[tuple[t.AreaOfEffect, int]] = []
        self._trails: list[t.MovementTrail] = []
        self._lacks_image = self._has_text = False

    @classmethod
    def draws(cls, id: str) -> bool:
        """Whether a kind of trait always has its turn. One that hides has it only for its owner."""
        return id not in BY_ID or (BY_ID[id] in cls.DRAWN and BY_ID[id] not in (t.Mask, t.Invisible))

    def draw(self, trait: t.Trait) -> None:
        """Draw a trait over those before it. A mask or an invisibility is drawn as its owner sees it."""
        if draw := self.DRAWN.get(type(trait)):
            with self._unless_unknown():
                draw(self, trait)

    def look(self, name: str) -> Look:
        """The piece. One that would be blank, since its images are missing, shows its name."""
        if self._lacks_image and not (self._used or self._has_text):
            self._stand_in(name)
        picture = shapes.sprite(self._body, self._box, tuple(dict.fromkeys(self._used))).picture
        return Look(picture, self._box, self._shape, bounds(self._upright), (*self._areas,), (*self._trails,))

    @contextmanager
    def _unless_unknown(self) -> Iterator[None]:
        try:
            yield
        except UnknownError as error:
            self._omissions.add("Looks that rest on what only Vassal can work out", str(error))

    def _image(self, name: str, x: int = 0, y: int = 0, scale: float = 1) -> tuple[str, Box]:
        """An image with its centre at a point, and its bounds."""
        image = None if name == STAND_IN else self._images.get(name)
        if image is None or not 0 < scale < 1000:
            self._lacks_image |= bool(name.strip())
            return "", NOWHERE
        self._used.append(image)
        box = shapes.shifted(Box(*(int(scale * n) for n in centred(image.width, image.height))), x, y)
        return image.use(box.x, box.y) if scale == 1 else group(
            image.use(), x=box.x, y=box.y, scale=scale
        ), box

    def _add(self, body: str, shape: Shape, *, solid: bool = True) -> None:
        """Draw over what is there. What is `solid` becomes part of the piece's shape."""
        self._body += body
        self._box = around(self._box, bounds(shape))
        if solid:
            self._shape, self._upright = (
                shapes.joined(self._shape, shape),
                shapes.joined(self._upright, shape),
            )

    def _basic(self, basic: t.BasicPiece) -> None:
        body, box = self._image(basic.image)
        self._add(body, rectangle(box))

    def _layer(self, layer: t.Layer) -> None:
        if (
            layer.follow
            and layer.only_property
            and self._true(layer.only_property) != (layer.only_value == "true")
        ):
            return
        level = min(layer.level, len(layer.images))
        if level > 0:
            with self._unless_unknown():
                level = self._piece.level(layer)
            body, box = self._image(layer.images[level - 1], layer.x, layer.y, layer.scale)
            self._add(body, rectangle(box), solid=not layer.under_when_selected)

    def _old_layer(self, layer: t.OldLayer) -> None:
        if (level := self._piece.level(layer)) > 0:
            body, box = self._image(layer.levels[level - 1].image, layer.x, layer.y)
            self._add(body, rectangle(box), solid=not layer.activate_text.startswith("_"))

    def _label(self, trait: t.Label) -> None:
        if not (text := self._public.label(trait, localized=True)):
            return
        font = Font(trait.font_size, trait.font, "bold" in trait.font_style, "italic" in trait.font_style)
        words = label(text, font, trait.color, self._images, self._omissions)
        inner = bounds(self._upright)  # Vassal places a label once, before the piece is turned
        x = trait.x + {"left": inner.x, "right": inner.x + inner.width}.get(trait.horizontal, 0)
        y = trait.y + {"top": inner.y, "bottom": inner.y + inner.height}.get(trait.vertical, 0)
        x -= {"center": words.width // 2, "right": words.width}.get(trait.horizontal_align, 0)
        y -= {"center": words.height // 2, "bottom": words.height}.get(trait.vertical_align, 0)
        shape = rectangle(Box(x, y, words.width, words.height))
        body = (path(shape, **fill(trait.background)) if trait.background else "") + group(
            words.body, x=x, y=y
        )
        if trait.rotation:
            body, shape = group(body, turn=trait.rotation), shapes.turned(shape, trait.rotation)
        self._used += words.images
        self._has_text = True
        self._add(body, shape, solid=trait.key is None)

    def _mask(self, mask: t.Mask) -> None:
        face, inner = self._body, bounds(self._shape)
        if mask.display == "image":
            body, box = self._image(mask.others_image)
            return self._add(body, rectangle(box))
        if mask.display == "plain":
            self._used = []
        back, box = self._image(mask.image)
        wider, higher = inner.width - box.width, inner.height - box.height
        if mask.display == "inset":
            x, y = int(inner.width / 2 - box.width / 4), int(inner.height / 2 - box.height / 4)
            return self._add(group(back, x=-x, y=-y, scale=0.5), ())
        self._body = back
        if mask.display == "background":
            self._body += group(face, scale=0.5)
        elif mask.display == "inset-center":
            self._body += group(face, x=int(0.4 * wider), y=int(0.4 * higher), scale=0.8)
        self._box, self._areas, self._trails = around(self._box, box), [], []
        self._shape = self._upright = rectangle(box)
        return None

    def _invisible(self, trait: t.Invisible) -> None:
        behind = path(self._shape, **fill(trait.background)) if trait.background else ""
        within = shapes.clipped(self._body, rectangle(bounds(self._shape)))
        self._body = f'{behind}<g opacity="{trait.opacity:.3g}">{within}</g>'
        self._keep_off_the_map()

    def _rotate(self, rotate: t.Rotate) -> None:
        self._turn(clockwise(rotate))

    def _cargo(self, cargo: t.MatCargo) -> None:
        self._turn(self._mat_angle if cargo.turn_with_mat else 0)

    def _turn(self, degrees: float) -> None:
        if degrees:
            x, y = self._box.width % 2 / 2, self._box.height % 2 / 2
            self._body = group(
                group(self._body, x=-x, y=-y) if x or y else self._body, x=x, y=y, turn=degrees
            )
            self._box = bounds(shapes.turned(rectangle(self._box), degrees, (x, y)))
            self._shape = shapes.turned(self._shape, degrees, (x, y))
            self._keep_off_the_map()

    def _keep_off_the_map(self) -> None:
        """Vassal draws the traits so far into an image of their own, where they cannot mark the map."""
        self._areas, self._trails = [(area, radius) for area, radius in self._areas if area.shader], []

    def _moved(self, mark: t.MarkMoved) -> None:
        if mark.moved and (image := self._images.get(mark.image)):
            self._used.append(image)
            box = Box(mark.x, mark.y, image.width, image.height)
            self._add(image.use(mark.x, mark.y), rectangle(box), solid=False)

    def _border(self, border: t.BorderOutline) -> None:
        shown = self._true(border.property)
        if border.property and border.second_property:
            count = shown + self._true(border.second_property)
            shown = count in {"and": (2,), "or": (1, 2), "xor": (1,), "nor": (0,)}.get(border.combine, (2,))
        box = bounds(self._shape)
        if shown and border.thickness > 0 and box.width and box.height:
            wider = [[(x + x / box.width, y + y / box.height) for x, y in part] for part in self._shape]
            line = path(wider, fill="none", **stroke(border.color, border.thickness))
            self._add(line, rectangle(shapes.grown(box, border.thickness)), solid=False)

    def _outline(self, trait: t.NonRectangular | t.OldNonRectangular) -> None:
        scale = trait.scale if isinstance(trait, t.NonRectangular) and abs(trait.scale) < 1000 else 1
        if shape := shapes.parsed(trait.shape, scale):
            self._shape = self._upright = shape

    def _area(self, area: t.AreaOfEffect) -> None:
        if area.always_active or area.active:
            given = str(area.radius) if area.fixed_radius else self._piece.property(area.radius_property)
            self._areas.append((area, parse_int(given or "") or 0))

    def _trail(self, trail: t.MovementTrail) -> None:
        if trail.visible and trail.points:
            self._trails.append(trail)

    def _custom(self, trait: t.Custom) -> None:
        self._omissions.add("Custom Java traits", trait.type.partition(";")[0])

    def _true(self, name: str) -> bool:
        return not name or self._piece.property(name) not in (None, "", "false", "0")

    def _stand_in(self, name: str) -> None:
        font, box = Font(9), _PLAIN_COUNTER
        lines = re.findall(r"\S.{0,9}(?=\s|$)|\S{10}", name[:60])[:4]
        top = font.ascent - len(lines) * font.height // 2
        words = (
            font.text(line, -font.width(line) / 2, top + n * font.height) for n, line in enumerate(lines)
        )
        self._body = path(rectangle(box), fill="#eee", **stroke(BLACK)) + "".join(words) + self._body
        self._add("", rectangle(box))

    DRAWN: ClassVar[dict[type[t.Trait], Callable[[Canvas, Any], None]]] = {
        t.BasicPiece: _basic,
        t.Layer: _layer,
        t.OldLayer: _old_layer,
        t.Label: _label,
        t.Mask: _mask,
        t.Invisible: _invisible,
        t.Rotate: _rotate,
        t.MatCargo: _cargo,
        t.MarkMoved: _moved,
        t.BorderOutline: _border,
        t.NonRectangular: _outline,
        t.OldNonRectangular: _outline,
        t.AreaOfEffect: _area,
        t.MovementTrail: _trail,
        t.Custom: _custom,
    }
    """The traits that bear on a piece's look."""
