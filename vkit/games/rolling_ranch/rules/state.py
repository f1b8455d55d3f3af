"""A position of Rolling Ranch."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter

from attrs import field, frozen

from vkit.core.frozenmap import FrozenMap
from vkit.core.notebook import drawn_by
from vkit.games.rolling_ranch.rules.figures import BUILDINGS, Face, Figures
from vkit.games.rolling_ranch.rules.sheet import Sheet

Marks = tuple[str | None, ...]
"""What is drawn in each space of a sheet, by its index: an animal, a building's name, or None."""


@frozen
class Dice:
    """A round's roll, and what it shows."""

    blue: Face
    yellow: Face
    wood: int
    nail: int
    hearts: bool
    double: bool

    @classmethod
    def of(cls, blue: Face, yellow: Face) -> Dice:
        wood, nail = blue.wood + yellow.wood, blue.nail + yellow.nail
        return cls(blue, yellow, wood, nail, blue.heart and yellow.heart, blue.number == yellow.number)

    @property
    def numbers(self) -> tuple[int, int]:
        return self.blue.number, self.yellow.number


@frozen
class Match:
    """What holds for a whole game: the figures, the sheet and the players, with tables derived from them."""

    rules: Figures = field(repr=False)
    sheet: Sheet = field(repr=lambda sheet: repr(sheet.name))
    players: tuple[str, ...]
    spellings: dict[str, str] = field(eq=False, repr=False)
    """Each player, by the words that name them in a record."""
    seats: dict[str, int] = field(init=False, eq=False, repr=False)
    rolls: dict[tuple[int, ...], Dice] = field(init=False, eq=False, repr=False)
    """Every roll, by its blue and yellow number."""
    in_pen: dict[str, Callable[[Marks], Sequence[str | None]]] = field(init=False, eq=False, repr=False)
    """For each pen, a function that picks its marks out of a sheet's."""

    @seats.default
    def _seats(self) -> dict[str, int]:
        return {player: seat for seat, player in enumerate(self.players)}

    @rolls.default
    def _rolls(self) -> dict[tuple[int, ...], Dice]:
        blue, yellow = self.rules.blue, self.rules.yellow
        return {(b, y): Dice.of(blue[b], yellow[y]) for b in blue for y in yellow}

    @in_pen.default
    def _in_pen(self) -> dict[str, Callable[[Marks], Sequence[str | None]]]:
        return {
            pen: itemgetter(first, *rest) if rest else itemgetter(slice(first, first + 1))
            for pen, (first, *rest) in self.sheet.pens.items()
        }


@frozen
class Building:
    """A building of one sheet: its crossed boxes and, once it is drawn, its space's index and its bonus."""

    name: str
    wood: int = 0
    nail: int = 0
    space: int | None = None
    bonus: str | None = None
    """A barn's choice."""
    used: int = 0
    """How often a warehouse's bonus has served."""


@frozen
class Ranch:
    """One player's sheet and card. `mission` is None if the card is secret or has not been named."""

    marks: Marks
    buildings: FrozenMap[str, Building]
    mission: int | None = None


@frozen
class Turn:
    """What one player has done in this round. Before the first roll, `acted` is None."""

    phase: str = "waiting"
    """Where the player stands in the round's machine."""
    acted: bool | None = None
    undrawn: tuple[str, ...] = ()
    """Buildings that are complete and wait to be drawn."""
    new: frozenset[str] = frozenset()
    """Buildings drawn in this round."""
    used: frozenset[str] = frozenset()
    """Barns whose bonus has served in this round."""
    bred: frozenset[tuple[str, str]] = frozenset()
    """The pen and kind of each young drawn in this round."""


@frozen
class State:
    """A position. `ranches` and `turns` are in seat order; `dice` is None before the first roll."""

    match: Match
    round: int
    dice: Dice | None
    ranches: tuple[Ranch, ...]
    turns: tuple[Turn, ...]

    def ranch(self, player: str) -> Ranch:
        return self.ranches[self.match.seats[player]]

    def turn(self, player: str) -> Turn:
        return self.turns[self.match.seats[player]]

    _repr_svg_ = drawn_by("rolling-ranch")


_UNBUILT = FrozenMap({name: Building(name) for name in BUILDINGS})


def start(match: Match) -> State:
    """Blank sheets, before the first roll."""
    blank, seats = Ranch((None,) * len(match.sheet.spaces), _UNBUILT), len(match.players)
    return State(match, 0, None, (blank,) * seats, (Turn(),) * seats)


def first_empty(sheet: Sheet, marks: Sequence[str | None], name: str) -> int | None:
    """The index of the space that a name means: the first of that name that is empty (R1.1)."""
    for index in sheet.named.get(name, ()):
        if marks[index] is None:
            return index
    return None
