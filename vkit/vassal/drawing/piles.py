"""Stacks, decks and loose pieces, as sprites."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from attrs import Factory, define

from vkit.scene import Box, Picture, Sprite, Tag
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.codec import decode
from vkit.vassal.drawing import marks
from vkit.vassal.drawing.functions import rests_on
from vkit.vassal.drawing.shapes import BLACK, Shape, centred, path, rectangle, shifted, stroke
from vkit.vassal.drawing.sight import Reading, Shown, Sight, mat_angle
from vkit.vassal.kinds import COLOR
from vkit.vassal.logs.commands import integer
from vkit.vassal.state import Piece, Pile, Table

_DECK_STEP = 2
_LINKS = {t.MatCargo.ID, t.Attachment.ID}
_OF_THE_PLACE = {
    *("LocationName", "CurrentMap", "CurrentBoard", "CurrentZone", "CurrentX", "CurrentY"),
    *("PieceUID", "StackSize", "StackPos", "DeckName", "DeckPosition"),
}
"""Properties that stay the same for as long as a pile does."""


class Watch(NamedTuple):
    """What a piece's look rests on that may change while its pile does not."""

    piece: Piece
    reading: Reading
    mat_angle: float
    is_linked: bool
    """Whether it rides on a mat or is attached to other pieces, whose properties it may show."""


@define
class Drawn:
    """A stack, a deck or a loose piece, drawn."""

    layer: int
    sprites: list[Sprite] = Factory(list)
    shades: list[tuple[str, Shape]] = Factory(list)
    """The areas that it gives to the map's shaders, by their names."""
    watches: list[Watch] = Factory(list)


class Piles:
    """Draws what stands on one map."""

    def __init__(self, map: c.Map, layers: c.PieceLayers | None, sight: Sight, secrets: bool) -> None:
        self._map, self._layers, self._sight, self._secrets = map, layers, sight, secrets
        self._is_hand = isinstance(map, c.PlayerHand)
        usual = c.HandStacking() if self._is_hand else c.Stacking()
        self._stacking = next(iter(map.find_all(c.Stacking)), usual)

    def draw(self, table: Table, thing: Piece | Pile) -> Drawn:
        # A map without piece layers still has two: decks and what does not stack lie under the rest.
        stacks = thing.body.kind.stacks if isinstance(thing, Piece) else thing.deck is None
        drawn = Drawn(len(self._layers.layers) if self._layers else int(stacks))
        if isinstance(thing, Piece):
            self._stack(table, [thing], drawn)
        elif thing.deck is None:
            self._stack(table, [table.pieces[id] for id in thing.contents], drawn)
        else:
            self._deck(table, thing, drawn)
        return drawn

    def holds(self, table: Table, drawn: Drawn, stirred: Set[str | None]) -> bool:
        """Whether a pile that has not changed still looks as it did, if some globals may have."""
        for piece, reading, angle, is_linked in drawn.watches:
            doubtful = tuple(it for it in reading if is_linked or rests_on(it[0]) in stirred)
            if not self._sight.still(table, piece, doubtful) or (
                is_linked and angle != mat_angle(table, piece)
            ):
                return False
        return True

    def _see(self, table: Table, piece: Piece, drawn: Drawn, face_down: bool | None = None) -> Shown | None:
        seen = self._sight.see(table, piece, self._layers.property if self._layers else "", face_down)
        if seen is not None:
            reading = tuple(item for item in seen.reading if item[0] not in _OF_THE_PLACE)
            is_linked = not _LINKS.isdisjoint(piece.body.kind.ids)
            if reading or is_linked:
                drawn.watches.append(Watch(piece, reading, mat_angle(table, piece), is_linked))
        return seen

    def _stack(self, table: Table, pieces: Sequence[Piece], drawn: Drawn) -> None:
        shown = [(piece, seen) for piece in pieces if (seen := self._see(table, piece, drawn))]
        if not shown:
            return
        top, layer = shown[-1][0], shown[-1][1].layer
        if self._layers and layer in self._layers.layers:
            drawn.layer = self._layers.layers.index(layer)
        location = table.location(top)
        blank = None if isinstance(self._stacking, c.HandStacking) else self._stacking.color
        places = self._places(top.x, top.y, [seen.look.upright for _, seen in shown])
        for (piece, seen), (x, y) in zip(shown, places, strict=True):
            look = seen.look.blank(blank) if blank and piece is not top else seen.look
            for area, radius in seen.look.areas:
                shape = marks.area_shape(table.surface(piece.map), piece.x, piece.y, radius)
                if area.shader:
                    drawn.shades.append((area.shader, shape))
                elif look.areas:
                    drawn.sprites.append(marks.area(area, shape))
            drawn.sprites.append(
                look.at(x, y, Tag(None if seen.masked else piece.id, seen.name, piece.pile, location))
            )
            for trail in look.trails:
                if table.map_name(trail.map) == self._map.name:
                    drawn.sprites.append(marks.trail(trail, piece.x, piece.y))

    def _places(self, x: int, y: int, shapes: Sequence[Box]) -> Iterator[tuple[int, int]]:
        """Where each piece of a stack is drawn. Vassal lines up the corners of their shapes."""
        yield x, y
        if isinstance(self._stacking, c.HandStacking):
            for shape in shapes[:-1]:
                x += shape.width + self._stacking.expanded_x
                yield x, y
            return
        dx, dy = self._stacking.collapsed_x, self._stacking.collapsed_y
        for below, shape in pairwise(shapes):
            if dx:
                x += dx + below.x - shape.x + (below.width - shape.width if dx < 0 else 0)
            if dy:
                y += -dy + below.y - shape.y + (below.height - shape.height if dy > 0 else 0)
            yield x, y

    def _deck(self, table: Table, deck: Pile, drawn: Drawn) -> None:
        """Only the top card can be known, so it stands for those beneath, of which the edges show."""
        fields = dict(enumerate(decode(deck.type, ";")))
        cards = deck.contents[-max(integer(fields.get(21, ""), 10), 1) :]
        if not cards:
            drawn.sprites += _outline(deck, fields)
            return
        card = table.pieces[cards[-1]]
        if (top := self._see(table, card, drawn, deck.face_down)) is None:
            return
        lower = top.look
        if self._stacking.color:
            lower = lower.blank(self._stacking.color, squared=True)
        hidden = top.masked or (deck.face_down and not self._secrets)
        tag = Tag(None if hidden else card.id, top.name, deck.id, deck.deck)
        for index in range(len(cards)):
            x, y = deck.x + _DECK_STEP * index, deck.y - _DECK_STEP * index
            drawn.sprites.append(top.look.at(x, y, tag) if index == len(cards) - 1 else lower.at(x, y))


def _outline(deck: Pile, fields: dict[int, str]) -> list[Sprite]:
    """An empty deck."""
    if fields.get(1, "true").lower() != "true":
        return []
    try:
        color = COLOR.decode(fields.get(2, "")) or BLACK
    except ValueError:
        color = BLACK
    box = centred(*(max(integer(fields.get(at, ""), 40), 0) for at in (3, 4)))
    line = path(rectangle(shifted(box, -box.x, -box.y)), fill="none", **stroke(color))
    return [Sprite(Picture(box.width + 1, box.height + 1, line), deck.x + box.x, deck.y + box.y)]
