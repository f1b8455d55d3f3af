"""The commands that pieces send each other, and expressions that several of them use."""

from __future__ import annotations

from html import escape

from vkit.games.war_of_kingdoms.module import hexes
from vkit.games.war_of_kingdoms.module.layout import CONTROLLER_MARK, FIELD, MAP, NUMBERS, SEATS, SOLO
from vkit.games.war_of_kingdoms.rules.figures import CAPITAL, SIDES, STRUCTURES, Figures
from vkit.table.script import lookup
from vkit.vassal.values import expr, named, quote

# To the controller
AIM, RESOLVE, CANCEL, END = map(named, ("aim", "resolve", "cancel", "end turn"))
RESIGN = {side: named(f"{side} resigns") for side in SIDES}

# To a counter or a marker
DROPPED, DRAWN, GO, REMOVE = map(named, ("dropped", "drawn", "go", "remove"))
WOUND, BURN, HEAL, SPEND, CONFUSE = map(named, ("wound", "burn", "heal", "spend", "confuse"))
MAKE_ROOM, DISCARD = map(named, ("make room", "discard"))

# To the piece that warns of a unit's drag
CHECK = named("check")

CONTROLLER = hexes.everywhere(CONTROLLER_MARK)
ENEMY = "(3-Active)"
ON_FIELD = f'CurrentZone=="{FIELD}"'


def of_side(name: str, side: str = "Active") -> str:
    """The value of a side's own global property."""
    return f'GetProperty("{name}"+{side})'


def for_side(name: str, side: str = "Active") -> str:
    """The name of a side's own global property, to set it."""
    return f'{{"{name}"+{side}}}'


def seat(side: str) -> str:
    """`Red`, `Blue` or nothing."""
    return lookup(side, {NUMBERS[one]: quote(name) for one, name in SEATS.items()}, '""')


def may_play(side: str) -> str:
    """Whether the player at this computer plays that side."""
    return f'(PlayerSide=={seat(side)}||PlayerSide=="{SOLO}")'


def title(word: str) -> str:
    """A name from the rules as a menu shows it: `Hail of arrows`."""
    return word.replace("-", " ").capitalize()


def sorts(figures: Figures) -> dict[str, int]:
    """A number for each kind of piece, since only numbers can be read from another hex."""
    return {kind: number for number, kind in enumerate((*STRUCTURES, *figures.types), 1)}


def count(condition: str) -> str:
    """How many of the active side's pieces on the field meet a condition."""
    return f'CountZone("{FIELD}","{MAP}","Solid",{_ours(condition)})'


def _ours(condition: str) -> str:
    return quote(expr(f"Side==Active&&{condition}"))


def from_capital(figures: Figures, at: str) -> str:
    """How many hexes a hex is from the active side's Capital."""
    capital = _ours(f"Sort=={sorts(figures)[CAPITAL]}")
    x, y = (f'SumZone("Current{axis}","{FIELD}","{MAP}",{capital})' for axis in "XY")
    point = "CurrentX,CurrentY" if at == hexes.HERE else f"{hexes.x_of(at)},{hexes.y_of(at)}"
    return f"Range({point},{x},{y})"


def piece_at(figures: Figures, at: str) -> str:
    """`Red cavalry at C3`"""
    kinds = {
        number: quote(escape(title(kind) if kind == CAPITAL else kind))
        for kind, number in sorts(figures).items()
    }
    kind = lookup(hexes.value(at, "Sort"), kinds, '"piece"')
    return f'({seat(hexes.value(at, "Side"))}+" "+{kind}).trim()+" at "+{hexes.name(at)}'
