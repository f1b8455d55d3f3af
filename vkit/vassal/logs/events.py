"""What happened in a log, one fact at a time, and each fact as a sentence or as data."""

from __future__ import annotations

from typing import Any, Literal

import attrs

from vkit.base.values import value
from vkit.vassal.logs.chat import OBSERVER
from vkit.vassal.logs.rolls import Dice
from vkit.vassal.logs.wording import difference

Kind = Literal[
    "add", "remove", "move", "change", "property", "shuffle", "boards", "join", "leave", "note", "turn",
    "chat", "roll", "undo", "repeat", "gap", "warning", "piece", "deck", "unknown", "play", "finding",
]  # fmt: skip


@value
class Place:
    """A point on a map."""

    map: str
    """The map's name."""
    x: int
    """Pixels from the left."""
    y: int
    """Pixels from the top."""
    location: str | None = None
    """Its name: a deck's or, given the module, the grid's."""

    def __str__(self) -> str:
        return f"{spot(self)} on {self.map}"


def spot(place: Place) -> str:
    """A place without its map."""
    return place.location or f"({place.x}, {place.y})"


@value
class Event:
    """One fact; `str` gives it as a sentence. The fields that do not apply to its kind are None."""

    file: str
    """The log or save."""
    step: int | None
    """From 1. It is 0 in the opening position, and None for what is true at the end of the file."""
    kind: Kind
    """What kind of fact it is."""
    player: str | None = None
    """Who moved, rolled, spoke, joined or left."""
    piece: str | None = None
    """The piece's name, or what can be seen of a hidden one."""
    id: str | None = None
    """Vassal's id of the piece, unless it is hidden."""
    origin: Place | None = None
    """Where the piece was."""
    place: Place | None = None
    """Where it is."""
    name: str | None = None
    """Of the property, dice button, deck, map, note, side or turn counter."""
    before: str | None = None
    """The property's old value."""
    after: str | None = None
    """The property's new value."""
    scope: str | None = None
    """The map or zone that a global property belongs to."""
    text: str | None = None
    """What was typed or reported, what symbolic dice show, or the fact in words."""
    values: tuple[int, ...] | None = None
    """The numbers rolled. The faces of symbolic dice count from 1."""
    dice: Dice | None = None
    """What they were rolled with, if that is known."""
    undoes: int | None = None
    """The number of the step that an undo takes back."""
    redoes: int | None = None
    """The number of an undone step that this one plays again."""
    chat_only: bool = False
    """It rests on the chat alone, which proves nothing."""

    def __str__(self) -> str:
        return self._sentence() + (" [chat only]" if self.chat_only and self.kind != "chat" else "")

    def to_json(self) -> dict[str, Any]:
        """The fields that apply, without the file, and the `sentence`."""
        data = attrs.asdict(self, filter=lambda _, it: it is not None)
        del data["file"]
        return {**data, "sentence": str(self)}

    def _sentence(self) -> str:
        at = f" at {self.place}" if self.place else ""
        match self.kind:
            case "add":
                return self._done("adds", "is added", at)
            case "remove":
                return f"{self.piece} is removed" + (f" from {self.origin}" if self.origin else "")
            case "move":
                return self._done("moves", "moves", _way(self.origin, self.place))
            case "change":
                return f"{self.piece}{at}: {self.text}"
            case "property":
                scope = f" of {self.scope}" if self.scope else ""
                return f"{self.name}{scope}: {difference(self.before, self.after)}"
            case "roll":
                numbers = self.text or ", ".join(map(str, self.values or ()))
                return f"{self.player or 'somebody'} rolls {self.name}: {numbers}"
            case "chat":
                return f"chat: {f'<{self.player}> ' if self.player else ''}{self.text}"
            case "join":
                return f"{self.player} {'watches' if self.name == OBSERVER else f'plays {self.name}'}"
            case "leave":
                return f"{self.player} gives up the side {self.name}"
            case "shuffle":
                return f"the deck {self.name} is put in a new order"
            case "boards":
                return f"the boards of {self.name} are now: {self.text or 'none'}"
            case "piece":
                return f"{self.place}: {self.piece}"
            case "deck":
                return f"{self.place}: {self.text}"
            case "warning":
                return f"warning: {self.text}"
            case "play" | "finding":
                return str(self.text)
            case "unknown":
                return f"the module lacks {self.piece}"
        return f"{self.name}: {self.text}" if self.name else str(self.text)

    def _done(self, active: str, passive: str, where: str) -> str:
        if self.player:
            return f"{self.player} {active} {self.piece}{where}"
        return f"{self.piece} {passive}{where}"


def _way(origin: Place | None, place: Place | None) -> str:
    if origin is None or place is None:
        return f" to {place}" if place else f" off the map from {origin}"
    if origin.map != place.map:
        return f" from {origin} to {place}"
    if origin.location and origin.location == place.location:
        return f" within {place}, from ({origin.x}, {origin.y}) to ({place.x}, {place.y})"
    return f" from {spot(origin)} to {place}"
