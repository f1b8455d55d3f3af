"""The pictures of a game that has drawn none of its own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

from vkit.base.errors import InputError
from vkit.core.events import Event
from vkit.core.pictures import Art, Component, Picture, Scene, Sprite
from vkit.core.rulesets import Setup

_WIDTH, _HEIGHT = 640, 22


class PlainArt(Art[Any, Any]):
    """Shows a position as its summary."""

    def __init__(self, title: str, summary: Callable[[Any], str]) -> None:
        self._title = title
        self._summary = summary

    def text(self, state: Any) -> str:
        return self._summary(state)

    def scene(self, state: Any, move: Any = None, events: Sequence[Event] = ()) -> Scene:
        lines = self.text(state).splitlines()
        sprites = tuple(Sprite(_line(line), 0, row * _HEIGHT) for row, line in enumerate(lines))
        return Scene(_WIDTH, _HEIGHT * max(len(lines), 1), sprites)

    def components(self, setup: Setup[Any]) -> Sequence[Component]:
        raise InputError(f"{self._title} has no components to print")


def _line(text: str) -> Picture:
    paper = f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>'
    style = 'font-family="monospace" font-size="16" xml:space="preserve"'
    return Picture(_WIDTH, _HEIGHT, f'{paper}<text x="8" y="16" {style}>{escape(text)}</text>')
