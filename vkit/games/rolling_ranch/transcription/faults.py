"""What can go wrong at the table that no line of a record could say."""

from __future__ import annotations

from vkit.base.errors import excerpt
from vkit.core.events import Violation
from vkit.games.rolling_ranch.module import names
from vkit.games.rolling_ranch.transcription import stamps
from vkit.games.rolling_ranch.transcription.observed import MARK_OF, ObservedSeat
from vkit.games.rolling_ranch.transcription.stamps import Stamp, Throw

_ACTS = {**dict.fromkeys(("rescue", "build", "breed"), "a mark"), "cross": "a cross", "pass": "a pass"}
_CARDS = {"join": "the draw", "reveal": "the reveal", "leave": "the return"}


def act(seat: ObservedSeat, stamp: Stamp) -> str:
    """An order, in the words of a finding."""
    if stamp.order.verb in _CARDS:
        return f"{_CARDS[stamp.order.verb]} of {seat.player}'s mission"
    return f"{_ACTS.get(stamp.order.verb, 'a change')} on {seat.player}'s sheet"


def unrecorded_draw(player: str) -> Violation:
    message = f"{player}'s draw of a mission was not recorded, so the card could have been chosen."
    return Violation("opening", message, {"player": player})


def swapped(seat: ObservedSeat) -> Violation:
    message = f"{seat.player} reveals another mission than the one that was dealt."
    return Violation("R1.3", message, {"player": seat.player})


def of_correction(seat: ObservedSeat, stamp: Stamp | None) -> Violation | None:
    """The fault in an order that takes back what is for good. The seat is seen as it was before."""
    player = seat.player
    if stamp is None:
        return Violation("edit", f"An action on {player}'s sheet has a stamp that the module never writes.")
    verb, what, where, _ = order = stamp.order
    if verb == "rub" and (mark := MARK_OF.get(seat.values.get(names.mark(where), ""))):
        space = stamps.space_name(order)
        rubbed = f"{names.title(mark[0])} in {space} of {player}'s sheet"
        message = f"Marks are permanent, and {rubbed} was rubbed out."
        return Violation("R1.2", message, {"player": player, "space": space, "mark": mark[0]})
    if verb == "uncross":
        message = f"Marks are permanent, and the cross in a {where} box of {player}'s {what} was rubbed out."
        return Violation("R1.2", message, {"player": player, "building": what, "box": where})
    if verb == "leave" and seat.count("Joined"):
        message = f"{player}'s mission was put back in the deck after it was seen."
        return Violation("R1.3", message, {"player": player})
    if verb == "reopen" and stamp.throw.round and (seat.count("Acted") or seat.values.get("Served")):
        message = f"{player} takes round {stamp.throw.round} again, and so uses its roll a second time."
        return Violation("dice", message, {"player": player, "round": stamp.throw.round})
    return None


def of_reuse(seat: ObservedSeat, stamp: Stamp, throw: Throw) -> list[Violation]:
    """The fault in an order that was not given for this roll, or was given before."""
    figures = {"player": seat.player, "round": stamp.throw.round}
    if stamp.throw != throw:
        message = (
            f"{seat.player} acts on the roll of round {stamp.throw.round}, {stamp.throw},"
            f" but round {throw.round} has {throw}."
        )
        return [Violation("dice", message, figures)]
    if stamp.serial <= seat.count("Serial"):
        return [Violation("dice", f"{seat.player}'s action {stamp.serial} is a copy of an old one.", figures)]
    return []


def turned(before: Throw, after: Throw) -> Violation:
    figures = {"before": [before.blue, before.yellow], "after": [after.blue, after.yellow]}
    if before.round != after.round:
        return Violation("dice", f"Round {before.round} became round {after.round} without a roll.", figures)
    return Violation("dice", f"The dice were turned by hand, from {before} to {after}.", figures)


def of_roll(stamp: Throw | None, last: Throw, shown: Throw) -> list[Violation]:
    """The fault in a roll that Vassal did not make for this round."""
    if stamp != shown:
        rolled = excerpt(str(stamp or "nothing"))
        return [Violation("dice", f"The dice show {shown}, but the module rolled {rolled}.")]
    if shown.round != last.round + 1:
        message = f"The roll of round {shown.round} is used after that of round {last.round}."
        return [Violation("dice", message, {"round": shown.round})]
    return []
