"""How the table differs between the end of one log and the start of the next, in the game's words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from vkit.games.war_of_kingdoms.module.layout import NUMBERS
from vkit.games.war_of_kingdoms.rules.figures import Figures
from vkit.games.war_of_kingdoms.transcription.observed import SIDE_OF, Token, token
from vkit.vassal.logs import Difference
from vkit.vassal.logs.commands import integer

_GLOBALS = {
    "Turn": "the turn",
    "Phase": "the phase",
    "Serial": "the number of actions played",
    "Due": "the number of draws due",
    **{f"Gold{number}": f"{side}'s gold" for side, number in NUMBERS.items()},
}
_ROLES = {"Active": "the active side", "Winner": "the winner"}


def differences(figures: Figures, found: Sequence[Difference], turn: int) -> Iterator[str]:
    """Those that matter to the rules, pieces first.

    A tidied reserve, an order taken back or a mark of an earlier turn does not. Nor does a faction: every
    draw is held against it.
    """
    for change in {one.piece.piece.id: one.piece for one in found if one.piece}.values():
        old, new = (token(figures, piece) for piece in (change.before, change.after))
        if any(one and (one.at or one.ratings) for one in (old, new)):  # not a spare marker beside the map
            yield from _of_token(old, new, turn)
    for one in found:
        if one.piece is None and one.property in _GLOBALS:
            yield f"{_GLOBALS[one.property]} was {one.before or 'none'} and is {one.after or 'none'}"
        elif one.piece is None and one.property in _ROLES:
            was, now = (SIDE_OF.get(integer(number), "nobody") for number in (one.before, one.after))
            yield f"{_ROLES[one.property]} was {was} and is {now}"


def _of_token(old: Token | None, new: Token | None, turn: int) -> Iterator[str]:
    if old and new:
        if _where(old) != _where(new):
            yield f"the {(new if new.side else old).name} was {_where(old)} and is {_where(new)}"
        if old.strength != new.strength:
            yield f"the {new.name} {_where(new)} had strength {old.strength} and has {new.strength}"
        if _marks(old, turn) != _marks(new, turn) and _where(old) == _where(new):
            yield f"the {new.name} {_where(new)} has other marks for having moved, acted or been confused"
    elif old:
        yield f"the {old.name} {_where(old)} is gone"
    elif new:
        yield f"a {new.name} has appeared {_where(new)}"


def _marks(one: Token, turn: int) -> list[int]:
    """All that have expired are alike."""
    return [max(mark, turn - 1) for mark in (one.moved, one.acted, one.confused)]


def _where(one: Token) -> str:
    if one.at:
        return f"at {one.at}"
    return "in its deck" if one.undrawn else "in the reserve" if one.ratings else "off the map"
