"""How a game shows itself: on the replay page, in a notebook, in the terminal and on paper."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from attrs import frozen

from vkit.core.events import Event
from vkit.core.rulesets import Setup
from vkit.scene import Box, Picture, Scene, Sprite

__all__ = ["Art", "Box", "Component", "Picture", "Scene", "Sprite"]

State = TypeVar("State")
Move = TypeVar("Move")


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
