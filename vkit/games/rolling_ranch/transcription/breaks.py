"""How the table changed between two logs, in the game's words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from vkit.games.rolling_ranch.module import names
from vkit.games.rolling_ranch.transcription.observed import MARK_OF
from vkit.vassal.logs import Difference
from vkit.vassal.logs.commands import integer

_SHARED = {"Round": "the round", "Blue": "the blue die", "Yellow": "the yellow die"}
_OF_A_SEAT = {
    "Crossed": "count of crossed {1} boxes of {0}",
    "Used": "count of uses of {0}",
    "Adjustment": "correction to the score",
    "Serial": "count of actions",
}
_OF_A_ROUND = ("Joined", "Acted", "Bred", "Built", "Served")


def in_words(found: Iterable[Difference], players: Mapping[str, str]) -> list[str]:
    """Marks come first, and what the module derives from them is left out. `players` go by their scopes."""
    marks, others, rounds = [], [], dict[str, None]()
    for one in found:
        name, _, scope = (one.property or "").partition(" of ")
        kind, *subject = name.split("_")
        change = f"was {one.before} and is {one.after}"
        if one.piece is not None:
            others += _of_a_piece(one, players)
        elif name in _SHARED:
            others.append(f"{_SHARED[name]} {change}".replace("was -1", "was not rolled"))
        elif scope in players and kind == "Mark" and subject:
            marks.append(
                f"{players[scope]}'s {subject[0]} held {_mark(one.before)} and holds {_mark(one.after)}"
            )
        elif scope in players and kind == "Mission":
            others.append(
                f"{players[scope]}'s mission is {'hidden again' if one.after == '0' else 'revealed'}"
            )
        elif scope in players and kind in _OF_A_SEAT:
            others.append(f"{players[scope]}'s {_OF_A_SEAT[kind].format(*subject, '', '')} {change}")
        elif scope in players and kind in _OF_A_ROUND:
            rounds[f"{players[scope]} stands elsewhere in the round"] = None
    return [*marks, *others, *rounds]


def _of_a_piece(one: Difference, players: Mapping[str, str]) -> list[str]:
    """A card is named by its holder, and never by its face."""
    assert one.piece is not None
    if one.property == "Holder":
        holders = (players.get(names.scope(integer(seat))) for seat in (one.before, one.after))
        verbs = zip(holders, ("has given up", "has taken"), strict=True)
        return [f"{holder} {verb} a mission" for holder, verb in verbs if holder]
    if one.property or "Holder" in one.piece.properties:
        return []
    return [str(one).replace("a hidden piece", "a mission card")]


def _mark(code: str) -> str:
    mark = MARK_OF.get(code)
    return names.title(mark[0]) if mark else "nothing"
