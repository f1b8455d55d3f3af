"""Scenes, stored as what changes from each to the next."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from difflib import SequenceMatcher
from itertools import compress, count
from operator import is_not, ne
from typing import Any, Generic, NamedTuple, TypeVar

from vkit.lab.replay.bitmaps import PageImages
from vkit.scene import Box, Picture, Scene, Sprite, Tag

Key = TypeVar("Key", bound=Hashable)
_TEXT = re.compile("(?<=>)[^<]+")


class Numbers(dict[Key, int], Generic[Key]):
    """Numbers things from 0, in the order in which they are first looked up."""

    def __missing__(self, key: Key) -> int:
        self[key] = len(self)
        return self[key]


class Appearance(NamedTuple):
    """A piece on a map, which is given by its number."""

    map: int
    box: Box
    tag: Tag

    @property
    def centre(self) -> tuple[int, int]:
        return self.box.x + self.box.width // 2, self.box.y + self.box.height // 2

    def beside(self, other: Appearance) -> bool:
        """Whether both are in one place. A piece shifts a little when others join or leave its stack."""
        if self.map != other.map or self.tag.location != other.tag.location:
            return False
        return math.dist(self.centre, other.centre) < max(min(self.box.width, self.box.height) / 2, 1)


class Cut(NamedTuple):
    """What changed between two steps."""

    edits: list[tuple[int, int, int, list[int]]]
    """Each is a map, an index, how many sprites to remove there, and the sprites to insert."""
    taken: list[Appearance]
    put: list[Appearance]
    pieces: dict[str, tuple[Appearance | None, Appearance | None]]
    """By its id, each piece that is drawn otherwise: as it was, and as it is. Hidden pieces have no id."""


class _Reel:
    """One map."""

    def __init__(self) -> None:
        self.scene: Scene | None = None
        self.sizes: list[tuple[int, int, int]] = []
        self.shown: list[int] = []


class Film:
    """Numbers each distinct picture and each distinct sprite, so that a page holds each once."""

    def __init__(self, executor: Executor | None = None) -> None:
        self._images = PageImages(executor)
        self.maps: Numbers[str] = Numbers()
        self.pieces: Numbers[str] = Numbers()
        self._reels: dict[str, _Reel] = {}
        self._numbers: dict[Sprite, int] = {}
        self._sprites: list[Sprite] = []
        self.step = -1
        self._parts: dict[str, list[Appearance]] = defaultdict(list)  # a piece may be several sprites

    def add(self, scenes: Mapping[str, Scene]) -> Cut:
        """The next step: the scene of every map that can be seen, by its name."""
        self.step += 1
        cut = Cut([], [], [], {})
        for name in {**self._reels, **scenes}:
            reel = self._reels.get(name) or self._reels.setdefault(name, _Reel())
            if scenes.get(name) is not reel.scene:
                self._edit(self.maps[name], reel, scenes.get(name), cut)
        self._follow(cut)
        return cut

    def _follow(self, cut: Cut) -> None:
        parts = self._parts
        before = {id: next(iter(parts[id]), None) for one in cut.taken + cut.put if (id := one.tag.id)}
        for sightings, change in ((cut.taken, list.remove), (cut.put, list.append)):
            for one in sightings:
                if one.tag.id:
                    change(parts[one.tag.id], one)
        cut.pieces.update((id, (old, next(iter(parts[id]), None))) for id, old in before.items())

    def _edit(self, on: int, reel: _Reel, scene: Scene | None, cut: Cut) -> None:
        """Most sprites are the very objects of the last scene, and need no look."""
        old, new = (one.sprites if one else () for one in (reel.scene, scene))
        reel.scene = scene
        if scene and (not reel.sizes or reel.sizes[-1][1:] != (scene.width, scene.height)):
            reel.sizes.append((self.step, scene.width, scene.height))
        start, end = _alike(old, new, is_not)
        before = reel.shown[start : len(old) - end]
        known = dict(zip(map(id, old[start:]), before, strict=False))
        after = [known.get(id(one)) or self._number(one) for one in new[start : len(new) - end]]
        reel.shown[start : len(old) - end] = after
        for at, taken, put in _differences(before, after):
            cut.edits.append((on, start + at, len(taken), put))
            cut.taken.extend(self._appearances(on, taken))
            cut.put.extend(self._appearances(on, put))

    def _number(self, sprite: Sprite) -> int:
        number = self._numbers.setdefault(sprite, len(self._sprites))
        if number == len(self._sprites):
            self._sprites.append(sprite)
            self._images.add(sprite.picture.images)
        return number

    def _appearances(self, map: int, numbers: Sequence[int]) -> Iterator[Appearance]:
        for number in numbers:
            if (sprite := self._sprites[number]).tag:
                yield Appearance(map, _bounds(sprite), sprite.tag)

    def to_json(self, censor: Callable[[str], str]) -> dict[str, Any]:
        pictures: Numbers[Picture] = Numbers()
        words: Numbers[str] = Numbers()
        piles: Numbers[str] = Numbers()
        sprites, turned = [], {}
        for number, sprite in enumerate(self._sprites):
            entry: list[int | None] = [pictures[sprite.picture], sprite.x, sprite.y]
            if tag := sprite.tag:
                entry += words[tag.name], words[tag.location or ""]
                entry += self.pieces[tag.id] if tag.id else None, piles[tag.pile] if tag.pile else None
            if (sprite.angle, sprite.scale, sprite.opacity) != (0, 1, 1):
                turned[number] = {"transform": sprite.transform(), "opacity": sprite.opacity}
                turned[number]["box"] = _bounds(sprite)
            sprites.append(entry)
        return {
            "maps": [{"name": name, "sizes": self._reels[name].sizes} for name in self.maps],
            "images": self._images.to_json(),
            "pictures": [
                (one.width, one.height, _TEXT.sub(lambda text: censor(text[0]), one.body)) for one in pictures
            ],
            "words": list(map(censor, words)),
            "sprites": sprites,
            "turned": turned,
        }


def _alike(old: Sequence[Any], new: Sequence[Any], differ: Callable[[Any, Any], bool]) -> tuple[int, int]:
    """How many items two lists share at the start, and how many more at the end."""
    shorter = min(len(old), len(new))
    start = next(compress(count(), map(differ, old, new)), shorter)
    end = next(compress(count(), map(differ, reversed(old), reversed(new))), shorter)
    return start, min(end, shorter - start)


def _differences(old: list[int], new: list[int]) -> Iterator[tuple[int, list[int], list[int]]]:
    """Where, what to take out and what to put in, in turn, to make one list into the other."""
    start, end = _alike(old, new, ne)
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    for kind, first, last, to, to_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            yield start + to, old[first:last], new[to:to_end]


def _bounds(sprite: Sprite) -> Box:
    """The upright rectangle around a sprite."""
    width, height = sprite.picture.width, sprite.picture.height
    sine, cosine = (abs(part(math.radians(sprite.angle))) * sprite.scale for part in (math.sin, math.cos))
    across, down = round(width * cosine + height * sine), round(width * sine + height * cosine)
    return Box(sprite.x + (width - across) // 2, sprite.y + (height - down) // 2, across, down)
