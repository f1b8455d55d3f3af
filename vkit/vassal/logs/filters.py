"""Picking out the events that concern some pieces, players or steps."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby

from vkit.vassal.logs.events import Event


def of_steps(events: Iterable[Event], spans: Collection[range]) -> Iterator[Event]:
    return (event for event in events if event.step is not None and any(event.step in span for span in spans))


def of_pieces(events: Iterable[Event], words: Collection[str], ids: set[str]) -> Iterator[Event]:
    """Those of a piece whose id is a word, or whose name holds one. `ids` follows it under a new name."""
    folded = [" ".join(word.casefold().split()) for word in words]
    for event in events:
        name = " ".join((event.piece or "").casefold().split())
        if event.id in ids or event.id in words or (name and any(word in name for word in folded)):
            ids.update([event.id] if event.id else [])
            yield event


def of_players(events: Iterable[Event], names: Collection[str]) -> Iterator[Event]:
    """The steps of some players, who are given by name or by side.

    Vassal names the player only in a move, a roll or a remark. Any other step is taken to be by the one who
    was last named in that log or, at its start, by the first.
    """
    wanted = {name.casefold() for name in names}
    player = None
    waiting: list[Event] = []
    for step, group in groupby(events, lambda event: event.step):
        found = list(group)
        for event in found:
            if event.kind == "join" and event.player and (event.name or "").casefold() in wanted:
                wanted.add(event.player.casefold())
        if step:
            named = (event.player for event in found if event.player and event.kind not in ("join", "leave"))
            player = next(named, player)
            waiting += found
            if player is not None:
                yield from waiting if player.casefold() in wanted else ()
                waiting.clear()
