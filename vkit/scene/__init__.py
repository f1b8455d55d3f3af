"""One scene of sprites, which becomes SVG, PNG or a page. It knows neither Vassal nor any game."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import NamedTuple

from attrs import field, frozen

from vkit.base.errors import InputError
from vkit.base.files import write
from vkit.scene.elements import element, number

__all__ = ["SVG", "Box", "Image", "Picture", "Scene", "Sprite", "Tag"]

SVG = "image/svg+xml"


class Box(NamedTuple):
    """A rectangle, by its top left corner and its size."""

    x: int
    y: int
    width: int
    height: int


@frozen
class Image:
    """A PNG, JPEG, GIF, WebP or SVG file that pictures show. It is stored once, however many do."""

    width: int
    height: int
    media_type: str
    data: bytes = field(repr=False, eq=False)
    id: str = field(init=False)
    """The id of its element. It comes from the content, so it gives away no file's name."""

    @id.default
    def _digest(self) -> str:
        from hashlib import blake2b

        return "i" + blake2b(b"%d %d " % (self.width, self.height) + self.data, digest_size=8).hexdigest()

    def use(self, x: float = 0, y: float = 0) -> str:
        """The element that shows it in a picture's body, with its top left corner at a point."""
        return element("use", href=f"#{self.id}", x=x or None, y=y or None)

    def url(self) -> str:
        """The file as a data URL."""
        from base64 import b64encode

        return f"data:{self.media_type};base64,{b64encode(self.data).decode()}"

    def definition(self) -> str:
        """The element that holds the file. It belongs in the `defs` of a document that uses the image."""
        return (
            f'<image id="{self.id}" width="{self.width}" height="{self.height}" preserveAspectRatio="none"'
            f' href="{self.url()}"/>'
        )


@frozen(cache_hash=True)
class Picture:
    """A drawing: SVG elements, and the size in pixels of the canvas that they are drawn on."""

    width: int
    height: int
    body: str
    images: tuple[Image, ...] = field(default=(), repr=False)
    """The images that the body uses."""

    def svg(self) -> str:
        """The drawing as an SVG file."""
        files = "".join(image.definition() for image in self.images)
        defs = f"<defs>{files}</defs>" if files else ""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}"'
            f' viewBox="0 0 {self.width} {self.height}">{defs}{self.body}</svg>'
        )

    _repr_svg_ = svg

    def png(self) -> bytes:
        """The drawing as a PNG file."""
        from vkit.scene.raster import png

        return png(self.svg(), self.width * self.height, {it.id: it.width * it.height for it in self.images})

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it as PNG or as SVG, whichever the file's name ends with."""
        suffix = os.path.splitext(path)[1].lower()
        if suffix not in (".png", ".svg"):
            raise InputError("a picture's name must end with .png or .svg", path)
        write(path, self.png() if suffix == ".png" else self.svg().encode())

    def at(self, x: int, y: int) -> Sprite:
        """The picture with its centre at a point."""
        return Sprite(self, x - self.width // 2, y - self.height // 2)


@frozen
class Tag:
    """Which piece a sprite shows, as far as the viewer may know."""

    id: str | None
    """None if the piece is hidden from the viewer, who could otherwise follow it through a shuffle."""
    name: str
    pile: str | None = None
    """The same for all the pieces of one stack or deck."""
    location: str | None = None


@frozen(cache_hash=True)
class Sprite:
    """A picture with its top left corner at a point. It may then be scaled and turned about its centre."""

    picture: Picture
    x: int
    y: int
    angle: float = field(default=0, kw_only=True)
    """In degrees, clockwise."""
    scale: float = field(default=1, kw_only=True)
    opacity: float = field(default=1, kw_only=True)
    tag: Tag | None = field(default=None, kw_only=True)
    """None for what is not a piece, such as a board or a trail."""

    def transform(self) -> str:
        """The SVG transform that puts the picture's body in its place."""
        if not self.angle and self.scale == 1:
            return f"translate({self.x} {self.y})"
        across, down = self.picture.width / 2, self.picture.height / 2
        return (
            f"translate({number(self.x + across)} {number(self.y + down)}) rotate({number(self.angle)})"
            f" scale({self.scale:.6g}) translate({number(-across)} {number(-down)})"
        )

    def may_touch(self, box: Box) -> bool:
        """False if it surely lies outside a rectangle, however it is turned."""
        width, height = self.picture.width, self.picture.height
        reach = (width + height) * self.scale / 2
        across, down = self.x + width / 2 - box.x, self.y + height / 2 - box.y
        return -reach <= across <= box.width + reach and -reach <= down <= box.height + reach

    def element(self) -> str:
        """The sprite as an SVG element."""
        opacity = "" if self.opacity == 1 else f' opacity="{number(self.opacity)}"'
        return f'<g transform="{self.transform()}"{opacity}>{self.picture.body}</g>'


@frozen
class Scene:
    """A position, as sprites from the bottom up. Positions share pictures, so a replay stores each once.

    `focus` is the part to show on a screen that is too small for the whole: where the last move was made.
    """

    width: int
    height: int
    sprites: tuple[Sprite, ...] = field(repr=False)
    focus: Box | None = None

    def flatten(self, part: Box | None = None, scale: float = 1) -> Picture:
        """The scene, or a part of it, as one picture."""
        x, y, width, height = part or (0, 0, self.width, self.height)
        sprites = [one for one in self.sprites if part is None or one.may_touch(part)]
        body = "".join(sprite.element() for sprite in sprites)
        if x or y or scale != 1:
            body = element("g", body, transform=f"scale({scale:.6g}) translate({-x} {-y})")
        width, height = max(round(width * scale), 1), max(round(height * scale), 1)
        return Picture(width, height, body, images_of(sprite.picture for sprite in sprites))

    def _repr_svg_(self) -> str:
        return self.flatten().svg()


def images_of(pictures: Iterable[Picture]) -> tuple[Image, ...]:
    """The images that some pictures use, each once."""
    return tuple(dict.fromkeys(image for picture in pictures for image in picture.images))
