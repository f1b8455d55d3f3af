"""What the table shows, in the rules' terms."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from attrs import field, frozen

from vkit.core.events import IllegalMove, Violation
from vkit.core.frozenmap import FrozenMap
from vkit.games.war_of_kingdoms.module import layout
from vkit.games.war_of_kingdoms.module.layout import MAP, NEVER, NUMBERS
from vkit.games.war_of_kingdoms.rules import turn
from vkit.games.war_of_kingdoms.rules.board import Hex
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, SIDES, STRUCTURES, Figures, Ratings
from vkit.games.war_of_kingdoms.rules.state import Piece, State
from vkit.vassal import logs
from vkit.vassal.logs.commands import integer

SIDE_OF = {number: side for side, number in NUMBERS.items()}
_MARKS = ("Arrived", "Marched", "Acted", "Confused", "Since")


@frozen
class Token:
    """A counter or a marker. `kind` is the rules' word for it, or `fire`, `forest` or `plain`."""

    kind: str
    side: str | None
    at: Hex | None
    undrawn: bool = False
    strength: int = 0
    ratings: Ratings | None = None
    unit: str | None = None
    arrived: int = NEVER
    moved: int = NEVER
    acted: int = NEVER
    confused: int = NEVER
    since: int = field(default=NEVER, eq=False)
    """The serial of the last stamp before its last move."""
    home: Hex | None = field(default=None, eq=False, kw_only=True)
    """Where that move began."""

    @property
    def solid(self) -> bool:
        return self.ratings is not None or self.kind in STRUCTURES

    @property
    def name(self) -> str:
        return " ".join(filter(None, (self.side, self.kind, self.unit)))


def token(figures: Figures, piece: logs.Piece | None) -> Token | None:
    """What a piece of the log is to the game. One in any deck but its own faction's has left the game."""
    if piece is None:
        return None
    values = piece.stored
    if piece.deck is not None:
        card = figures.units.get(values.get("Unit", ""))
        if card is None or card.faction != piece.deck:
            return None

    def number(name: str, default: int = 0) -> int:
        return integer(values.get(name, ""), default)

    at = layout.hex_at(figures.map, piece.x, piece.y) if piece.map == MAP else None
    kind, side = values.get("Kind", ""), SIDE_OF.get(number("Side"))
    if kind in figures.types:
        ratings = Ratings(*(number(name.upper()) for name in Ratings._fields))
        marks = [number(name, NEVER) for name in _MARKS]
        undrawn, unit, home = (
            piece.deck is not None,
            values.get("Unit") or None,
            _hex(figures, number("Home")),
        )
        return Token(kind, side, at, undrawn, number("Strength"), ratings, unit, *marks, home=home)
    if kind in STRUCTURES:
        return Token(kind, side, at, strength=number("Strength"))
    if lit_by := SIDE_OF.get(number("LitBy")):
        return Token("fire", lit_by, at)
    return Token("forest" if number("Wood") > 0 else "plain", None, at) if number("Wood") else None


def _hex(figures: Figures, code: int) -> Hex | None:
    """The hex that a number of `module.hexes` stands for."""
    across, down = divmod(code, 1000)
    x, y = layout.A1[0] + (across - 260) * layout.COLUMN, layout.A1[1] + (down - 500) * (layout.ROW // 2)
    return layout.hex_at(figures.map, x, y) if code else None


class Observed:
    """The tokens and the global properties. It lags behind the table until it is told of a step's changes."""

    def __init__(self, figures: Figures, table: logs.Table) -> None:
        self.figures = figures
        self.properties = dict(table.properties)
        self.tokens = {id: seen for id, piece in table.pieces.items() if (seen := token(figures, piece))}

    def update(self, changes: logs.Changes) -> None:
        self.properties.update((change.name, change.after) for change in changes.properties)
        for change in changes.pieces:
            if seen := token(self.figures, change.after):
                self.tokens[change.piece.id] = seen
            else:
                self.tokens.pop(change.piece.id, None)

    def number(self, name: str) -> int:
        return integer(self.properties.get(name, ""))

    @property
    def active(self) -> str:
        return SIDE_OF.get(self.number("Active"), SIDES[0])

    @property
    def winner(self) -> str | None:
        return SIDE_OF.get(self.number("Winner"))

    def gold(self) -> dict[str, int]:
        return {side: self.number(f"Gold{number}") for side, number in NUMBERS.items()}

    def pieces(self) -> Iterator[tuple[Hex, Piece]]:
        """The units and structures on the map. Several may share a hex."""
        now = self.number("Turn")
        for one in self.tokens.values():
            if one.at and one.solid:
                yield (
                    one.at,
                    Piece(one.side, one.kind, one.strength, one.ratings, one.unit, one.confused >= now),
                )

    def fires(self) -> dict[Hex, str]:
        return {
            one.at: one.side for one in self.tokens.values() if one.kind == "fire" and one.at and one.side
        }

    def forest(self) -> frozenset[Hex]:
        woods = dict.fromkeys(self.figures.map.forest, 1)
        for one in self.tokens.values():
            if one.at and one.kind in ("forest", "plain"):
                woods[one.at] = woods.get(one.at, 0) + (1 if one.kind == "forest" else -1)
        return frozenset(at for at, wood in woods.items() if wood > 0)

    def reserve(self, side: str) -> tuple[str, ...]:
        """A side's drawn units that are not on the map, wherever they lie."""
        held = (one for one in self.tokens.values() if not one.at and one.side == side and not one.undrawn)
        return tuple(one.unit for one in held if one.unit in self.figures.units and one.unit)

    def in_drawn_order(self, units: Iterable[str]) -> tuple[str, ...]:
        """The units of one draw. The table remembers the order of the last."""
        last = self.properties.get("Drawn", "").split()
        return tuple(sorted(units, key=lambda unit: last.index(unit) if unit in last else 0))

    def undrawn(self, side: str) -> tuple[str, ...]:
        in_decks = {one.unit for one in self.tokens.values() if one.undrawn}
        return tuple(unit.id for unit in self.figures.roster(side) if unit.id in in_decks)

    def position(self) -> State:
        """The table as a state, perhaps one that no game can have. Raises `IllegalMove` for a shared hex."""
        figures, active, now = self.figures, self.active, self.number("Turn")
        pieces: dict[Hex, Piece] = {}
        for at, piece in self.pieces():
            if other := pieces.get(at):
                both = f"{at} holds both the {other.name} and the {piece.name}"
                raise IllegalMove(
                    [Violation("W1.2", f"{both}, and a hex holds only one piece.", {"hex": at})]
                )
            pieces[at] = piece
        ours = [one for one in self.tokens.values() if one.at and one.ratings and one.side == active]
        ours = ours if now and not self.number("Due") else []  # marks count once the turn has begun
        moved = frozenset(one.at for one in ours if one.moved == now and one.at)
        used = (figures.types[one.kind].needs for one in ours if one.arrived == now)
        acted = frozenset(one.at for one in ours if one.acted == now and one.at)
        return State(
            figures,
            self._phase(pieces, begun=bool(moved or acted) or self.number("Begun") == now),
            active,
            now,
            FrozenMap(pieces),
            self.forest(),
            FrozenMap(self.fires()),
            FrozenMap({side: max(gold, 0) for side, gold in self.gold().items()}),
            FrozenMap({side: self.reserve(side) for side in SIDES}),
            FrozenMap({side: self.undrawn(side) for side in SIDES}),
            tuple(sorted(filter(None, used))),
            moved,
            acted,
            self.winner,
        )

    def _phase(self, pieces: dict[Hex, Piece], begun: bool) -> str:
        phase, due = self.properties.get("Phase"), self.number("Due") and self.undrawn(self.active)
        if self.winner:
            return turn.OVER
        if phase == layout.CITY:
            placed = any(piece.kind == CAPITAL and piece.side == self.active for piece in pieces.values())
            return "city" if placed else "capital"
        if phase == layout.ARMY:
            return "muster" if due else "army"
        return "draw" if due else "units" if begun else "deploy"
