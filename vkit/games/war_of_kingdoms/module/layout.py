"""What the module and the reader of its logs agree on: names, properties and where things stand.

Logs outlive modules. A change here that alters how a log reads needs a new `LAYOUT`.
"""

from __future__ import annotations

from attrs import frozen

from vkit.games.war_of_kingdoms.rules.board import Hex, Map
from vkit.games.war_of_kingdoms.rules.figures import SIDES, Figures

LAYOUT = 2
"""Layout 1 has no move checker, and keeps the decks of factions that nobody plays. Both are read alike."""
UNIT_BYTES = 16_000
"""A log stores two letters for a byte, and zip looks back 32 KB: units of more bytes do not compress."""

MAP, FIELD, RESERVE, DECKS = "Battlefield", "Field", "reserve", "Factions"
FALLEN = "Fallen"
"""The deck of destroyed units, from which one can be brought back by hand."""
CONTROLLER_MARK = "Steward"
"""The name and mark of the controller in logs. The toolbar finds it by this in games of any layout."""
LEVELS = ("ground", "fire", "counters", "aim")
"""The values of the property `Level`, from the bottom up."""
SOLO = "Solo"
SEATS = {side: side.capitalize() for side in SIDES}
NUMBERS = {side: number for number, side in enumerate(SIDES, 1)}
"""In properties a side is a number, and 0 is nobody."""

CITY, ARMY, PLAY, OVER = "city", "army", "play", "over"
NEVER = -1
"""A piece's marks hold the number of a turn, so they expire by themselves. This is no turn."""

GLOBALS = {
    "Phase": (CITY, "city, army, play or over"),
    "Active": (1, "Whose turn it is: 1 for red, 2 for blue"),
    "Turn": (0, "0 in set-up, 1 in red's first turn, 2 in blue's"),
    "Winner": (0, "The side that has won"),
    "Due": (0, "1 while the active side has yet to draw"),
    "Begun": (NEVER, "The last turn in which a unit acted"),
    "Serial": (0, "The number of the last stamp"),
    "Stamp": ("", "The last action: serial|seat|side|order|hexes|result|strike back|serials of both rolls"),
    "Hand": ("", "The seat of the player who last dragged a piece"),
    "Order": ("", "The order that waits for its target"),
    "Actor": (0, "The hex of the unit that has the order"),
    "Target": (0, "The hex that it is aimed at"),
    "To": (0, "The hex that an effect is about to reach, or that a unit was dropped in"),
    "ToX": (0, "Where a piece is being sent; 0 when none is"),
    "ToY": (0, "Where a piece is being sent"),
    "Loss": (0, "The strength that a piece is about to lose"),
    "Drawn": ("", "The units of the last draw"),
}


def properties(f: Figures) -> dict[str, tuple[object, str]]:
    """Each global property's first value and description. `Gold1` is red's gold and `Gold2` blue's."""
    found: dict[str, tuple[object, str]] = dict(GLOBALS)
    for side, number in NUMBERS.items():
        found |= {
            f"Faction{number}": (f.sides[side] or "", "The side's faction"),
            f"Gold{number}": (f.start_gold, "The side's gold"),
            f"Dice{number}": ("", "The dice in the side's tray"),
            f"Need{number}": (0, "The threshold of those dice"),
            f"Rolled{number}": (0, "The serial of the stamp that rolled them; 0 if they were set by hand"),
            f"Keep{number}": (0, "1 if the side's next action uses those dice as they lie"),
        }
    return found


PANEL, STRIP = 324, 100
"""The width of the panel on either side of the map, and the height of the strip above it."""
COLUMN, ROW = 78, 90
A1 = PANEL + 76, STRIP + 90


def point(board: Map, at: Hex) -> tuple[int, int]:
    """The centre of a hex."""
    column, row = board.place(at)
    return A1[0] + column * COLUMN, A1[1] + row * ROW + column % 2 * ROW // 2


def hex_at(board: Map, x: int, y: int) -> Hex | None:
    """The hex that holds a point, if one does."""
    across, down = x - A1[0], y - A1[1]
    near = []
    for column in (across // COLUMN, across // COLUMN + 1):
        drop = column % 2 * ROW // 2
        row = (down - drop + ROW // 2) // ROW
        near.append(((across - column * COLUMN) ** 2 + (down - drop - row * ROW) ** 2, column, row))
    _, column, row = min(near)
    on_board = 0 <= column < board.columns and 0 <= row < board.rows
    return board.hexes[row * board.columns + column] if on_board else None


@frozen
class Panel:
    """A side's panel, from the top: its banner, its gold, its dice and its reserve."""

    left: int
    dice: int
    height: int

    DIE, DICE_ACROSS = 50, 6
    SLOT_WIDTH, SLOT_HEIGHT, SLOTS_ACROSS = 104, 92, 3

    @property
    def middle(self) -> int:
        return self.left + PANEL // 2

    @property
    def banner(self) -> tuple[int, int]:
        return self.middle, STRIP + 40

    @property
    def gold(self) -> tuple[int, int]:
        return self.middle, STRIP + 110

    @property
    def tray(self) -> tuple[int, int]:
        return self.middle, STRIP + 166

    def die(self, index: int) -> tuple[int, int]:
        row, column = divmod(index, self.DICE_ACROSS)
        return self.left + 37 + column * self.DIE, STRIP + 212 + row * self.DIE

    @property
    def reserve_top(self) -> int:
        return self.die(self.dice - 1)[1] + 66

    @property
    def slots(self) -> int:
        return (self.height - self.reserve_top - 6) // self.SLOT_HEIGHT * self.SLOTS_ACROSS

    def slot(self, index: int) -> tuple[int, int]:
        """A place in the reserve. Units that find none free share the last."""
        row, column = divmod(min(index, self.slots - 1), self.SLOTS_ACROSS)
        return (
            self.middle + (column - 1) * self.SLOT_WIDTH,
            self.reserve_top + self.SLOT_HEIGHT // 2 + row * self.SLOT_HEIGHT,
        )


def reserve_zone(side: str) -> str:
    return f"{SEATS[side]} {RESERVE}"
