"""What one viewer may know of each piece, and so how it looks to them."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from vkit.vassal import traits as t
from vkit.vassal.codec import nest
from vkit.vassal.components.properties import Preference
from vkit.vassal.drawing.functions import Functions
from vkit.vassal.drawing.images import Images
from vkit.vassal.drawing.looks import STAND_IN, Canvas, Look, clockwise
from vkit.vassal.drawing.omissions import Omissions
from vkit.vassal.expressions import UnknownError
from vkit.vassal.state import Catalogue, Piece, Table
from vkit.vassal.state.body import Body, traits_in
from vkit.vassal.state.viewer import Viewer

_ONLOOKER = "<observer>"
_KEPT = 8  # looks of one piece in different surroundings
_UNKNOWN = "\0"

Reading = tuple[tuple[str, str | None], ...]
"""Properties from outside a piece, with the values that they had."""


class Shown(NamedTuple):
    """A piece as the viewer has it."""

    look: Look
    name: str
    masked: bool
    layer: str | None
    """The name of its piece layer."""
    reading: Reading


class _Cover(NamedTuple):
    """Which masks and invisibilities of a piece are on, by the numbers of their traits."""

    opaque: int | None
    """The outermost mask that the viewer cannot see through."""
    owned: tuple[int, ...]


class Sight:
    """Works out how pieces look to a viewer. A look is kept while what it rests on stays the same."""

    def __init__(self, viewer: Viewer, catalogue: Catalogue, images: Images, omissions: Omissions) -> None:
        self._viewer, self._images, self._omissions = viewer, images, omissions
        self._given = {one.name: _first_value(one) for one in catalogue.find_all(Preference)}
        self._given |= {"PlayerSide": viewer.side or _ONLOOKER, "Selected": "false"}
        self._given["playerSide"] = self._given["PlayerSide"]
        self._functions = Functions()
        self._seen: dict[object, list[Shown]] = {}

    def see(self, table: Table, piece: Piece, layer: str, face_down: bool | None = None) -> Shown | None:
        """None if the piece is invisible. `layer` is the property that names piece layers on its map.

        `face_down` is how its deck lies, which counts for more than its own mask.
        """
        cover = self._cover(table, piece, face_down)
        if cover is None:
            return None
        angle = mat_angle(table, piece)
        key = piece.type, traits_in(piece.body.state)[:-1], cover, angle, layer, piece.deck is None
        known = self._seen.setdefault(key, [])
        for seen in known:
            if self.still(table, piece, seen.reading):
                return seen
        known[:] = self._work_out(table, piece, cover, angle, layer), *known[: _KEPT - 1]
        return known[0]

    def still(self, table: Table, piece: Piece, reading: Reading) -> bool:
        """Whether some properties have the values that they had."""
        if not reading:
            return True
        return all(self._outside(table, piece, name) == value for name, value in reading)

    def _outside(self, table: Table, piece: Piece, name: str) -> str | None:
        try:
            return self._functions.look_up(table, piece, name)
        except UnknownError:
            return _UNKNOWN

    def _cover(self, table: Table, piece: Piece, face_down: bool | None) -> _Cover | None:
        kind, viewer = piece.body.kind, self._viewer
        if not kind.masks and not kind.invisibles:
            return _Cover(None, ())
        on = [at for at in (*kind.invisibles, *kind.masks) if piece.body.is_hiding(at)]
        if viewer.secrets:
            return _Cover(None, tuple(at for at in on if at in kind.invisibles))
        owned = [at for at in on if viewer.owns(table, piece.body.trait(at))]
        if any(at in kind.invisibles and at not in owned for at in on):
            return None
        if face_down is not None and kind.masks:
            on = [at for at in on if at != kind.masks[0]] + kind.masks[:1] * face_down
            owned = [at for at in owned if at != kind.masks[0]]
        return _Cover(min((at for at in on if at not in owned), default=None), tuple(owned))

    def _work_out(self, table: Table, piece: Piece, cover: _Cover, angle: float, layer: str) -> Shown:
        masked = cover.opaque is not None
        kind = piece.body.kind
        given = self._given | {"Obscured": str(masked).lower(), "Invisible": "false"}
        if kind.masks and piece.deck:
            given["ObscuredToOthers"] = str(masked).lower()
        shown = piece if cover.opaque is None else evolve(piece, body=_back(piece.body, cover.opaque))
        naming = self._functions.context(table, shown, given)
        name = naming.name(exact=False).strip()
        given["PieceName"] = name
        context = self._functions.context(table, piece, given)
        public = self._functions.context(table, shown, given) if masked else context
        canvas = Canvas(context, public, angle, self._images, self._omissions)
        ids = shown.body.kind.ids
        for at in reversed(range(len(ids))):
            if at in cover.owned or at == len(ids) - 1 or Canvas.draws(ids[at]):
                canvas.draw(shown.body.trait(at))
        look = canvas.look(name)
        level = None
        with suppress(UnknownError):
            level = context.property(layer) if layer else None
        return Shown(look, name, masked, level, _reading(naming.outside | public.outside | context.outside))


def _first_value(preference: Preference) -> str:
    """No game holds a player's preferences, so the viewer has those of a new player."""
    value = getattr(preference, "default", "")
    return str(value).lower() if isinstance(value, bool) else str(value)


def mat_angle(table: Table, piece: Piece) -> float:
    """By how many degrees the mat that a piece lies on is turned."""
    mats = (table.pieces.get(cargo.mat) for cargo in piece.find(t.MatCargo))
    return next((clockwise(rotate) for mat in mats if mat for rotate in mat.find(t.Rotate)[-1:]), 0)


def _back(body: Body, mask: int) -> Body:
    """A piece with nothing inside a mask but the mask's own image and name."""
    trait = body.trait(mask)
    image, name = (trait.image, trait.masked_name) if isinstance(trait, t.Mask) else (STAND_IN, "?")
    back = t.BasicPiece(image=image, name=name)
    types, states = body.kind.texts[:mask], traits_in(body.state)[:mask]
    return Body(nest([*types, back.encode_type()]), nest([*states, back.encode_state()]))


def _reading(outside: Mapping[str, str | UnknownError | None]) -> Reading:
    return tuple(
        (name, _UNKNOWN if isinstance(value, UnknownError) else value) for name, value in outside.items()
    )
