"""How a game shows itself: on the replay page, in a notebook, in the terminal and on paper."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import frozen

from vkit.core.events import Event
from vkit.core.rulesets import Setup

State = TypeVar("State")
Move = TypeVar("Move")


class Box(NamedTuple):
    """A rectangle, by its top left corner and its size."""

    x: int
    y: int
    width: int
    height: int


@frozen(cache_hash=True)
class Picture:
    """A drawing: SVG elements, and the size in pixels of the canvas that they are drawn on."""

    width: int
    height: int
    body: str

    def svg(self) -> str:
        """The drawing as an SVG file."""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}"'
            f' viewBox="0 0 {self.width} {self.height}">{self.body}</svg>'
        )

    _repr_svg_ = svg

    def at(self, x: int, y: int) -> Sprite:
        """The picture with its centre at a point."""
        return Sprite(self, x - self.width // 2, y - self.height // 2)


@frozen
class Sprite:
    """A picture with its top left corner at a point."""

    picture: Picture
    x: int
    y: int


@frozen
class Scene:
    """A position, as sprites from the bottom up. Positions share pictures, so a replay stores each once.

    `focus` is the part to show on a screen that is too small for the whole: where the last move was made.
    """

    width: int
    height: int
    sprites: tuple[Sprite, ...]
    focus: Box | None = None

    def flatten(self) -> Picture:
        body = "".join(f'<g transform="translate({s.x} {s.y})">{s.picture.body}</g>' for s in self.sprites)
        return Picture(self.width, self.height, body)


@frozen
class Component:
    """Something to print and cut out, at its true width. Each group starts a page, under its name.

    `corners` are those of the shape to cut, in the picture's pixels, if it is not the whole rectangle.
    """

    group: str
    picture: Picture
    width_mm: float
    copies: int = 1
    corners: tuple[tuple[float, float], ...] = ()


class Art(ABC, Generic[State, Move]):
    """A game's pictures. The states that it is given are views: whatever they hold may be shown."""

    @abstractmethod
    def scene(self, state: State, move: Move | None = None, events: Sequence[Event] = ()) -> Scene:
        """The position, with the move that led to it marked."""

    @abstractmethod
    def text(self, state: State) -> str:
        """The position for a terminal."""

    def text_for(self, state: State, player: str) -> str:
        """The position for a player who is about to move. What they need comes last; the rest may go."""
        return self.text(state)

    def colours(self, state: State) -> Mapping[str, str]:
        """Colours for words of that text: red, green, yellow, blue, magenta, cyan or grey."""
        return {}

    @abstractmethod
    def components(self, setup: Setup[Any]) -> Sequence[Component]:
        """What is needed to play on paper."""

    def series(self, state: State) -> Mapping[str, Mapping[str, float]]:
        """Figures worth following over time, by chart and then by player: `{"Gold": {"red": 4}}`."""
        return {}
