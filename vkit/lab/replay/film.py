"""Scenes, stored as what changes from each to the next."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import compress, count
from operator import ne
from typing import Any, Generic, NamedTuple, TypeVar

from vkit.lab.replay.bitmaps import definitions
from vkit.scene import Box, Picture, Scene, Sprite, Tag, images_of

Key = TypeVar("Key", bound=Hashable)
_TEXT = re.compile("(?<=>)[^<]+")


class Numbers(dict[Key, int], Generic[Key]):
    """Numbers things from 0, in the order in which they are first looked up."""

    def __missing__(self, key: Key) -> int:
        self[key] = len(self)
        return self[key]


class Sighting(NamedTuple):
    """A piece on a map, which is given by its number."""

    map: int
    box: Box
    tag: Tag

    @property
    def centre(self) -> tuple[int, int]:
        return self.box.x + self.box.width // 2, self.box.y + self.box.height // 2

    def beside(self, other: Sighting) -> bool:
        """Whether both are in one place. A piece shifts a little when others join or leave its stack."""
        if self.map != other.map or self.tag.location != other.tag.location:
            return False
        return math.dist(self.centre, other.centre) < max(min(self.box.width, self.box.height) / 2, 1)


class Cut(NamedTuple):
    """What changed between two steps."""

    edits: list[tuple[int, int, int, list[int]]]
    """Each is a map, an index, how many sprites to remove there, and the sprites to insert."""
    taken: list[Sighting]
    put: list[Sighting]
    pieces: dict[str, tuple[Sighting | None, Sighting | None]]
    """By its id, each piece that is drawn otherwise: as it was, and as it is. Hidden pieces have no id."""


class _Reel:
    """One map."""

    def __init__(self) -> None:
        self.scene: Scene | None = None
        self.sizes: list[tuple[int, int, int]] = []
        self.shown: list[int] = []
        self.by_identity: dict[int, int] = {}  # most sprites are the very objects of the last scene


class Film:
    """Numbers each distinct picture and each distinct sprite, so that a page holds each once."""

    def __init__(self) -> None:
        self.maps: Numbers[str] = Numbers()
        self.pieces: Numbers[str] = Numbers()
        self._reels: dict[str, _Reel] = {}
        self._numbers: dict[Sprite, int] = {}
        self._sprites: list[Sprite] = []
        self.step = -1
        self._parts: dict[str, list[Sighting]] = defaultdict(list)  # a piece may be several sprites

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

    def _edit(self, map: int, reel: _Reel, scene: Scene | None, cut: Cut) -> None:
        sprites, known = scene.sprites if scene else (), reel.by_identity
        numbers = [known[id(one)] if id(one) in known else self._number(one) for one in sprites]
        old, new = reel.shown, list(dict.fromkeys(reversed(numbers)))[::-1]  # of two equal, the upper shows
        reel.scene, reel.shown = scene, new
        reel.by_identity = {id(one): number for one, number in zip(sprites, numbers, strict=True)}
        if scene and (not reel.sizes or reel.sizes[-1][1:] != (scene.width, scene.height)):
            reel.sizes.append((self.step, scene.width, scene.height))
        for at, taken, put in _differences(old, new):
            cut.edits.append((map, at, len(taken), put))
            cut.taken.extend(self._sightings(map, taken))
            cut.put.extend(self._sightings(map, put))

    def _number(self, sprite: Sprite) -> int:
        number = self._numbers.setdefault(sprite, len(self._sprites))
        if number == len(self._sprites):
            self._sprites.append(sprite)
        return number

    def _sightings(self, map: int, numbers: Sequence[int]) -> Iterator[Sighting]:
        for number in numbers:
            if (sprite := self._sprites[number]).tag:
                yield Sighting(map, _bounds(sprite), sprite.tag)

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
            "images": definitions(images_of(pictures)),
            "pictures": [
                (one.width, one.height, _TEXT.sub(lambda text: censor(text[0]), one.body)) for one in pictures
            ],
            "words": list(map(censor, words)),
            "sprites": sprites,
            "turned": turned,
        }


def _differences(old: list[int], new: list[int]) -> Iterator[tuple[int, list[int], list[int]]]:
    """Where, what to take out and what to put in, in turn, to make one list into the other."""
    start = next(compress(count(), map(ne, old, new)), min(len(old), len(new)))
    old, new = old[start:], new[start:]
    end = next(compress(count(), map(ne, reversed(old), reversed(new))), min(len(old), len(new)))
    old, new = old[: len(old) - end], new[: len(new) - end]
    for kind, first, last, to, to_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind != "equal":
            yield start + to, old[first:last], new[to:to_end]


def _bounds(sprite: Sprite) -> Box:
    """The upright rectangle around a sprite."""
    width, height = sprite.picture.width, sprite.picture.height
    sine, cosine = (abs(part(math.radians(sprite.angle))) * sprite.scale for part in (math.sin, math.cos))
    across, down = round(width * cosine + height * sine), round(width * sine + height * cosine)
    return Box(sprite.x + (width - across) // 2, sprite.y + (height - down) // 2, across, down)
