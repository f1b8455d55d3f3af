"""Scenes, stored as what changes from each to the next."""

from __future__ import annotations

from difflib import SequenceMatcher
from typing import Any

from vkit.core.pictures import Scene


class Film:
    """Numbers each distinct picture and each distinct sprite, so that a page holds each once."""

    def __init__(self) -> None:
        self.pictures: dict[str, int] = {}
        self.sprites: dict[tuple[int, int, int], int] = {}
        self._shown: list[int] = []

    def add(self, scene: Scene) -> dict[str, Any]:
        """A scene's size and focus, and its `edits`: (index, how many to remove, sprites to insert)."""
        pictures, sprites = self.pictures, self.sprites
        keys = ((pictures.setdefault(s.picture.body, len(pictures)), s.x, s.y) for s in scene.sprites)
        shown = [sprites.setdefault(key, len(sprites)) for key in keys]
        changes = SequenceMatcher(None, self._shown, shown, autojunk=False).get_opcodes()
        edits = [
            (to, end - start, shown[to:to_end]) for kind, start, end, to, to_end in changes if kind != "equal"
        ]
        self._shown = shown
        return {"size": (scene.width, scene.height), "focus": scene.focus, "edits": edits}
