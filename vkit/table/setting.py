"""Setting a table out with a module's own pieces, for a save."""

from __future__ import annotations

from collections.abc import Mapping

from vkit.vassal import codec
from vkit.vassal import components as c
from vkit.vassal.logs import BoardPlace, Table
from vkit.vassal.module import Module
from vkit.vassal.pieces import DECK_PREFIX, Piece
from vkit.vassal.setups import in_play
from vkit.vassal.traits import Trait

_WHEN = {"always": "Always", "never": "Never"}


class Setting:
    """A table with each map's one board chosen, and nothing on it yet."""

    def __init__(self, module: Module) -> None:
        self.table = Table()
        self._encoded: dict[int, tuple[Trait, str, str]] = {}  # holding each trait keeps its id its own
        self._prototypes = {one.name: one.piece for one in module.find_all(c.PrototypeDefinition)}
        for one in module.find_all(c.Map):
            self.table.boards[one.name] = tuple(BoardPlace(board.name) for board in one.find_all(c.Board))

    def put(
        self,
        source: c.PieceSlot | Piece,
        map: str,
        point: tuple[int, int],
        values: Mapping[str, object] | None = None,
    ) -> None:
        """Put down a slot's piece, or one that no slot holds, with some properties changed."""
        piece, gpid = (source, "") if isinstance(source, Piece) else (source.piece, source.gpid)
        assert piece is not None
        whole = in_play(piece, gpid, self._prototypes)
        types, states = zip(*(self._encode(trait) for trait in reversed(whole.traits)), strict=True)
        self.table.add(codec.nest(types), codec.nest(states), map, *point, values)

    def _encode(self, trait: Trait) -> tuple[str, str]:
        """A trait's type and state. Pieces share their prototypes' traits, so each is encoded once."""
        if id(trait) not in self._encoded:
            self._encoded[id(trait)] = trait, trait.encode_type(), trait.encode_state()
        return self._encoded[id(trait)][1:]

    def deck(self, deck: c.Deck, map: str) -> None:
        """Put down an empty deck, with no menu to shuffle or turn it. What is put at its point joins it."""
        look = [deck.outline, "0,0,0", deck.width, deck.height, _WHEN[deck.face_down], _WHEN[deck.shuffle]]
        drawing = [deck.draw_several, deck.draw_specific, deck.reversible]
        naming = ["", "", "", deck.name, "", "", "", deck.draw_face_up, False, "", "", deck.max_shown]
        listing = ["", False, "", False, "", deck.list_format, deck.list_order, deck.restricted, deck.accepts]
        fields = [
            str(f).lower() if isinstance(f, bool) else str(f) for f in (*look, *drawing, *naming, *listing)
        ]
        face_down = deck.face_down == "always"
        self.table.add_deck(DECK_PREFIX + codec.encode(fields, ";"), map, deck.x, deck.y, face_down=face_down)
